package dev.rowsh.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which column each value of an INSERT is for.
 *
 * @param columns the names in its column list; empty if it has none
 * @param positions for each token of a value, the place of that value in its row, from 0
 */
public record SqlInsert(List<String> columns, Map<Integer, Integer> positions) {
  private static final String[] VALUE_END = {
    ",", "FROM", "WHERE", "UNION", "EXCEPT", "INTERSECT", "ORDER", "LIMIT", "ON", "RETURNING", ";"
  };

  /** Reads what follows the table's name: every row of a VALUES, or every SELECT of a UNION. */
  public static SqlInsert after(SqlEditor sql, int afterName) {
    // An alias (AS t) or a hint (WITH (TABLOCK)) may come before the column list.
    int list = sql.is(afterName, "AS", "WITH") ? sql.closing(afterName + 1) + 1 : afterName;
    SqlInsert insert = new SqlInsert(names(sql, list), new HashMap<>());
    // The values after MERGE INTO belong to its INSERT, which has its own column list.
    int at = sql.find(afterName, "VALUES", "SELECT", "INSERT", "INTO");
    for (boolean more = sql.is(at, "VALUES"); more; more = sql.is(at, ",")) {
      insert.addRow(sql, at + 1);
      at = Math.max(at, sql.closing(at + 1)) + 1;
    }
    while (sql.is(at, "SELECT")) {
      insert.addRow(sql, at);
      at = sql.find(at + 1, "SELECT", "INSERT", ";");
    }
    return insert;
  }

  /** The names in the parenthesis at {@code open}, if there is one. */
  public static List<String> names(SqlEditor sql, int open) {
    List<String> names = new ArrayList<>();
    for (int at = open; sql.is(at, at == open ? "(" : ","); at = sql.find(at + 1, ",")) {
      names.add(sql.name(at + 1));
    }
    return names;
  }

  private void addRow(SqlEditor sql, int opening) {
    int at = opening;
    for (int position = 0; position == 0 || sql.is(at, ","); position++) {
      for (int end = sql.find(++at, VALUE_END); at < end; at++) {
        positions.put(at, position);
      }
    }
  }
}
