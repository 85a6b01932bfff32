package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.store.ResultReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Brings what DuckDB gave into a flow. */
public final class ResultRows {
  private ResultRows() {}

  /** The leading columns of some rows, in a schema's types. A value that does not fit fails. */
  public static Batch toBatch(
      ResultReader.Rows rows, Schema schema, long[] positions, StepOptions options) {
    return toBatch(rows, schema, positions, options, (values, column) -> values);
  }

  /** The same, but each column then goes through {@code finish}, with its index. */
  public static Batch toBatch(
      ResultReader.Rows rows,
      Schema schema,
      long[] positions,
      StepOptions options,
      BiFunction<Vector, Integer, Vector> finish) {
    RowFailures failures =
        new RowFailures(
            options, schema, new Batch(rows.columns().subList(0, schema.size()), positions));
    List<Vector> columns = new ArrayList<>();
    for (int column = 0; column < schema.size(); column++) {
      Vector values = rows.columns().get(column);
      Problems problems = rows.problems().get(column);
      Vector typed = Conversions.exact(values.type(), schema.type(column)).apply(values, problems);
      columns.add(finish.apply(typed, column));
      failures.report(problems, schema.column(column));
    }
    return failures.finish(columns);
  }
}
