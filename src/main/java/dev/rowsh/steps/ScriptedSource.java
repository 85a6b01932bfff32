package dev.rowsh.steps;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Origin;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.runtime.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the objects that a script supplies as the rows of a flow. */
public final class ScriptedSource {
  private final Origin origin;
  private final StepOptions options;
  private final ScriptedRows rows;
  // Failed rows keep the values they came with, whatever types the good ones get.
  private final Map<String, ValueSurvey> failedValues = new LinkedHashMap<>();
  private long count;

  public ScriptedSource(Map<String, TypeSpec> types, StepOptions options) {
    this.options = options;
    origin = Origin.rows(options.name() + "()");
    rows = new ScriptedRows(types, null);
  }

  /** Takes one batch, with values as for {@link ScriptedRows#append}. */
  public void append(Map<String, @Nullable Object[]> columns, int size) {
    List<Column> entering = new ArrayList<>();
    List<Vector> vectors = new ArrayList<>();
    Map<String, @Nullable Object[]> originals = new LinkedHashMap<>();
    columns.forEach(
        (name, values) -> {
          entering.add(new Column(name, DataType.NTEXT));
          vectors.add(LooseValues.pack(values, null));
          originals.put(name, values.clone());
        });
    RowFailures failures =
        new RowFailures(
            options, new Schema(entering), new Batch(vectors, origin.positions(count + 1, size)));
    rows.append(columns, Map.of(), size, failures, row -> true);
    count += size;
    originals.forEach(
        (name, values) -> {
          ValueSurvey survey = failedValues.computeIfAbsent(name, key -> new ValueSurvey());
          for (int row = 0; row < size; row++) {
            Object value = values[row];
            if (failures.hasFailed(row) && value != null && !(value instanceof Problem)) {
              survey.add(value);
            }
          }
        });
  }

  public Flow finish(Workspace workspace) {
    List<Column> failed =
        failedValues.entrySet().stream()
            .map(entry -> new Column(entry.getKey(), entry.getValue().type()))
            .toList();
    return rows.finish(
        List.of(), rows.failedRows() == 0 ? List.of() : List.of(new Schema(failed)), workspace);
  }
}
