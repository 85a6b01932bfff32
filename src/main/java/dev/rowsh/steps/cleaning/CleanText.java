package dev.rowsh.steps.cleaning;

import dev.rowsh.data.Spaces;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;

/**
 * Makes every kind of space a plain one, trims and collapses them, and removes control and
 * invisible characters.
 */
public final class CleanText {
  private CleanText() {}

  /** The tidied values, with NULL for those left empty; the vector itself if all are tidy. */
  public static TextVector of(TextVector texts) {
    int size = texts.size();
    int row = 0;
    while (row < size && (texts.isNull(row) || isPlain(texts, row))) {
      row++;
    }
    if (row == size) {
      return texts;
    }
    int capacity = 0;
    for (row = 0; row < size; row++) {
      capacity += texts.isNull(row) ? 0 : texts.length(row);
    }
    char[] out = new char[capacity];
    TextVector tidied = TextVector.over(texts.type(), size, out);
    int at = 0;
    for (row = 0; row < size; row++) {
      int end =
          texts.isNull(row) ? at : write(texts.chars(), texts.start(row), texts.end(row), out, at);
      if (end > at) {
        tidied.setRange(row, at, end);
      }
      at = end;
    }
    return tidied;
  }

  public static String of(String text) {
    char[] out = new char[text.length()];
    return new String(out, 0, write(text.toCharArray(), 0, out.length, out, 0));
  }

  /** Whether a value is NULL, or tidying would leave nothing of it. */
  public static boolean isBlank(Vector values, int row) {
    if (!(values instanceof TextVector texts) || values.isNull(row)) {
      return values.isNull(row);
    }
    for (int at = texts.start(row); at < texts.end(row); at++) {
      if (isKept(texts.chars()[at])) {
        return false;
      }
    }
    return true;
  }

  /** Whether tidying leaves this character alone wherever it stands. */
  public static boolean isKept(char unit) {
    return (unit > ' ' && unit < 0x7f) || !(Spaces.is(unit) || isInvisible(unit));
  }

  private static boolean isPlain(TextVector texts, int row) {
    char[] text = texts.chars();
    char previous = ' ';
    for (int at = texts.start(row), end = texts.end(row); at < end; previous = text[at++]) {
      if (text[at] == ' ' ? previous == ' ' : !isKept(text[at])) {
        return false;
      }
    }
    return previous != ' ';
  }

  private static int write(char[] text, int start, int end, char[] out, int first) {
    int to = first;
    boolean gap = false;
    for (int at = start; at < end; at++) {
      char unit = text[at];
      if (isKept(unit) || (at > start && joins(text[at - 1], unit))) {
        if (gap) {
          out[to++] = ' ';
        }
        out[to++] = unit;
        gap = false;
      } else {
        gap |= to > first && Spaces.is(unit);
      }
    }
    return to;
  }

  // Persian, the Indian scripts and emoji are spelt with the zero-width joiner and non-joiner.
  private static boolean joins(char previous, char unit) {
    return (unit == 0x200c || unit == 0x200d) && previous >= 0x600 && isKept(previous);
  }

  // Arabic and Syriac number signs, and the Mongolian vowel separator, are format characters too.
  private static boolean isInvisible(char unit) {
    return Character.isISOControl(unit)
        || unit == 0xad
        || (unit >= 0x2000 && Character.getType(unit) == Character.FORMAT);
  }
}
