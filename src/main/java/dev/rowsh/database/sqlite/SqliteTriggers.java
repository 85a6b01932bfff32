package dev.rowsh.database.sqlite;

import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.database.spi.Triggers;
import dev.rowsh.syntax.SqlNames;
import dev.rowsh.syntax.SqlTokens;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/** What a load must know of SQLite's triggers and conflict clauses. */
final class SqliteTriggers {
  private record Entry(String type, String name, String sql) {}

  private SqliteTriggers() {}

  static Triggers of(JdbcRunner jdbc, TableName table) throws SQLException {
    List<Entry> entries =
        jdbc.query(
            "SELECT type, name, sql FROM (SELECT * FROM "
                + SqlNames.quote(schema(table))
                + ".sqlite_schema UNION ALL SELECT * FROM temp.sqlite_schema)"
                + " WHERE tbl_name = ? COLLATE NOCASE AND type <> 'index'",
            row -> new Entry(row.getString(1), row.getString(2), row.getString(3)),
            table.name());
    if (entries.stream().anyMatch(entry -> entry.type().equals("view"))) {
      return new Triggers(true, true, false);
    }
    List<String> definitions = entries.stream().map(Entry::sql).toList();
    boolean replaces =
        definitions.stream()
            .anyMatch(text -> text.matches("(?is).*\\bON\\s+CONFLICT\\s+REPLACE\\b.*"));
    return new Triggers(false, false, replaces || Triggers.deleteFrom(table, definitions));
  }

  static String watchInserts(JdbcRunner jdbc, SqlText sql, TableName table, TableName notes)
      throws SQLException {
    List<String> key =
        jdbc.texts(
            "SELECT c.name FROM pragma_table_list(?1) t, pragma_table_info(?1, ?2) c"
                + " WHERE t.schema = ?2 AND t.wr AND c.pk > 0",
            table.name(),
            schema(table));
    List<String> id = key.isEmpty() ? List.of("_rowid_") : key;
    String name = sql.quote(notes.name());
    jdbc.execute("CREATE TEMP TABLE " + name + " (" + sql.list(id) + ")");
    String values =
        String.join(", ", id.stream().map(column -> "new." + sql.quote(column)).toList());
    jdbc.execute(
        "CREATE TEMP TRIGGER %s AFTER INSERT ON %s BEGIN INSERT INTO %1$s VALUES (%s); END"
            .formatted(name, sql.quote(table), values));
    return "SELECT COUNT(*) FROM %s WHERE (%s) IN (SELECT * FROM %s)"
        .formatted(sql.quote(table), sql.list(id), sql.quote(notes));
  }

  /** Rewrites RAISE(ROLLBACK), ON CONFLICT ROLLBACK and OR ROLLBACK with ABORT. */
  static boolean softenRollbacks(JdbcRunner jdbc) throws SQLException {
    List<Entry> entries =
        jdbc.query(
            "SELECT type, name, sql FROM sqlite_schema WHERE type IN ('table', 'trigger') AND sql LIKE '%rollback%'",
            row -> new Entry(row.getString(1), row.getString(2), row.getString(3)));
    if (entries.isEmpty()) {
      return false;
    }
    jdbc.execute("PRAGMA writable_schema = ON");
    try {
      for (Entry entry : entries) {
        String update = "UPDATE sqlite_schema SET sql = ? WHERE type = ? AND name = ? RETURNING 1";
        jdbc.texts(update, withAbort(entry.sql()), entry.type(), entry.name());
      }
      // A new version makes SQLite read the schema again, now and after the rollback.
      jdbc.execute("PRAGMA schema_version = " + (jdbc.number("PRAGMA schema_version") + 1));
    } finally {
      try (var statement = jdbc.connection().createStatement()) {
        statement.execute("PRAGMA writable_schema = RESET");
      }
    }
    return true;
  }

  /** Whether any table or trigger, in any attached file, may roll the transaction back. */
  static boolean mayRollBack(JdbcRunner jdbc) throws SQLException {
    for (String schema : jdbc.query("PRAGMA database_list", row -> row.getString("name"))) {
      String count = "SELECT COUNT(*) FROM " + SqlNames.quote(schema) + ".sqlite_schema";
      if (jdbc.number(count + " WHERE sql LIKE '%rollback%'") > 0) {
        return true;
      }
    }
    return false;
  }

  private static String withAbort(String definition) {
    List<SqlTokens.Token> tokens = SqlTokens.of(definition, SqlTokens.Syntax.SQLITE);
    StringBuilder text = new StringBuilder(definition);
    for (int at = tokens.size() - 1; at >= 2; at--) {
      String before = tokens.get(at - 2).text() + " " + tokens.get(at - 1).text();
      if (tokens.get(at).is("ROLLBACK")
          && before.matches("(?i)RAISE \\(|ON CONFLICT|(INSERT|UPDATE) OR")) {
        text.replace(tokens.get(at).start(), tokens.get(at).end(), "ABORT");
      }
    }
    return text.toString();
  }

  private static String schema(TableName table) {
    return Objects.requireNonNullElse(table.schema(), "main");
  }
}
