package dev.rowsh.data;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** The decimal digits of floats, the same on every Java version. */
public final class FloatText {
  /** The most characters that {@link #write} needs. */
  static final int LONGEST = 26;

  private static final double FIFTEEN_DIGITS = 1e15;
  private static final int SMALLEST_PLAIN_EXPONENT = -7;
  private static final int LARGEST_PLAIN_EXPONENT = 20;
  private static final MathContext SHOWN = new MathContext(15, RoundingMode.HALF_UP);

  private FloatText() {}

  /** The fewest decimal places that give this double back in at most 15 digits, or -1. */
  public static int places(double value) {
    double magnitude = Math.abs(value);
    for (int places = 0; places <= Digits.LONG_DIGITS; places++) {
      double power = (double) Digits.tenTo(places);
      double scaled = Math.rint(magnitude * power);
      if (scaled >= FIFTEEN_DIGITS) {
        break;
      }
      if (scaled / power == magnitude) {
        return places;
      }
    }
    return -1;
  }

  /** The value's digits without the point, given its {@link #places}. */
  public static long unscaled(double value, int places) {
    return (long) Math.rint(value * (double) Digits.tenTo(places));
  }

  /** The shortest decimal that reads back as this finite double or, if {@code single}, float. */
  public static BigDecimal shortest(double value, boolean single) {
    return new BigDecimal(javaText(value, single)).stripTrailingZeros();
  }

  /** Before Java 19, {@link Double#toString} sometimes gives more digits than it needs. */
  private static String javaText(double value, boolean single) {
    return single ? NumberOutput.toString((float) value, true) : NumberOutput.toString(value, true);
  }

  /** The 15 digits that Excel shows of a finite double. A whole number held exactly keeps all. */
  public static BigDecimal shown(double value) {
    BigDecimal exact = new BigDecimal(value);
    boolean countable = value == Math.rint(value) && Math.abs(value) <= 0x1p53;
    return (countable ? exact : exact.round(SHOWN)).stripTrailingZeros();
  }

  /** Writes the shortest digits, with an exponent only for the very large and the very small. */
  static int write(double value, boolean single, char[] out, int at) {
    if (!Double.isFinite(value)) {
      return Digits.text(Double.toString(value), out, at);
    }
    int places = single || (value != 0 && Math.abs(value) < 1e-7) ? -1 : places(value);
    if (places >= 0) {
      return Digits.decimal(unscaled(value, places), places, out, at);
    }
    String text = javaText(value, single);
    boolean plain = text.indexOf('E') < 0 && !text.endsWith(".0");
    return Digits.text(plain ? text : of(shortest(value, single)), out, at);
  }

  /** The text of a float's digits. */
  public static String of(BigDecimal digits) {
    int exponent = digits.precision() - digits.scale() - 1;
    return exponent >= SMALLEST_PLAIN_EXPONENT && exponent <= LARGEST_PLAIN_EXPONENT
        ? digits.toPlainString()
        : digits.scaleByPowerOfTen(-exponent).toPlainString()
            + (exponent < 0 ? "E" : "E+")
            + exponent;
  }
}
