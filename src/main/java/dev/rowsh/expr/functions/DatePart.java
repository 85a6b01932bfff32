package dev.rowsh.expr.functions;

import dev.rowsh.data.Dates;
import dev.rowsh.data.Ticks;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The units of DATEADD, DATEDIFF and DATEPART. */
public enum DatePart {
  YEAR(12, 0, "yy yyyy"),
  QUARTER(3, 0, "qq q"),
  MONTH(1, 0, "mm m"),
  DAYOFYEAR(0, Ticks.PER_DAY, "dy y"),
  DAY(0, Ticks.PER_DAY, "dd d"),
  WEEK(0, 7 * Ticks.PER_DAY, "wk ww"),
  WEEKDAY(0, Ticks.PER_DAY, "dw w"),
  HOUR(0, Ticks.PER_HOUR, "hh"),
  MINUTE(0, Ticks.PER_MINUTE, "mi n"),
  SECOND(0, Ticks.PER_SECOND, "ss s"),
  MILLISECOND(0, Ticks.PER_MILLISECOND, "ms");

  private final int months;
  private final long ticks;
  private final String shortForms;

  DatePart(int months, long ticks, String shortForms) {
    this.months = months;
    this.ticks = ticks;
    this.shortForms = shortForms;
  }

  /** The part with this name or short form, in any case. */
  public static @Nullable DatePart find(String name) {
    for (DatePart part : values()) {
      if (part.names().contains(name.toLowerCase(Locale.ROOT))) {
        return part;
      }
    }
    return null;
  }

  /** The full name, and then the short forms. */
  public List<String> names() {
    return List.of((name().toLowerCase(Locale.ROOT) + " " + shortForms).split(" ", -1));
  }

  /** The moment this many units later, or -1 if that is outside the years 1 to 9999. */
  long add(long moment, long count) {
    long most = months == 0 ? Ticks.MAX / ticks : 12 * 9999;
    if (count > most || count < -most) {
      return -1;
    }
    if (months == 0) {
      long sum = moment + count * ticks;
      return sum < 0 || sum > Ticks.MAX ? -1 : sum;
    }
    int total = (int) (monthNumber(moment) + count * months);
    int year = Math.floorDiv(total, 12);
    int month = Math.floorMod(total, 12) + 1;
    long date =
        Dates.ticks(
            year,
            month,
            Math.min(Dates.yearMonthDay(moment) % 100, Dates.monthLength(year, month)));
    return date < 0 ? -1 : date + moment % Ticks.PER_DAY;
  }

  /** How many of these units begin after one moment and by another. Weeks begin on Sunday. */
  long between(long from, long to) {
    if (months != 0) {
      return monthNumber(to) / months - monthNumber(from) / months;
    }
    long shift = this == WEEK ? Ticks.PER_DAY : 0;
    return (to + shift) / ticks - (from + shift) / ticks;
  }

  long of(long moment) {
    return switch (this) {
      case YEAR -> Dates.yearMonthDay(moment) / 10_000;
      case QUARTER -> monthNumber(moment) % 12 / 3 + 1;
      case MONTH -> monthNumber(moment) % 12 + 1;
      case DAY -> Dates.yearMonthDay(moment) % 100;
      case DAYOFYEAR, WEEK ->
          between(Dates.ticks(Dates.yearMonthDay(moment) / 10_000, 1, 1), moment) + 1;
      case WEEKDAY -> Dates.weekday(moment) + 1;
      case HOUR -> moment / ticks % 24;
      case MINUTE, SECOND -> moment / ticks % 60;
      case MILLISECOND -> moment / ticks % 1000;
    };
  }

  private static long monthNumber(long moment) {
    int date = Dates.yearMonthDay(moment);
    return date / 10_000 * 12L + date / 100 % 100 - 1;
  }
}
