package dev.rowsh.database.load;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Origin;
import dev.rowsh.data.Vector;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.session.Transaction;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.message.RowshException;
import dev.rowsh.store.BatchStore;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes converted rows in chunks, splitting a chunk that the database refuses until single rows
 * are to blame.
 *
 * <p>A refusal that ends the transaction takes the accepted rows with it, and sending them again
 * after each one takes quadratic time. So the first such refusal turns the load into a trial run
 * where it can, which only sorts the rows; the accepted ones are then written once, for real.
 */
final class TracedWrites implements AutoCloseable {
  private static final long MOST_CHUNK_BYTES = 16 << 20;

  /** Into how many parts a refused chunk is split. Halves would be slow if all its rows are bad. */
  private static final int PARTS = 8;

  /** Where there can be no trial run: how many rows, and how many times each, are sent again. */
  private static final long FREELY_RESENT_ROWS = 500_000;

  private static final long MOST_RESENDS = 100;

  /**
   * What became of rows that the database took without an error.
   *
   * @param matched those whose key was already there
   */
  record Counts(long rows, long matched, long inserted, long updated) {
    static final Counts NONE = new Counts(0, 0, 0, 0);

    Counts plus(Counts more) {
      return new Counts(
          rows + more.rows,
          matched + more.matched,
          inserted + more.inserted,
          updated + more.updated);
    }
  }

  /** Where the chunks go. */
  interface Target {
    /** Runs at the start of the transaction, and again if that is lost. */
    void start(JdbcRunner jdbc) throws SQLException;

    Counts write(JdbcRunner jdbc, List<Batch> rows) throws SQLException;

    /** Closes what {@link #start} opened. */
    void stop() throws SQLException;
  }

  private final DatabaseHandle handle;
  private final Transaction transaction;
  private final Target target;
  private final Refusals refusals;
  private final int chunkRows;
  private @Nullable BatchStore accepted;
  private final List<Batch> chunk = new ArrayList<>();
  private int rowsInChunk;
  private long bytesInChunk;
  private boolean mayRunTrial = true;
  private boolean inTrialRun;
  private long resent;
  private Counts counts = Counts.NONE;

  /** Refused rows that may refer to a row still to come, and so are tried again at the end. */
  private @Nullable BatchStore waiting;

  TracedWrites(
      DatabaseHandle handle,
      Transaction transaction,
      Target target,
      Refusals refusals,
      int chunkRows) {
    this.handle = handle;
    this.transaction = transaction;
    this.target = target;
    this.refusals = refusals;
    this.chunkRows = chunkRows;
    LoadPlan plan = refusals.plan();
    boolean mayStartAgain =
        transaction.isOutermost()
            && !plan.isNew()
            && handle.call(jdbc -> handle.dialect().refusalCanEndTransaction(jdbc, plan.table()));
    accepted = mayStartAgain ? new BatchStore() : null;
    handle.run(target::start);
  }

  /** Gives refused rows more tries, in {@link #finish}. */
  void retryRefusals() {
    waiting = new BatchStore();
  }

  /** Writes what is left. */
  Counts finish() {
    flush();
    // Each round goes the other way, so that a sorted hierarchy needs only one.
    for (boolean gained = true; waiting != null; ) {
      try (BatchStore round = waiting) {
        waiting = gained && round.batches() > 0 ? new BatchStore() : null;
        long before = counts.rows();
        for (int i = round.batches() - 1; i >= 0; i--) {
          add(round.batch(i));
        }
        flush();
        gained = counts.rows() > before;
      }
    }
    if (inTrialRun) {
      writeForReal();
    }
    return counts;
  }

  /** Rolls a trial run back, and writes the rows that it accepted. */
  private void writeForReal() {
    inTrialRun = false;
    mayRunTrial = false;
    counts = Counts.NONE;
    handle.run(
        jdbc -> {
          target.stop();
          transaction.restart(jdbc);
          target.start(jdbc);
        });
    try (BatchStore rows = Objects.requireNonNull(accepted)) {
      accepted = new BatchStore();
      for (int i = 0; i < rows.batches(); i++) {
        add(rows.batch(i));
      }
      flush();
    }
  }

  void add(Batch converted) {
    if (converted.size() > 0) {
      chunk.add(converted);
      rowsInChunk += converted.size();
    }
    if (rowsInChunk < chunkRows) {
      for (Vector column : converted.columns()) {
        bytesInChunk += (long) Long.BYTES * column.size() + column.totalLength();
      }
    }
    if (rowsInChunk >= chunkRows || bytesInChunk >= MOST_CHUNK_BYTES) {
      flush();
    }
  }

