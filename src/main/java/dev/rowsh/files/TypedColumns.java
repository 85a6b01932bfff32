package dev.rowsh.files;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Column;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.infer.LateValues;
import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Progress;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.steps.Computation;
import dev.rowsh.steps.Derive;
import dev.rowsh.steps.Unpack;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A step that gives text columns their types as a file does, so that a saved script pins them. */
public final class TypedColumns extends Derive implements Inferred {
  private final PinnedOptions pins;
  private final StepOptions step;
  private volatile boolean hasMisfits;

  private TypedColumns(
      Flow input, List<Computation> conversions, PinnedOptions pins, FileOptions options) {
    super(input, conversions, options.step());
    this.pins = pins;
    step = options.step();
  }

  /**
   * Gives the named columns the types that the options or else the evidence choose.
   *
   * @param reading how a column's values become those of a choice
   */
  public static TypedColumns of(
      Flow input,
      List<String> names,
      List<? extends ColumnTypes.Evidence> evidence,
      Function<ColumnTypes.Choice, Conversion> reading,
      FileOptions options,
      Workspace workspace) {
    List<ColumnTypes.Choice> choices = ColumnTypes.choose(label(options), names, evidence, options);
    options.types().noteUnexpected(label(options), names, workspace);
    List<Computation> conversions =
        choices.stream()
            .map(choice -> converting(input.schema(), choice, reading, options.step().locale()))
            .toList();
    TypedColumns step =
        new TypedColumns(input, conversions, ColumnTypes.pin(choices, options.types()), options);
    // An inferred type holds every value. If the given ones do too, errors() need not be text.
    if (choices.stream().anyMatch(ColumnTypes.Choice::given)) {
      survey(input, workspace, batch -> step.lookForMisfits(batch, conversions));
    }
    return step;
  }

  /** What stands for the file's name in messages about types. */
  public static String label(FileOptions options) {
    return "the result of " + options.step().name();
  }

  /** Reads a flow to its end, to learn its types. */
  public static void survey(Flow flow, Workspace workspace, Consumer<Batch> action) {
    try (Progress.Task task = workspace.progress().start("finding types");
        BatchReader reader = flow.open(Batch.ROWS)) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        workspace.cancellation().check();
        action.accept(batch);
        task.addRows(batch.size());
      }
    }
  }

  private static Computation converting(
      Schema schema,
      ColumnTypes.Choice choice,
      Function<ColumnTypes.Choice, Conversion> reading,
      @Nullable Locale locale) {
    int index = schema.indexOf(choice.name());
    Column typed = choice.column();
    Conversion conversion = reading.apply(choice);
    return new Computation(
        new Column(
            typed.name(),
            typed.type(),
            schema.column(index).sourceName(),
            typed.note(),
            typed.valueless(),
            typed.given(),
            schema.column(index).notation()),
        List.of(index),
        (batch, problems) -> {
          Vector values = conversion.apply(batch.column(index), problems);
          if (typed.untyped()) {
            TextSurvey survey = new TextSurvey(locale);
            survey.add((TextVector) values);
            LateValues.requireText(typed.name(), survey.infer(true).spec().type());
          }
          return values;
        });
  }

  private void lookForMisfits(Batch batch, List<Computation> conversions) {
    Problems problems = new Problems(batch.size());
    for (Computation conversion : conversions) {
      var unused = conversion.function().apply(batch, problems);
    }
    if (!problems.isEmpty()) {
      hasMisfits = true;
    }
  }

  @Override
  protected Batch apply(Batch batch) {
    Batch typed = super.apply(batch);
    // The source may have changed since it was surveyed.
    if (typed.size() < batch.size()) {
      hasMisfits = true;
    }
    return typed;
  }

  /** After {@code explode} or {@code flatten}, the text is a stage that the user never saw. */
  @Override
  public void compare(BiConsumer<Map<String, Vector>, Batch> observer) {
    if (input() instanceof Unpack unpack && unpack.isPartOf(step)) {
      throw RowshException.misuse(
          "changes: the last step has no before and after to compare",
          "preview the flow before and after it");
    }
    super.compare(observer);
  }

  @Override
  protected boolean canFail() {
    return hasMisfits;
  }

  @Override
  public PinnedOptions pinnedOptions() {
    return pins;
  }
}
