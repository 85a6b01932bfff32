package dev.rowsh.database.load;

import dev.rowsh.data.Batch;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.Problem;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Findings;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.syntax.SqlTokens;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reports the rows that a key or a constraint refuses, as failed rows or as a check's findings. */
record Refusals(
    LoadPlan plan,
    SqlTokens.Syntax syntax,
    RowConverter converter,
    @Nullable Findings findings,
    Consumer<FailedRow> refused) {
  /** SSIS's number for a value that violates a column's integrity constraints. */
  static final int INTEGRITY_VIOLATION = 0xC020907D;

  /** A row that the database refused, in its own words. */
  void byDatabase(Batch row, String reason) {
    List<String> blamed = RefusedColumns.columns(plan.table(), syntax, reason);
    String refusal = plan.label() + " refused the row";
    report(
        row,
        0,
        plan.names().containsAll(blamed) ? blamed : List.of(),
        "refused by the database",
        values -> refusal + (values.isEmpty() ? "" : " with " + values) + ": " + reason,
        null);
  }

  /**
   * A row that failed a test of some columns.
   *
   * @param message made from those columns' names and values
   * @param code what to paste to get past it
   */
  void report(
      Batch batch,
      int row,
      List<String> columns,
      String topic,
      UnaryOperator<String> message,
      @Nullable String code) {
    StringJoiner shown = new StringJoiner(", ");
    StringJoiner plain = new StringJoiner(", ");
    for (String column : columns) {
      Vector values = batch.column(plan.names().indexOf(column));
      String text = Objects.requireNonNullElse(ValueText.of(values, row), "NULL");
      shown.add(
          JsLiteral.visible(column)
              + " = "
              + (values.type().isText() && !values.isNull(row) ? JsLiteral.quote(text) : text));
      plain.add(text);
    }
    Problem problem =
        new Problem(
            Problem.Kind.INVALID,
            INTEGRITY_VIOLATION,
            message.apply(shown.toString()),
            columns.isEmpty() ? null : plain.toString(),
            code == null ? null : "correct the row, or use " + code);
    FailedRow failed =
        converter.failed(
            batch, row, problem, columns.size() == 1 ? plan.sourceOf(columns.get(0)) : null);
    if (findings == null) {
      refused.accept(failed);
      return;
    }
    String sources =
        columns.stream()
            .map(column -> plan.sourceOf(column).name())
            .collect(Collectors.joining(", "));
    findings.add(
        new Findings.Topic(
            columns.isEmpty() ? null : sources,
            columns.isEmpty() ? null : String.join(", ", columns),
            topic),
        () -> Findings.example(failed.source(), problem.message()),
        () -> code == null ? Remedies.REJECTS : code);
  }
}
