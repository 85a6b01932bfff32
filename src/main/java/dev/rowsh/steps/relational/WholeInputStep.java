package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Schema;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.GoodRows;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.store.Duck;
import java.util.List;
import java.util.function.Consumer;

/** A step whose rows depend on each other, so that a failed row in its input stops it. */
public abstract class WholeInputStep implements Flow {
  protected final StepOptions options;
  protected final Workspace workspace;
  final SpellingNote spellingNote;
  private final List<Flow> inputs;

  protected WholeInputStep(List<Flow> inputs, StepOptions options, Workspace workspace) {
    this.inputs = List.copyOf(inputs);
    this.options = options;
    this.workspace = workspace;
    spellingNote = new SpellingNote(options, workspace);
  }

  /** Fills a scratch database and returns the step's rows. */
  protected abstract BatchReader start(Duck duck);

  /** Passes on every batch of an input. */
  protected final void read(Flow input, Consumer<Batch> consumer) {
    GoodRows.read(input, options.name(), workspace, consumer);
  }

  @Override
  public final BatchReader open(int batchRows) {
    return new DuckRun(
        workspace,
        options.name(),
        duck -> {
          duck.useOneThread();
          return start(duck);
        });
  }

  @Override
  public final List<Flow> inputs() {
    return inputs;
  }

  @Override
  public List<Schema> failedSchemas() {
    return List.of();
  }
}
