package dev.rowsh.steps.relational;

import java.util.Arrays;

/** Builds keys and packed rows. What it writes sorts, as unsigned bytes, as the values do. */
final class ByteWriter {
  /** Starts a UTF-16 unit that takes two more bytes; a smaller byte is an ASCII one, plus 1. */
  static final int WIDE_UNIT = 0x80;

  static final int END_OF_TEXT = 0;

  private byte[] bytes = new byte[256];
  private int size;

  int size() {
    return size;
  }

  void put(int value) {
    room(1);
    bytes[size++] = (byte) value;
  }

  void put(byte[] values) {
    room(values.length);
    System.arraycopy(values, 0, bytes, size, values.length);
    size += values.length;
  }

  /** A byte for the sign and the length, then the bytes that are not mere sign. */
  void putLong(long value) {
    room(1 + Long.BYTES);
    int length = (Long.SIZE + 7 - Long.numberOfLeadingZeros(value < 0 ? ~value : value)) / 8;
    bytes[size++] = (byte) (value < 0 ? 0x7F - length : 0x80 + length);
    for (int shift = 8 * (length - 1); shift >= 0; shift -= 8) {
      bytes[size++] = (byte) (value >> shift);
    }
  }

  /** Any UTF-16 units, paired or not. */
  void putText(char[] chars, int start, int end, boolean foldCase) {
    room(3 * (end - start) + 1);
    byte[] out = bytes;
    int at = size;
    for (int i = start; i < end; i++) {
      char unit = foldCase ? Character.toLowerCase(Character.toUpperCase(chars[i])) : chars[i];
      if (unit + 1 < WIDE_UNIT) {
        out[at++] = (byte) (unit + 1);
      } else {
        out[at++] = (byte) WIDE_UNIT;
        out[at++] = (byte) (unit >> 8);
        out[at++] = (byte) unit;
      }
    }
    out[at++] = END_OF_TEXT;
    size = at;
  }

  /** Reverses the order in which everything from {@code start} on sorts. */
  void invert(int start) {
    for (int i = start; i < size; i++) {
      bytes[i] = (byte) ~bytes[i];
    }
  }

  /** The bytes so far; it then starts again. */
  byte[] take() {
    byte[] taken = Arrays.copyOf(bytes, size);
    size = 0;
    return taken;
  }

  private void room(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * bytes.length));
    }
  }
}
