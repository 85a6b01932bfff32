package dev.rowsh.database;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.session.DatabaseSession;
import dev.rowsh.database.session.DryRun;
import dev.rowsh.database.session.Transaction;
import dev.rowsh.database.spi.BoundSql;
import dev.rowsh.database.spi.Catalog;
import dev.rowsh.database.spi.ConnectOptions;
import dev.rowsh.database.spi.Connector;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.database.sqlite.SqliteConnector;
import dev.rowsh.database.sqlite.TsqlTables;
import dev.rowsh.database.sqlite.TsqlToSqlite;
import dev.rowsh.flow.Destination;
import dev.rowsh.flow.Disposition;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.KeptFlow;
import dev.rowsh.flow.Report;
import dev.rowsh.flow.Writes;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.syntax.SqlTokens;
import dev.rowsh.syntax.SqlWrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What {@code connect} gives. */
public final class Database {
  private static final Schema TABLES =
      Schema.of(new Column("name", DataType.NTEXT), new Column("kind", DataType.wstr(5)));

  /** What a workspace knows of each database, by its identity. */
  private static final class Known {
    final Map<String, DatabaseSession> sessions = new HashMap<>();
    final Map<String, DryRun> dryRuns = new HashMap<>();
  }

  private final DatabaseHandle handle;
  private final Set<String> undoneQueries = new HashSet<>();
  private int openTransactions;

  /** Null unless T-SQL is to be translated. */
  private final @Nullable TsqlTables tsqlTables;

  private final boolean speaksTsql;

  private Database(DatabaseHandle handle, boolean speaksTsql) {
    this.handle = handle;
    this.speaksTsql = speaksTsql;
    tsqlTables =
        speaksTsql && handle.syntax() == SqlTokens.Syntax.SQLITE ? new TsqlTables(handle) : null;
  }

  /** Whether a target names a SQLite or DuckDB file, which takes no login. */
  public static boolean isFile(String target) {
    return Connectors.isFile(target);
  }

  /** {@code unicode} lets the varchar columns of a SQLite file take any character. */
  public static Database connect(
      String target, ConnectOptions options, boolean unicode, Workspace workspace) {
    Connector connector = Connectors.of(target, options, workspace);
    if (unicode && !(connector instanceof SqliteConnector)) {
      throw new RowshException(
          "the option 'unicode' is only for SQLite",
          "leave it out: other databases say what their columns hold");
    }
    Known known = workspace.shared(Known.class, Known::new);
    DatabaseSession session =
        connector.isSingleConnection()
            ? known.sessions.computeIfAbsent(
                connector.identity(), identity -> new DatabaseSession(connector, workspace))
            : new DatabaseSession(connector, workspace);
    session.prepare(false);
    DryRun dryRun = known.dryRuns.computeIfAbsent(connector.identity(), identity -> new DryRun());
    return new Database(
        new DatabaseHandle(
            session, options.timeoutSeconds(), unicode, workspace, dryRun, new AtomicBoolean()),
        false);
  }

  /**
   * This database for a script that was written for SQL Server. Only SQLite needs anything done.
   */
  public Database speakingTsql() {
    return new Database(handle, true);
  }

  private String translate(String sql, List<Vector> parameters) {
    return tsqlTables == null
        ? sql
        : TsqlToSqlite.translate(sql, parameters.stream().map(Vector::type).toList(), tsqlTables);
  }

  /** The names of the tables and views, as {@link #table} takes them. */
  public List<String> tableNames() {
    return handle.tables().stream().map(entry -> TableNames.format(entry.name())).toList();
  }

  public Flow tables() {
    List<List<String>> rows = new ArrayList<>();
    for (Catalog.Entry entry : handle.tables()) {
      rows.add(List.of(TableNames.format(entry.name()), entry.isView() ? "view" : "table"));
    }
    return new Report(KeptFlow.of(TABLES, rows, handle.workspace()));
  }

