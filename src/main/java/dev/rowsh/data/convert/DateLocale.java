package dev.rowsh.data.convert;

import java.text.DateFormatSymbols;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a locale writes dates.
 *
 * @param months twelve full names and then twelve short ones; any further dozens are only read
 * @param weekdays seven full names from Sunday, and then seven short ones
 * @param datePattern the format of a date in digits
 */
record DateLocale(Order order, List<String> months, List<String> weekdays, String datePattern) {
  private static final List<String> MONTHS =
      withShortForms(
          "January February March April May June July August September October November December");
  private static final List<String> WEEKDAYS =
      withShortForms("Sunday Monday Tuesday Wednesday Thursday Friday Saturday");

  /** The order of a date's numbers when its year does not come first. */
  enum Order {
    UNKNOWN,
    MONTH_FIRST,
    DAY_FIRST,
    YEAR_FIRST
  }

  static DateLocale of(@Nullable Locale locale) {
    if (locale == null || locale.equals(Locale.US)) {
      return new DateLocale(
          locale == null ? Order.UNKNOWN : Order.MONTH_FIRST, MONTHS, WEEKDAYS, "M/d/yyyy");
    }
    String pattern =
        DateTimeFormatterBuilder.getLocalizedDateTimePattern(
            FormatStyle.SHORT, null, IsoChronology.INSTANCE, locale);
    int day = pattern.indexOf('d');
    Order order =
        pattern.indexOf('y') < day
            ? Order.YEAR_FIRST
            : day < pattern.indexOf('M') ? Order.DAY_FIRST : Order.MONTH_FIRST;
    DateFormatSymbols symbols = DateFormatSymbols.getInstance(locale);
    List<String> months = new ArrayList<>(Arrays.asList(symbols.getMonths()).subList(0, 12));
    months.addAll(Arrays.asList(symbols.getShortMonths()).subList(0, 12));
    months.addAll(MONTHS);
    List<String> weekdays = new ArrayList<>(Arrays.asList(symbols.getWeekdays()).subList(1, 8));
    weekdays.addAll(Arrays.asList(symbols.getShortWeekdays()).subList(1, 8));
    weekdays.addAll(WEEKDAYS);
    // Words and direction marks go, so that the digits read back.
    return new DateLocale(
        order,
        months,
        weekdays,
        pattern.replaceAll("y+", "yyyy").replaceAll(".?'.*|\\P{ASCII}", ""));
  }

  private static List<String> withShortForms(String names) {
    List<String> all = new ArrayList<>(List.of(names.split(" ", -1)));
    for (String name : List.copyOf(all)) {
      all.add(name.substring(0, 3));
    }
    return List.copyOf(all);
  }
}
