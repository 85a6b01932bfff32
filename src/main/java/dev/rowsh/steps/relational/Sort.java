package dev.rowsh.steps.relational;

import dev.rowsh.data.BatchReader;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.SameColumns;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.runtime.Progress;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.store.Duck;
import dev.rowsh.store.TableWriter;
import java.util.ArrayList;
import java.util.List;

/** A stable sort. NULL is the smallest value, and failed rows come before all others. */
public final class Sort implements SameColumns {
  /** A column to sort by. */
  public record Key(String column, boolean descending) {}

  private final Flow input;
  private final Keys keys;
  private final StepOptions options;
  private final Workspace workspace;

  /** Text goes by character code, or alphabetically if the options have a locale. */
  public Sort(
      Flow input, List<Key> by, Matching matching, StepOptions options, Workspace workspace) {
    this.input = input;
    this.options = options;
    this.workspace = workspace;
    List<Keys.Part> parts = new ArrayList<>();
    for (Key key : by) {
      parts.add(new Keys.Part(input.schema().indexOf(key.column()), key.descending(), false));
    }
    keys = new Keys(parts, matching, options.locale());
  }

  @Override
  public Flow input() {
    return input;
  }

  @Override
  public BatchReader open(int batchRows) {
    return new DuckRun(workspace, options.name(), this::start);
  }

  private BatchReader start(Duck duck) {
    TableWriter table = PackedRows.createTable(duck, "unsorted");
    return new BlockingReader(
        input,
        workspace,
        batch -> table.append(PackedRows.withKeys(keys, batch)),
        () -> {
          table.finish();
          try (Progress.Task task = workspace.progress().start(options.name())) {
            return PackedRows.read(
                duck.stream("SELECT packed FROM unsorted ORDER BY key, rowid", table.rows()),
                schema());
          }
        });
  }
}
