package dev.rowsh.steps;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Schema;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.Step;
import java.util.List;

/** Ends the run at the first failed row, so that a later error output holds only later failures. */
public final class StopOnErrors extends Step {
  public StopOnErrors(Flow input) {
    super(input);
  }

  @Override
  protected Batch apply(Batch batch) {
    if (!batch.failed().isEmpty()) {
      throw RowFailures.stop(batch.failed().get(0), null);
    }
    return batch;
  }

  @Override
  public List<Schema> failedSchemas() {
    return List.of();
  }
}
