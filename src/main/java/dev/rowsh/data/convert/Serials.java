package dev.rowsh.data.convert;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Dates;
import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.Vector;

/** Dates as numbers: days from 1899-12-30, and a file time's ticks from 1601. */
final class Serials {
  private static final long FILETIME_ZERO = Dates.ticks(1601, 1, 1);

  private Serials() {}

  /** Each date as {@code DT_R8} days, whose fraction is the time of day whatever their sign. */
  static Vector days(Vector dates) {
    DoubleVector serials = new DoubleVector(DataType.R8, dates.size());
    for (int row = 0; row < dates.size(); row++) {
      if (!dates.isNull(row)) {
        long ticks = ((LongVector) dates).getLong(row) - MutableDateTime.SERIAL_ZERO;
        double days = (double) Math.floorDiv(ticks, Ticks.PER_DAY);
        double time = Math.floorMod(ticks, Ticks.PER_DAY) / (double) Ticks.PER_DAY;
        serials.setDouble(row, days < 0 ? days - time : days + time);
      }
    }
    return serials;
  }

  /** Converts between {@code DT_FILETIME} and a 64-bit integer, in either direction. */
  static Conversion fileTime(Rules rules) {
    boolean toInteger = rules.to().isNumber();
    return (input, problems) -> {
      LongVector output = new LongVector(rules.to(), input.size());
      for (int row = 0; row < input.size(); row++) {
        if (input.isNull(row)) {
          continue;
        }
        long value = ((LongVector) input).getLong(row);
        if (toInteger) {
          output.setLong(row, value - FILETIME_ZERO);
        } else if (value < 0 || value > Ticks.MAX - FILETIME_ZERO) {
          problems.add(row, rules.overflow(input, row, "the years 1601 to 9999"));
        } else {
          output.setLong(row, FILETIME_ZERO + value - value % Ticks.PER_MILLISECOND);
        }
      }
      return output;
    };
  }
}
