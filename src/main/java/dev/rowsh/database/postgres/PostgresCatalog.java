package dev.rowsh.database.postgres;

import dev.rowsh.database.spi.Catalog;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.Rights;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.database.spi.Triggers;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads pg_catalog. A name matches exactly or, failing that, in any case. */
record PostgresCatalog(SqlText sql) implements Catalog {
  private static final String RELATIONS =
      " FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind IN ('r', 'p', 'f', 'v', 'm')";

  /** A domain counts as the type that it is made from, and a serial as an identity. */
  private static final String COLUMNS =
      """
      SELECT a.attname,
        (WITH RECURSIVE made (type, modifier, depth) AS (SELECT a.atttypid, a.atttypmod, 0 UNION ALL
            SELECT typbasetype, typtypmod, depth + 1 FROM made JOIN pg_type d ON d.oid = type AND typtype = 'd')
          SELECT format_type(type, modifier) FROM made ORDER BY depth DESC LIMIT 1),
        CASE WHEN a.attcollation <> t.typcollation THEN a.attcollation::regcollation::text END,
        NOT (a.attnotnull OR t.typnotnull),
        CASE WHEN a.attgenerated <> '' THEN 'COMPUTED' WHEN a.attidentity <> '' THEN 'IDENTITY'
          WHEN a.atthasdef AND pg_get_serial_sequence(a.attrelid::regclass::text, a.attname) IS NOT NULL THEN 'IDENTITY'
          WHEN a.atthasdef OR t.typdefault IS NOT NULL THEN 'DEFAULT' ELSE 'NULL' END
      FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
      WHERE a.attrelid = ?::regclass AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum""";

  /** The tables that deleting from one reaches: its partitions and heirs, or those under a view. */
  private static final String REACHED =
      """
      WITH RECURSIVE reached (relation) AS (SELECT ?::regclass::oid UNION SELECT lower FROM reached JOIN (
        SELECT inhparent, inhrelid FROM pg_inherits UNION ALL
        SELECT ev_class, refobjid FROM pg_rewrite r JOIN pg_depend ON classid = 'pg_rewrite'::regclass
          AND objid = r.oid AND refclassid = 'pg_class'::regclass AND ev_type = '1') links (upper, lower) ON upper = relation)
      """;

  @Override
  public List<Entry> tables(JdbcRunner jdbc) throws SQLException {
    return jdbc.query(
        "SELECT CASE WHEN NOT pg_table_is_visible(c.oid) THEN n.nspname END, c.relname, c.relkind IN ('v', 'm')"
            + RELATIONS
            + " AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema' AND NOT c.relispartition ORDER BY 1 NULLS FIRST, lower(c.relname), 2",
        Entry::in);
  }

  @Override
  public List<String> indirectSources(JdbcRunner jdbc) throws SQLException {
    return jdbc.texts(
        """
        SELECT proname FROM pg_proc
        WHERE provolatile <> 'i' AND prolang IN (SELECT oid FROM pg_language WHERE lanname NOT IN ('c', 'internal'))
          AND pronamespace NOT IN ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
        UNION SELECT relname FROM pg_class
        WHERE relkind = 'f' OR oid IN (SELECT inhrelid FROM pg_inherits UNION SELECT inhparent FROM pg_inherits)
        """);
  }

  @Override
  public List<String> reactions(JdbcRunner jdbc, String table) throws SQLException {
    return jdbc.texts(
        """
        WITH own AS (SELECT oid FROM pg_class WHERE lower(relname) = lower(?))
        SELECT CASE WHEN lanname = 'c' THEN '' ELSE prosrc END
        FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid JOIN pg_language l ON l.oid = prolang
        WHERE tgrelid IN (TABLE own) AND NOT tgisinternal
        UNION SELECT pg_get_ruledef(oid) FROM pg_rewrite WHERE ev_class IN (TABLE own)
        UNION SELECT relname::text FROM pg_class WHERE oid IN (
          SELECT conrelid FROM pg_constraint WHERE confrelid IN (TABLE own)
            AND (confdeltype IN ('c', 'n', 'd') OR confupdtype IN ('c', 'n', 'd'))
          UNION SELECT inhrelid FROM pg_inherits WHERE inhparent IN (TABLE own)
          UNION SELECT inhparent FROM pg_inherits WHERE inhrelid IN (TABLE own))""",
        table);
  }

