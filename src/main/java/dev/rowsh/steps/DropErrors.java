package dev.rowsh.steps;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Schema;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.Step;
import java.util.List;

/** A flow without its failed rows. */
public final class DropErrors extends Step {
  public DropErrors(Flow input) {
    super(input);
  }

  @Override
  protected Batch apply(Batch batch) {
    return batch.withFailed(List.of());
  }

  @Override
  public List<Schema> failedSchemas() {
    return List.of();
  }
}
