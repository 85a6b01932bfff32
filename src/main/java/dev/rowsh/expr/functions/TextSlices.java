package dev.rowsh.expr.functions;

import dev.rowsh.expr.eval.Failure;
import dev.rowsh.expr.eval.Row;

/** The functions that take a part of a text by position, and so copy nothing. */
final class TextSlices {
  private TextSlices() {}

  static void left(Row row) {
    if (hasCount(row, 1, "LEFT", Failure.FUNCTION_FAILED)) {
      row.setSlice(row.start(0), row.start(0) + (int) Math.min(row.count(1), row.length(0)));
    }
  }

  static void right(Row row) {
    if (hasCount(row, 1, "RIGHT", Failure.RIGHT_LENGTH)) {
      row.setSlice(row.end(0) - (int) Math.min(row.count(1), row.length(0)), row.end(0));
    }
  }

  static void substring(Row row) {
    if (row.count(1) < 1) {
      row.fail(
          Failure.SUBSTRING_START,
          0,
          "SUBSTRING cannot start at " + row.count(1),
          "the first position is 1; FINDSTRING gives 0 when it finds nothing, so test for that with ? :");
    } else if (hasCount(row, 2, "SUBSTRING", Failure.SUBSTRING_LENGTH)) {
      int start = row.start(0) + (int) Math.min(row.count(1) - 1, row.length(0));
      row.setSlice(start, start + (int) Math.min(row.count(2), row.end(0) - start));
    }
  }

  static void trim(Row row, boolean fromStart, boolean fromEnd) {
    char[] chars = row.chars(0);
    int start = row.start(0);
    int end = row.end(0);
    while (fromStart && start < end && chars[start] == ' ') {
      start++;
    }
    while (fromEnd && end > start && chars[end - 1] == ' ') {
      end--;
    }
    row.setSlice(start, end);
  }

  /** Fails the row if this operand is negative. */
  static boolean hasCount(Row row, int operand, String function, Failure failure) {
    if (row.count(operand) < 0) {
      row.fail(
          failure,
          0,
          function + " cannot have a count of " + row.count(operand),
          "test with ? : for text that is too short or too long, or that lacks what FINDSTRING seeks");
    }
    return row.count(operand) >= 0;
  }
}
