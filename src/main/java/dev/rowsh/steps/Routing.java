package dev.rowsh.steps;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.KeptFlow;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.SplitRows;
import dev.rowsh.flow.Step;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.runtime.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Marks each row, in one more column, with the index of the first condition that it meets. */
public final class Routing extends Step {
  private static final int NULL_CONDITION = -1071607764;

  private final Map<String, Condition> conditions;
  private final boolean nullFails;
  private final StepOptions options;
  private final Schema schema;

  private Routing(
      Flow input, Map<String, Condition> conditions, boolean nullFails, StepOptions options) {
    super(input);
    this.conditions = conditions;
    this.nullFails = nullFails;
    this.options = options;
    List<Column> columns = new ArrayList<>(input.schema().columns());
    columns.add(new Column("\0branch", DataType.I4));
    schema = new Schema(columns);
  }

  /** The rows for which the condition is true, as in SQL's WHERE. */
  public static Flow filter(
      Flow input, Condition condition, StepOptions options, Workspace workspace) {
    Routing routing = new Routing(input, Map.of("filter", condition), false, options);
    return new Branch(input, routing.marked(workspace), 0, false);
  }

  /** One flow for each named condition, then one for the rest. A NULL condition fails its row. */
  public static List<Flow> split(
      Flow input, Map<String, Condition> conditions, StepOptions options, Workspace workspace) {
    Flow marked =
        new SplitRows(new Routing(input, conditions, true, options).marked(workspace), workspace);
    return IntStream.rangeClosed(0, conditions.size())
        .<Flow>mapToObj(index -> new Branch(input, marked, index, false))
        .toList();
  }

  private Flow marked(Workspace workspace) {
    return conditions.values().stream().anyMatch(Condition::isScripted)
        ? KeptFlow.keep(this, workspace)
        : this;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  protected boolean canFail() {
    return true;
  }

  @Override
  protected Batch apply(Batch batch) {
    RowFailures failures = new RowFailures(options, input().schema(), batch);
    LongVector marks = new LongVector(DataType.I4, batch.size());
    int[] open = Batch.firstRows(batch.size());
    int count = open.length;
    int branch = 0;
    for (Map.Entry<String, Condition> entry : conditions.entrySet()) {
      Condition condition = entry.getValue();
      Problems problems = new Problems(count);
      LongVector answers = (LongVector) condition.test(batch, open, count, problems);
      int unmatched = 0;
      for (int i = 0; i < count; i++) {
        int row = open[i];
        Problem problem = problems.get(i);
        if (problem != null || (nullFails && answers.isNull(i))) {
          failures.report(
              row,
              problem != null ? problem : nullCondition(entry.getKey()),
              condition.column(),
              entry.getKey());
        }
        if (!answers.isNull(i) && answers.getLong(i) != 0) {
          marks.setLong(row, branch);
        } else if (!failures.hasFailed(row)) {
          open[unmatched++] = row;
        }
      }
      count = unmatched;
      branch++;
    }
    for (int i = 0; i < count; i++) {
      marks.setLong(open[i], branch);
    }
    List<Vector> output = new ArrayList<>(batch.columns());
    output.add(marks);
    return failures.finish(output);
  }

  private static Problem nullCondition(String name) {
    return new Problem(
        Problem.Kind.INVALID,
        NULL_CONDITION,
        "the condition " + JsLiteral.quote(name) + " is NULL",
        null,
        "test for NULL first, as in !ISNULL(x) && x > 0, or count NULL as false with {onError: 'ignore'}");
  }
}