  private void flush() {
    if (!chunk.isEmpty()) {
      handle.run(jdbc -> write(jdbc, List.copyOf(chunk)));
      chunk.clear();
      rowsInChunk = 0;
      bytesInChunk = 0;
    }
  }

  private void write(JdbcRunner jdbc, List<Batch> rows) throws SQLException {
    SQLException refusal = attempt(jdbc, rows);
    if (refusal == null) {
      return;
    }
    Batch first = rows.get(0);
    if (rows.size() == 1 && first.size() == 1) {
      if (waiting == null) {
        refusals.byDatabase(first, handle.session().reason(refusal));
      } else {
        waiting.append(first);
      }
      return;
    }
    int count = rows.size() > 1 ? rows.size() : first.size();
    int step = (count + PARTS - 1) / PARTS;
    for (int from = 0; from < count; from += step) {
      int to = Math.min(count, from + step);
      write(
          jdbc,
          rows.size() > 1
              ? rows.subList(from, to)
              : List.of(first.take(IntStream.range(from, to).toArray(), to - from)));
    }
  }

  /** Writes all of these rows or none; returns the refusal in the second case. */
  private @Nullable SQLException attempt(JdbcRunner jdbc, List<Batch> rows) throws SQLException {
    Dialect dialect = handle.dialect();
    Savepoint mark = dialect.mark(jdbc);
    try {
      counts = counts.plus(target.write(jdbc, rows));
    } catch (SQLException e) {
      if (!dialect.isRefusal(e)) {
        throw e;
      }
      if (mark == null || !handle.session().undo(mark)) {
        startAgain(jdbc, rows, e);
      }
      return e;
    }
    if (mark != null) {
      dialect.release(jdbc, mark);
    }

    if (accepted != null) {
      rows.forEach(accepted::append);
    }
    return null;
  }

  private void startAgain(JdbcRunner jdbc, List<Batch> rows, SQLException refusal)
      throws SQLException {
    if (accepted == null) {
      Batch last = rows.get(rows.size() - 1);
      String from = Origin.describe(rows.get(0).positions()[0], null);
      String to = Origin.describe(last.positions()[last.size() - 1], null);
      throw new RowshException(
          refusals.plan().label()
              + " refused a row and ended the transaction: "
              + handle.session().reason(refusal)
              + (from == null
                  ? ""
                  : "\nthe row is " + (from.equals(to) ? from : "between " + from + " and " + to)),
          transaction.isOutermost()
              ? null
              : "load it outside transaction() to have the row traced, or set aside with rejects");
    }
    target.stop();
    transaction.restart(jdbc);
    LoadPlan plan = refusals.plan();
    // Without triggers or references to earlier rows, a refusal does not need those rows there.
    boolean judgesRowsAlone = !handle.dialect().hasTriggers() && !plan.table().refersToItself();
    inTrialRun = mayRunTrial && (judgesRowsAlone || handle.dialect().softenRollbacks(jdbc));
    target.start(jdbc);
    if (inTrialRun && judgesRowsAlone) {
      return;
    }
    resent += accepted.rows();
    if (resent > FREELY_RESENT_ROWS + MOST_RESENDS * accepted.rows()) {
      throw new RowshException(
          plan.label()
              + " ends the transaction for each row that it refuses, and refuses too many to trace: "
              + handle.session().reason(refusal),
          "filter such rows out first, or load a few hundred rows at a time; a CHECK constraint in place of the trigger would let rejects take any number");
    }
    // Tracing leaves many small batches, and each write is a round trip.
    counts = Counts.NONE;
    List<Batch> again = new ArrayList<>();
    int size = 0;
    for (int i = 0; i < accepted.batches(); i++) {
      Batch batch = accepted.batch(i);
      again.add(batch);
      size += batch.size();
      if (size >= Batch.ROWS || i == accepted.batches() - 1) {
        counts = counts.plus(target.write(jdbc, List.copyOf(again)));
        again.clear();
        size = 0;
      }
    }
  }

  @Override
  public void close() {
    handle.session().cleanUp(jdbc -> target.stop());
    if (accepted != null) {
      accepted.close();
    }
    if (waiting != null) {
      waiting.close();
    }
  }
}
