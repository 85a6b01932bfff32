package dev.rowsh.data.convert;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import org.jspecify.annotations.Nullable;

/** Finds one type for the values of two. */
public final class CommonType {
  private static final int DOUBLE_DIGITS = 15;

  /**
   * A value that becomes text is spelt as in its source: "Wednesday, 25 September 2024 9:30 PM".
   */
  private static final int SPELLING_ROOM = 64;

  private CommonType() {}

  /** The type that holds every value of both exactly; text if nothing else does. */
  public static DataType of(DataType a, DataType b) {
    if (a.equals(b)) {
      return a;
    }
    DataType common = null;
    if (a.isNumber() && b.isNumber()) {
      common = number(a, b);
    } else if (a.family() == b.family()) {
      common = withinFamily(a, b);
    }
    return common != null ? common : DataType.wstr(Math.max(textLength(a), textLength(b)));
  }

  private static int textLength(DataType type) {
    return Math.max(ValueText.longest(type), type.isText() ? 0 : SPELLING_ROOM);
  }

  /**
   * The first column, with a type for the second's values too. A column without values does not
   * count. Amounts that are floats in one and decimals in the other stay numbers, as floats, so
   * converting one of more than 15 digits can fail.
   */
  public static Column of(Column a, Column b) {
    if (a.valueless() != b.valueless()) {
      return a.valueless() ? a.withType(b.type()) : a;
    }
    if (areAmounts(a.type(), b.type()) || areAmounts(b.type(), a.type())) {
      return a.withType(DataType.R8);
    }
    return a.type().equals(b.type())
        ? a
        : a.withType(of(a.type(), b.type())).knownToBeEmpty(a.valueless());
  }

  private static boolean areAmounts(DataType a, DataType b) {
    return a.family() == TypeKind.Family.FLOAT
        && b.family() == TypeKind.Family.DECIMAL
        && b.scale() > 0;
  }

  /** The narrowest integer type that holds both; none holds DT_UI8 and a signed one. */
  public static @Nullable DataType integer(DataType a, DataType b) {
    if (Ranges.isUnsigned(a) == Ranges.isUnsigned(b)) {
      return Ranges.bits(a) >= Ranges.bits(b) ? a : b;
    }
    return switch (Math.max(signedBits(a), signedBits(b))) {
      case 16 -> DataType.of(TypeKind.I2);
      case 32 -> DataType.I4;
      case 64 -> DataType.I8;
      default -> null;
    };
  }

  private static int signedBits(DataType type) {
    return Ranges.bits(type) * (Ranges.isUnsigned(type) ? 2 : 1);
  }

  private static @Nullable DataType number(DataType a, DataType b) {
    if (a.family() == TypeKind.Family.FLOAT || b.family() == TypeKind.Family.FLOAT) {
      return Math.max(Ranges.precision(a), Ranges.precision(b)) <= DOUBLE_DIGITS
          ? DataType.R8
          : null;
    }
    boolean integers =
        a.family() == TypeKind.Family.INTEGER && b.family() == TypeKind.Family.INTEGER;
    DataType integer = integers ? integer(a, b) : null;
    if (integer != null) {
      return integer;
    }
    int scale = Math.max(a.scale(), b.scale());
    int precision =
        Math.max(Ranges.precision(a) - a.scale(), Ranges.precision(b) - b.scale()) + scale;
    return precision <= DataType.MAX_PRECISION ? DataType.numeric(precision, scale) : null;
  }

  private static @Nullable DataType withinFamily(DataType a, DataType b) {
    int scale = Math.max(a.scale(), b.scale());
    int length = Math.max(a.length(), b.length());
    return switch (a.family()) {
      case TIME -> DataType.temporal(TypeKind.DBTIME2, scale);
      case DATE -> {
        if (either(a, b, TypeKind.DBTIMESTAMPOFFSET)) {
          yield DataType.temporal(TypeKind.DBTIMESTAMPOFFSET, scale);
        }
        yield either(a, b, TypeKind.DBTIMESTAMP2)
            ? DataType.temporal(TypeKind.DBTIMESTAMP2, scale)
            : DataType.DBTIMESTAMP;
      }
      case BINARY -> either(a, b, TypeKind.IMAGE) ? DataType.IMAGE : DataType.bytes(length);
      default -> {
        if (a.codePage() == 0 || a.codePage() != b.codePage()) {
          yield null;
        }
        yield either(a, b, TypeKind.TEXT)
            ? DataType.text(a.codePage())
            : DataType.str(length, a.codePage());
      }
    };
  }

  private static boolean either(DataType a, DataType b, TypeKind kind) {
    return a.kind() == kind || b.kind() == kind;
  }
}
