package dev.rowsh.profile;

import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.message.JsLiteral;
import java.util.List;
import java.util.Locale;

/**
 * The type that nearly all of a text column's values have.
 *
 * @param isGuess whether the values leave their locale open, or disagree on it
 * @param rows how many convert
 * @param amounts an example of a number with a currency symbol, if there is one
 * @param misfits the values that do not convert, tidied
 */
record HiddenType(
    TypeSpec spec, boolean isGuess, long rows, List<String> amounts, TopValues misfits) {
  String noun() {
    return switch (spec.type().family()) {
      case BOOLEAN -> "Booleans";
      case DATE -> "dates";
      case TIME -> "times";
      default -> "numbers";
    };
  }

  /** The assumption behind a guessed locale. */
  String assumption() {
    Locale locale = spec.options().locale();
    if (spec.type().isNumber()) {
      return Locale.GERMANY.equals(locale) ? "decimal comma" : "decimal point";
    }
    return Locale.US.equals(locale) ? "month first" : "day first";
  }

  /** The type as {@code convert} takes it. */
  String code() {
    String type = JsLiteral.quote(spec.type().toString());
    Locale locale = spec.options().locale();
    return locale == null
        ? type
        : "{type: " + type + ", locale: " + JsLiteral.quote(locale.toLanguageTag()) + "}";
  }
}
