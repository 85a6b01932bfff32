package dev.rowsh.data;

import java.util.Arrays;

/** Makes a vector's Strings, with one for all the rows of a value that repeats. */
final class SharedStrings {
  private static final int SLOT_BITS = 8;

  /** A column in which fewer than half of this many rows repeat is not searched further. */
  private static final int TRIAL_ROWS = 128;

  private SharedStrings() {}

  static String[] of(TextVector texts) {
    String[] strings = new String[texts.size()];
    int[] latestRows = new int[1 << SLOT_BITS];
    int repeats = 0;
    int row = 0;
    for (; row < strings.length && (row < TRIAL_ROWS || repeats * 2 >= row); row++) {
      int slot = slot(texts, row);
      int earlier = latestRows[slot];
      if (earlier < row && areEqual(texts, earlier, row)) {
        strings[row] = strings[earlier];
        repeats++;
      } else {
        strings[row] = texts.getString(row);
        latestRows[slot] = row;
      }
    }
    for (; row < strings.length; row++) {
      strings[row] = texts.getString(row);
    }
    return strings;
  }

  private static int slot(TextVector texts, int row) {
    int length = texts.length(row);
    if (length == 0) {
      return 0;
    }
    char[] chars = texts.chars();
    int start = texts.start(row);
    int mixed = ((length * 31 + chars[start]) * 31 + chars[start + length / 2]) * 31;
    return ((mixed + chars[start + length - 1]) * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
  }

  private static boolean areEqual(TextVector texts, int one, int other) {
    char[] chars = texts.chars();
    return Arrays.equals(
        chars, texts.start(one), texts.end(one), chars, texts.start(other), texts.end(other));
  }
}
