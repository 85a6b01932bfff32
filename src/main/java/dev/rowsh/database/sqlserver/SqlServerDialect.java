package dev.rowsh.database.sqlserver;

import com.microsoft.sqlserver.jdbc.SQLServerConnection;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.TypeNames;
import dev.rowsh.database.spi.Catalog;
import dev.rowsh.database.spi.ColumnReader;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.JdbcValues;
import dev.rowsh.database.spi.Procedures;
import dev.rowsh.database.spi.RowWriter;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.syntax.SqlEditor;
import dev.rowsh.syntax.SqlTokens;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** SQL Server, and servers that speak its protocol and SQL. */
final class SqlServerDialect implements Dialect {
  /** The bytes that a primary key's index allows. */
  private static final int KEY_BYTES = 900;

  /** That the database or the language changed, and that a failed statement was ended. */
  private static final Set<Integer> ROUTINE_MESSAGES = Set.of(5701, 5703, 3621);

  private static final String[] DATE_SETTINGS = {"LANGUAGE", "DATEFORMAT", "DATEFIRST"};

  private static final String[] NOT_IN_A_PLAIN_QUERY = {
    "INTO",
    "EXEC",
    "EXECUTE",
    "INSERT",
    "UPDATE",
    "DELETE",
    "MERGE",
    "TRUNCATE",
    "CREATE",
    "DROP",
    "ALTER",
    "DECLARE",
    "SET",
    "IF",
    "WHILE",
    "USE"
  };

  private final TransactSql sql = new TransactSql();
  private final SqlServerCatalog catalog = new SqlServerCatalog(sql);
  private int databaseCodePage;

  SqlServerDialect(int databaseCodePage) {
    this.databaseCodePage = databaseCodePage;
  }

  @Override
  public Catalog catalog() {
    return catalog;
  }

  @Override
  public TransactSql sql() {
    return sql;
  }

  @Override
  public TableColumn newColumn(String name, DataType type, boolean key) {
    DataType stored = type;
    boolean unlimited = type.length() == 0;
    if (type.isText() && type.codePage() != databaseCodePage) {
      // A varchar takes the database's code page, which may lack these characters.
      stored = unlimited ? DataType.NTEXT : DataType.wstr(type.length());
    }
    if (key && stored.isText() && stored.length() == 0) {
      stored = DataType.wstr(KEY_BYTES / 2);
    } else if (key && stored.kind() == TypeKind.IMAGE) {
      stored = DataType.bytes(KEY_BYTES);
    }
    SqlServerTypes.Mapped mapped =
        SqlServerTypes.map(TypeNames.sqlServer(stored), databaseCodePage);
    return TableColumn.plain(name, mapped.sqlType(), mapped.type());
  }

  @Override
  public SqlTokens.Syntax syntax() {
    return SqlTokens.Syntax.TSQL;
  }

  @Override
  public boolean driverCountsParameters() {
    return false;
  }

  @Override
  public ColumnReader reader(ResultSetMetaData result, int column, @Nullable TableColumn declared)
      throws SQLException {
    return SqlServerReaders.of(result, column, declared);
  }

  /** FMTONLY takes every branch of an IF and creates no table, so it suits only a plain query. */
  @Override
  public @Nullable String columnsOnly(String query) {
    SqlEditor tokens = SqlEditor.of(query, syntax());
    return tokens.is(0, "SELECT", "WITH") && !tokens.has(NOT_IN_A_PLAIN_QUERY)
        ? "SET FMTONLY ON; " + query + "\n; SET FMTONLY OFF"
        : null;
  }

  @Override
  public Procedures procedures() {
    return new SqlServerProcedures(sql);
  }

  /**
   * From a plain statement the driver hides the counts of a procedure's INSERTs. This is sent as a
   * plain batch too, so that its temporary tables and settings last.
   */
  @Override
  public PreparedStatement prepareCalls(JdbcRunner jdbc, String text) throws SQLException {
    SQLServerConnection connection = jdbc.connection().unwrap(SQLServerConnection.class);
    String method = connection.getPrepareMethod();
    connection.setPrepareMethod("none");
    try {
      return connection.prepareStatement(text);
    } finally {
      connection.setPrepareMethod(method);
    }
  }

  @Override
  public boolean isMessage(SQLWarning warning) {
    return !ROUTINE_MESSAGES.contains(warning.getErrorCode());
  }

  @Override
  public boolean changesSettings(SqlEditor script) {
    return script.has("USE")
        || IntStream.of(script.indexesOf("SET")).anyMatch(at -> script.is(at + 1, DATE_SETTINGS));
  }

  @Override
  public List<String> settings(JdbcRunner jdbc) throws SQLException {
    databaseCodePage = codePage(jdbc);
    List<String> settings = new ArrayList<>();
    settings.add("USE " + sql.quote(jdbc.connection().getCatalog()));
    settings.addAll(
        jdbc.query(
            "SELECT language, date_format, date_first FROM sys.dm_exec_sessions WHERE session_id = @@SPID AND date_format IS NOT NULL",
            row ->
                "SET LANGUAGE %s; SET DATEFORMAT %s; SET DATEFIRST %s"
                    .formatted(sql.quote(row.getString(1)), row.getString(2), row.getInt(3))));
    return settings;
  }

  static int codePage(JdbcRunner jdbc) throws SQLException {
    return jdbc.query(TransactSql.CODE_PAGE, row -> row.getInt(1)).get(0);
  }

