package dev.rowsh.database.session;

import dev.rowsh.database.spi.Connector;
import dev.rowsh.database.spi.DatabaseFile;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.message.Diagnosis.Category;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Cancellation;
import dev.rowsh.runtime.Journal;
import dev.rowsh.runtime.OpenDatabases;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.syntax.SqlEditor;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One connection, opened when it is needed and shared between threads. Drivers cannot do anything
 * else while they stream a result, so any other use first has that result read to its end and kept.
 */
public final class DatabaseSession {
  /** Something done with the connection. */
  @FunctionalInterface
  public interface Work<T> {
    T run(JdbcRunner jdbc) throws SQLException;
  }

  /** As {@link Work}, with no result. */
  @FunctionalInterface
  public interface Action {
    void run(JdbcRunner jdbc) throws SQLException;

    default Work<Boolean> asWork() {
      return jdbc -> {
        run(jdbc);
        return true;
      };
    }
  }

  /** A result that is being streamed, and keeps the connection busy. */
  public interface OpenResult {
    /** Keeps the remaining rows elsewhere, and ends its use of the connection. */
    void bufferRest();
  }

  private static final int PING_SECONDS = 5;

  private final Connector connector;
  private final Workspace workspace;
  private final List<TableName> leftovers = new ArrayList<>();
  private final List<Journal.Entry> uncommittedLoads = new ArrayList<>();
  private final TemporaryTables temporaryTables = new TemporaryTables();
  private @Nullable Connection connection;
  private @Nullable Dialect dialect;
  private @Nullable OpenResult openResult;
  private List<String> settings = List.of();
  private boolean settingsChanged;
  private int depth;
  private boolean lost;

  public DatabaseSession(Connector connector, Workspace workspace) {
    this.connector = connector;
    this.workspace = workspace;
    workspace.onClose(this::disconnect);
    if (connector instanceof DatabaseFile) {
      OpenDatabases.of(workspace).add(connector.identity(), this::release);
    }
  }

  public Connector connector() {
    return connector;
  }

  public synchronized Dialect dialect() {
    if (dialect == null) {
      connect();
    }
    return Objects.requireNonNull(dialect);
  }

  /** Does some work, which the time limit and an interrupt can stop. */
  public synchronized <T> T call(@Nullable Integer timeoutSeconds, String userSql, Work<T> work) {
    prepare(false);
    if (temporaryTables.anyLost()) {
      temporaryTables.requireKept(SqlEditor.of(userSql, dialect().syntax()));
    }
    try {
      return work.run(
          new JdbcRunner(
              Objects.requireNonNull(connection), workspace.cancellation(), timeoutSeconds));
    } catch (SQLException e) {
      throw failure(e, userSql);
    }
  }

  void run(@Nullable Integer timeoutSeconds, Action action) {
    call(timeoutSeconds, "", action.asWork());
  }

  /**
   * Frees the connection, and opens it if need be. A write must say so before its transaction
   * begins.
   */
  public synchronized void prepare(boolean writing) {
    freeConnection();
    if (lost) {
      throw new RowshException(
          "the transaction on " + connector.label() + " was rolled back by an earlier error",
          "let that error end transaction(), and then try again");
    }
    if (depth == 0 && connector.announceUse(writing)) {
      disconnect();
    }
    if (connection == null) {
      connect();
    }
  }

  public synchronized void setOpenResult(@Nullable OpenResult result) {
    openResult = result;
  }

  private void connect() {
    try {
      Connection opened = connector.open();
      connection = opened;
      JdbcRunner jdbc = new JdbcRunner(opened, workspace.cancellation(), null);
      dialect = connector.dialect(jdbc);
      for (String setting : settings) {
        jdbc.execute(setting);
      }
      settingsChanged = !settings.isEmpty();
      readSettings();
    } catch (SQLException e) {
      disconnect();
      throw error(
          Category.CONNECTION,
          "cannot connect to " + connector.label(),
          e,
          connector.connectionFix(e));
    }
  }

  /** Is called after a user's SQL, so that a new connection gets its settings, as from USE. */
  public synchronized void keepSettings(String userSql) {
    SqlEditor sql = SqlEditor.of(userSql, dialect().syntax());
    temporaryTables.note(sql);
    settingsChanged |= dialect().changesSettings(sql);
    readSettings();
  }

  /** Refuses the name of a temporary table that went with a lost connection. */
  synchronized void requireKept(TableName table) {
    if (table.schema() == null) {
      temporaryTables.requireKept(table.name());
    }
  }

  private void readSettings() {
    if (settingsChanged) {
      cleanUp(
          jdbc -> {
            List<String> current = dialect().settings(jdbc);
            if (current != null) {
              settings = current;
              settingsChanged = false;
            }
          });
    }
  }

  /** Lets go of the file or the server until the next use. A loop over a result can still end. */
  synchronized void release() {
    freeConnection();
    if (depth > 0) {
      throw closedInTransaction(connector.label());
    }
    if (connector.announceClose()) {
      disconnect();
    }
  }

  public static RowshException closedInTransaction(String label) {
    return new RowshException(
        "cannot close " + label + " inside a transaction or a load",
        "call close() after that has ended");
  }

