package dev.rowsh.data;

import java.math.BigDecimal;

/** Writes numbers into character buffers. Each method returns the position after what it wrote. */
public final class Digits {
  /** Every number of this many digits fits a long. */
  public static final int LONG_DIGITS = 18;

  private static final long[] POWERS = new long[LONG_DIGITS + 1];

  static {
    POWERS[0] = 1;
    for (int i = 1; i < POWERS.length; i++) {
      POWERS[i] = POWERS[i - 1] * 10;
    }
  }

  private Digits() {}

  /** Ten to a power from 0 to {@link #LONG_DIGITS}. */
  public static long tenTo(int exponent) {
    return POWERS[exponent];
  }

  /** How many digits a value that is not negative has. */
  public static int count(long value) {
    int count = 1;
    while (count <= LONG_DIGITS && value >= POWERS[count]) {
      count++;
    }
    return count;
  }

  /** Writes exactly {@code width} digits of a value that is not negative. */
  public static int padded(long value, int width, char[] out, int at) {
    long rest = value;
    for (int i = at + width - 1; i >= at; i--) {
      long tens = rest / 10;
      out[i] = (char) ('0' + (rest - tens * 10));
      rest = tens;
    }
    return at + width;
  }

  /** Writes {@code unscaled} with {@code scale} of its digits after the point. */
  public static int decimal(long unscaled, int scale, char[] out, int start) {
    if (unscaled == Long.MIN_VALUE || scale > LONG_DIGITS) {
      return text(BigDecimal.valueOf(unscaled, scale).toPlainString(), out, start);
    }
    int at = start;
    if (unscaled < 0) {
      out[at++] = '-';
    }
    long magnitude = Math.abs(unscaled);
    if (scale == 0) {
      return padded(magnitude, count(magnitude), out, at);
    }
    long whole = magnitude / POWERS[scale];
    at = padded(whole, count(whole), out, at);
    out[at] = '.';
    return padded(magnitude - whole * POWERS[scale], scale, out, at + 1);
  }

  public static int text(String text, char[] out, int at) {
    text.getChars(0, text.length(), out, at);
    return at + text.length();
  }
}
