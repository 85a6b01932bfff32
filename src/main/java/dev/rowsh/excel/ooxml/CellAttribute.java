package dev.rowsh.excel.ooxml;

import org.codehaus.stax2.typed.TypedValueDecoder;

/** Decodes a cell's reference, style or type: some letters, then some digits. It is reused. */
final class CellAttribute extends TypedValueDecoder {
  /** How a cell's value is written. */
  enum Type {
    NUMBER,
    SHARED,
    INLINE,
    FORMULA_TEXT,
    BOOLEAN,
    ERROR,
    DATE,
    /** A formula that was saved without its value. No attribute says so. */
    UNCALCULATED
  }

  private static final int CEILING = 100_000_000;

  private char first;
  private int length;
  private int letters;
  private int number;

  @Override
  public void decode(char[] text, int start, int end) {
    first = text[start];
    length = end - start;
    int base26 = 0;
    int base10 = 0;
    for (int at = start; at < end; at++) {
      char unit = text[at];
      if (unit >= 'A') {
        base26 = Math.min(CEILING / 2, base26) * 26 + (unit & 0x1F);
      } else if (unit >= '0' && unit <= '9') {
        base10 = Math.min(CEILING, base10) * 10 + (unit - '0');
      }
    }
    letters = base26;
    number = base10;
  }

  @Override
  public void decode(String text) {
    decode(text.toCharArray(), 0, text.length());
  }

  @Override
  public void handleEmptyValue() {
    decode("0");
  }

  /** The column that the letters name, or -1 if there are none. */
  int column() {
    return letters - 1;
  }

  int number() {
    return number;
  }

  Type type() {
    return switch (first) {
      case 's' -> length == 1 ? Type.SHARED : Type.FORMULA_TEXT;
      case 'i' -> Type.INLINE;
      case 'b' -> Type.BOOLEAN;
      case 'e' -> Type.ERROR;
      case 'd' -> Type.DATE;
      default -> Type.NUMBER;
    };
  }
}
