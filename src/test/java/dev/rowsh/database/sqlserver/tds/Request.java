package dev.rowsh.database.sqlserver.tds;

import java.util.List;

/**
 * One thing that the client sent.
 *
 * @param rows the decoded rows of a bulk load, or the one row of a statement's parameters
 */
public record Request(String sql, List<List<Object>> rows) {
  /** The parameters of a prepared statement. */
  public List<Object> parameters() {
    return rows.get(0);
  }
}
