package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.Origin;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.message.Diagnosis.Category;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Applies a step's dispositions to one batch's problems, moving rows to the error output. */
public final class RowFailures {
  private final StepOptions options;
  private final Schema schema;
  private final Batch input;
  private @Nullable FailedRow @Nullable [] failed;
  private int ignored;

  /** For the rows as they enter the step. Their vectors may still be the raw text. */
  public RowFailures(StepOptions options, Schema schema, Batch input) {
    this.options = options;
    this.schema = schema;
    this.input = input;
  }

  /** Reports the problems met while computing a column. */
  public void report(Problems problems, Column column) {
    if (problems.isEmpty()) {
      return;
    }
    for (int row = 0; row < input.size(); row++) {
      Problem error = problems.error(row);
      Problem truncation = problems.truncation(row);
      if (error != null) {
        report(row, error, column);
      }
      if (truncation != null) {
        report(row, truncation, column);
      }
    }
  }

  /** Reports one problem, of a column or of the whole row. A row keeps its first failure. */
  public void report(int row, Problem problem, @Nullable Column column) {
    report(row, problem, column, column == null ? null : column.name());
  }

  /** Reports one problem, under the dispositions of a rule that has a name of its own. */
  public void report(int row, Problem problem, @Nullable Column column, @Nullable String rule) {
    Disposition disposition = options.dispositionOf(problem, rule);
    if (disposition == Disposition.IGNORE) {
      ignored++;
    } else {
      fail(row, problem, column, disposition, FailedRow.idOf(schema));
    }
  }

  /** Fails a row even where errors are ignored, as a line whose values may be in wrong columns. */
  public void reject(int row, Problem problem) {
    fail(row, problem, null, options.dispositionOf(problem, null), FailedRow.NO_SCHEMA);
  }

  private void fail(
      int row, Problem problem, @Nullable Column column, Disposition disposition, int schemaId) {
    if (hasFailed(row)) {
      return;
    }
    List<@Nullable String> values = new ArrayList<>(schema.size());
    List<@Nullable String> spellings = new ArrayList<>(schema.size());
    for (Vector vector : input.columns()) {
      values.add(ValueText.of(vector, row));
      spellings.add(SourceText.at(vector, row));
    }
    String name = column == null ? null : column.name();
    String source =
        Origin.describe(input.positions()[row], column == null ? null : column.sourceName());
    FailedRow failure =
        new FailedRow(
            schema.names(),
            values,
            options.name(),
            name,
            problem,
            source,
            row,
            spellings,
            schemaId);
    if (disposition == Disposition.FAIL) {
      throw stop(failure, null);
    }
    if (failed == null) {
      failed = new FailedRow[input.size()];
    }
    failed[row] = failure;
  }

  public boolean hasFailed(int row) {
    return failed != null && failed[row] != null;
  }

  /** How many problems the dispositions let pass. */
  public int ignored() {
    return ignored;
  }

  /** The step's output less the failed rows. Each vector has a row for each input row. */
  public Batch finish(List<Vector> output) {
    return failed == null ? input.withColumns(output) : finish(output, row -> true);
  }

  /** As {@link #finish(List)}, keeping only the good rows that pass a test. */
  public Batch finish(List<Vector> output, IntPredicate keep) {
    List<FailedRow> all = new ArrayList<>(input.failed());
    int[] kept = new int[input.size()];
    int count = 0;
    for (int row = 0; row < input.size(); row++) {
      FailedRow failure = failed == null ? null : failed[row];
      if (failure != null) {
        all.add(failure);
      } else if (keep.test(row)) {
        kept[count++] = row;
      }
    }
    all.sort(Comparator.comparingInt(FailedRow::rowsBefore));
    Batch batch = new Batch(output, input.positions(), all);
    return count == input.size() ? batch : batch.take(kept, count);
  }

  /** The error that ends a run at a failed row; {@code otherwise} says how else to deal with it. */
  public static RowshException stop(FailedRow row, @Nullable String otherwise) {
    Problem problem = row.problem();
    String fix =
        problem.fix() == null
            ? otherwise
            : otherwise == null ? problem.fix() : problem.fix() + "\n" + otherwise;
    return new RowshException(problem.toException().kind(), row.describe(), fix, null)
        .blame(Category.DATA);
  }

  /** Returns the batch, or fails at its first failed row, which {@code verb} cannot take. */
  public static Batch requireNone(Batch batch, String verb) {
    if (batch.failed().isEmpty()) {
      return batch;
    }
    throw stop(
        batch.failed().get(0),
        "a failed row stops %s: see them all with .errors(), or leave them out with .dropErrors()"
            .formatted(verb));
  }
}
