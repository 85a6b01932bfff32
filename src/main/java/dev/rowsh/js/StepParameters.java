package dev.rowsh.js;

import java.util.List;

/** The options that steps share, which {@link Call#stepOptions} reads. */
public final class StepParameters {
  public static final Parameter NAME =
      Parameter.option("name", ArgumentKind.TEXT, "The step's label in errors.");
  public static final Parameter ON_ERROR =
      Parameter.choice(
          "onError",
          "A bad value sends its row to the error output (the default), stops the run, or becomes NULL.",
          "redirect",
          "fail",
          "ignore");
  public static final Parameter ON_TRUNCATION =
      Parameter.choice(
          "onTruncation",
          "The same for a value that is too long; ignoring keeps the shortened value.",
          "redirect",
          "fail",
          "ignore");
  public static final Parameter LOCALE =
      Parameter.option(
          "locale", ArgumentKind.TEXT, "How numbers and dates are spelt in text, such as 'de-DE'.");
  public static final List<Parameter> ALL = List.of(NAME, ON_ERROR, ON_TRUNCATION, LOCALE);
  public static final Parameter PER_COLUMN =
      Parameter.option(
          "perColumn",
          ArgumentKind.ANY,
          "`{Name: {onError, onTruncation}}` for the columns, or the rules of a split, that differ from the step.");
  public static final List<Parameter> PER_COLUMN_TOO =
      List.of(PER_COLUMN, NAME, ON_ERROR, ON_TRUNCATION, LOCALE);

  private StepParameters() {}
}
