package dev.rowsh.database.generic;

import dev.rowsh.data.DataType;
import dev.rowsh.database.spi.JooqStatements;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.syntax.SqlNames;
import java.util.List;

/** Standard SQL, with the driver's own quote. */
record GenericSql(String family, String mark) implements SqlText {
  boolean isMySql() {
    return family.equals("MYSQL") || family.equals("MARIADB");
  }

  @Override
  public String quote(String identifier) {
    return SqlNames.quote(identifier, mark.isEmpty() ? "\"" : mark);
  }

  @Override
  public String allowsNull() {
    return "";
  }

  @Override
  public boolean canStage() {
    return family.equals("H2") || isMySql();
  }

  @Override
  public String createStaging(TableName staging, List<TableColumn> columns) {
    return createTable(staging, columns, List.of())
        .replaceFirst(
            "CREATE", family.equals("H2") ? "CREATE LOCAL TEMPORARY" : "CREATE TEMPORARY");
  }

  @Override
  public String updateFromStaging(Merge merge) {
    JooqStatements jooq = new JooqStatements(family);
    // MySQL cannot name a temporary table twice in one statement.
    return family.equals("H2") ? jooq.updateBySubqueries(merge) : jooq.updateJoinedTables(merge);
  }

  @Override
  public String insertMissingFromStaging(Merge merge) {
    return new JooqStatements(family).insertMissing(merge, "");
  }

  String typeName(DataType type) {
    String name = new JooqStatements(family).typeName(type);
    // MySQL's timestamp follows the session's zone and ends in 2038; its text and blob hold 64 KB.
    return isMySql()
        ? name.replaceFirst("^timestamp", "datetime").replaceFirst("^(text|blob)$", "long$1")
        : name;
  }
}
