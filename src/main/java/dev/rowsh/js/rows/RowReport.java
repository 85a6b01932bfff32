package dev.rowsh.js.rows;

import dev.rowsh.data.Problem;
import dev.rowsh.js.tree.JsArrays;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.steps.Cell;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * What came of running a function on one batch.
 *
 * @param thrown by row: what the function threw
 * @param parents for each row of a {@code flatMap}, the input row that made it
 */
record RowReport(
    int size,
    Map<Integer, Problem> thrown,
    int[] parents,
    Map<String, @Nullable Object[]> columns) {
  /** The name of the one column of a function that gives one value a row. */
  static final String RESULTS = "";

  private static final String NULL_DATE = "new Date was given NULL, which it would take for 1970";

  static RowReport of(Value report) {
    int size = report.getMember("size").asInt();
    Map<Integer, Problem> thrown = new LinkedHashMap<>();
    for (Value pair : report.getMember("thrown").as(Value[].class)) {
      String text = pair.getArrayElement(1).asString();
      String message = JsLiteral.visible(text);
      String fix =
          message.matches("TypeError: Cannot read property .* of null")
              ? "NULL is null in JavaScript: allow for it, as in row.Name?.trim() ?? null"
              : message.equals(NULL_DATE)
                  ? "allow for NULL, as in row.Day === null ? null : new Date(row.Day)"
                  : null;
      thrown.put(
          pair.getArrayElement(0).asInt(),
          Objects.requireNonNullElseGet(
              NullUses.problem(text), () -> Problem.invalid(message, null, fix)));
    }
    Map<String, @Nullable Object[]> columns = new LinkedHashMap<>();
    for (Value pair : report.getMember("columns").as(Value[].class)) {
      columns.put(
          pair.getArrayElement(0).asString(), JsColumns.read(pair.getArrayElement(1), size));
    }
    Value parents = report.getMember("parents");
    int[] rows =
        Arrays.stream(JsArrays.read(parents, (int) parents.getArraySize()))
            .mapToInt(row -> ((Number) Objects.requireNonNull(row)).intValue())
            .toArray();
    return new RowReport(size, thrown, rows, columns);
  }

  /**
   * This report, with some rows filled in from one that has only those.
   *
   * @param given the columns that are unchanged, not NULL, in a report that lacks them
   */
  RowReport with(int[] rows, RowReport others, List<String> given) {
    Map<Integer, Problem> allThrown = new LinkedHashMap<>();
    others.thrown.forEach((row, problem) -> allThrown.put(rows[row], problem));
    Map<String, @Nullable Object[]> all = new LinkedHashMap<>(columns);
    others.columns.forEach(
        (name, values) -> {
          @Nullable Object[] column = all.get(name);
          if (column == null) {
            column = new Object[size];
            Arrays.fill(column, given.contains(name) ? Cell.UNCHANGED : null);
            all.put(name, column);
          }
          for (int i = 0; i < rows.length; i++) {
            column[rows[i]] = values[i];
          }
        });
    return new RowReport(size, allThrown, parents, all);
  }

  /** What a function that gives one value a row returned. */
  @Nullable Object[] results() {
    return Objects.requireNonNull(columns.get(RESULTS));
  }
}
