package dev.rowsh.steps.relational;

import dev.rowsh.data.TextVector;
import java.util.Arrays;

/** Reads what a {@link ByteWriter} wrote. */
final class ByteReader {
  private byte[] bytes = {};
  private char[] chars = {};
  private int at;

  void start(byte[] source, int offset) {
    bytes = source;
    at = offset;
  }

  int position() {
    return at;
  }

  int get() {
    return bytes[at++] & 0xFF;
  }

  byte[] get(int length) {
    at += length;
    return Arrays.copyOfRange(bytes, at - length, at);
  }

  long getLong() {
    int first = get();
    long value = first < 0x80 ? -1 : 0;
    for (int left = first < 0x80 ? 0x7F - first : first - 0x80; left > 0; left--) {
      value = value << 8 | get();
    }
    return value;
  }

  /** Passes over a text, and tells whether it is this one. */
  boolean skipText(char[] text, int start, int end) {
    boolean same = true;
    int next = start;
    for (int first = get(); first != ByteWriter.END_OF_TEXT; first = get()) {
      same &= unit(first) == (next < end ? text[next] : -1);
      next++;
    }
    return same && next == end;
  }

  private char unit(int first) {
    return (char) (first < ByteWriter.WIDE_UNIT ? first - 1 : get() << 8 | get());
  }

  void getText(TextVector texts, int row) {
    if (chars.length < bytes.length) {
      chars = new char[2 * bytes.length];
    }
    int length = 0;
    for (int first = get(); first != ByteWriter.END_OF_TEXT; first = get()) {
      chars[length++] = unit(first);
    }
    texts.setChars(row, chars, 0, length);
  }
}
