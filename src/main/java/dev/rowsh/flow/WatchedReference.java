package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The flow that a lookup, a join or a query matches its input with. It notes which rows each run
 * read, so that a load can tell whether they are those of the load before.
 */
public final class WatchedReference implements SameColumns {
  /** A reference of up to this many rows is cheap enough to read again after each load. */
  private static final long FEW_ROWS = 20_000;

  /**
   * The rows of one whole run.
   *
   * @param writes how often the script had by then written to where they come from
   */
  record Version(WatchedReference reference, long digest, long writes, long rows) {}

  private final Flow rows;
  private final @Nullable List<Integer> used;
  private final String step;
  private final Workspace workspace;
  private volatile @Nullable Version latest;
  private @Nullable Version loaded;

  /** Only changes to the {@code used} columns count; null stands for all. */
  public WatchedReference(
      Flow rows, @Nullable List<Integer> used, String step, Workspace workspace) {
    this.rows = rows;
    this.used = used;
    this.step = step;
    this.workspace = workspace;
  }

  @Override
  public Flow input() {
    return rows;
  }

  @Override
  public BatchReader open(int batchRows) {
    List<Integer> columns =
        used != null ? used : IntStream.range(0, schema().size()).boxed().toList();
    long writes = writes();
    BatchReader reader = rows.open(batchRows);
    return new BatchReader() {
      private long digest;
      private long count;

      @Override
      public @Nullable Batch next() {
        Batch batch = reader.next();
        if (batch == null) {
          latest = new Version(WatchedReference.this, digest, writes, count);
        } else {
          digest += RowDigest.of(batch, columns);
          count += batch.size();
        }
        return batch;
      }

      @Override
      public void close() {
        reader.close();
      }
    };
  }

  @Override
  public Basis basis() {
    return rows.basis().with(this);
  }

  Optional<Version> latest() {
    return Optional.ofNullable(latest);
  }

  /** Refuses a run if the script's writes have changed the rows since the last load. */
  void beforeRun() {
    latest = null;
    if (loaded != null && writes() > loaded.writes()) {
      read().ifPresent(this::requireAsLoaded);
    }
  }

  void requireAsLoaded(Version version) {
    if (loaded != null
        && version.writes() > loaded.writes()
        && version.digest() != loaded.digest()) {
      throw new RowshException(
          step
              + ": the reference's rows are not those that an earlier load matched with, and this"
              + " script has written there since",
          "to give each load the same rows, add .cache() after this step, before the first load;"
              + " to match with the new rows, build the step again for this use");
    }
  }

  /** Notes the rows that a load matched with, and returns what takes that back. */
  Runnable noteLoaded(Version version) {
    Version before = loaded;
    if (before == null || version.writes() >= before.writes()) {
      loaded = version;
    }
    return () -> loaded = before;
  }

  /**
   * Only the rows can tell whether a load into another table reached them, by a trigger or a view.
   * If it did not, a later change is someone else's, such as a missing key that was added.
   */
  void afterLoad() {
    Version before = loaded;
    if (before == null
        || before.rows() > FEW_ROWS
        || writes() == before.writes()
        || !rows.basis().readsDatabase()) {
      return;
    }
    try {
      read().filter(now -> now.digest() == before.digest()).ifPresent(now -> loaded = now);
    } catch (RowshException unreadable) {
      // The load has committed. The next one that needs the reference reports this.
    }
  }

  private Optional<Version> read() {
    GoodRows.read(this, "the reference of " + step, workspace, batch -> {});
    return latest();
  }

  private long writes() {
    return Writes.of(workspace).countTo(rows.basis().sources());
  }
}
