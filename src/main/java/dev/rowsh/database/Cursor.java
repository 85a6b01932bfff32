package dev.rowsh.database;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Origin;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.session.DatabaseSession;
import dev.rowsh.database.session.Transaction;
import dev.rowsh.database.spi.BoundSql;
import dev.rowsh.database.spi.ColumnReader;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Progress;
import dev.rowsh.store.BatchStore;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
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
  private final Origin origin;
  private int batchRows;
  private long rowsRead;
  private boolean started;
  private @Nullable Stream stream;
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
    origin = Origin.rows(options.name());
  }

  static ResultSet execute(PreparedStatement statement) throws SQLException {
    ResultSet result = JdbcRunner.firstResult(statement);
    if (result == null) {
      throw new RowshException(
          "this SQL gives no rows to read, so it was undone", "use exec for commands");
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
    PreparedStatement statement = sql.prepare(jdbc, handle.dialect());
    try {
      statement.setFetchSize(batchRows);
      ResultSet result = jdbc.run(statement, () -> execute(statement));
      columns.requireSame(result.getMetaData(), options.name());
      return new Stream(transaction, jdbc, statement, result);
    } catch (SQLException | RuntimeException e) {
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
    List<ColumnReader> readers = columns.readers();
    List<Vector> vectors =
        readers.stream().map(reader -> Vector.allocate(reader.type(), batchRows)).toList();
    List<Problems> problems = readers.stream().map(reader -> new Problems(batchRows)).toList();
    ResultSet result = open.result();
    int size = 0;
    long length = 0;
    for (; size < batchRows && length < Batch.LENGTH && result.next(); size++) {
      for (int column = 0; column < readers.size(); column++) {
        Problem problem =
            readers.get(column).fetch().into(vectors.get(column), size, result, column + 1);
        if (problem != null) {
          problems.get(column).add(size, problem);
        }
        length += vectors.get(column).length(size);
      }
    }
    if (length >= Batch.LENGTH) {
      // The driver holds a fetch of long rows in memory too.
      batchRows = size;
      result.setFetchSize(batchRows);
    } else if (size < batchRows) {
      JdbcRunner.drain(open.statement(), open.statement().getMoreResults());
      handle.dialect().confirmEnd(open.jdbc(), sql);
      end(false, false);
    } else if (rowsRead > 0 && batchRows < Batch.ROWS) {
      // Small fetches no longer pay: a preview is filtering, or the long rows have passed.
      batchRows = Math.min(Batch.ROWS, batchRows * 2);
      result.setFetchSize(batchRows);
    }
    return toBatch(vectors, problems, size);
  }

  private Batch toBatch(List<Vector> vectors, List<Problems> problems, int size) {
    Batch batch =
        new Batch(
            vectors.stream().map(vector -> vector.head(size)).toList(),
            origin.positions(rowsRead + 1, size));
    rowsRead += size;
    if (problems.stream().allMatch(Problems::isEmpty)) {
      return batch;
    }
    List<Vector> raw = new ArrayList<>();
    for (int column = 0; column < vectors.size(); column++) {
      Vector texts = Vector.allocate(DataType.NTEXT, size);
      for (int row = 0; row < size; row++) {
        Problem problem = problems.get(column).get(row);
        texts.set(row, problem == null ? ValueText.of(batch.column(column), row) : problem.value());
      }
      raw.add(texts);
    }
    RowFailures failures = new RowFailures(options, columns.schema(), batch.withColumns(raw));
    for (int column = 0; column < vectors.size(); column++) {
      failures.report(problems.get(column), columns.schema().column(column));
    }
    return failures.finish(batch.columns());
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
