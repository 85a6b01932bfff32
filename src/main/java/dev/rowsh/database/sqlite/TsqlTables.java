package dev.rowsh.database.sqlite;

import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.SqlNames;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the SQLite table for a name of SQL Server's, though SQLite has no schemas. */
public final class TsqlTables {
  private static final String DEFAULT_SCHEMA = "dbo";

  private final DatabaseHandle handle;

  /** For each table without a schema in its name, the schema that the script has it in. */
  private final Map<String, String> schemas = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  public TsqlTables(DatabaseHandle handle) {
    this.handle = handle;
  }

  /**
   * {@code dbo.T} is {@code T}, and {@code staging.T} is {@code "staging.T"}. If there is only a
   * {@code T}, that may have been made for either, so it is taken only if it has no rows to lose.
   */
  public String resolve(List<String> parts) {
    String table = parts.get(parts.size() - 1);
    String schema = parts.size() == 1 ? "" : parts.get(parts.size() - 2);
    if (schema.matches("(?i)|dbo|main")) {
      String owner = schemas.computeIfAbsent(table, name -> DEFAULT_SCHEMA);
      if (!owner.equals(DEFAULT_SCHEMA)) {
        throw ambiguous(owner, table, "the script needs both");
      }
      return table;
    }
    String whole = schema + "." + table;
    if (schemas.containsKey(table)) {
      return schema.equalsIgnoreCase(schemas.get(table)) ? table : whole;
    }
    if (describe(whole) != null || describe(table) == null) {
      return whole;
    }
    if (handle.number("SELECT EXISTS (SELECT 1 FROM " + SqlNames.quote(table) + ")") == 1) {
      throw ambiguous(schema, table, "it has rows");
    }
    handle.note(
        "The empty table %s is taken for %s; rename it to that before the next run."
            .formatted(JsLiteral.quote(table), JsLiteral.quote(whole)));
    schemas.put(table, schema);
    return table;
  }

  private static RowshException ambiguous(String schema, String table, String cause) {
    String whole = schema + "." + table;
    return new RowshException(
        "SQLite has no schemas, so its table %s may be %s or %s, and %s"
            .formatted(
                JsLiteral.quote(table),
                JsLiteral.quote(whole),
                JsLiteral.quote(DEFAULT_SCHEMA + "." + table),
                cause),
        JsLiteral.visible(
            "create a table named %s, or run ALTER TABLE %s RENAME TO %1$s"
                .formatted(SqlNames.quote(whole), SqlNames.quote(table))));
  }

  @Nullable TableInfo describe(String table) {
    return handle.describe(TableName.of(table));
  }
}
