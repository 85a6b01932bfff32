package dev.rowsh.text;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The fields of one record, without their quotes and escapes. */
final class Fields {
  char[] chars = new char[256];
  int length;
  int count;

  /** The offset at which the record ends, or at which a bad quote showed. */
  int end;

  /** The offset of the field with a bad quote, or -1. */
  int badField;

  /** Whether a field starts with a quote that nothing closes. */
  boolean unclosed;

  /** Whether something was escaped that is no quote, escape or delimiter, as in {@code \t}. */
  boolean escapesOther;

  private int[] ends = new int[16];
  private final BitSet quoted = new BitSet();

  void clear() {
    length = 0;
    count = 0;
    badField = -1;
    unclosed = false;
    escapesOther = false;
    quoted.clear();
  }

  void add(int unit) {
    if (length == chars.length) {
      chars = Arrays.copyOf(chars, length * 2);
    }
    chars[length++] = (char) unit;
  }

  void endField(boolean inQuotes) {
    if (count == ends.length) {
      ends = Arrays.copyOf(ends, count * 2);
    }
    if (inQuotes) {
      quoted.set(count);
    }
    ends[count++] = length;
  }

  int start(int field) {
    return field == 0 ? 0 : ends[field - 1];
  }

  int length(int field) {
    return ends[field] - start(field);
  }

  boolean isQuoted(int field) {
    return quoted.get(field);
  }

  boolean hasQuoted() {
    return !quoted.isEmpty();
  }

  boolean isBad() {
    return badField >= 0;
  }

  boolean isBlank() {
    return count == 1 && text(0).isBlank();
  }

  String text(int field) {
    return new String(chars, start(field), length(field));
  }

  List<String> texts() {
    return IntStream.range(0, count).mapToObj(this::text).toList();
  }
}
