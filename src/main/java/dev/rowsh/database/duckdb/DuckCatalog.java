package dev.rowsh.database.duckdb;

import dev.rowsh.database.spi.Catalog;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.database.spi.TableText;
import dev.rowsh.store.DuckTypes;
import dev.rowsh.syntax.SqlTokens;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads DuckDB's catalog functions. */
final class DuckCatalog implements Catalog {
  private static final String RELATIONS =
      """
       FROM (SELECT database_name, schema_name, table_name, sql, false AS is_view FROM duckdb_tables()
        UNION ALL SELECT database_name, schema_name, view_name, '', true FROM duckdb_views() WHERE NOT internal)
      """;
  private static final String OF_TABLE =
      " WHERE database_name = ? AND schema_name = ? AND table_name = ?";

  private record Found(TableName name, TableText text) {}

  @Override
  public List<Entry> tables(JdbcRunner jdbc) throws SQLException {
    return jdbc.query(
        "SELECT nullif(schema_name, current_schema()), table_name, is_view"
            + RELATIONS
            + "WHERE database_name = current_database() ORDER BY 1 NULLS FIRST, lower(table_name)",
        Entry::in);
  }

  @Override
  public List<String> indirectSources(JdbcRunner jdbc) throws SQLException {
    return jdbc.texts("SELECT function_name FROM duckdb_functions() WHERE NOT internal");
  }

  @Override
  public String viewDefinition(JdbcRunner jdbc, TableName view) throws SQLException {
    String query = "SELECT sql FROM duckdb_views() WHERE view_name = ?";
    return String.join(" ", jdbc.texts(query, view.name()));
  }

  @Override
  public @Nullable TableInfo describe(JdbcRunner jdbc, TableName typed) throws SQLException {
    List<Found> found =
        jdbc.query(
            "SELECT database_name, schema_name, table_name, sql"
                + RELATIONS
                + "WHERE lower(table_name) = lower($3) AND (lower(schema_name) = lower(coalesce($2, current_schema()))"
                + " AND coalesce(lower(database_name) = lower($1), database_name IN ('temp', current_database()))"
                + " OR $1 IS NULL AND lower(database_name) = lower($2) AND schema_name = 'main') ORDER BY database_name <> 'temp'",
            row ->
                new Found(
                    new TableName(row.getString(1), row.getString(2), row.getString(3)),
                    new TableText(row.getString(4), SqlTokens.Syntax.STANDARD)),
            typed.catalog(),
            typed.schema(),
            typed.name());
    if (found.isEmpty()) {
      return null;
    }
    TableName name = found.get(0).name();
    TableText text = found.get(0).text();
    String[] parts = name.parts().toArray(String[]::new);
    List<TableColumn> columns =
        jdbc.query(
            "SELECT column_name, data_type, is_nullable, column_default IS NOT NULL FROM duckdb_columns()"
                + OF_TABLE
                + " ORDER BY column_index",
            row -> column(row, text),
            parts);
    String constraints =
        "SELECT constraint_column_names, referenced_table, referenced_column_names FROM duckdb_constraints()"
            + OF_TABLE
            + " AND constraint_type IN ";
    List<TableInfo.UniqueKey> keys =
        new ArrayList<>(
            jdbc.query(
                constraints + "('PRIMARY KEY', 'UNIQUE')",
                row -> new TableInfo.UniqueKey(list(row, 1), false),
                parts));
    for (String index :
        jdbc.texts("SELECT sql FROM duckdb_indexes()" + OF_TABLE + " AND is_unique", parts)) {
      List<String> indexed = new TableText(index, SqlTokens.Syntax.STANDARD).itemNames();
      keys.add(new TableInfo.UniqueKey(indexed, false));
    }
    List<TableInfo.ForeignKey> foreignKeys =
        jdbc.query(
            constraints + "('FOREIGN KEY')",
            row ->
                new TableInfo.ForeignKey(
                    list(row, 1),
                    new TableName(name.catalog(), name.schema(), row.getString(2)),
                    list(row, 3),
                    false),
            parts);
    return new TableInfo(name, columns, keys, foreignKeys, text.checks());
  }

  @Override
  public List<Dependent> dependents(JdbcRunner jdbc, TableName table) throws SQLException {
    return jdbc.query(
        "SELECT table_name, constraint_column_names FROM duckdb_constraints()"
            + " WHERE database_name = ? AND schema_name = ? AND lower(referenced_table) = lower(?)",
        row ->
            new Dependent(
                new TableName(table.catalog(), table.schema(), row.getString(1)),
                list(row, 2),
                false),
        table.parts().toArray(String[]::new));
  }

  private static TableColumn column(ResultSet row, TableText text) throws SQLException {
    String name = row.getString(1);
    String type = row.getString(2);
    TableColumn.Fill fill =
        TableColumn.Fill.of(text.after(name, "GENERATED") != null, false, row.getBoolean(4));
    return new TableColumn(
        name, type, DuckTypes.dataType(type), text.after(name, "COLLATE"), row.getBoolean(3), fill);
  }

  private static List<String> list(ResultSet row, int column) throws SQLException {
    return Arrays.stream((Object[]) row.getArray(column).getArray()).map(String::valueOf).toList();
  }

  @Override
  public List<String> reactions(JdbcRunner jdbc, String table) {
    return List.of();
  }
}
