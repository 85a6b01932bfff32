package dev.rowsh.data;

import java.text.DecimalFormatSymbols;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a text column's numbers and dates are written, for the step that types them later. A computed
 * column has {@link #PLAIN}.
 *
 * @param locale the one that the column's file was read with
 */
public record Notation(@Nullable Locale locale) {
  public static final Notation PLAIN = new Notation(null);

  public static boolean hasDecimalComma(@Nullable Locale locale) {
    return locale != null && DecimalFormatSymbols.getInstance(locale).getDecimalSeparator() == ',';
  }

  /** That of a column with the values of both. */
  public Notation and(Notation other) {
    return equals(other) ? this : PLAIN;
  }
}
