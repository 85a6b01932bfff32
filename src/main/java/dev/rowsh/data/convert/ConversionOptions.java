package dev.rowsh.data.convert;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a user may add to an exact conversion.
 *
 * @param format the pattern of a date's or number's text, in either direction
 * @param locale the decimal mark, grouping, day and month order and month names of the text
 * @param round whether digits, or parts of a date, that the target lacks may be given up
 * @param cast whether values convert as in an SSIS cast, and are not held to be exact
 */
public record ConversionOptions(
    @Nullable String format, @Nullable Locale locale, boolean round, boolean cast) {
  public static final ConversionOptions NONE = new ConversionOptions(null, null, false);

  public ConversionOptions(@Nullable String format, @Nullable Locale locale, boolean round) {
    this(format, locale, round, false);
  }
}
