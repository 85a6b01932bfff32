package dev.rowsh.database.sqlserver;

import dev.rowsh.data.DecimalVector;
import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.OffsetVector;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.database.spi.TableColumn;
import java.time.LocalDateTime;
import java.util.function.IntPredicate;

/** The limits of the column types that hold less than their SSIS types do. */
final class NarrowTypes {

  private static final int MOST_OFFSET_MINUTES = 14 * 60;

  /** The two types that keep time in steps of their own. */
  private enum Stepped {
    DATETIME("1753-01-01T00:00", "9999-12-31T23:59:59.997", "milliseconds that end in 0, 3 or 7"),
    SMALLDATETIME("1900-01-01T00:00", "2079-06-06T23:59", "whole minutes");

    private static final int STEPS_PER_SECOND = 300;

    private final long first;
    private final long last;
    private final String steps;

    Stepped(String first, String last, String steps) {
      this.first = Ticks.of(LocalDateTime.parse(first));
      this.last = Ticks.of(LocalDateTime.parse(last));
      this.steps = steps;
    }

    /** The nearest value that the type has, as the server shows it. */
    long nearest(long ticks) {
      if (this == SMALLDATETIME) {
        return rounded(ticks, Ticks.PER_MINUTE) * Ticks.PER_MINUTE;
      }
      long fraction = ticks % Ticks.PER_SECOND;
      long step = rounded(fraction * STEPS_PER_SECOND, Ticks.PER_SECOND);
      return ticks - fraction + rounded(step * 1000, STEPS_PER_SECOND) * Ticks.PER_MILLISECOND;
    }

    private static long rounded(long dividend, long divisor) {
      return (dividend + divisor / 2) / divisor;
    }
  }

  private NarrowTypes() {}

  /** The values as the column will hold them, with NULL and a problem for each that it cannot. */
  static Vector fit(Vector values, TableColumn column, boolean round, Problems problems) {
    String range;
    IntPredicate fits;
    if (values instanceof DoubleVector floats) {
      range = "finite numbers";
      fits = row -> Double.isFinite(floats.getDouble(row));
    } else if (values instanceof OffsetVector moments) {
      range = "offsets up to 14 hours, and the years 1 to 9999 in UTC";
      fits =
          row ->
              Math.abs(moments.getOffsetMinutes(row)) <= MOST_OFFSET_MINUTES
                  && moments.getUtcTicks(row) >= 0
                  && moments.getUtcTicks(row) <= Ticks.MAX;
    } else if (column.sqlType().equals("smallmoney") && values instanceof DecimalVector money) {
      range = "-214748.3648 to 214748.3647";
      fits = row -> money.getUnscaled(row) == (int) money.getUnscaled(row);
    } else {
      return switch (column.sqlType()) {
        case "datetime" -> fit((LongVector) values, Stepped.DATETIME, column, round, problems);
        case "smalldatetime" ->
            fit((LongVector) values, Stepped.SMALLDATETIME, column, round, problems);
        default -> values;
      };
    }
    return problems.refuse(
        values, row -> fits.test(row) ? null : outOfRange(values, row, column, range));
  }

  private static Vector fit(
      LongVector values, Stepped type, TableColumn column, boolean round, Problems problems) {
    LongVector fitted = new LongVector(values.type(), values.size());
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        continue;
      }
      long nearest = type.nearest(values.getLong(row));
      if (nearest < type.first || nearest > type.last) {
        String range = Ticks.toDate(type.first) + " to " + Ticks.toDate(type.last);
        problems.add(row, outOfRange(values, row, column, range));
      } else if (nearest != values.getLong(row) && !round) {
        String text = ValueText.of(values, row);
        problems.add(
            row,
            new Problem(
                Problem.Kind.INEXACT,
                null,
                text + " would be rounded by " + column.sqlType() + ", which holds " + type.steps,
                text,
                "load with {round: true}, or make the column datetime2"));
      } else {
        fitted.setLong(row, nearest);
      }
    }
    return fitted;
  }

  private static Problem outOfRange(Vector values, int row, TableColumn column, String range) {
    String text = ValueText.of(values, row);
    return new Problem(
        Problem.Kind.OVERFLOW,
        null,
        text + " does not fit " + column.sqlType() + ", which holds " + range,
        text,
        "correct the value, or give the column a type that holds it");
  }
}
