package dev.rowsh.database.load;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Origin;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.convert.ThousandsCheck;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.flow.Disposition;
import dev.rowsh.flow.Findings;
import dev.rowsh.flow.FittedColumns;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.JsLiteral;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Converts a flow's batches to the table's types, and sets aside the rows that do not fit.
 *
 * <p>A converted batch has the loaded columns, then each row's number in the load, then the flow's
 * own columns, so that a row refused later can still be reported as it came.
 */
final class RowConverter {
  /** The SQL types that keep text as it is. Others, such as jsonb, are only sent as text. */
  private static final Pattern CHARACTERS = Pattern.compile("(?i)char|text|clob|string|name");

  private final LoadPlan plan;
  private final AmbiguousNumbers.Sources sources;
  private final Dialect dialect;
  private final NullDefaults defaults;
  private final @Nullable Findings findings;
  private final List<Conversion> conversions = new ArrayList<>();
  private final StepOptions strict;
  private long batchStart;
  private long rows;
  private long ignored;
  private final BitSet refusedLater = new BitSet();

  RowConverter(
      LoadPlan plan,
      AmbiguousNumbers.Sources sources,
      Dialect dialect,
      NullDefaults defaults,
      @Nullable Findings findings) {
    this.plan = plan;
    this.sources = sources;
    this.dialect = dialect;
    this.defaults = defaults;
    this.findings = findings;
    for (int i = 0; i < plan.columns().size(); i++) {
      TableColumn target = plan.columns().get(i);
      conversions.add(conversion(plan.flow().column(plan.sources().get(i)), target));
    }
    StepOptions step = plan.options().step();
    Disposition onTruncation =
        findings == null && step.onTruncation() == Disposition.FAIL
            ? Disposition.FAIL
            : Disposition.REDIRECT;
    strict = new StepOptions(step.name(), Disposition.REDIRECT, onTruncation, null);
  }

  private Conversion conversion(Column source, TableColumn target) {
    DataType type = dialect.loadType(source.type(), target);
    Conversion usual = Conversions.load(source.type(), type, plan.options().round());
    if (!takesSpelling(source, target)) {
      return ThousandsCheck.forLoad(sources, source, target.storedType(type)).then(usual);
    }
    Conversion spelt = Conversions.load(DataType.NTEXT, type, plan.options().round());
    return (values, problems) ->
        values.spellings() == null
            ? usual.apply(values, problems)
            : spelt.apply(SourceText.of(SourceText.requireKept(source, values)), problems);
  }

  boolean takesSpelling(Column source, TableColumn target) {
    return dialect.loadType(source.type(), target).isText() && holdsCharacters(target);
  }

  static boolean holdsCharacters(TableColumn column) {
    return CHARACTERS.matcher(column.sqlType()).find();
  }

  /** How many bad values were loaded as NULL or shortened. */
  long ignored() {
    return ignored;
  }

  /** How many rows have been numbered, those that failed to convert among them. */
  long rows() {
    return rows;
  }

  /** Whether a converted row has failed since. It is known only in a load by key. */
  boolean isRefused(int number) {
    return refusedLater.get(number);
  }

  /**
   * A value of a row that failed before the load, as a loaded column would take it; NULL if it
   * cannot, or is not known.
   */
  Vector fromText(int index, FailedValues.@Nullable Value failed) {
    TableColumn target = plan.columns().get(index);
    Column source = plan.flow().column(plan.sources().get(index));
    String text =
        failed == null ? null : takesSpelling(source, target) ? failed.spelling() : failed.text();
    Problems problems = new Problems(1);
    DataType type = dialect.loadType(source.type(), target);
    Vector value =
        Conversions.load(DataType.NTEXT, type, plan.options().round())
            .apply(Constants.value(DataType.NTEXT, text), problems);
    Vector fitted = dialect.fit(value, target, plan.options().round(), problems);
    return problems.isEmpty() ? fitted : Vector.allocate(fitted.type(), 1);
  }

  /** The loaded columns alone. This changes nothing here, so any thread may call it. */
  FittedColumns values(Batch batch) {
    return FittedColumns.of(
        conversions.size(),
        batch.size(),
        (index, problems) ->
            dialect.fit(
                conversions.get(index).apply(batch.column(plan.sources().get(index)), problems),
                plan.columns().get(index),
                plan.options().round(),
                problems));
  }

