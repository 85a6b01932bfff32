package dev.rowsh.data.convert;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TextVector;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the formats that read a column's text, for a failure or a profile to offer. Nothing is ever
 * read with them unless the user passes them.
 */
public abstract sealed class FormatSearch permits DateFormatSearch, NumberFormatSearch {
  /**
   * One way to read the column.
   *
   * @param assumption what the values leave open, such as {@code day first}; null if nothing
   */
  public record Offer(TypeSpec spec, @Nullable String assumption) {}

  public static FormatSearch ofDates() {
    return new DateFormatSearch(ConversionOptions.NONE);
  }

  public static FormatSearch ofNumbers() {
    return new NumberFormatSearch(ConversionOptions.NONE);
  }

  /** Takes a value that so many rows have, and tells whether some format reads it. */
  public abstract boolean add(String text, long rows);

  /** The ways to read the values, the likeliest first; none if formats would not help. */
  public abstract List<Offer> offers();

  /** The same, for a conversion to this type that has failed. */
  abstract List<Offer> offers(DataType target);

  /** The fix for a conversion that failed on some of these values, or null if there is none. */
  @Nullable String advise(TextVector values, Rules rules) {
    for (int row = 0; row < values.size(); row++) {
      if (!values.isNull(row)) {
        add(values.getString(row), 1);
      }
    }
    List<Offer> offers = offers(rules.to());
    return offers.isEmpty()
        ? null
        : offers.stream()
            .map(
                offer ->
                    offer.spec.literal()
                        + (offer.assumption == null ? "" : " for " + offer.assumption))
            .collect(Collectors.joining(", or ", rules.adviceStart(), ""));
  }

  static Offer offer(
      DataType type,
      ConversionOptions given,
      List<String> formats,
      @Nullable Locale locale,
      @Nullable String assumption) {
    return new Offer(new TypeSpec(type, given.withFormats(formats).withLocale(locale)), assumption);
  }
}
