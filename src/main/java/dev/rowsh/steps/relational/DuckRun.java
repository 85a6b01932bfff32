package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.runtime.Cancellation;
import dev.rowsh.runtime.Progress;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.store.Duck;
import dev.rowsh.store.DuckException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a step in a scratch DuckDB, which opens at the first read and can be interrupted. */
public final class DuckRun implements BatchReader {
  private final Workspace workspace;
  private final String step;
  private final Function<Duck, BatchReader> start;
  private @Nullable Duck duck;
  private @Nullable BatchReader reader;
  private boolean closed;

  /** {@code start} fills the database and returns the step's rows. */
  public DuckRun(Workspace workspace, String step, Function<Duck, BatchReader> start) {
    this.workspace = workspace;
    this.step = step;
    this.start = start;
  }

  /** Does some work in a scratch database, now. */
  public static <T> T once(Workspace workspace, String step, Function<Duck, T> work) {
    try (Duck duck = new Duck()) {
      return guarded(workspace, step, duck, () -> work.apply(duck));
    }
  }

  /** Does some work in a database, so that Ctrl-C stops it and its errors name the step. */
  public static <T extends @Nullable Object> T guarded(
      Workspace workspace, String step, Duck duck, Supplier<T> work) {
    try (Cancellation.Registration interruptible =
        workspace.cancellation().onCancel(duck::cancel)) {
      return work.get();
    } catch (DuckException e) {
      workspace.cancellation().check();
      throw e.within(step);
    }
  }

  @Override
  public @Nullable Batch next() {
    if (closed) {
      return null;
    }
    Duck database = duck == null ? new Duck() : duck;
    duck = database;
    if (reader == null) {
      try (Progress.Task task = workspace.progress().start(step)) {
        reader = guarded(workspace, step, database, () -> start.apply(database));
      }
    }
    Batch batch = DuckRun.<@Nullable Batch>guarded(workspace, step, database, reader::next);
    if (batch == null) {
      // A later step may need the memory long before it closes its input.
      close();
    }
    return batch;
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      if (reader != null) {
        reader.close();
      }
    } finally {
      if (duck != null) {
        duck.close();
      }
    }
  }
}