  /** A column without a default of its own has its domain's. */
  Map<String, String> defaults(JdbcRunner jdbc, TableName table) throws SQLException {
    return jdbc
        .query(
            """
            SELECT attname, coalesce(pg_get_expr(adbin, adrelid), pg_get_expr(typdefaultbin, 0))
            FROM pg_attribute JOIN pg_type t ON t.oid = atttypid LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
            WHERE attrelid = to_regclass(?) AND (atthasdef OR typdefaultbin IS NOT NULL)""",
            row -> Map.entry(row.getString(1), row.getString(2)),
            sql.quote(table))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  @Override
  public String viewDefinition(JdbcRunner jdbc, TableName view) throws SQLException {
    String query = "SELECT definition FROM pg_views WHERE viewname = ?::name";
    return String.join(" ", jdbc.texts(query, view.name()));
  }

  @Override
  public @Nullable TableInfo describe(JdbcRunner jdbc, TableName typed) throws SQLException {
    List<TableName> found =
        jdbc.query(
            "WITH typed AS (SELECT ?::name AS db, ?::name AS space, ?::name AS name) SELECT n.nspname, c.relname"
                + RELATIONS.replace(" WHERE", " CROSS JOIN typed WHERE")
                + " AND lower(c.relname) = lower(typed.name) AND coalesce(lower(typed.db) = lower(current_database()), true)"
                + " AND coalesce(lower(n.nspname) = lower(typed.space), pg_table_is_visible(c.oid))"
                + " ORDER BY c.relname <> typed.name, n.nspname <> typed.space, c.relname <> lower(c.relname)",
            PostgresCatalog::tableIn,
            typed.catalog(),
            typed.schema(),
            typed.name());
    if (found.isEmpty()) {
      return null;
    }
    String table = sql.quote(found.get(0));
    List<TableColumn> columns =
        jdbc.query(
            COLUMNS,
            row ->
                new TableColumn(
                    row.getString(1),
                    row.getString(2),
                    PostgresTypes.parse(row.getString(2)),
                    row.getString(3),
                    row.getBoolean(4),
                    TableColumn.Fill.valueOf(row.getString(5))),
            table);
    List<TableInfo.UniqueKey> keys =
        jdbc.query(
            "SELECT "
                + names("indrelid", "(indkey::int2[])[0:indnkeyatts - 1]")
                + ", pg_get_indexdef(indexrelid) LIKE '% NULLS NOT DISTINCT%' FROM pg_index"
                + " WHERE indrelid = ?::regclass AND indisunique AND indpred IS NULL AND indexprs IS NULL ORDER BY NOT indisprimary, indexrelid",
            row -> new TableInfo.UniqueKey(list(row, 1), row.getBoolean(2)),
            table);
    List<TableInfo.ForeignKey> foreignKeys =
        jdbc.query(
            foreignKeys("confrelid", "conparentid = 0 AND conrelid = ?::regclass"),
            row ->
                new TableInfo.ForeignKey(
                    list(row, 3), tableIn(row), list(row, 4), row.getBoolean(5)),
            table);
    List<String> checks =
        jdbc.texts(
            "SELECT pg_get_expr(conbin, conrelid) FROM pg_constraint WHERE conrelid = ?::regclass AND contype = 'c' ORDER BY oid",
            table);
    return new TableInfo(found.get(0), columns, keys, foreignKeys, checks);
  }

  @Override
  public List<Dependent> dependents(JdbcRunner jdbc, TableName table) throws SQLException {
    return jdbc.query(
        REACHED
            + foreignKeys(
                "conrelid",
                "confrelid IN (TABLE reached) AND conrelid NOT IN (TABLE reached) AND (conparentid = 0 OR NOT c.relispartition)"),
        row -> new Dependent(tableIn(row), list(row, 3), row.getBoolean(6)),
        sql.quote(table));
  }

  @Override
  public List<TableName> inheritors(JdbcRunner jdbc, TableName table) throws SQLException {
    return jdbc.query(
        REACHED
            + "SELECT n.nspname, c.relname FROM pg_inherits JOIN pg_class c ON c.oid = inhrelid"
            + " JOIN pg_namespace n ON n.oid = c.relnamespace"
            + " WHERE inhparent IN (TABLE reached) AND NOT c.relispartition ORDER BY 1, 2",
        PostgresCatalog::tableIn,
        sql.quote(table));
  }

  /**
   * A trigger that returns NULL has cancelled its row, unless it stored the row itself: in an heir,
   * or under a view. The bits of {@code tgtype} are 2 BEFORE, 4 INSERT, 16 UPDATE, 64 INSTEAD OF.
   */
  @Override
  public Triggers triggers(JdbcRunner jdbc, TableName table) throws SQLException {
    return jdbc
        .query(
            """
            SELECT EXISTS (SELECT FROM pg_rewrite WHERE ev_class = c.oid AND ev_type = '3' AND is_instead)
                OR EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid
                  AND (tgtype & 68 = 68 OR tgtype & 6 = 6 AND relhassubclass AND relkind = 'r')),
              EXISTS (SELECT FROM pg_rewrite WHERE ev_class = c.oid AND ev_type = '2' AND is_instead)
                OR EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND tgtype & 80 = 80),
              ARRAY(SELECT prosrc FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid
                WHERE tgrelid = c.oid AND tgtype & 20 <> 0)
            FROM pg_class c WHERE oid = ?::regclass""",
            row ->
                new Triggers(
                    row.getBoolean(1), row.getBoolean(2), Triggers.deleteFrom(table, list(row, 3))),
            sql.quote(table))
        .stream()
        .findFirst()
        .orElse(Triggers.NONE);
  }

  @Override
  public Rights rights() {
    return new PostgresRights();
  }

  static boolean isTable(JdbcRunner jdbc, String table) throws SQLException {
    return is("relkind IN ('r', 'p')", jdbc, table);
  }

  /** COPY passes by a table's rules, and is refused by most views and under row security. */
  static boolean takesCopy(JdbcRunner jdbc, String table) throws SQLException {
    return is("relkind IN ('r', 'p') AND NOT relhasrules AND NOT relrowsecurity", jdbc, table);
  }

  private static boolean is(String condition, JdbcRunner jdbc, String table) throws SQLException {
    String query = "SELECT 1 FROM pg_class WHERE oid = ?::regclass AND " + condition;
    return !jdbc.texts(query, table).isEmpty();
  }

  private static String foreignKeys(String otherTable, String condition) {
    return """
        SELECT n.nspname, c.relname, %s, %s, condeferred, confdeltype IN ('c', 'n', 'd')
        FROM pg_constraint k JOIN pg_class c ON c.oid = %s JOIN pg_namespace n ON n.oid = c.relnamespace
        WHERE contype = 'f' AND %s ORDER BY k.oid"""
        .formatted(
            names("conrelid", "conkey"), names("confrelid", "confkey"), otherTable, condition);
  }

  /** SQL for the names of a table's columns, from an array of their numbers. */
  private static String names(String table, String numbers) {
    return """
        ARRAY(SELECT attname::text FROM unnest(%s) WITH ORDINALITY AS u(number, place)
          JOIN pg_attribute ON attrelid = %s AND attnum = number ORDER BY place)"""
        .formatted(numbers, table);
  }

  private static TableName tableIn(ResultSet row) throws SQLException {
    return new TableName(null, row.getString(1), row.getString(2));
  }

  private static List<String> list(ResultSet row, int column) throws SQLException {
    return List.of((String[]) row.getArray(column).getArray());
  }
}
