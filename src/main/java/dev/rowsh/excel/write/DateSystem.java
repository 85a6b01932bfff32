package dev.rowsh.excel.write;

import dev.rowsh.data.Ticks;
import java.time.LocalDate;

/** How a workbook numbers its days. */
enum DateSystem {
  FROM_1900(LocalDate.of(1900, 1, 1)),
  FROM_1904(LocalDate.of(1904, 1, 1));

  private static final long MARCH_1900 = Ticks.of(LocalDate.of(1900, 3, 1));

  private final long first;

  DateSystem(LocalDate first) {
    this.first = Ticks.of(first);
  }

  /** The ticks of the earliest date. */
  long first() {
    return first;
  }

  /** The ticks since the start of day 0. */
  long sinceDayZero(long ticks) {
    // The 1900 system starts at day 1, and counts a 29 February 1900 that never was.
    int extraDays = this == FROM_1904 ? 0 : ticks < MARCH_1900 ? 1 : 2;
    return ticks - first + extraDays * Ticks.PER_DAY;
  }
}
