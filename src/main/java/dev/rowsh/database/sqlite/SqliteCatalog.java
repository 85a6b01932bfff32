package dev.rowsh.database.sqlite;

import dev.rowsh.database.spi.Catalog;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.database.spi.TableText;
import dev.rowsh.database.spi.Triggers;
import dev.rowsh.syntax.SqlNames;
import dev.rowsh.syntax.SqlTokens;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads SQLite's pragmas, and the text of each CREATE TABLE. */
final class SqliteCatalog implements Catalog {
  private static final String PRIMARY_KEY =
      "SELECT name FROM pragma_table_info(?, ?) WHERE pk > 0 ORDER BY pk";

  private record Found(String schema, String name, boolean strict) {}

  private record Declared(
      String name, String type, boolean notNull, boolean hasDefault, boolean inKey, int hidden) {}

  private record Reference(String table, String from, @Nullable String to, boolean cascades) {}

  private static TableName name(String schema, String table) {
    return new TableName(null, schema.equals("main") ? null : schema, table);
  }

  @Override
  public List<Entry> tables(JdbcRunner jdbc) throws SQLException {
    return jdbc.query(
        "SELECT nullif(schema, 'main'), name, type = 'view' FROM pragma_table_list WHERE name NOT LIKE 'sqlite\\_%' ESCAPE '\\' AND type <> 'shadow'"
            + " AND schema <> 'temp' ORDER BY schema <> 'main', schema, name COLLATE NOCASE",
        Entry::in);
  }

  @Override
  public String viewDefinition(JdbcRunner jdbc, TableName view) throws SQLException {
    String schema = SqlNames.quote(Objects.requireNonNullElse(view.schema(), "main"));
    String query = "SELECT sql FROM " + schema + ".sqlite_schema WHERE name = ? AND type = 'view'";
    return String.join(" ", jdbc.texts(query, view.name()));
  }

  @Override
  public @Nullable TableInfo describe(JdbcRunner jdbc, TableName name) throws SQLException {
    List<Found> found =
        jdbc.query(
            "SELECT schema, name, strict FROM pragma_table_list(?1) WHERE ?2 IS NULL OR schema = ?2 COLLATE NOCASE ORDER BY schema <> 'temp', schema <> 'main'",
            row -> new Found(row.getString(1), row.getString(2), row.getBoolean(3)),
            name.name(),
            name.schema());
    if (found.isEmpty() || name.catalog() != null) {
      return null;
    }
    Found table = found.get(0);
    String definitions =
        "SELECT sql FROM %s.sqlite_schema WHERE name = ? AND type = 'table'"
            .formatted(SqlNames.quote(table.schema()));
    TableText text =
        new TableText(
            String.join("", jdbc.texts(definitions, table.name())), SqlTokens.Syntax.SQLITE);
    List<Declared> declared =
        jdbc.query(
            "SELECT name, type, \"notnull\", dflt_value IS NOT NULL, pk > 0, hidden FROM pragma_table_xinfo(?, ?) WHERE hidden <> 1",
            row ->
                new Declared(
                    row.getString(1),
                    row.getString(2),
                    row.getBoolean(3),
                    row.getBoolean(4),
                    row.getBoolean(5),
                    row.getInt(6)),
            table.name(),
            table.schema());
    List<Declared> primary = declared.stream().filter(Declared::inKey).toList();
    boolean keyIsRowId =
        primary.size() == 1
            && primary.get(0).type().equalsIgnoreCase("INTEGER")
            && !text.has("WITHOUT");
    List<TableColumn> columns =
        declared.stream()
            .map(column -> column(column, keyIsRowId && column.inKey(), table, text))
            .toList();
    List<TableInfo.UniqueKey> keys = new ArrayList<>();
    // With ON CONFLICT a repeated key may be no error at all.
    if (!text.has("CONFLICT")) {
      if (keyIsRowId) {
        keys.add(new TableInfo.UniqueKey(List.of(primary.get(0).name()), false));
      }
      keys.addAll(uniqueIndexes(jdbc, table));
    }

    List<TableInfo.ForeignKey> foreignKeys = foreignKeys(jdbc, table, text.has("DEFERRED"));
    return new TableInfo(
        name(table.schema(), table.name()), columns, keys, foreignKeys, text.checks());
  }

