package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Schema;
import java.util.List;
import java.util.stream.Stream;

/** A lazy step that turns each batch of one flow into one batch of its own. */
public abstract class Step implements SameColumns {
  private final Flow input;

  protected Step(Flow input) {
    this.input = input;
  }

  @Override
  public final Flow input() {
    return input;
  }

  protected abstract Batch apply(Batch batch);

  /** Whether this step itself can send rows to the error output. */
  protected boolean canFail() {
    return false;
  }

  @Override
  public final BatchReader open(int batchRows) {
    return input.open(batchRows).map(this::apply);
  }

  @Override
  public final boolean isSnapshot() {
    return input.isSnapshot();
  }

  @Override
  public List<Schema> failedSchemas() {
    return canFail() ? failedSchemasAfter(input) : input.failedSchemas();
  }

  /** The failed schemas of a step that can fail rows of this input. */
  public static List<Schema> failedSchemasAfter(Flow input) {
    return Stream.concat(input.failedSchemas().stream(), Stream.of(input.schema()))
        .distinct()
        .toList();
  }
}
