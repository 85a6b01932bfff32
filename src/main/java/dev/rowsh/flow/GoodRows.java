package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.runtime.Progress;
import dev.rowsh.runtime.Workspace;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Runs a flow for a reader that has no place for failed rows. */
public final class GoodRows {
  private GoodRows() {}

  /** Passes on each batch. A failed row ends the run with an error that names {@code verb}. */
  public static void read(Flow flow, String verb, Workspace workspace, Consumer<Batch> consumer) {
    try (Progress.Task task = workspace.progress().start(verb);
        BatchReader reader = flow.open(Batch.ROWS)) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        workspace.cancellation().check();
        consumer.accept(RowFailures.requireNone(batch, verb));
        task.addRows(batch.size());
      }
    }
  }

  public static long count(Flow flow, Workspace workspace) {
    Writes.of(workspace).requireSameReferences(flow);
    AtomicLong rows = new AtomicLong();
    read(flow, "count()", workspace, batch -> rows.addAndGet(batch.size()));
    return rows.get();
  }
}
