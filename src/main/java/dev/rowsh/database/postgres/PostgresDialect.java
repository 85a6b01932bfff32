package dev.rowsh.database.postgres;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.database.spi.Catalog;
import dev.rowsh.database.spi.ColumnReader;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.JdbcValues;
import dev.rowsh.database.spi.Procedures;
import dev.rowsh.database.spi.RowWriter;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.SqlEditor;
import java.nio.charset.StandardCharsets;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLWarning;

/** PostgreSQL, loaded with COPY. */
final class PostgresDialect implements Dialect {
  private final SqlText sql = new PostgresSql();

  @Override
  public Catalog catalog() {
    return new PostgresCatalog(sql);
  }

  @Override
  public SqlText sql() {
    return sql;
  }

  @Override
  public TableColumn newColumn(String name, DataType type, boolean key) {
    requireShort("column", name);
    String declared = PostgresTypes.declare(type);
    return TableColumn.plain(name, declared, PostgresTypes.parse(declared));
  }

  @Override
  public TableColumn declaredColumn(String name, DataType type, boolean key) {
    TableColumn plain = newColumn(name, type, key);
    return type.isText() && type.length() > 0
        ? TableColumn.plain(name, "varchar(" + type.length() + ")", DataType.wstr(type.length()))
        : plain;
  }

  @Override
  public TableName resolve(TableName typed) {
    requireShort("table", typed.name());
    return typed;
  }

  private static void requireShort(String what, String name) {
    if (name.getBytes(StandardCharsets.UTF_8).length > PostgresText.MOST_NAME_BYTES) {
      throw new RowshException(
          "PostgreSQL would cut the %s name %s to %s bytes"
              .formatted(what, JsLiteral.quote(name), PostgresText.MOST_NAME_BYTES),
          "rename it");
    }
  }

  @Override
  public boolean describesQueries() {
    return true;
  }

  @Override
  public Procedures procedures() {
    return new PostgresProcedures();
  }

  /** What RAISE says, and warnings; not remarks such as "does not exist, skipping". */
  @Override
  public boolean isMessage(SQLWarning warning) {
    return Objects.toString(warning.getSQLState(), "").startsWith("01")
        || (warning instanceof PSQLWarning notice
            && notice.getServerErrorMessage() != null
            && "exec_stmt_raise".equals(notice.getServerErrorMessage().getRoutine()));
  }

  @Override
  public boolean changesSettings(SqlEditor script) {
    return script.is(0, "SET", "RESET", "DISCARD") || script.has("set_config");
  }

  @Override
  public @Nullable List<String> settings(JdbcRunner jdbc) throws SQLException {
    if (!jdbc.connection().getAutoCommit()) {
      return null;
    }
    return jdbc.texts(
        """
        SELECT format('SELECT set_config(%L, %L, false)', name, current_setting(name))
        FROM (SELECT name FROM pg_settings WHERE source = 'session' AND name NOT LIKE 'transaction%'
              UNION ALL SELECT 'role') changed""");
  }

  @Override
  public boolean comparesTextOnlyWithText() {
    return true;
  }

  @Override
  public boolean driverCountsParameters() {
    return false;
  }

  @Override
  public ColumnReader reader(ResultSetMetaData result, int column, @Nullable TableColumn declared)
      throws SQLException {
    return isLooselyTyped(result, column)
        ? ColumnReader.UNDECIDED
        : JdbcValues.reader(PostgresTypes.parse(PostgresTypes.of(result, column)));
  }

  /** A numeric without a precision, such as a sum. */
  @Override
  public boolean isLooselyTyped(ResultSetMetaData result, int column) throws SQLException {
    return result.getColumnTypeName(column).equals("numeric") && result.getPrecision(column) == 0;
  }

  @Override
  public String mayMisfit(String column, DataType type) {
    return type.isText()
        ? column + " IS NOT NULL"
        : "scale(%s) > %s OR abs(%1$s) >= 1e%s"
            .formatted(column, type.scale(), type.precision() - type.scale());
  }

  @Override
  public void bind(PreparedStatement statement, int parameter, Vector values, int row)
      throws SQLException {
    if (values.type().isText() || values.isNull(row)) {
      // Untyped, so that the server reads it as whatever the place calls for.
      statement.setObject(parameter, values.get(row), Types.OTHER);
    } else {
      JdbcValues.bind(statement, parameter, values, row);
    }
  }

  @Override
  public DataType loadType(DataType from, TableColumn column) {
    int scale = PostgresTypes.roundingScale(column.sqlType());
    if (column.type().isText() && scale >= 0) {
      return DataType.numeric(DataType.MAX_PRECISION, Math.min(scale, DataType.MAX_PRECISION));
    }
    return column.type().isText() ? DataType.NTEXT : column.type();
  }

  @Override
  public Map<String, String> defaults(JdbcRunner jdbc, TableName table) throws SQLException {
    return new PostgresCatalog(sql()).defaults(jdbc, table);
  }

  /** Temporary tables do not count. A transaction without an id has written nothing. */
  @Override
  public List<Written> uncommittedWrites(JdbcRunner jdbc) throws SQLException {
    return jdbc.query(
        """
        SELECT relname, pg_stat_get_xact_tuples_inserted(c.oid)
          + pg_stat_get_xact_tuples_updated(c.oid) + pg_stat_get_xact_tuples_deleted(c.oid)
        FROM pg_locks JOIN pg_class c ON c.oid = relation
        WHERE txid_current_if_assigned() IS NOT NULL AND pid = pg_backend_pid() AND mode = 'RowExclusiveLock'
          AND relkind = 'r' AND relpersistence <> 't' AND relnamespace <> 'pg_catalog'::regnamespace""",
        row -> new Written(row.getString(1), row.getLong(2)));
  }

