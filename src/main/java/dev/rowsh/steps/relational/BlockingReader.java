package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.flow.Flow;
import dev.rowsh.runtime.Cancellation;
import dev.rowsh.runtime.Workspace;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * For a blocking step such as sort: reads a whole flow before giving any of its good rows, and
 * passes failed rows on as they come.
 */
final class BlockingReader implements BatchReader {
  private final BatchReader input;
  private final Cancellation cancellation;
  private final Consumer<Batch> gather;
  private final Supplier<BatchReader> finish;
  private @Nullable BatchReader output;

  BlockingReader(
      Flow flow, Workspace workspace, Consumer<Batch> gather, Supplier<BatchReader> finish) {
    input = flow.open(Batch.ROWS);
    cancellation = workspace.cancellation();
    this.gather = gather;
    this.finish = finish;
  }

  @Override
  public @Nullable Batch next() {
    cancellation.check();
    while (output == null) {
      Batch batch = input.next();
      cancellation.check();
      if (batch == null) {
        output = finish.get();
      } else {
        gather.accept(batch.withFailed(List.of()));
        if (!batch.failed().isEmpty()) {
          return batch.take(new int[0], 0);
        }
      }
    }
    return output.next();
  }

  @Override
  public void close() {
    input.close();
    if (output != null) {
      output.close();
    }
  }
}