  Batch convert(Batch batch, FittedColumns values, Consumer<FailedRow> refused) {
    batchStart = rows;
    RowFailures failures = new RowFailures(strict, plan.flow(), batch);
    List<Vector> output = new ArrayList<>(values.columns());
    for (int i = 0; i < conversions.size(); i++) {
      TableColumn target = plan.columns().get(i);
      Problems problems = values.problems().get(i);
      if (NullDefaults.fills(plan, target)) {
        output.set(
            i, defaults.fill(target, batch.column(plan.sources().get(i)), output.get(i), problems));
      }
      report(i, output.get(i), problems, batch, failures);
    }
    LongVector numbers = new LongVector(DataType.I8, batch.size());
    for (int row = 0; row < batch.size(); row++) {
      numbers.setLong(row, rows++);
    }
    output.add(numbers);
    output.addAll(batch.columns());
    Batch converted = failures.finish(output);
    if (findings == null) {
      // Counted among the batch's rows as it came, as the sink's later refusals are.
      int earlier = 0;
      for (FailedRow row : converted.failed()) {
        refused.accept(row.after(row.rowsBefore() + earlier++));
      }
    }
    return converted.withFailed(List.of());
  }

  private void report(
      int index, Vector values, Problems problems, Batch batch, RowFailures failures) {
    TableColumn target = plan.columns().get(index);
    boolean required = !target.nullable() || plan.uniqueColumns().contains(target.name());
    if (problems.isEmpty() && !required) {
      return;
    }
    StepOptions step = plan.options().step();
    for (int row = 0; row < batch.size(); row++) {
      Problem problem = problems.get(row);
      if (required && values.isNull(row)) {
        fail(problem == null ? missing(target) : problem, index, batch, row, failures);
      } else if (problem != null) {
        if ((problem.isTruncation() ? step.onTruncation() : step.onError()) == Disposition.IGNORE) {
          ignored++;
        } else {
          fail(problem, index, batch, row, failures);
        }
      }
    }
  }

  private Problem missing(TableColumn target) {
    String message =
        target.name().equals(plan.history().from())
            ? "asOf cannot be NULL"
            : plan.uniqueColumns().contains(target.name())
                ? "a key cannot be NULL"
                : "the value is NULL";
    return new Problem(Problem.Kind.MISSING, Refusals.INTEGRITY_VIOLATION, message, null, null);
  }

  private void fail(Problem problem, int index, Batch batch, int row, RowFailures failures) {
    TableColumn target = plan.columns().get(index);
    Column source = plan.flow().column(plan.sources().get(index));
    boolean isKey = plan.uniqueColumns().contains(target.name());
    if (findings != null) {
      findings.add(
          new Findings.Topic(
              source.name(), target.name(), Remedies.describe(problem, target, isKey)),
          () ->
              Findings.example(
                  Origin.describe(batch.positions()[row], source.sourceName()), problem.message()),
          () ->
              problem.kind() == Problem.Kind.INVALID
                  ? problem.fix()
                  : Remedies.code(problem, source, target, isKey));
    }
    boolean breaksNotNull = problem.kind() == Problem.Kind.MISSING && !target.nullable();
    String declared = (target.sqlType() + (breaksNotNull ? " NOT NULL" : "")).strip();
    String message = problem.message();
    if (!declared.isEmpty()) {
      message +=
          " (" + plan.label() + "." + JsLiteral.visible(target.name() + " is " + declared) + ")";
    }
    String advice = Remedies.advice(problem, source, target, isKey, dialect);
    failures.report(
        row, new Problem(problem.kind(), problem.code(), message, problem.value(), advice), source);
  }

  /** The loaded columns of a converted batch. */
  Batch loaded(Batch converted) {
    return converted.withColumns(converted.columns().subList(0, conversions.size()));
  }

  /** The loaded columns of a converted batch, and then each row's number. */
  Batch numbered(Batch converted) {
    return converted.withColumns(converted.columns().subList(0, conversions.size() + 1));
  }

  /** The flow's own columns of a converted batch. */
  Batch original(Batch converted) {
    List<Vector> all = converted.columns();
    return converted.withColumns(all.subList(conversions.size() + 1, all.size()));
  }

  /** A loaded column of a converted batch, as the flow gave it. */
  Vector unconverted(Batch converted, int index) {
    return converted.column(conversions.size() + 1 + plan.sources().get(index));
  }

  LongVector numbers(Batch converted) {
    return (LongVector) converted.column(conversions.size());
  }

  /** One row of a converted batch as a failed row. */
  FailedRow failed(Batch converted, int row, Problem problem, @Nullable Column column) {
    if (!plan.key().isEmpty()) {
      refusedLater.set(Math.toIntExact(numbers(converted).getLong(row)));
    }
    Batch one = original(converted).take(new int[] {row}, 1);
    RowFailures failures = new RowFailures(strict, plan.flow(), one);
    failures.report(0, problem, column);
    FailedRow failed = failures.finish(one.columns()).failed().get(0);
    return failed.after((int) (numbers(converted).getLong(row) - batchStart));
  }
}
