package dev.rowsh.js;

import dev.rowsh.data.convert.Locales;
import dev.rowsh.flow.Disposition;
import dev.rowsh.flow.StepOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The options that steps share, which {@link Call#stepOptions} reads. */
public final class StepParameters {
  public static final Option<String> NAME = Option.text("name", "The step's label in errors.");
  public static final Option<Disposition> ON_ERROR =
      Option.choice(
          "onError",
          "A bad value sends its row to the error output (the default), stops the run, or becomes NULL.",
          List.of(Disposition.values()));
  public static final Option<Disposition> ON_TRUNCATION =
      Option.choice(
          "onTruncation",
          "The same for a value that is too long; ignoring keeps the shortened value.",
          List.of(Disposition.values()));
  public static final Option<Locale> LOCALE =
      Option.of(
          "locale",
          ArgumentKind.TEXT,
          "How numbers and dates are spelt in text, such as 'de-DE'.",
          value -> Locales.parse(value.asText()));
  public static final List<Option<?>> ALL = List.of(NAME, ON_ERROR, ON_TRUNCATION, LOCALE);
  public static final Option<JsValue> PER_COLUMN =
      Option.any(
          "perColumn",
          "`{Name: {onError, onTruncation}}` for the columns, or the rules of a split, that differ from the step.");
  public static final List<Option<?>> PER_COLUMN_TOO =
      List.of(PER_COLUMN, NAME, ON_ERROR, ON_TRUNCATION, LOCALE);

  private StepParameters() {}

  /** The call's options, with these defaults for those that it leaves out. */
  public static StepOptions read(Call call, StepOptions defaults) {
    Disposition onError = call.get(ON_ERROR, defaults.onError());
    Disposition onTruncation = call.get(ON_TRUNCATION, defaults.onTruncation());
    Map<String, StepOptions.Own> perColumn = new LinkedHashMap<>();
    call.get(PER_COLUMN)
        .asEntries()
        .forEach(
            (column, given) -> {
              Map<String, JsValue> own = given.asEntries(ON_ERROR.name(), ON_TRUNCATION.name());
              perColumn.put(
                  column,
                  new StepOptions.Own(
                      ON_ERROR.readFrom(own, onError), ON_TRUNCATION.readFrom(own, onTruncation)));
            });
    return new StepOptions(
        call.get(NAME, defaults.name()),
        onError,
        onTruncation,
        call.has(LOCALE) ? call.get(LOCALE) : defaults.locale(),
        call.has(PER_COLUMN) ? perColumn : defaults.perColumn());
  }
}
