package dev.rowsh.data;

import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The one exact text of each value, which an exact conversion reads back to the same value. */
public final class ValueText {
  /** Room for any value but text and binary. */
  private static final int LONGEST_SCALAR = 42;

  private ValueText() {}

  public static @Nullable String of(Vector vector, int row) {
    if (vector.isNull(row)) {
      return null;
    }
    if (vector instanceof TextVector text) {
      return text.getString(row);
    }
    if (vector.type().family() == TypeKind.Family.BINARY) {
      return HexFormat.of().withUpperCase().formatHex(((BytesVector) vector).getBytes(row));
    }
    char[] out = new char[LONGEST_SCALAR];
    return new String(out, 0, write(vector, row, out, 0));
  }

  /** The text of every row, typed to hold any value; the vector itself if it is text. */
  public static TextVector of(Vector vector) {
    if (vector instanceof TextVector text) {
      return text;
    }
    int size = vector.size();
    long longest = longest(vector.type());
    DataType type = DataType.wstr(longest);
    if (vector.type().family() == TypeKind.Family.BINARY) {
      TextVector hex = new TextVector(type, size);
      for (int row = 0; row < size; row++) {
        hex.set(row, of(vector, row));
      }
      return hex;
    }
    char[] out = new char[(int) (size * longest) + LONGEST_SCALAR];
    TextVector texts = TextVector.over(type, size, out);
    int at = 0;
    for (int row = 0; row < size; row++) {
      if (!vector.isNull(row)) {
        int end = write(vector, row, out, at);
        texts.setRange(row, at, end);
        at = end;
      }
    }
    return texts;
  }

  /** The most characters in the text of a value of this type. */
  public static int longest(DataType type) {
    int fraction = type.scale() == 0 ? 0 : type.scale() + 1;
    return switch (type.kind()) {
      case UI1 -> 3;
      case I1 -> 4;
      case BOOL, UI2 -> 5;
      case I2 -> 6;
      case UI4, DBDATE -> 10;
      case I4 -> 11;
      case I8, UI8 -> 20;
      case R4, R8 -> FloatText.LONGEST;
      case CY, DECIMAL, NUMERIC -> 1 + Math.max(1, type.precision() - type.scale()) + fraction;
      case STR, WSTR -> type.length();
      case BYTES -> 2 * type.length();
      case TEXT, NTEXT, IMAGE -> Integer.MAX_VALUE;
      case GUID -> 38;
      case DBTIME, DBTIME2 -> 8 + fraction;
      case DATE, DBTIMESTAMP, DBTIMESTAMP2, FILETIME -> 19 + fraction;
      case DBTIMESTAMPOFFSET -> 26 + fraction;
    };
  }

  private static int write(Vector vector, int row, char[] out, int at) {
    if (vector instanceof LongVector longs) {
      return writeLong(vector.type().kind(), longs.getLong(row), out, at);
    }
    if (vector instanceof DecimalVector decimals) {
      return decimals.isWide(row)
          ? Digits.text(decimals.getDecimal(row).toPlainString(), out, at)
          : Digits.decimal(decimals.getUnscaled(row), vector.type().scale(), out, at);
    }
    if (vector instanceof DoubleVector floats) {
      return FloatText.write(floats.getDouble(row), vector.type().kind() == TypeKind.R4, out, at);
    }
    if (vector instanceof OffsetVector moments) {
      int end = writeTimestamp(moments.getLocalTicks(row), out, at);
      out[end] = ' ';
      return Dates.writeOffset(moments.getOffsetMinutes(row), out, end + 1);
    }
    return Digits.text(("{" + vector.box(row) + "}").toUpperCase(Locale.ROOT), out, at);
  }

  private static int writeLong(TypeKind kind, long value, char[] out, int at) {
    return switch (kind) {
      case BOOL -> Digits.text(value != 0 ? "true" : "false", out, at);
      case UI8 -> Digits.text(Long.toUnsignedString(value), out, at);
      case DBDATE -> Dates.writeDate(value, out, at);
      case DBTIME, DBTIME2 -> Dates.writeTime(value, out, at);
      case DATE, DBTIMESTAMP, DBTIMESTAMP2, FILETIME -> writeTimestamp(value, out, at);
      default -> Digits.decimal(value, 0, out, at);
    };
  }

  private static int writeTimestamp(long ticks, char[] out, int at) {
    int end = Dates.writeDate(ticks, out, at);
    out[end] = ' ';
    return Dates.writeTime(ticks, out, end + 1);
  }
}
