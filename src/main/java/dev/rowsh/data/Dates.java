package dev.rowsh.data;

import java.time.Year;

/** Calendar arithmetic and ISO text on {@link Ticks}, without an object for each value. */
public final class Dates {
  /** The digits of a second that a tick resolves. */
  public static final int MAX_SCALE = 7;

  /** The characters in {@code 2024-01-31}. */
  public static final int ISO_LENGTH = 10;

  private static final int DAYS_FROM_MARCH = 306;
  private static final int DAYS_IN_4_YEARS = 1461;
  private static final int DAYS_IN_400_YEARS = 146_097;
  private static final int[] FEWEST_DAYS = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  private static final int[] SINCE_MARCH = {306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275};

  private Dates() {}

  /** Midnight of this date, or -1 if the years 1 to 9999 have no such date. */
  public static long ticks(int year, int month, int day) {
    if (year < 1 || year > 9999 || month < 1 || month > 12) {
      return -1;
    }
    if (day < 1 || (day > FEWEST_DAYS[month - 1] && day > monthLength(year, month))) {
      return -1;
    }
    // A year counted from March ends with its leap day.
    int years = year - ((month - 3) >>> 31);
    int centuries = years / 100;
    int days = years * 365 + (years >> 2) - centuries + (centuries >> 2) + SINCE_MARCH[month - 1];
    return (days + day - 1 - DAYS_FROM_MARCH) * Ticks.PER_DAY;
  }

  public static int monthLength(int year, int month) {
    return month == 2 && Year.isLeap(year) ? 29 : FEWEST_DAYS[month - 1];
  }

  /** The date as the number {@code yyyyMMdd}. */
  public static int yearMonthDay(long ticks) {
    // Years counted from March end with their leap day, so no step needs a branch.
    int quarterDays = 4 * ((int) (ticks / Ticks.PER_DAY) + DAYS_FROM_MARCH) + 3;
    int ofCentury = quarterDays % DAYS_IN_400_YEARS | 3;
    int dayOfYear = ofCentury % DAYS_IN_4_YEARS / 4;
    int fromMarch = (5 * dayOfYear + 2) / 153;
    int nextYear = fromMarch / 10;
    int year = 100 * (quarterDays / DAYS_IN_400_YEARS) + ofCentury / DAYS_IN_4_YEARS + nextYear;
    return year * 10_000
        + (fromMarch + 3 - 12 * nextYear) * 100
        + dayOfYear
        - (153 * fromMarch + 2) / 5
        + 1;
  }

  /** From 0 for Sunday to 6 for Saturday. */
  public static int weekday(long ticks) {
    return (int) ((ticks / Ticks.PER_DAY + 1) % 7);
  }

  /** The ticks in one unit of a time's last digit. */
  public static long resolution(int scale) {
    return Digits.tenTo(MAX_SCALE - scale);
  }

  /** Midnight of a date that exists and is written exactly as {@code 2024-01-31}, or -1. */
  public static long readDate(char[] text, int start, int end) {
    if (end - start != ISO_LENGTH || text[start + 4] != '-' || text[start + 7] != '-') {
      return -1;
    }
    int year = readPair(text, start) * 100 + readPair(text, start + 2);
    return ticks(year, readPair(text, start + 5), readPair(text, start + 8));
  }

  static int writeDate(long ticks, char[] out, int at) {
    int date = yearMonthDay(ticks);
    writePair(date / 1_000_000, out, at);
    writePair(date / 10_000 % 100, out, at + 2);
    out[at + 4] = '-';
    writePair(date / 100 % 100, out, at + 5);
    out[at + 7] = '-';
    return writePair(date % 100, out, at + 8);
  }

  /** Writes the time of day, with its fraction unless that is zero. */
  static int writeTime(long ticks, char[] out, int at) {
    int seconds = (int) (ticks % Ticks.PER_DAY / Ticks.PER_SECOND);
    writePair(seconds / 3600, out, at);
    out[at + 2] = ':';
    writePair(seconds / 60 % 60, out, at + 3);
    out[at + 5] = ':';
    int end = writePair(seconds % 60, out, at + 6);
    long fraction = ticks % Ticks.PER_SECOND;
    if (fraction != 0) {
      out[end] = '.';
      end = Digits.padded(fraction, MAX_SCALE, out, end + 1);
      while (out[end - 1] == '0') {
        end--;
      }
    }
    return end;
  }

  /** Writes an offset from UTC as {@code +02:00}, and returns the position after it. */
  public static int writeOffset(int minutes, char[] out, int at) {
    out[at] = minutes < 0 ? '-' : '+';
    writePair(Math.abs(minutes) / 60, out, at + 1);
    out[at + 3] = ':';
    return writePair(Math.abs(minutes) % 60, out, at + 4);
  }

  // A character that is no digit makes its part of the date too large.
  private static int readPair(char[] text, int at) {
    int tens = text[at] - '0';
    int ones = text[at + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? 10_000 : tens * 10 + ones;
  }

  private static int writePair(int value, char[] out, int at) {
    out[at] = (char) ('0' + value / 10);
    out[at + 1] = (char) ('0' + value % 10);
    return at + 2;
  }
}
