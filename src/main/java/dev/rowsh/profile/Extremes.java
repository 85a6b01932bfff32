package dev.rowsh.profile;

import dev.rowsh.data.BytesVector;
import dev.rowsh.data.DataType;
import dev.rowsh.data.DecimalVector;
import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.OffsetVector;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.steps.cleaning.CleanText;
import java.util.Arrays;

/**
 * The least and greatest values of a column. Text goes by character code, and blanks do not count.
 */
final class Extremes {
  private Vector least;
  private Vector greatest;

  Extremes(DataType type) {
    least = Vector.allocate(type, 1);
    greatest = least;
  }

  void add(Vector values) {
    int low = -1;
    int high = -1;
    for (int row = 0; row < values.size(); row++) {
      if (!CleanText.isBlank(values, row)) {
        low = low < 0 || compare(values, row, values, low) < 0 ? row : low;
        high = high < 0 || compare(values, row, values, high) > 0 ? row : high;
      }
    }
    if (low >= 0 && (least.isNull(0) || compare(values, low, least, 0) < 0)) {
      least = copy(values, low);
    }
    if (high >= 0 && (greatest.isNull(0) || compare(values, high, greatest, 0) > 0)) {
      greatest = copy(values, high);
    }
  }

  /** A vector of one row, which is NULL if there were no values. */
  Vector least() {
    return least;
  }

  Vector greatest() {
    return greatest;
  }

  private static Vector copy(Vector values, int row) {
    Vector one = Vector.allocate(values.type(), 1);
    one.copy(0, values, row);
    return one;
  }

  private static int compare(Vector a, int rowA, Vector b, int rowB) {
    if (a instanceof LongVector x && b instanceof LongVector y) {
      return a.type().kind() == TypeKind.UI8
          ? Long.compareUnsigned(x.getLong(rowA), y.getLong(rowB))
          : Long.compare(x.getLong(rowA), y.getLong(rowB));
    }
    if (a instanceof TextVector x && b instanceof TextVector y) {
      return Arrays.compare(
          x.chars(), x.start(rowA), x.end(rowA), y.chars(), y.start(rowB), y.end(rowB));
    }
    if (a instanceof DecimalVector x && b instanceof DecimalVector y) {
      return x.isWide(rowA) || y.isWide(rowB)
          ? x.getDecimal(rowA).compareTo(y.getDecimal(rowB))
          : Long.compare(x.getUnscaled(rowA), y.getUnscaled(rowB));
    }
    if (a instanceof DoubleVector x && b instanceof DoubleVector y) {
      return Double.compare(x.getDouble(rowA), y.getDouble(rowB));
    }
    if (a instanceof OffsetVector x && b instanceof OffsetVector y) {
      return Long.compare(x.getUtcTicks(rowA), y.getUtcTicks(rowB));
    }
    return Arrays.compareUnsigned(
        ((BytesVector) a).getBytes(rowA), ((BytesVector) b).getBytes(rowB));
  }
}
