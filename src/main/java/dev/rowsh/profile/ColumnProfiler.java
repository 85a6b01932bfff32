package dev.rowsh.profile;

import dev.rowsh.data.Column;
import dev.rowsh.data.OwnDecimals;
import dev.rowsh.data.Schema;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import dev.rowsh.runtime.Cancellation;
import dev.rowsh.steps.cleaning.CleanText;
import dev.rowsh.steps.cleaning.ValueCount;
import dev.rowsh.store.BatchStore;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts a column's values as they pass, and then judges each distinct one once. */
final class ColumnProfiler {
  /** Ends the name of the copy that a fix makes of a column. */
  private static final String AS_WRITTEN = " as written";

  private final Column column;
  private final Cancellation cancellation;
  private final Tally tally;
  private final Extremes extremes;
  private final @Nullable Measures measures;
  private boolean startsFilled;
  private long filled;
  private long rows;

  ColumnProfiler(Column column, BatchStore store, long budget, Cancellation cancellation) {
    this.column = column;
    this.cancellation = cancellation;
    tally = new Tally(store, budget);
    extremes = new Extremes(column.type());
    measures =
        Measures.exist(column.type()) ? new Measures(column.type(), store, cancellation) : null;
  }

  void add(Vector values) {
    startsFilled |= rows == 0 && values.size() > 0 && !CleanText.isBlank(values, 0);
    for (int row = 0; row < values.size(); row++) {
      filled += CleanText.isBlank(values, row) ? 0 : 1;
    }
    rows += values.size();
    if (measures != null) {
      measures.add(values);
    }
    // The text that a value was read from is at hand, but 250.1 and 250.10 must count as one.
    TextVector texts =
        OwnDecimals.concern(column.type()) ? ValueText.of(values) : OwnDecimals.of(values);
    tally.add(texts, new long[values.size()]);
    if (!column.type().isText()) {
      extremes.add(values);
    }
  }

  void finish() {
    tally.finish();
  }

  /** A rough measure of the work that {@link #describe} has. */
  int effort() {
    return tally.spills() * (column.type().isText() ? 3 : 1);
  }

  boolean hasValues() {
    return filled > 0;
  }

  /** Whether it looks like labels that are written only on the first row of their group. */
  boolean isGapped() {
    return startsFilled && filled > 1 && filled * 2 <= rows;
  }

  /**
   * Judges the values.
   *
   * @param mayDrop whether a column with values would be left, were this one dropped
   * @param isLabels whether its gaps are taken to mean the value above
   */
  ColumnProfile describe(boolean mayDrop, boolean isLabels, Flow flow) {
    Schema schema = flow.schema();
    TopValues values = new TopValues(Histogram.BINS);
    IntSummaryStatistics lengths = new IntSummaryStatistics();
    TextProblems dirt = new TextProblems(column, flow, tally, cancellation);
    tally.forEachPart(
        part -> {
          cancellation.check();
          for (int entry = 0; entry < part.size(); entry++) {
            values.add(part, entry);
          }
          if (column.type().isText()) {
            TextVector texts = part.texts();
            for (int entry = 0; entry < part.size(); entry++) {
              lengths.accept(texts.length(entry));
            }
            extremes.add(texts);
            dirt.add(part, texts);
          }
        });
    return new ColumnProfile(
        column,
        rows,
        rows - values.rows(),
        dirt.blankRows(),
        values,
        ValueText.of(extremes.least(), 0),
        ValueText.of(extremes.greatest(), 0),
        lengths,
        distribution(values),
        isCopy(schema) ? new ColumnFindings() : findings(dirt, mayDrop, isLabels, schema));
  }

  private Distribution distribution(TopValues values) {
    if (measures != null && measures.count() > 0) {
      return Distribution.of(measures);
    }
    long[] commonest = values.kept().stream().mapToLong(ValueCount::rows).toArray();
    return new Distribution(null, List.of(), values.rows() == 0 ? null : Histogram.draw(commonest));
  }

  /** Whether a fix made it, to keep text that is meant to stay untidy. */
  private boolean isCopy(Schema schema) {
    int end = column.name().lastIndexOf(AS_WRITTEN);
    return end > 0 && schema.find(column.name().substring(0, end)) >= 0;
  }

  private String copyName(Schema schema) {
    String name = column.name() + AS_WRITTEN;
    for (int number = 2; schema.find(name) >= 0; number++) {
      name = column.name() + AS_WRITTEN + " " + number;
    }
    return name;
  }

  private ColumnFindings findings(
      TextProblems dirt, boolean mayDrop, boolean isLabels, Schema schema) {
    ColumnFindings findings = new ColumnFindings();
    if (filled == 0 && mayDrop) {
      findings.addWithItsFix("no values", rows, FixStep.on("drop", column.name(), ""));
      return findings;
    }
    // Filling comes first, so that a word for NULL does not turn into the label above it.
    if (isLabels) {
      findings.addWithItsFix(
          "empty, perhaps for \"same as above\"",
          rows - filled,
          FixStep.on("fillDown", column.name(), ""));
    }
    if (column.type().isText()) {
      dirt.report(findings, copyName(schema));
    }
    return findings;
  }
}
