package dev.rowsh.data.infer;

import dev.rowsh.data.Spaces;

/**
 * The numbers in a column that have a currency or a unit, such as {@code 3,50 €} or {@code 0,5 kg}.
 * They stay text, but show their file's decimal mark.
 */
final class MeasureSurvey {
  private static final int LONGEST_PREFIX = 5;
  private static final int LONGEST_UNIT = 12;

  private final NumberSurvey numbers = new NumberSurvey(null);

  /** Adds text that has no outer spaces if it is such a number, and tells whether it is. */
  boolean add(char[] text, int start, int end) {
    int first = start;
    while (first < end && first - start <= LONGEST_PREFIX && !isDigit(text[first])) {
      first++;
    }
    if (first == end || !isDigit(text[first]) || isCode(text, start, first)) {
      return false;
    }
    int last = first;
    while (last < end
        && (isDigit(text[last])
            || (NumberShape.mark(text[last]) != 0 && last + 1 < end && isDigit(text[last + 1])))) {
      last++;
    }
    return isUnit(text, Spaces.skip(text, last, end), end) && numbers.add(text, first, last);
  }

  // As in A12 and SKU-12, but not EUR 12 or R$12.
  private static boolean isCode(char[] text, int start, int first) {
    int last = first > start + 1 && text[first - 1] == '-' ? first - 2 : first - 1;
    return last >= start && Character.isLetter(text[last]);
  }

  // As in m2 and €/kg, but not what follows the first number of 1,2-diol or 1,2 or 3.
  private static boolean isUnit(char[] text, int start, int end) {
    if (end - start > LONGEST_UNIT) {
      return false;
    }
    for (int at = start; at < end; at++) {
      if (isDigit(text[at]) && (at == start || !Character.isLetter(text[at - 1]))) {
        return false;
      }
    }
    return start + 1 >= end || text[start] != '-' || !Character.isLetter(text[start + 1]);
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  void add(MeasureSurvey other) {
    numbers.add(other.numbers);
  }

  /** Whether these and the column's plain numbers together leave no doubt of this decimal mark. */
  boolean show(char mark, NumberSurvey plain) {
    NumberSurvey all = new NumberSurvey(null);
    all.add(plain);
    all.add(numbers);
    return all.shows(mark);
  }

  /** Whether a later value may still show the decimal mark. */
  boolean isOpen() {
    return numbers.fitsBothMarks();
  }
}
