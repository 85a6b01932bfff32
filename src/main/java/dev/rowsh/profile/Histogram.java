package dev.rowsh.profile;

import dev.rowsh.data.DataType;
import dev.rowsh.data.DecimalVector;
import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.OffsetVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import java.util.Arrays;

/** How many rows fall in each of a few equal ranges, drawn in one line. */
final class Histogram {
  static final int BINS = 12;

  // A full block would touch the line above.
  private static final String HEIGHTS = "▁▂▃▄▅▆▇";

  private final double low;
  private final double span;
  private final long[] bins;

  /** Spans the values between two one-row vectors, of a type that {@link #measures}. */
  Histogram(Vector least, Vector greatest) {
    low = measure(least, 0);
    double range = measure(greatest, 0) - low;
    TypeKind.Family family = least.type().family();
    boolean whole = family == TypeKind.Family.INTEGER || family == TypeKind.Family.BOOLEAN;
    span = whole ? range + 1 : range;
    bins = new long[range == 0 ? 1 : whole ? (int) Math.min(BINS, span) : BINS];
  }

  static boolean measures(DataType type) {
    return type.isNumber() || type.isTemporal() || type.kind() == TypeKind.BOOL;
  }

  /** Where a value lies on its type's scale. */
  static double measure(Vector values, int row) {
    if (values instanceof LongVector longs) {
      long value = longs.getLong(row);
      return value < 0 && values.type().kind() == TypeKind.UI8
          ? (double) value + 0x1p64
          : (double) value;
    }
    if (values instanceof DecimalVector decimals) {
      return decimals.isWide(row)
          ? decimals.getDecimal(row).unscaledValue().doubleValue()
          : (double) decimals.getUnscaled(row);
    }
    return values instanceof OffsetVector moments
        ? (double) moments.getUtcTicks(row)
        : ((DoubleVector) values).getDouble(row);
  }

  void add(double measure, long rows) {

    bins[Math.min(bins.length - 1, (int) ((measure - low) * bins.length / span))] += rows;
  }

  String draw() {
    return draw(bins);
  }

  /** A bar for each count; one of zero is a dot, so that a lone outlier shows. */
  static String draw(long[] counts) {
    long most = Arrays.stream(counts).max().orElse(0);
    StringBuilder line = new StringBuilder();
    for (long count : counts) {
      line.append(count == 0 ? '·' : HEIGHTS.charAt((int) ((count * HEIGHTS.length() - 1) / most)));
    }
    return line.toString();
  }
}
