package dev.rowsh.js.rows;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Vector;
import dev.rowsh.js.rows.RowBridge.Plan;
import dev.rowsh.js.rows.RowBridge.Result;
import dev.rowsh.js.tree.JsArrays;
import dev.rowsh.js.vector.BatchCalls;
import dev.rowsh.js.vector.VectorFunction;
import dev.rowsh.message.RowshException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A user's function, ready to run: on vectors where it can, and otherwise in the engine. */
final class PreparedFunction {
  /** After a batch that mostly needed the engine, this many go straight there. */
  private static final int PAUSE = 16;

  private final Plan plan;
  private final Value value;
  private final RowFunction function;
  private final Result result;
  private final Map<Integer, RowshException> mistakes;
  private final @Nullable Shortcut shortcut;
  private final OffsetChecks offsets;
  private final NullCheck nulls;
  private @Nullable Value checked;
  private volatile int paused;

  /**
   * The function without the engine.
   *
   * @param isAwaited whether the shell is waiting to see the engine call it
   */
  record Shortcut(VectorFunction compiled, boolean losesText, BooleanSupplier isAwaited) {}

  /** Makes the function to call instead for a row with NULL in one of some columns. */
  record NullCheck(int[] columns, Supplier<Value> function) {}

  /** {@code mistakes} are by column index: what to throw once that column has a value. */
  PreparedFunction(
      Plan plan,
      Value value,
      RowFunction function,
      Result result,
      Map<Integer, RowshException> mistakes,
      @Nullable Shortcut shortcut,
      OffsetChecks offsets,
      NullCheck nulls) {
    this.offsets = offsets;
    this.nulls = nulls;
    this.plan = plan;
    this.value = value;
    this.function = function;
    this.result = result;
    this.mistakes = mistakes;
    this.shortcut = shortcut;
  }

  RowFunction function() {
    return function;
  }

  /** The indexes of the columns that it is given. */
  List<Integer> given() {
    return plan.given();
  }

  /** Those that are worth encoding for the engine ahead of time. */
  List<Integer> toEncode() {
    return shortcut == null || paused > 0 ? given() : List.of();
  }

  /** Runs it for each row of a batch, whose first has the index {@code first} in its flow. */
  RowReport run(EncodedBatch batch, long first) {
    long[] indexes = new long[batch.rows().size()];
    Arrays.setAll(indexes, row -> first + row);
    return run(batch, indexes);
  }

  RowReport run(EncodedBatch batch, long[] indexes) {
    mistakes.forEach(
        (column, mistake) -> {
          Vector values = batch.rows().column(column);
          if (!IntStream.range(0, values.size()).allMatch(values::isNull)) {
            throw mistake;
          }
        });
    offsets.check(batch.rows());
    int left = paused;
    paused = Math.max(0, left - 1);
    RowReport report =
        shortcut == null || left > 0 || shortcut.isAwaited.getAsBoolean()
            ? null
            : onVectors(shortcut, batch.rows(), indexes);
    return report != null ? report : inEngine(batch, indexes);
  }

  private @Nullable RowReport onVectors(Shortcut way, Batch batch, long[] indexes) {
    BatchCalls calls = way.compiled.on(given().stream().map(batch::column).toList(), indexes);
    if (calls == null) {
      paused = PAUSE;
      return null;
    } else if (result == Result.ROWS) {
      BatchCalls.Expansion made = calls.expansion();
      if (made == null) {
        paused = PAUSE;
        return null;
      }
      plan.show(calls.lastMatch());
      return new RowReport(made.parents().length, Map.of(), made.parents(), made.columns());
    }
    Map<String, @Nullable Object[]> columns =
        result == Result.CHANGES
            ? calls.changes(plan.names(), way.losesText)
            : Map.of(RowReport.RESULTS, calls.results(result == Result.CONDITION));
    RowReport report = new RowReport(batch.size(), Map.of(), new int[0], columns);
    int[] rest = calls.deferredRows();
    if (rest.length == 0) {
      plan.show(calls.lastMatch());
      return report;
    }
    paused = rest.length > Batch.ROWS / 2 ? PAUSE : 0;
    RowReport others =
        inEngine(
            EncodedBatch.of(batch.take(rest, rest.length), List.of()),
            Arrays.stream(rest).mapToLong(row -> indexes[row]).toArray());
    return report.with(rest, others, result == Result.CHANGES ? plan.names() : List.of());
  }

  private RowReport inEngine(EncodedBatch batch, long[] indexes) {
    String runner =
        switch (result) {
          case NOTHING -> "visits";
          case CHANGES -> "changes";
          case VALUE -> "results";
          case CONDITION -> "conditions";
          case ROWS -> "expansions";
        };
    Object[] numbers = new Object[indexes.length];
    Arrays.setAll(numbers, row -> JsArrays.item((double) indexes[row]));
    Value array = plan.array(numbers);
    return RowReport.of(plan.call(runner, batch, List.of(value, array, forNulls(batch.rows()))));
  }

  private Value forNulls(Batch batch) {
    for (int column : nulls.columns) {
      if (IntStream.range(0, batch.size()).anyMatch(batch.column(column)::isNull)) {
        checked = checked == null ? nulls.function.get() : checked;
        return checked;
      }
    }
    return value;
  }
}
