package dev.rowsh.excel.book;

import java.util.Arrays;
import java.util.HexFormat;

/** A reusable run of characters whose array is open to its reader. */
public final class TextBuffer {
  private static final int ESCAPE_LENGTH = "_x000D_".length();

  private char[] chars = new char[64];
  private int length;

  public char[] chars() {
    return chars;
  }

  public int length() {
    return length;
  }

  public void clear() {
    length = 0;
  }

  /** Drops the characters from this place on. */
  public void cut(int start) {
    length = start;
  }

  /** The characters from this place on. */
  public String from(int start) {
    return new String(chars, start, length - start);
  }

  public void append(char[] source, int offset, int count) {
    if (length + count > chars.length) {
      chars = Arrays.copyOf(chars, Math.max(length + count, chars.length * 2));
    }
    System.arraycopy(source, offset, chars, length, count);
    length += count;
  }

  /** Decodes each {@code _xHHHH_} from this place on. */
  public void unescape(int start) {
    int from = start;
    while (from < length && chars[from] != '_') {
      from++;
    }
    int to = from;
    while (from < length) {
      int unit = escapeAt(from);
      chars[to++] = unit < 0 ? chars[from] : (char) unit;
      from += unit < 0 ? 1 : ESCAPE_LENGTH;
    }
    length = to;
  }

  @Override
  public String toString() {
    return from(0);
  }

  private int escapeAt(int at) {
    if (chars[at] != '_'
        || at + ESCAPE_LENGTH > length
        || chars[at + 1] != 'x'
        || chars[at + 6] != '_') {
      return -1;
    }
    int unit = 0;
    for (int i = at + 2; i < at + 6; i++) {
      if (!HexFormat.isHexDigit(chars[i])) {
        return -1;
      }
      unit = unit << 4 | HexFormat.fromHexDigit(chars[i]);
    }
    return unit;
  }
}