  @Override
  public boolean castsAsItStores() {
    return true;
  }

  @Override
  public Vector fit(Vector values, TableColumn column, boolean round, Problems problems) {
    return values instanceof TextVector texts
        ? PostgresText.fit(texts, column, round, problems)
        : values;
  }

  @Override
  public int chunkRows() {
    return 8192;
  }

  @Override
  public RowWriter writer(
      JdbcRunner jdbc, TableName table, List<TableColumn> columns, RowWriter.Options options)
      throws SQLException {
    return options.bulk() && PostgresCatalog.takesCopy(jdbc, sql.quote(table))
        ? new PostgresCopy(jdbc, "COPY " + sql.columnsOf(table, columns) + " FROM STDIN")
        : Dialect.super.writer(jdbc, table, columns, options);
  }

  @Override
  public boolean canCompare(TableColumn column) {
    return !column.sqlType().matches("(json|xml|point|line|lseg|box|path|polygon|circle)(\\[])?");
  }

  /** An advisory lock needs no privilege and no table, and holds up no other program. */
  @Override
  public void lockForLoad(JdbcRunner jdbc, TableName table, boolean empties, boolean isFirst)
      throws SQLException {
    if (isFirst) {
      // A stricter level would go on seeing the table as it was before the wait.
      jdbc.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
    }
    jdbc.texts(
        "SELECT pg_advisory_xact_lock(hashtext('rowsh'), hashtext(lower(concat(coalesce(?, current_schema()), '.', ?))))",
        table.schema(),
        table.name());
    if (empties && PostgresCatalog.isTable(jdbc, sql.quote(table))) {
      // Readers go on; other writers would add rows that the DELETE cannot see.
      jdbc.execute("LOCK TABLE " + sql.quote(table) + " IN SHARE ROW EXCLUSIVE MODE");
    }
  }

  @Override
  public boolean locksLoads() {
    return true;
  }

  /** Also a trigger's RAISE, a view's CHECK OPTION, and a key too large for its index. */
  @Override
  public boolean isRefusal(SQLException failure) {
    return Dialect.super.isRefusal(failure)
        || Set.of("P0001", "44000", "54000")
            .contains(Objects.requireNonNullElse(failure.getSQLState(), ""));
  }

  @Override
  public void requireNumbersLeft(JdbcRunner jdbc, TableName table, SQLException refusal)
      throws SQLException {
    if (!"22003".equals(refusal.getSQLState())) {
      return;
    }
    List<String> outgrown =
        jdbc.texts(
            """
            SELECT attname FROM pg_attribute JOIN pg_attrdef d ON adrelid = attrelid AND adnum = attnum
            JOIN pg_depend ON classid = 'pg_attrdef'::regclass AND objid = d.oid
            JOIN pg_sequence ON refclassid = 'pg_class'::regclass AND seqrelid = refobjid
            WHERE attrelid = ?::regclass AND atttypid IN ('int2'::regtype, 'int4'::regtype)
              AND CASE WHEN has_sequence_privilege(seqrelid, 'USAGE, SELECT')
                THEN pg_sequence_last_value(seqrelid) >= 2 ^ (8 * attlen - 1) END""",
            sql.quote(table));
    if (!outgrown.isEmpty()) {
      throw new SQLException(
          "the sequence that numbers %s has passed the largest value of that column"
              .formatted(JsLiteral.quote(outgrown.get(0))),
          "2200H");
    }
  }

  @Override
  public void lock(JdbcRunner jdbc, TableName table) throws SQLException {
    jdbc.execute("LOCK TABLE " + sql.quote(table) + " IN EXCLUSIVE MODE");
  }

  @Override
  public void reseed(JdbcRunner jdbc, TableName table, TableColumn identity) throws SQLException {
    jdbc.texts(
        """
        SELECT setval(numbers, highest)
        FROM (SELECT pg_get_serial_sequence(?, ?)::regclass AS numbers, max(%s) AS highest FROM %s) loaded
        JOIN pg_sequence ON seqrelid = numbers
        WHERE seqincrement > 0 AND highest >= coalesce(pg_sequence_last_value(numbers), seqstart)
          AND has_sequence_privilege(numbers, 'UPDATE')"""
            .formatted(sql.quote(identity.name()), sql.quote(table)),
        sql.quote(table),
        identity.name());
  }

  @Override
  public @Nullable String fix(SQLException failure, String text) {
    return switch (Objects.requireNonNullElse(failure.getSQLState(), "")) {
      case "40P01" ->
          "two transactions each waited for a table that the other was loading; load the tables in the same order in every script, and run this one again";
      case "2200H" -> "no row is at fault: make the column and its sequence bigint";
      case "3F000" -> "create the schema first, or leave it out of the name";
      case "42P01", "42703" ->
          text.equals(text.toLowerCase(Locale.ROOT))
              ? null
              : "PostgreSQL reads an unquoted name in lower case: put one with capitals in double quotes";
      default -> null;
    };
  }
}
