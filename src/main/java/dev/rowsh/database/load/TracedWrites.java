package dev.rowsh.database.load;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Origin;
import dev.rowsh.data.RowshException;
import dev.rowsh.data.Vector;
import dev.rowsh.database.dialect.Commands;
import dev.rowsh.database.dialect.Dialect;
import dev.rowsh.database.session.Link;
import dev.rowsh.database.session.Transaction;
import dev.rowsh.store.BatchStore;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes converted rows in chunks, splitting a chunk that the database refuses until single rows
 * are to blame.
 */
final class TracedWrites implements AutoCloseable {
  private static final long MOST_CHUNK_BYTES = 16 << 20;

  /**
   * More than two, so that a chunk of nothing but bad rows costs little more than one try for each.
   */
  private static final int PARTS = 8;

  /**
   * What became of rows that the database took without an error.
   *
   * @param matched those whose key was already there
   * @param discarded those that a trigger or a conflict rule kept out of the table
   */
  record Counts(long rows, long matched, long discarded) {
    static final Counts NONE = new Counts(0, 0, 0);

    Counts plus(Counts more) {
      return new Counts(rows + more.rows, matched + more.matched, discarded + more.discarded);
    }
  }

  /** Where the chunks go. */
  interface Target {
    /** Runs at the start of the transaction, and again if that is lost. */
    void start(Commands commands) throws SQLException;

    Counts write(Commands commands, List<Batch> rows) throws SQLException;

    /** Closes what {@link #start} opened. */
    void stop() throws SQLException;
  }

  private final Link link;
  private final Transaction transaction;
  private final Target target;
  private final Refusals refusals;
  private final int chunkRows;
  private final @Nullable BatchStore accepted;
  private final List<Batch> chunk = new ArrayList<>();
  private long bytesInChunk;
  private Counts counts = Counts.NONE;

  /** Takes refused rows while a later row may yet be the one that they refer to. */
  private @Nullable BatchStore waiting;

  TracedWrites(
      Link link, Transaction transaction, Target target, Refusals refusals, int chunkRows) {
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
    return counts;
  }

  void add(Batch converted) {
    if (converted.size() > 0) {
      chunk.add(converted);
    }
    if (size(chunk) < chunkRows) {
      for (Vector column : converted.columns()) {
        bytesInChunk += (long) Long.BYTES * column.size() + column.totalLength();
      }
    }
    if (size(chunk) >= chunkRows || bytesInChunk >= MOST_CHUNK_BYTES) {
      flush();
    }
  }

  private void flush() {
    if (!chunk.isEmpty()) {
      link.run(commands -> write(commands, List.copyOf(chunk)));
      chunk.clear();
      bytesInChunk = 0;
    }
  }

  private void write(Commands commands, List<Batch> rows) throws SQLException {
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
  private @Nullable SQLException attempt(Commands commands, List<Batch> rows) throws SQLException {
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

  private void startAgain(Commands commands, List<Batch> rows, SQLException refusal)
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
    target.start(commands);
    // Tracing leaves many small batches, and each write is a round trip.
    List<Batch> again = new ArrayList<>();
    for (int i = 0; i < accepted.batches(); i++) {
      again.add(accepted.batch(i));
      if (size(again) >= Batch.ROWS || i == accepted.batches() - 1) {
        target.write(commands, List.copyOf(again));
        again.clear();
      }
    }
  }

  private static int size(List<Batch> rows) {
    return rows.stream().mapToInt(Batch::size).sum();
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
