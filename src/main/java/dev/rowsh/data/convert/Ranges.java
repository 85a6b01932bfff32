package dev.rowsh.data.convert;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Digits;
import dev.rowsh.data.TypeKind;
import dev.rowsh.message.Plural;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Which numbers the integer and decimal types hold. */
public final class Ranges {
  private static final int DECIMAL_BITS = 96;

  private Ranges() {}

  public static boolean isUnsigned(DataType type) {
    return switch (type.kind()) {
      case UI1, UI2, UI4, UI8 -> true;
      default -> false;
    };
  }

  /** The width of an integer type. */
  public static int bits(DataType type) {
    return switch (type.kind()) {
      case I1, UI1 -> 8;
      case I2, UI2 -> 16;
      case I4, UI4 -> 32;
      default -> 64;
    };
  }

  /** The most digits in a value of an integer or decimal type. */
  public static int precision(DataType type) {
    return switch (type.kind()) {
      case I1, UI1 -> 3;
      case I2, UI2 -> 5;
      case I4, UI4 -> 10;
      case I8 -> 19;
      case UI8 -> 20;
      default -> type.precision();
    };
  }

  /** The largest unscaled long that the type holds. */
  public static long max(DataType type) {
    if (type.family() != TypeKind.Family.INTEGER) {
      int precision = type.precision();
      return precision > Digits.LONG_DIGITS ? Long.MAX_VALUE : Digits.tenTo(precision) - 1;
    }
    int bits = bits(type) - (isUnsigned(type) ? 0 : 1);
    return bits >= 63 ? Long.MAX_VALUE : (1L << bits) - 1;
  }

  /** The smallest unscaled long that the type holds. */
  public static long min(DataType type) {
    if (isUnsigned(type)) {
      return 0;
    }
    return type.family() == TypeKind.Family.INTEGER ? -max(type) - 1 : -max(type);
  }

  /** Whether the type holds a value that is already at its scale. */
  public static boolean holds(DataType type, BigDecimal value) {
    BigInteger digits = value.unscaledValue();
    return switch (type.kind()) {
      case NUMERIC -> value.precision() <= type.precision();
      case DECIMAL -> digits.abs().bitLength() <= DECIMAL_BITS;
      case UI1, UI2, UI4, UI8 -> digits.signum() >= 0 && digits.bitLength() <= bits(type);
      default -> digits.bitLength() < bits(type);
    };
  }

  /** The range of a number type, in words. */
  public static String describe(DataType type) {
    return switch (type.kind()) {
      case NUMERIC ->
          "the range of "
              + Plural.count(type.precision() - type.scale(), "digit")
              + " before the point";
      case I1, I2, I4, I8, UI1, UI2, UI4 -> min(type) + " to " + max(type);
      case UI8 -> "0 to " + Long.toUnsignedString(-1);
      default -> "the type's range";
    };
  }
}