  /** A table, which need not exist yet; {@code onError} is for values that its flow cannot hold. */
  public Table table(String name, Disposition onError) {
    TableName parsed = TableNames.parse(name);
    TableName meant =
        tsqlTables == null ? parsed : TableName.of(tsqlTables.resolve(parsed.parts()));
    return new Table(this, handle, meant, onError);
  }

  public Flow query(String sql, List<Vector> parameters) {
    SqlScript.Piece piece = SqlScript.single(translate(sql, parameters), handle.syntax(), "query");
    if (changesData(piece)) {
      throw new RowshException(
          "query is for reading, and runs each time its flow does",
          "use exec for SQL that changes anything");
    }
    if (handle.skipsWrites() && SkippedCommands.callsProcedure(handle, piece)) {
      throw new RowshException(
          "a dry run runs no procedure, so it cannot know this query's rows or columns",
          "put what needs them inside if (!dryRun) { ... }");
    }
    if (SkippedCommands.callsProcedure(handle, piece) && undoneQueries.add(piece.sql())) {
      handle.note(
          "query undoes whatever a procedure writes; to keep that, use db.call(name, {Param: value})");
    }
    return Query.of(handle, new BoundSql(piece.sql(), parameters));
  }

  private boolean changesData(SqlScript.Piece piece) {
    if (SqlWrites.table(piece.sql(), handle.syntax()) != null
        || piece.startsWithAny("COMMIT", "ROLLBACK", "END", "ALTER", "REPLACE")
        || piece.startsWithAny("COPY", "EXPORT", "ATTACH", "VACUUM")) {
      return true;
    }
    // A batch of T-SQL may fill a temporary table before it selects; that is rolled back.
    return handle.syntax() == SqlTokens.Syntax.TSQL
        ? piece.has("COMMIT")
        : piece.startsWithAny("INSERT", "UPDATE", "DELETE", "MERGE", "TRUNCATE")
            || piece.startsWithAny("CREATE", "DROP", "BEGIN", "SET");
  }

  /** Runs a statement or a script, and returns how many rows it changed. */
  public long exec(String script, List<Vector> parameters) {
    String sql = translate(script, parameters);
    Writes.of(handle.workspace()).toDatabase(handle.resource(null));
    return tsqlTables != null && sql.isEmpty() && parameters.isEmpty()
        ? 0
        : ScriptRun.run(handle, sql, parameters);
  }

  /**
   * Runs a script once, and returns the first row of its last statement, by name and by position.
   * It is empty if a dry run left the script out.
   */
  public Map<String, @Nullable Object> firstRow(String script, List<Vector> parameters) {
    return FirstRow.run(handle, translate(script, parameters), parameters);
  }

  /** Runs and commits a stored procedure, with values by the names of its parameters. */
  public CallResult call(String procedure, Map<String, Vector> arguments) {
    return ProcedureCall.run(handle, procedure, arguments);
  }

  /** A destination that runs a statement for each row, with these columns as its parameters. */
  public Destination command(String sql, Function<Schema, List<String>> columns) {
    return new RowCommand(handle, translate(sql, List.of()), columns, speaksTsql);
  }

  /** Commits all that the work does to this database, or, if it throws, none of it. */
  public <T> T transaction(Supplier<T> work) {
    openTransactions++;
    try {
      return handle.skipsWrites()
          ? work.get()
          : Writes.of(handle.workspace()).transaction(handle.resource(null), () -> commitAll(work));
    } finally {
      openTransactions--;
    }
  }

  private <T> T commitAll(Supplier<T> work) {
    try (Transaction transaction = handle.session().beginWriting()) {
      T result = work.get();
      handle.workspace().cancellation().check();
      transaction.commit();
      return result;
    }
  }

  /** Releases the file or the connection. Any later use of this database is an error. */
  public void close() {
    // A dry run on a server begins no transaction that the session could know of.
    if (isInTransaction()) {
      throw DatabaseSession.closedInTransaction(handle.label());
    }
    handle.close();
  }

  /** Whether what is written now stays only if a {@link #transaction} commits. */
  public boolean isInTransaction() {
    return openTransactions > 0;
  }

  @Override
  public String toString() {
    return "database " + handle.label();
  }
}
