package dev.rowsh.database.spi;

import java.util.List;
import java.util.stream.Collectors;

/**
 * SQL text for the databases that jOOQ knows. jOOQ is slow to load, so a plain append never calls
 * on it.
 */
public class JooqSql implements SqlText {
  private final String family;

  /** {@code family} is the name of one of jOOQ's dialects. */
  public JooqSql(String family) {
    this.family = family;
  }

  @Override
  public String createStaging(TableName staging, List<TableColumn> columns) {
    return columns.stream()
        .map(column -> quote(column.name()) + " " + stagedType(column))
        .collect(Collectors.joining(", ", "CREATE TEMPORARY TABLE " + quote(staging) + " (", ")"));
  }

  /** A staged column's type and collation. */
  protected String stagedType(TableColumn column) {
    String collation = column.collation();
    return column.sqlType() + (collation == null ? "" : " COLLATE " + quote(collation));
  }

  @Override
  public String updateFromStaging(Merge merge) {
    return new JooqStatements(family).updateByJoin(merge);
  }

  @Override
  public String insertMissingFromStaging(Merge merge) {
    return new JooqStatements(family).insertMissing(merge, "");
  }
}