  private static TableColumn column(Declared column, boolean isRowId, Found table, TableText text) {
    TableColumn.Fill fill =
        TableColumn.Fill.of(
            column.hidden() > 0,
            isRowId && text.has("AUTOINCREMENT"),
            isRowId || column.hasDefault());
    String type = table.strict() && column.type().equalsIgnoreCase("ANY") ? "" : column.type();
    return new TableColumn(
        column.name(),
        type,
        SqliteTypes.ofColumn(type),
        text.after(column.name(), "COLLATE"),
        !column.notNull() && !column.inKey(),
        fill);
  }

  private static List<TableInfo.UniqueKey> uniqueIndexes(JdbcRunner jdbc, Found table)
      throws SQLException {
    List<TableInfo.UniqueKey> keys = new ArrayList<>();
    String indexes =
        "SELECT name FROM pragma_index_list(?, ?) WHERE \"unique\" AND NOT partial ORDER BY seq DESC";
    String indexed = "SELECT coalesce(name, '') FROM pragma_index_info(?, ?) ORDER BY seqno";
    for (String index : jdbc.texts(indexes, table.name(), table.schema())) {
      List<String> columns = jdbc.texts(indexed, index, table.schema());
      // An expression has no name.
      if (!columns.contains("")) {
        keys.add(new TableInfo.UniqueKey(columns, false));
      }
    }
    return keys;
  }

  private static List<TableInfo.ForeignKey> foreignKeys(
      JdbcRunner jdbc, Found table, boolean deferred) throws SQLException {
    List<TableInfo.ForeignKey> keys = new ArrayList<>();
    if (jdbc.number("PRAGMA foreign_keys") == 0) {
      return keys;
    }
    for (List<Reference> key : references(jdbc, table.name(), table.schema())) {
      String parent =
          key.get(0).table().equalsIgnoreCase(table.name()) ? table.name() : key.get(0).table();
      List<String> parentColumns =
          key.get(0).to() != null
              ? key.stream().map(reference -> String.valueOf(reference.to())).toList()
              : jdbc.texts(PRIMARY_KEY, parent, table.schema());
      if (parentColumns.size() == key.size()) {
        keys.add(
            new TableInfo.ForeignKey(
                key.stream().map(Reference::from).toList(),
                name(table.schema(), parent),
                parentColumns,
                deferred));
      }
    }
    return keys;
  }

  private static Collection<List<Reference>> references(
      JdbcRunner jdbc, String table, String schema) throws SQLException {
    return jdbc.groups(
        "SELECT id, \"table\", \"from\", \"to\", on_delete NOT IN ('NO ACTION', 'RESTRICT')"
            + " FROM pragma_foreign_key_list(?, ?) ORDER BY id, seq",
        row ->
            new Reference(row.getString(2), row.getString(3), row.getString(4), row.getBoolean(5)),
        table,
        schema);
  }

  /** A temporary trigger counts as hidden, since it may write a table that is not listed. */
  @Override
  public List<String> reactions(JdbcRunner jdbc, String table) throws SQLException {
    List<String> all = new ArrayList<>();
    for (String schema : jdbc.query("PRAGMA database_list", row -> row.getString("name"))) {
      String query =
          """
          SELECT effect FROM (
            SELECT tbl_name AS cause, iif(?2 = 'temp', '', sql) AS effect FROM %1$s.sqlite_schema WHERE type = 'trigger'
            UNION SELECT k."table", t.name FROM %1$s.sqlite_schema t, pragma_foreign_key_list(t.name, ?2) k
            WHERE t.type = 'table' AND (on_delete || on_update LIKE '%%CASCADE%%' OR on_delete || on_update LIKE '%%SET %%'))
          WHERE '.' || cause LIKE '%%.' || ?1""";
      all.addAll(jdbc.texts(query.formatted(SqlNames.quote(schema)), table, schema));
    }
    return all;
  }

  @Override
  public Triggers triggers(JdbcRunner jdbc, TableName table) throws SQLException {
    return SqliteTriggers.of(jdbc, table);
  }

  @Override
  public List<Dependent> dependents(JdbcRunner jdbc, TableName table) throws SQLException {
    List<Dependent> dependents = new ArrayList<>();
    for (Entry child : tables(jdbc)) {
      if (child.isView() || !Objects.equals(child.name().schema(), table.schema())) {
        continue;
      }
      String schema = Objects.requireNonNullElse(table.schema(), "main");
      for (List<Reference> key : references(jdbc, child.name().name(), schema)) {
        if (key.get(0).table().equalsIgnoreCase(table.name())) {
          dependents.add(
              new Dependent(
                  child.name(), key.stream().map(Reference::from).toList(), key.get(0).cascades()));
        }
      }
    }
    return dependents;
  }
}
