package dev.rowsh.files.grid;

import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Spaces;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Ticks;
import java.util.Arrays;

/**
 * The numbers of a raw row, to add up before any column has a type. The decimal mark is not known
 * yet, so each column has two readings: at {@code 2 * column} with a point, and next with a comma.
 * NaN stands for no number.
 */
final class Amounts {
  private Amounts() {}

  static double[] of(GridRow row) {
    double[] amounts = new double[2 * (row.cells().lastKey() + 1)];
    Arrays.fill(amounts, Double.NaN);
    row.cells()
        .forEach(
            (column, cell) ->
                read(cell.text().toCharArray(), 0, cell.text().length(), amounts, column));
    return amounts;
  }

  /** An array that {@link #read} can fill with any row of the batch. */
  static double[] sized(RawBatch batch) {
    return new double
        [2 * batch.layers().stream().mapToInt(layer -> layer.column() + 1).max().orElse(0)];
  }

  static void read(RawBatch batch, int row, double[] amounts) {
    Arrays.fill(amounts, Double.NaN);
    for (RawBatch.Layer layer : batch.layers()) {
      int at = 2 * layer.column();
      if (layer.values().isNull(row)) {
        continue;
      }
      if (layer.values() instanceof TextVector texts) {
        read(texts.chars(), texts.start(row), texts.end(row), amounts, layer.column());
      } else if (layer.values() instanceof DoubleVector numbers) {
        Arrays.fill(amounts, at, at + 2, numbers.getDouble(row));
      } else if (layer.kind() == CellKind.TIME) {
        double seconds = (double) ((LongVector) layer.values()).getLong(row) / Ticks.PER_SECOND;
        Arrays.fill(amounts, at, at + 2, seconds);
      }
    }
  }

  static boolean isNumber(double[] amounts, int column) {
    return !Double.isNaN(amounts[2 * column]) || !Double.isNaN(amounts[2 * column + 1]);
  }

  private static void read(char[] text, int start, int end, double[] amounts, int column) {
    int first = start;
    while (first < end && !isDigit(text[first]) && first - start < 8) {
      first++;
    }
    if (first == end || !isDigit(text[first])) {
      return;
    }
    int last = end;
    while (!isDigit(text[last - 1])) {
      last--;
    }
    first -= first > start && text[first - 1] == '.' ? 1 : 0;
    double sign =
        sign(text, start, first) * (last < end && text[last] == ')' ? 1 : sign(text, last, end));
    amounts[2 * column] = sign * digits(text, first, last, '.');
    amounts[2 * column + 1] = sign * digits(text, first, last, ',');
  }

  // Around the digits there may be a sign, a bracket, a symbol or a currency code: -$5, (5), 5 EUR.
  private static double sign(char[] text, int start, int end) {
    double sign = 1;
    int letters = 0;
    boolean spaced = false;
    for (int at = start; at < end; at++) {
      sign = text[at] == '-' || text[at] == '−' || text[at] == '(' ? -1 : sign;
      letters += Character.isLetter(text[at]) ? 1 : 0;
      spaced |= Spaces.is(text[at]) || text[at] == '$';
    }
    return letters == 0 || (letters <= 3 && spaced) ? sign : Double.NaN;
  }

  private static double digits(char[] text, int start, int end, char mark) {
    double value = 0;
    double scale = 0;
    for (int at = start; at < end; at++) {
      char c = text[at];
      if (isDigit(c)) {
        value = value * 10 + (c - '0');
        scale *= 10;
      } else if (c == ':') {
        return seconds(new String(text, start, end - start));
      } else if (c == mark && scale == 0) {
        scale = 1;
      } else if (scale > 0 || !startsGroup(text, at, end)) {
        return Double.NaN;
      }
    }
    return scale == 0 ? value : value / scale;
  }

  // Thousands, or the lakhs of 1,20,000.
  private static boolean startsGroup(char[] text, int at, int end) {
    return (",.'’".indexOf(text[at]) >= 0 || Spaces.is(text[at]))
        && at + 3 < end
        && isDigit(text[at + 2])
        && (isDigit(text[at + 3]) || text[at + 3] == ',');
  }

  // Hours worked, as in 37:30.
  private static double seconds(String time) {
    String[] parts = time.split(":", -1);
    double seconds = 0;
    for (int at = 0; at < Math.max(3, parts.length); at++) {
      String part = at < parts.length ? parts[at] : "0";
      seconds = seconds * 60 + digits(part.toCharArray(), 0, part.length(), '.');
    }
    return seconds;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
