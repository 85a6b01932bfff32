package dev.rowsh.expr.functions;

import dev.rowsh.expr.eval.Failure;
import dev.rowsh.expr.eval.Row;
import java.util.Arrays;

/** The functions that look for something in a text. */
final class TextSearch {
  private TextSearch() {}

  static void codePoint(Row row) {
    if (row.length(0) > 0) {
      row.setInteger(row.chars(0)[row.start(0)]);
    }
  }

  static void find(Row row) {
    if (!hasOccurrence(row, "FINDSTRING", Failure.FINDSTRING_OCCURRENCE)) {
      return;
    }
    int at = next(row, row.start(0));
    for (long left = row.count(2) - 1; left > 0 && at >= 0; left--) {
      at = next(row, at + 1);
    }
    row.setInteger(at < 0 ? 0 : at - row.start(0) + 1);
  }

  static void token(Row row) {
    if (!hasOccurrence(row, "TOKEN", Failure.FUNCTION_FAILED)) {
      return;
    }
    int start = skip(row, row.start(0), true);
    for (long left = row.count(2) - 1; left > 0 && start < row.end(0); left--) {
      start = skip(row, skip(row, start, false), true);
    }
    row.setSlice(start, skip(row, start, false));
  }

  static void countTokens(Row row) {
    if (row.isNull(0)) {
      row.setInteger(0);
    } else if (!row.isNull(1)) {
      int count = 0;
      int at = skip(row, row.start(0), true);
      while (at < row.end(0)) {
        count++;
        at = skip(row, skip(row, at, false), true);
      }
      row.setInteger(count);
    }
  }

  /** Where the second operand next occurs in the first's buffer, or -1. Empty text never does. */
  static int next(Row row, int from) {
    int length = row.length(1);
    if (length == 0) {
      return -1;
    }
    char[] text = row.chars(0);
    char[] search = row.chars(1);
    int start = row.start(1);
    int last = row.end(0) - length;
    for (int at = from; at <= last; at++) {
      if (text[at] == search[start]
          && Arrays.equals(text, at, at + length, search, start, start + length)) {
        return at;
      }
    }
    return -1;
  }

  /** Skips delimiters, or else characters that are not. */
  private static int skip(Row row, int from, boolean delimiters) {
    char[] text = row.chars(0);
    int end = row.end(0);
    int at = from;
    while (at < end && isDelimiter(row, text[at]) == delimiters) {
      at++;
    }
    return at;
  }

  private static boolean isDelimiter(Row row, char c) {
    char[] delimiters = row.chars(1);
    int end = row.end(1);
    for (int at = row.start(1); at < end; at++) {
      if (delimiters[at] == c) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasOccurrence(Row row, String function, Failure failure) {
    if (row.count(2) < 1) {
      row.fail(failure, 0, function + " has no occurrence " + row.count(2), "the first is 1");
    }
    return row.count(2) >= 1;
  }
}
