package dev.rowsh.files.grid;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The sums of some rows' {@link Amounts}, to check a total against. */
final class Sums {
  /** Rounding never explains more than this share of a sum. */
  private static final double MOST_ROUNDING = 0.01;

  private static final double NEAR = 0.1;
  private static final int FEW_ROWS = 5;

  /**
   * How a row's numbers compare with the sums.
   *
   * @param sums how many are their column's sum, as far as rounding allows; a sum of 0 is not
   *     counted
   * @param exact how many of those need no rounding
   * @param proofs how many of the sums are more than a copy of one value, as 5 below 5 and 0 is
   * @param telling whether one of those is too large or too fine to be chance, unlike 1 + 1 + 1
   * @param conclusive whether a row may be dropped on the strength of one: it is that large or
   *     fine, and not just a few times a constant, as 200 is below 100 and 100
   * @param provesSeveral whether several are exact, and not all copies or a few times a constant
   * @param others how many are the count of the rows, or lie among their values as an average does
   * @param wrong how many are none of these
   * @param near whether any is within a tenth of its column's sum
   */
  record Check(
      int sums,
      int exact,
      int proofs,
      boolean telling,
      boolean conclusive,
      boolean provesSeveral,
      int others,
      int wrong,
      boolean near) {
    boolean addsUp() {
      return wrong == 0 && (sums > 0 || others == 0);
    }
  }

  private long rows;
  private double[] sums = {};
  private double[] least = {};
  private double[] most = {};

  // The last decimal place that any value uses, such as 0.01.
  private double[] places = {};

  long rows() {
    return rows;
  }

  void add(double[] amounts) {
    widen(amounts.length);
    rows++;
    for (int at = 0; at < amounts.length; at++) {
      double amount = amounts[at];
      if (!Double.isNaN(amount)) {
        add(at, amount, amount, amount, place(amount));
      }
    }
  }

  void add(Sums other) {
    widen(other.sums.length);
    rows += other.rows;
    for (int at = 0; at < other.sums.length; at++) {
      add(at, other.sums[at], other.least[at], other.most[at], other.places[at]);
    }
  }

  private void add(int at, double sum, double low, double high, double place) {
    sums[at] += sum;
    least[at] = low < least[at] ? low : least[at];
    most[at] = high > most[at] ? high : most[at];
    places[at] = place < places[at] ? place : places[at];
  }

  void clear() {
    rows = 0;
    clear(0);
  }

  private void clear(int from) {
    for (int at = from; at < sums.length; at++) {
      sums[at] = 0;
      least[at] = Double.POSITIVE_INFINITY;
      most[at] = Double.NEGATIVE_INFINITY;
      places[at] = 1;
    }
  }

  private void widen(int length) {
    int old = sums.length;
    if (length > old) {
      sums = Arrays.copyOf(sums, length);
      least = Arrays.copyOf(least, length);
      most = Arrays.copyOf(most, length);
      places = Arrays.copyOf(places, length);
      clear(old);
    }
  }

  /**
   * @param shifted whether the row's line has other fields, so that a sum may be of any column
   */
  Check check(double[] total, boolean shifted) {
    widen(total.length);
    int summed = 0;
    int exact = 0;
    int others = 0;
    int wrong = 0;
    int proofs = 0;
    boolean telling = false;
    boolean conclusive = false;
    boolean anyVaried = false;
    boolean near = false;
    for (int first = 0; first < total.length; first += 2) {
      if (!Amounts.isNumber(total, first / 2)) {
        continue;
      }
      int found = -1;
      boolean among = false;
      for (int at = shifted ? 0 : first; at < (shifted ? sums.length : first + 2); at++) {
        double value = total[first + at % 2];
        double gap = Math.abs(value - sums[at]);
        found = found < 0 && gap <= rounding(at, value) ? at : found;
        near |= gap < NEAR * Math.abs(sums[at]);
        among |= value == (double) rows || (value >= least[at] && value <= most[at]);
        // A column with no numbers above may hold a remark, such as a share.
        among |=
            !shifted
                && least[first] > most[first]
                && least[first + 1] > most[first + 1]
                && value != 0;
      }
      double value = found < 0 ? Double.NaN : total[first + found % 2];
      if (found < 0) {
        others += among ? 1 : 0;
        wrong += among ? 0 : 1;
      } else if (value != 0 || least[found] < 0) {
        summed++;
        exact += Math.abs(value - sums[found]) <= noise(found) ? 1 : 0;
        // Below 500 and 1, another 500 is within rounding of the sum, but is likelier a record.
        if (value != most[found] && value != least[found]) {
          proofs++;
          boolean rare = Math.abs(value) >= 100 || place(value) < 1;
          telling |= rare || proofs > 1;
          boolean varied = least[found] < most[found] || rows > FEW_ROWS;
          conclusive |= rare && varied;
          anyVaried |= varied;
        }
      }
    }
    return new Check(
        summed, exact, proofs, telling, conclusive, anyVaried && exact > 1, others, wrong, near);
  }

  /** Whether a number in the row is large enough to be a sum of these rows and more. */
  boolean mayBePartOf(double[] total) {
    return IntStream.range(0, Math.min(total.length, sums.length))
        .anyMatch(
            at ->
                sums[at] != 0
                    && Math.abs(sums[at]) > Math.max(-least[at], most[at])
                    && total[at] / sums[at] > 1 - MOST_ROUNDING);
  }

  /** Whether more rows like these could still add up to a number in the row. */
  boolean fallShortOf(double[] total) {
    return IntStream.range(0, Math.min(total.length, sums.length))
        .anyMatch(at -> sums[at] != 0 && total[at] / sums[at] > 1);
  }

  /** How many numbers in the row are larger than any in their column. */
  long exceededBy(double[] total) {
    return IntStream.range(0, Math.min(total.length, sums.length))
        .filter(at -> total[at] > most[at] && most[at] > 0)
        .map(at -> at / 2)
        .distinct()
        .count();
  }

  // Each figure shown may be off by half of its last place, but those errors mostly cancel.
  private double rounding(int at, double total) {
    double shown =
        place(total) / 2 + places[at] * Math.min((double) rows / 2, Math.sqrt((double) rows));
    return noise(at) + (rows < 2 ? 0 : Math.min(shown, MOST_ROUNDING * Math.abs(total)));
  }

  // What adding in binary may lose.
  private double noise(int at) {
    return rows == 0 || least[at] > most[at]
        ? 0
        : 1e-12 * (double) rows * Math.max(-least[at], most[at]);
  }

  private static double place(double value) {
    double scale = 1;
    while (scale < 1000 && Math.abs(value * scale - Math.rint(value * scale)) > 1e-4) {
      scale *= 10;
    }
    return 1 / scale;
  }
}
