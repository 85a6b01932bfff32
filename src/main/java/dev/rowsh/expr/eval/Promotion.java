package dev.rowsh.expr.eval;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.convert.CommonType;
import dev.rowsh.data.convert.Ranges;
import org.jspecify.annotations.Nullable;

/** The types that SSIS gives to mixtures of types. */
public final class Promotion {
  private static final int FLOAT_DIGITS = 7;
  private static final int LEAST_KEPT_SCALE = 6;

  private Promotion() {}

  /** The type that two branches or compared values share, or null if they cannot be mixed. */
  public static @Nullable DataType common(DataType a, DataType b) {
    if (a.equals(b)) {
      return a;
    }
    if (!a.isNumber() || !b.isNumber()) {
      return a.family() == b.family() ? CommonType.of(a, b) : null;
    }
    if (a.family() == TypeKind.Family.FLOAT || b.family() == TypeKind.Family.FLOAT) {
      return fitsSingle(a) && fitsSingle(b) ? DataType.of(TypeKind.R4) : DataType.R8;
    }
    if (a.family() == TypeKind.Family.INTEGER && b.family() == TypeKind.Family.INTEGER) {
      return CommonType.integer(a, b);
    }
    return capped(Math.max(wholeDigits(a), wholeDigits(b)), Math.max(a.scale(), b.scale()));
  }

  /** The type of exact arithmetic in which at least one side is a decimal. */
  static DataType decimal(char operator, DataType a, DataType b) {
    if (a.kind() == TypeKind.CY && b.kind() == TypeKind.CY) {
      return a;
    }
    return switch (operator) {
      case '*' -> capped(wholeDigits(a) + wholeDigits(b) + 1, a.scale() + b.scale());
      case '/' ->
          capped(
              wholeDigits(a) + b.scale(),
              Math.max(LEAST_KEPT_SCALE, a.scale() + Ranges.precision(b) + 1));
      default ->
          capped(Math.max(wholeDigits(a), wholeDigits(b)) + 1, Math.max(a.scale(), b.scale()));
    };
  }

  /** An integer as a decimal that holds it; a decimal as it is. */
  static Node asDecimal(Node number) {
    return number.type().family() == TypeKind.Family.DECIMAL
        ? number
        : Converted.implied(number, DataType.numeric(Ranges.precision(number.type()), 0));
  }

  /** Past 38 digits the scale gives way, but not below six. */
  private static DataType capped(int wholeDigits, int scale) {
    int kept = Math.min(scale, Math.max(LEAST_KEPT_SCALE, DataType.MAX_PRECISION - wholeDigits));
    return DataType.numeric(Math.min(DataType.MAX_PRECISION, wholeDigits + kept), kept);
  }

  private static int wholeDigits(DataType type) {
    return Ranges.precision(type) - type.scale();
  }

  private static boolean fitsSingle(DataType type) {
    return type.kind() != TypeKind.R8 && Ranges.precision(type) <= FLOAT_DIGITS;
  }
}
