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
 * after each one takes quadratic time. So the first such refusal turns the load into a rehearsal
 * where it can, which only sorts the rows; the accepted ones are then written once, for real.
 */
final class TracedWrites implements AutoCloseable {
  private static final long MOST_CHUNK_BYTES = 16 << 20;

  /**
   * More than two, so that a chunk of nothing but bad rows costs little more than one try for each.
   */
  private static final int PARTS = 8;

  /** Where there can be no rehearsal: how many rows, and how many times each, are sent again. */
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
    void start(JdbcRunner commands) throws SQLException;

    Counts write(JdbcRunner commands, List<Batch> rows) throws SQLException;

    /** Closes what {@link #start} opened. */
    void stop() throws SQLException;
  }

  private final DatabaseHandle link;
  private final Transaction transaction;
  private final Target target;
  private final Refusals refusals;
  private final int chunkRows;
  private @Nullable BatchStore accepted;
  private final List<Batch> chunk = new ArrayList<>();
  private int rowsInChunk;
  private long bytesInChunk;
  private boolean mayRehearse = true;
  private boolean rehearsing;
  private long resent;
  private Counts counts = Counts.NONE;

  /** Takes refused rows while a later row may yet be the one that they refer to. */
  private @Nullable BatchStore waiting;

  TracedWrites(
      DatabaseHandle link,
      Transaction transaction,
      Target target,
      Refusals refusals,
      int chunkRows) {
    this.link = link;
    this.transaction = transaction;
    this.target = target;
    this.refusals = refusals;
    this.chunkRows = chunkRows;
    LoadPlan plan = refusals.plan();
    boolean mayStartAgain =
        transaction.isOutermost()
            && !plan.isNew()
            && link.call(
                commands -> link.dialect().refusalCanEndTransaction(commands, plan.table()));
    accepted = mayStartAgain ? new BatchStore() : null;
    link.run(target::start);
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
    if (rehearsing) {
      perform();
    }
    return counts;
  }

  /** Rolls a rehearsal back, and writes the rows that it accepted. */
  private void perform() {
    rehearsing = false;
    mayRehearse = false;
    counts = Counts.NONE;
    link.run(
        commands -> {
          target.stop();
          transaction.restart(commands);
          target.start(commands);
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
      link.run(commands -> write(commands, List.copyOf(chunk)));
      chunk.clear();
      rowsInChunk = 0;
      bytesInChunk = 0;
    }
  }

  private void write(JdbcRunner commands, List<Batch> rows) throws SQLException {
    SQLException refusal = attempt(commands, rows);
    if (refusal == null) {
      return;
    }
    Batch first = rows.get(0);
    if (rows.size() == 1 && first.size() == 1) {
      if (waiting == null) {
        refusals.byDatabase(first, link.session().reason(refusal));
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
          commands,
          rows.size() > 1
              ? rows.subList(from, to)
              : List.of(first.take(IntStream.range(from, to).toArray(), to - from)));
    }
  }

  /** Writes all of these rows or none; returns the refusal in the second case. */
  private @Nullable SQLException attempt(JdbcRunner commands, List<Batch> rows)
      throws SQLException {
    Dialect dialect = link.dialect();
    Savepoint mark = dialect.mark(commands);
    try {
      counts = counts.plus(target.write(commands, rows));
    } catch (SQLException e) {
      if (!dialect.isRefusal(e)) {
        throw e;
      }
      if (mark == null || !link.session().undo(mark)) {
        startAgain(commands, rows, e);
      }
      return e;
    }
    if (mark != null) {
      dialect.release(commands, mark);
    }

    if (accepted != null) {
      rows.forEach(accepted::append);
    }
    return null;
  }

  private void startAgain(JdbcRunner commands, List<Batch> rows, SQLException refusal)
      throws SQLException {
    if (accepted == null) {
      Batch last = rows.get(rows.size() - 1);
      String from = Origin.describe(rows.get(0).positions()[0], null);
      String to = Origin.describe(last.positions()[last.size() - 1], null);
      throw new RowshException(
          refusals.plan().label()
              + " refused a row and ended the transaction: "
              + link.session().reason(refusal)
              + (from == null
                  ? ""
                  : "\nthe row is " + (from.equals(to) ? from : "between " + from + " and " + to)),
          transaction.isOutermost()
              ? null
              : "load it outside transaction() to have the row traced, or set aside with rejects");
    }
    target.stop();
    transaction.restart(commands);
    LoadPlan plan = refusals.plan();
    // Without triggers or references to earlier rows, a refusal does not need those rows there.
    boolean judgesRowsAlone = !link.dialect().hasTriggers() && !plan.table().refersToItself();
    rehearsing = mayRehearse && (judgesRowsAlone || link.dialect().softenRollbacks(commands));
    target.start(commands);
    if (rehearsing && judgesRowsAlone) {
      return;
    }
    resent += accepted.rows();
    if (resent > FREELY_RESENT_ROWS + MOST_RESENDS * accepted.rows()) {
      throw new RowshException(
          plan.label()
              + " ends the transaction for each row that it refuses, and refuses too many to trace: "
              + link.session().reason(refusal),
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
        counts = counts.plus(target.write(commands, List.copyOf(again)));
        again.clear();
        size = 0;
      }
    }
  }

  @Override
  public void close() {
    link.session().tidy(commands -> target.stop());
    if (accepted != null) {
      accepted.close();
    }
    if (waiting != null) {
      waiting.close();
    }
  }
}
