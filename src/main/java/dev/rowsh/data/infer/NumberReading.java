package dev.rowsh.data.infer;

import dev.rowsh.data.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A column's numbers as they read under one decimal mark. */
final class NumberReading {
  private static final int LONG_DIGITS = 18;
  private static final int DOUBLE_DIGITS = 15;
  private static final int DOUBLE_EXPONENT = 290;
  private static final int SPARE_DIGITS = 3;

  final char point;
  boolean possible = true;
  char group;
  boolean hasFraction;

  /** Whether some number has two marks, and so shows which of them groups thousands. */
  boolean showsGroups;

  private int wholeDigits;
  private int scale;
  boolean fitsInt = true;
  private boolean fitsLong = true;
  private boolean hasExponent;
  private boolean fitsDouble = true;

  NumberReading(char point) {
    this.point = point;
  }

  void add(NumberShape shape, char[] text, int start, int end) {
    // Sizes go on being measured, since a given locale reads a column despite its stray values.
    int places = shape.lastMark == point ? shape.lastRun : 0;
    wholeDigits = Math.max(wholeDigits, shape.digits - places + shape.exponent);
    scale = Math.max(scale, places - shape.exponent);
    if (possible) {
      addSpelling(shape, text, start, end);
    }
  }

  private void addSpelling(NumberShape shape, char[] text, int start, int end) {
    boolean fraction = shape.lastMark == point;
    char mark = fraction ? shape.earlierMark : shape.lastMark;
    if (mark != 0) {
      boolean lastIsGroup = shape.lastRun == 3 && (shape.marks == 1 || shape.earlierMark == mark);
      possible &=
          mark != point && shape.startsGroups() && (fraction || lastIsGroup) && !shape.hasExponent;
      addGroup(mark);
      showsGroups |= shape.marks > 1;
    }
    hasFraction |= fraction;
    hasExponent |= shape.hasExponent;
    if (shape.digits > LONG_DIGITS) {
      fitsInt = false;
      fitsLong =
          fitsLong
              && shape.digits == LONG_DIGITS + 1
              && (shape.value >= 0 || (shape.negative && shape.value == Long.MIN_VALUE));
    } else {
      fitsInt &= shape.value <= Integer.MAX_VALUE + (shape.negative ? 1L : 0L);
    }
    if (fitsDouble && (shape.digits > DOUBLE_DIGITS || shape.hasExponent)) {
      fitsDouble = survivesDouble(shape, text, start, end);
    }
  }

  void add(NumberReading other) {
    possible &= other.possible;
    if (other.group != 0) {
      addGroup(other.group);
    }
    hasFraction |= other.hasFraction;
    showsGroups |= other.showsGroups;
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    scale = Math.max(scale, other.scale);
    fitsInt &= other.fitsInt;
    fitsLong &= other.fitsLong;
    hasExponent |= other.hasExponent;
    fitsDouble &= other.fitsDouble;
  }

  /** Whether, as in {@code 1.234} beside {@code 2,5}, both marks may be decimal ones. */
  boolean mayMixMarks() {
    return possible && hasFraction && (group == '.' || group == ',') && !showsGroups;
  }

  /** The type that holds every number, or null if none does. */
  @Nullable DataType type() {
    if (scale == 0 && !hasExponent && fitsLong) {
      return fitsInt ? DataType.I4 : DataType.I8;
    }
    int digits = wholeDigits + scale;
    if (digits > DataType.MAX_PRECISION) {
      return hasExponent && fitsDouble ? DataType.R8 : null;
    }
    return DataType.numeric(precisionFor(digits), scale);
  }

  /** A decimal type that is at least this one, and holds every number if any can. */
  DataType widen(DataType least) {
    int places = Math.max(scale, least.scale());
    int digits = wholeDigits + places;
    return digits > DataType.MAX_PRECISION
        ? least
        : DataType.numeric(Math.max(least.precision(), precisionFor(digits)), places);
  }

  // With room to spare, so that a created table takes the next file too.
  private static int precisionFor(int digits) {
    int roomy = digits + SPARE_DIGITS;
    return roomy <= 18 ? 18 : roomy <= 28 ? 28 : DataType.MAX_PRECISION;
  }

  /** A locale that writes numbers this way; null if there are no marks to tell by. */
  @Nullable Locale locale() {
    if (!hasFraction && group == 0) {
      return null;
    }
    if (point == ',') {
      return group == ' ' ? Locale.FRANCE : Locale.GERMANY;
    }
    return group == '\'' ? Locale.forLanguageTag("de-CH") : Locale.US;
  }

  private void addGroup(char mark) {
    possible &= group == 0 || group == mark;
    group = mark;
  }

  // Whether a double, written with as many digits, is the same number.
  private boolean survivesDouble(NumberShape shape, char[] text, int start, int end) {

    if (shape.digits <= DOUBLE_DIGITS && Math.abs(shape.exponent) < DOUBLE_EXPONENT) {
      return true;
    }
    if (!possible || group != 0 || shape.accounting || shape.digits > DataType.MAX_PRECISION) {
      return false;
    }
    BigDecimal number =
        new BigDecimal(
            new String(text, start, end - start).replace(point, '.').replace('\u2212', '-'));
    double nearest = number.doubleValue();
    MathContext written =
        new MathContext(number.stripTrailingZeros().precision(), RoundingMode.HALF_EVEN);
    return Double.isFinite(nearest)
        && new BigDecimal(nearest).round(written).compareTo(number) == 0;
  }
}