  @Override
  public Binder binder(JdbcRunner jdbc, String text) {
    return new DatetimeParameters(jdbc, this, text);
  }

  @Override
  public void abandon(Statement statement) throws SQLException {
    statement.cancel();
  }

  @Override
  public boolean storesValuesBeyond(DataType type) {
    return false;
  }

  @Override
  public void bind(PreparedStatement statement, int parameter, Vector values, int row)
      throws SQLException {
    if (!values.isNull(row)) {
      JdbcValues.bindOldDatesAsText(statement, parameter, values, row);
    } else if (values.type().family() == TypeKind.Family.DATE) {
      // Babelfish stores no varchar in a datetimeoffset, not even a NULL.
      statement.setNull(
          parameter,
          switch (values.type().kind()) {
            case DBDATE -> Types.DATE;
            case DBTIMESTAMPOFFSET -> microsoft.sql.Types.DATETIMEOFFSET;
            default -> Types.TIMESTAMP;
          });
    } else {
      statement.setNull(parameter, Carrier.of(values.type()).jdbcType());
    }
  }

  @Override
  public boolean castsAsItStores() {
    return true;
  }

  @Override
  public Vector fit(Vector values, TableColumn column, boolean round, Problems problems) {
    return NarrowTypes.fit(values, column, round, problems);
  }

  @Override
  public RowWriter writer(
      JdbcRunner jdbc, TableName table, List<TableColumn> columns, RowWriter.Options options)
      throws SQLException {
    jdbc.execute(TransactSql.SESSION_OPTIONS);
    return new SqlServerWriter(jdbc, this, table, columns, options);
  }

  @Override
  public boolean isRefusal(SQLException failure) {
    return ServerErrors.isRefusal(failure);
  }

  @Override
  public @Nullable String fix(SQLException failure, String text) {
    return ServerErrors.storageFix(failure);
  }

  @Override
  public long insert(JdbcRunner jdbc, String insert) throws SQLException {
    try (Restore warnings = ServerErrors.failOnIgnoredRows(jdbc)) {
      return jdbc.execute(insert);
    }
  }

  /** The counts of a trigger's statements are mixed in. */
  @Override
  public boolean countsStoredRows() {
    return false;
  }

  /** The driver first tries a procedure that may be missing, which ends Babelfish's transaction. */
  @Override
  public Map<String, String> defaults(JdbcRunner jdbc, TableName table) throws SQLException {
    return catalog.defaults(jdbc, table);
  }

  @Override
  public boolean canCompare(TableColumn column) {
    return !column.sqlType().matches("n?text|image|xml|json|geometry|geography|vector.*");
  }

  @Override
  public void lockForLoad(JdbcRunner jdbc, TableName table, boolean empties, boolean isFirst)
      throws SQLException {
    // A row limit that an earlier script set would cut a DELETE short.
    jdbc.execute(TransactSql.SESSION_OPTIONS);
    if (table.name().startsWith("#")) {
      return;
    }
    // The lock needs a transaction, which the driver begins for a savepoint.
    mark(jdbc);
    if (jdbc.number(sql.lockForLoad(table)) < 0) {
      jdbc.cancellation().check();
      throw new SQLException("gave up waiting for another load into " + table + " to end");
    }
  }

  @Override
  public void requireNumbersLeft(JdbcRunner jdbc, TableName table, SQLException refusal)
      throws SQLException {
    catalog.requireNumbersLeft(jdbc, table, refusal);
  }

  @Override
  public boolean locksLoads() {
    return true;
  }

  @Override
  public void lock(JdbcRunner jdbc, TableName table) throws SQLException {
    jdbc.execute(sql.lock(table));
  }

  /** The driver's rollback to a savepoint says nothing when the transaction is already gone. */
  @Override
  public boolean undo(JdbcRunner jdbc, Savepoint savepoint) throws SQLException {
    return canCommit(jdbc) && Dialect.super.undo(jdbc, savepoint);
  }

  /**
   * SQL Server keeps savepoints until the transaction ends. A procedure may have ended it without
   * an error, and then the next statement would begin a new one as if nothing were missing.
   */
  @Override
  public void release(JdbcRunner jdbc, Savepoint savepoint) throws SQLException {
    if (!canCommit(jdbc)) {
      throw new SQLException("a COMMIT or ROLLBACK in the SQL that ran has ended the transaction");
    }
  }

  private static boolean canCommit(JdbcRunner jdbc) throws SQLException {
    return jdbc.number(TransactSql.TRANSACTION_STATE) == 1;
  }

  @Override
  public boolean rollBackLeftOpen(JdbcRunner jdbc) throws SQLException {
    return jdbc.number(TransactSql.ROLL_BACK_ALL) > 0;
  }

  /**
   * A broken constraint ends only its statement. An error in a trigger ends the transaction, and so
   * does a failed conversion, as in a CHECK, a computed column or a value that the server parses.
   */
  @Override
  public boolean refusalCanEndTransaction(JdbcRunner jdbc, TableInfo table) throws SQLException {
    return !table.checks().isEmpty()
        || table.columns().stream()
            .anyMatch(column -> column.fill() == TableColumn.Fill.COMPUTED || isParsed(column))
        || catalog.runsCode(jdbc, table.name())
        || !catalog.rights().hiddenConstraints(jdbc, table.name()).isEmpty();
  }

  private static boolean isParsed(TableColumn column) {
    return Set.of("xml", "json", "hierarchyid", "geometry", "geography").contains(column.sqlType());
  }
}