  /** Closing rolls back; it does not wait for a thread that is still at work. */
  private void disconnect() {
    Connection open = connection;
    connection = null;
    leftovers.clear();
    try {
      if (open != null) {
        open.close();
      }
    } catch (SQLException ignored) {
      // The server ends what a broken connection leaves.
    }
  }

  /** The user's error for a driver's. After a dropped connection, the next use opens a new one. */
  public synchronized RowshException failure(SQLException cause, String userSql) {
    if (cause instanceof SQLTimeoutException) {
      return error(
          Category.SQL, connector.label(), cause, "allow more with connect's timeout option");
    }
    if (!String.valueOf(cause.getSQLState()).startsWith("08") && isAlive()) {
      return error(Category.SQL, connector.label(), cause, dialect().fix(cause, userSql));
    }
    disconnect();
    temporaryTables.lose();
    lost = depth > 0;
    return error(
        Category.CONNECTION,
        "the connection to " + connector.label() + " was lost",
        cause,
        "the server rolls back what was not committed; run it again");
  }

  private RowshException error(
      Category category, String place, SQLException cause, @Nullable String fix) {
    List<String> secrets = connector.secrets();
    // A stack trace shows its causes' messages as they are.
    return new RowshException(
            place + ": " + Failures.text(cause, secrets), fix, secrets.isEmpty() ? cause : null)
        .diagnosed(SqlDiagnosis.of(cause, category));
  }

  private boolean isAlive() {
    try {
      // Inside a failed transaction a ping may fail too, so only a closed connection counts there.
      return connection != null
          && (depth > 0 ? !connection.isClosed() : connection.isValid(PING_SECONDS));
    } catch (SQLException e) {
      return false;
    }
  }

  /** What the database said, as one line without secrets. */
  public String reason(SQLException failure) {
    return Failures.text(failure, connector.secrets()).replace("\n", "; ");
  }

  /** Whether a transaction of the user's or of a load is open. */
  public synchronized boolean inTransaction() {
    prepare(false);
    return depth > 0;
  }

  /** Starts a transaction, or a part of the open one that can be undone by itself. */
  public synchronized Transaction begin() {
    Transaction transaction = call(null, "", this::begin);
    depth++;
    return transaction;
  }

  private Transaction begin(JdbcRunner jdbc) throws SQLException {
    if (depth > 0) {
      return new Transaction(this, false, dialect().mark(jdbc), uncommittedLoads.size());
    }
    jdbc.connection().setAutoCommit(false);
    return new Transaction(this, true, null, 0);
  }

  /**
   * As {@link #begin()}, for work that writes: it first waits for a file that another is writing.
   */
  public synchronized Transaction beginWriting() {
    prepare(true);
    Transaction transaction = begin();
    if (transaction.isOutermost()) {
      transaction.hold(null, jdbc -> dialect().beginWriting(jdbc));
    }
    return transaction;
  }

  /** Remembers a load that the user was told of, while a rollback can still undo it. */
  public synchronized void reported(Journal.Entry load) {
    if (depth > 0) {
      uncommittedLoads.add(load);
    }
  }

  /** Tells the user what became of the reported loads from this index on. */
  synchronized void noteUndoneLoads(int from, String outcome) {
    List<Journal.Entry> loads = uncommittedLoads.subList(from, uncommittedLoads.size());
    if (!loads.isEmpty()) {
      String note =
          "the transaction on " + connector.label() + " " + outcome + ": " + Journal.listed(loads);
      workspace.note(workspace.isDryRun() ? "dry run: " + note : note);
      Journal.of(workspace).undo(loads);
      loads.clear();
    }
  }

  /** Drops a table once the open transaction has ended, however it ends. */
  public synchronized void dropAfterwards(TableName table) {
    leftovers.add(table);
  }

  /** Cleans up, even after an interrupt; returns whether that worked. */
  public synchronized boolean cleanUp(Action action) {
    return attempt(action.asWork());
  }

  /** As {@link #cleanUp}, for work that gives an answer; false if it fails. */
  public synchronized boolean attempt(Work<Boolean> work) {
    try {
      return connection != null && work.run(new JdbcRunner(connection, new Cancellation(), null));
    } catch (SQLException e) {
      return false;
    }
  }

  /** Goes back to a savepoint and forgets it; returns false if the transaction is lost. */
  public boolean undo(Savepoint mark) {
    return attempt(jdbc -> dialect().undo(jdbc, mark))
        && cleanUp(jdbc -> dialect().release(jdbc, mark));
  }

  /**
   * If a savepoint could not be undone, the whole transaction is lost. If a transaction could not,
   * the connection is closed.
   */
  synchronized void transactionEnded(boolean cleanly) {
    if (--depth > 0) {
      lost |= !cleanly;
      return;
    }
    lost = false;
    uncommittedLoads.clear();
    // Turning auto-commit on commits whatever is still open.
    if (!cleanly || !cleanUp(jdbc -> jdbc.connection().setAutoCommit(true))) {
      disconnect();
    }
    for (TableName table : leftovers) {
      // A rollback has already removed most of them.
      cleanUp(jdbc -> jdbc.execute(dialect().sql().drop(table)));
    }
    leftovers.clear();
    readSettings();
  }

  synchronized boolean isConnected() {
    return connection != null;
  }

  synchronized void freeConnection() {
    if (openResult != null) {
      openResult.bufferRest();
    }
  }
}
