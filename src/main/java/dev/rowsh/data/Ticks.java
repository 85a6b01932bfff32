package dev.rowsh.data;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;

/** Dates and times as counts of 100 ns: since 0001-01-01 for a date, since midnight for a time. */
public final class Ticks {
  public static final long PER_MILLISECOND = 10_000;
  public static final long PER_SECOND = 10_000_000;
  public static final long PER_MINUTE = 60 * PER_SECOND;
  public static final long PER_HOUR = 60 * PER_MINUTE;
  public static final long PER_DAY = 24 * PER_HOUR;

  /** Days from 0001-01-01 to 1970-01-01. */
  public static final long EPOCH_DAY = 719_162;

  public static final long EPOCH = EPOCH_DAY * PER_DAY;

  /** The last tick of 9999-12-31. */
  public static final long MAX = 3_652_059 * PER_DAY - 1;

  private Ticks() {}

  public static long of(LocalDate date) {
    return (date.toEpochDay() + EPOCH_DAY) * PER_DAY;
  }

  public static long of(LocalTime time) {
    return time.toNanoOfDay() / 100;
  }

  public static long of(LocalDateTime moment) {
    return of(moment.toLocalDate()) + of(moment.toLocalTime());
  }

  public static LocalDate toDate(long ticks) {
    return LocalDate.ofEpochDay(Math.floorDiv(ticks, PER_DAY) - EPOCH_DAY);
  }

  public static LocalTime toTime(long ticks) {
    return LocalTime.ofNanoOfDay(Math.floorMod(ticks, PER_DAY) * 100);
  }

  public static LocalDateTime toDateTime(long ticks) {
    return toDate(ticks).atTime(toTime(ticks));
  }
}
