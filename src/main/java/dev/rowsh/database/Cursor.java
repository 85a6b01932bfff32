package dev.rowsh.database;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.session.DatabaseSession;
import dev.rowsh.database.session.Transaction;
import dev.rowsh.database.spi.BoundSql;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.ResultReading.Written;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.Diagnosis.Category;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Progress;
import dev.rowsh.store.BatchStore;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Streams one run of a query, in a transaction that is rolled back so that reading never writes. If
 * the connection is wanted meanwhile, the remaining rows are read at once and kept.
 */
final class Cursor implements BatchReader, DatabaseSession.OpenResult {
  private final DatabaseHandle handle;
  private final DatabaseSession session;
  private final BoundSql sql;
  private final ResultColumns columns;
  private final StepOptions options;
  private final FetchedRows rows;
  private int batchRows;

  private boolean started;
  private @Nullable Stream stream;
  private List<Written> writtenBefore = List.of();
  private @Nullable BatchStore kept;
  private int nextKept;
  private @Nullable RuntimeException keptFailure;

  private record Stream(
      Transaction transaction, JdbcRunner jdbc, PreparedStatement statement, ResultSet result) {}

  Cursor(
      DatabaseHandle handle,
      BoundSql sql,
      ResultColumns columns,
      StepOptions options,
      int batchRows) {
    this.handle = handle;
    this.sql = sql;
    this.columns = columns;
    this.options = options;
    this.batchRows = Math.max(1, Math.min(batchRows, Batch.ROWS));
    session = handle.session();
    rows = new FetchedRows(columns, options);
  }

  static ResultSet execute(PreparedStatement statement) throws SQLException {
    ResultSet result = JdbcRunner.firstResult(statement);
    if (result == null) {
      throw new RowshException(
          "this SQL gives no rows to read, so it was undone",
          "use exec for commands, and db.call for a procedure");
    }
    return result;
  }

  @Override
  public @Nullable Batch next() {
    synchronized (session) {
      handle.workspace().cancellation().check();
      if (!started) {
        started = true;
        start();
      }
      if (kept != null && nextKept < kept.batches()) {
        return kept.batch(nextKept++);
      }
      if (keptFailure != null) {
        throw keptFailure;
      }
      return stream == null ? null : fetch(stream);
    }
  }

  private void start() {
    Transaction transaction = session.begin();
    try {
      stream = handle.call(jdbc -> open(jdbc, transaction));
    } catch (RuntimeException e) {
      transaction.close();
      throw e;
    }
    session.setOpenResult(this);
  }

  private Stream open(JdbcRunner jdbc, Transaction transaction) throws SQLException {
    if (!transaction.isOutermost()) {
      writtenBefore = handle.dialect().uncommittedWrites(jdbc);
    }
    PreparedStatement statement = sql.prepare(jdbc, handle.dialect());
    try {
      statement.setFetchSize(batchRows);
      ResultSet result = jdbc.run(statement, () -> execute(statement));
      columns.requireSame(result.getMetaData(), options.name());
      return new Stream(transaction, jdbc, statement, result);
    } catch (SQLException | RuntimeException e) {
      ServerMessages.show(handle, statement);
      statement.close();
      throw e;
    }
  }

  private Batch fetch(Stream open) {
    try {
      return open.jdbc().run(open.statement(), () -> read(open));
    } catch (SQLException e) {
      RowshException failure = session.failure(e, sql.sql());
      end(true, true);
      throw failure;
    } catch (RuntimeException e) {
      end(true, false);
      throw e;
    }
  }

  private Batch read(Stream open) throws SQLException {
    ResultSet result = open.result();
    long before = rows.count();
    Batch batch = rows.read(result, batchRows);
    long size = rows.count() - before;
    // The first rows may be all that is wanted.
    if (before == 0 || rows.hasEnded()) {
      requireNoWrites(open.jdbc());
    }
    if (rows.hasEnded()) {
      ServerMessages.skipLaterResults(handle, open.statement(), "query");
      handle.dialect().confirmEnd(open.jdbc(), sql);
      end(false, false);
    } else if (rows.wereLong()) {
      // The driver holds a fetch of long rows in memory too.
      batchRows = (int) size;
      result.setFetchSize(batchRows);
    } else if (before > 0 && batchRows < Batch.ROWS) {
      // Small fetches no longer pay: a preview is filtering, or the long rows have passed.
      batchRows = Math.min(Batch.ROWS, batchRows * 2);
      result.setFetchSize(batchRows);
    }
    return batch;
  }

  private void requireNoWrites(JdbcRunner jdbc) throws SQLException {
    for (Written written : handle.dialect().uncommittedWrites(jdbc)) {
      if (!writtenBefore.contains(written)) {
        throw new RowshException(
                "%s is for reading, so what this SQL wrote to %s was undone"
                    .formatted(options.name(), JsLiteral.quote(written.table())),
                "to keep it, run the function or procedure with db.call(name, {Param: value}), whose results have its rows")
            .blame(Category.SQL);
      }
    }
  }

  @Override
  public void bufferRest() {
    BatchStore rest = new BatchStore();
    kept = rest;
    try (Progress.Task task = handle.workspace().progress().start("reading " + options.name())) {
      while (stream != null) {
        Batch batch = fetch(stream);
        rest.append(batch);
        task.addRows(batch.size());
      }
    } catch (RuntimeException e) {
      keptFailure = e;
    }
  }

  private void end(boolean early, boolean failed) {
    Stream open = stream;
    if (open == null) {
      return;
    }
    stream = null;
    session.setOpenResult(null);
    session.cleanUp(
        jdbc -> {
          try (PreparedStatement statement = open.statement()) {
            ServerMessages.show(handle, statement);
            if (early) {
              handle.dialect().abandon(statement);
            }
          }
        });
    try (Transaction transaction = open.transaction()) {
      if (!failed) {
        transaction.endReading();
      }
    }
  }

  @Override
  public void close() {
    synchronized (session) {
      started = true;
      end(true, false);
      if (kept != null) {
        kept.close();
        kept = null;
      }
    }
  }
}
