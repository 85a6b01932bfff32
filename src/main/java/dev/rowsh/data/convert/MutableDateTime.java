package dev.rowsh.data.convert;

import dev.rowsh.data.Dates;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.OffsetVector;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;

/** A reusable holder for one date, time or both on its way between types. */
final class MutableDateTime {
  /** Day 0 of {@code DT_DATE} and of Excel's serial numbers. */
  static final long SERIAL_ZERO = Dates.ticks(1899, 12, 30);

  private static final int LARGEST_OFFSET = 14 * 60;

  /** The wall clock; only a time of day unless {@link #hasDate}. */
  long ticks;

  boolean hasDate;
  boolean hasTime;
  boolean hasOffset;
  int offsetMinutes;

  /** Whether the text had digits finer than a tick. */
  boolean finerThanTicks;

  void set(long newTicks, boolean withDate) {
    ticks = newTicks;
    hasDate = withDate;
    hasTime = false;
    hasOffset = false;
    offsetMinutes = 0;
    finerThanTicks = false;
  }

  /** Takes a value of any date or time type. */
  void set(Vector input, int row) {
    if (input instanceof OffsetVector moments) {
      set(moments.getLocalTicks(row), true);
      offsetMinutes = moments.getOffsetMinutes(row);
    } else {
      set(((LongVector) input).getLong(row), input.type().family() == TypeKind.Family.DATE);
    }
  }

  long utcTicks() {
    return ticks - offsetMinutes * Ticks.PER_MINUTE;
  }

  boolean isSame(MutableDateTime other) {
    return ticks == other.ticks && hasDate == other.hasDate && offsetMinutes == other.offsetMinutes;
  }

  /** Adds a time of day, and tells whether there is such a time. */
  boolean addTime(int hour, int minute, int second) {
    hasTime = true;
    ticks += hour * Ticks.PER_HOUR + minute * Ticks.PER_MINUTE + second * Ticks.PER_SECOND;
    return hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && second >= 0 && second < 60;
  }

  /** Sets the offset from UTC, and tells whether there is such an offset. */
  boolean setOffset(int minutes) {
    hasOffset = true;
    offsetMinutes = minutes;
    return Math.abs(minutes) <= LARGEST_OFFSET;
  }
}
