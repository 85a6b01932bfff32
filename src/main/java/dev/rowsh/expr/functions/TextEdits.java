package dev.rowsh.expr.functions;

import dev.rowsh.expr.eval.Failure;
import dev.rowsh.expr.eval.Row;
import dev.rowsh.message.Plural;

/** The functions that write new text. */
final class TextEdits {
  private static final int LONGEST_REPLICATE = 1_000_000;

  private TextEdits() {}

  static void changeCase(Row row, boolean upper, boolean turkic) {
    char[] text = row.chars(0);
    int start = row.start(0);
    int end = row.end(0);
    int shift = row.reserve(end - start) - start;
    char[] out = row.output();
    char first = upper ? 'a' : 'A';
    int at = start;
    while (at < end) {
      char c = text[at];
      if (c < 0x80 && !turkic) {
        // Without a branch, which each capital in a name would mispredict.
        out[at + shift] = (char) (c ^ (((first - 1 - c) & (c - first - 26)) >>> 31 << 5));
        at++;
      } else {
        at +=
            Character.toChars(
                changeCase(Character.codePointAt(text, at, end), upper, turkic), out, at + shift);
      }
    }
  }

  private static int changeCase(int point, boolean upper, boolean turkic) {
    if (turkic && point == (upper ? 'i' : 'I')) {
      return upper ? '\u0130' : '\u0131';
    }
    // Unicode would turn the micro sign into a Greek capital that looks like M.
    return point == '\u00b5'
        ? point
        : upper ? Character.toUpperCase(point) : Character.toLowerCase(point);
  }

  static void reverse(Row row) {
    char[] text = row.chars(0);
    int end = row.end(0);
    int to = row.reserve(row.length(0)) + row.length(0);
    int at = row.start(0);
    while (at < end) {
      int point = Character.codePointAt(text, at, end);
      to -= Character.charCount(point);
      at += Character.toChars(point, row.output(), to);
    }
  }

  static void hex(Row row, int bits) {
    long value = row.integer(0) & (-1L >>> (Long.SIZE - bits));
    int digits = Math.max(1, (Long.SIZE - Long.numberOfLeadingZeros(value) + 3) / 4);
    int start = row.reserve(digits);
    for (int at = start + digits - 1; at >= start; at--) {
      row.output()[at] = "0123456789ABCDEF".charAt((int) (value & 0xF));
      value >>>= 4;
    }
  }

  static void replace(Row row) {
    int searched = row.length(1);
    int replacement = row.length(2);
    long length = row.length(0);
    int first = TextSearch.next(row, row.start(0));
    for (int at = first; at >= 0; at = TextSearch.next(row, at + searched)) {
      length += replacement - searched;
    }
    int to = row.reserve(length);
    int from = row.start(0);
    for (int at = first; at >= 0; at = TextSearch.next(row, from)) {
      System.arraycopy(row.chars(0), from, row.output(), to, at - from);
      to += at - from;
      System.arraycopy(row.chars(2), row.start(2), row.output(), to, replacement);
      to += replacement;
      from = at + searched;
    }
    System.arraycopy(row.chars(0), from, row.output(), to, row.end(0) - from);
  }

  static void replicate(Row row) {
    if (!TextSlices.hasCount(row, 1, "REPLICATE", Failure.REPLICATE_COUNT)) {
      return;
    }
    int length = row.length(0);
    long total = length * Math.min(row.count(1), Integer.MAX_VALUE);
    if (total > LONGEST_REPLICATE) {
      row.fail(
          Failure.FUNCTION_OVERFLOW,
          1,
          "REPLICATE makes at most " + Plural.count(LONGEST_REPLICATE, "character"),
          "use a smaller count");
      return;
    }
    int start = row.reserve(total);
    for (int done = 0; done < total; done += length) {
      System.arraycopy(row.chars(0), row.start(0), row.output(), start + done, length);
    }
  }
}
