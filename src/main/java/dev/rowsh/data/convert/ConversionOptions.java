package dev.rowsh.data.convert;

import dev.rowsh.message.JsLiteral;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a user may add to an exact conversion.
 *
 * @param locale the decimal mark, grouping, day and month order and month names of the text
 * @param round whether digits, or parts of a date, that the target lacks may be given up
 * @param cast whether values convert as in an SSIS cast, and are not held to be exact
 * @param formats the patterns of a date's or number's text: all of them read, and the first writes
 */
public record ConversionOptions(
    @Nullable Locale locale, boolean round, boolean cast, List<String> formats) {
  public static final ConversionOptions NONE = new ConversionOptions(null, null, false);

  public ConversionOptions(@Nullable String format, @Nullable Locale locale, boolean round) {
    this(format, locale, round, false);
  }

  public ConversionOptions(
      @Nullable String format, @Nullable Locale locale, boolean round, boolean cast) {
    this(locale, round, cast, format == null ? List.of() : List.of(format));
  }

  /** The format that writes, or null if there is none. */
  public @Nullable String format() {
    return formats.isEmpty() ? null : formats.get(0);
  }

  public ConversionOptions withLocale(@Nullable Locale other) {
    return new ConversionOptions(other, round, cast, formats);
  }

  ConversionOptions withFormats(List<String> others) {
    return new ConversionOptions(locale, round, cast, others);
  }

  /** The options as a script writes them, such as {@code locale: 'de-DE'}. */
  public List<String> entries() {
    List<String> entries = new ArrayList<>();
    if (!formats.isEmpty()) {
      entries.add("format: " + formatLiteral());
    }
    if (locale != null) {
      entries.add("locale: " + JsLiteral.quote(locale.toLanguageTag()));
    }
    if (round) {
      entries.add("round: true");
    }
    return entries;
  }

  String formatLiteral() {
    return formats.size() == 1 ? JsLiteral.quote(formats.get(0)) : JsLiteral.array(formats);
  }
}
