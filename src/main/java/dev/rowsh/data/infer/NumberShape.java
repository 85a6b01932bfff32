package dev.rowsh.data.infer;

import org.jspecify.annotations.Nullable;

/** The outline of one number in text: its digits, and the marks between them. It is reused. */
final class NumberShape {
  private static final int MOST_EXPONENT_DIGITS = 3;
  private static final int PHONE_DIGITS = 7;
  private static final int INT_DIGITS = 9;
  private static final int LONGEST_OUTLINE = 16;

  boolean negative;
  boolean plus;

  /** Whether it is negative by brackets or by a minus at the end. */
  boolean accounting;

  int digits;
  int marks;

  /** The digits before the first mark, and after the last. */
  int firstRun;

  int lastRun;
  char lastMark;

  /** The mark before the last, or 0. */
  char earlierMark;

  boolean startsWithZero;
  boolean hasExponent;
  int exponent;

  /** The digits as a number, if there are at most 18. */
  long value;

  private boolean bareExponent;

  /**
   * A code that two short, plain numbers share only if they differ in nothing but their value; 0
   * for any other text. All such numbers fit an int.
   */
  static long outline(char[] text, int start, int end) {
    if (end - start > LONGEST_OUTLINE) {
      return 0;
    }
    long code = 0;
    int digits = 0;
    for (int at = start; at < end; at++) {
      char unit = text[at];
      if (unit >= '0' && unit <= '9') {
        code = code * 8 + (digits++ == 0 && unit == '0' ? 1 : 2);
      } else if (unit >= ',' && unit <= '.') {
        code = code * 8 + 3 + (unit - ',');
      } else {
        return 0;
      }
    }
    return digits > INT_DIGITS ? 0 : code;
  }

  /** Reads text that has no outer spaces, and tells whether it has the outline of a number. */
  boolean read(char[] text, int start, int end) {
    boolean brackets = text[start] == '(' && text[end - 1] == ')';
    accounting = brackets || (text[end - 1] == '-' && end - start > 1);
    negative = accounting || text[start] == '-' || text[start] == '\u2212';
    plus = !accounting && text[start] == '+';
    return accounting
        ? readDigits(text, brackets ? start + 1 : start, end - 1) && !hasExponent
        : readDigits(text, negative || plus ? start + 1 : start, end);
  }

  private boolean readDigits(char[] text, int first, int end) {
    int runStart = first;
    long number = 0;
    marks = 0;
    lastMark = 0;
    earlierMark = 0;
    int at = first;
    for (; at < end; at++) {
      char unit = text[at];
      if (unit >= '0' && unit <= '9') {
        number = number * 10 + (unit - '0');
      } else if (mark(unit) == 0) {
        break;
      } else if (addMark(mark(unit), at - runStart)) {
        runStart = at + 1;
      } else {
        return false;
      }
    }
    lastRun = at - runStart;
    firstRun = marks == 0 ? lastRun : firstRun;
    digits = at - first - marks;
    value = number;
    hasExponent = at < end;
    exponent = 0;
    startsWithZero = lastRun > 0 && text[first] == '0';
    return lastRun > 0 && (!hasExponent || readExponent(text, at, end));
  }

  /** Why the text would lose something as a number, or null. */
  @Nullable String loss() {
    if (startsWithZero && firstRun > 1) {
      return "has a leading zero";
    }
    if (plus && digits >= PHONE_DIGITS && (marks == 0 || lastRun > 2)) {
      return "looks like a phone number";
    }
    return hasExponent && bareExponent && marks == 0 ? "may be a code" : null;
  }

  /** Whether the digits before the first mark can be a first group of thousands. */
  boolean startsGroups() {
    return firstRun >= 1 && firstRun <= 3 && !startsWithZero;
  }

  /** A separator in the one spelling that stands for its variants, or 0 if it is none. */
  static char mark(char unit) {
    return switch (unit) {
      case '.', ',' -> unit;
      case ' ', '\u00a0', '\u202f' -> ' ';
      case '\'', '\u2019' -> '\'';
      default -> 0;
    };
  }

  private boolean addMark(char mark, int run) {
    if (marks == 0) {
      firstRun = run;
    } else if (run != 3 || (marks > 1 && lastMark != earlierMark)) {
      return false;
    }
    earlierMark = lastMark;
    lastMark = mark;
    marks++;
    return true;
  }

  private boolean readExponent(char[] text, int start, int end) {
    bareExponent = start + 1 < end && text[start + 1] != '-' && text[start + 1] != '+';
    int first = bareExponent ? start + 1 : start + 2;
    if ((text[start] | 0x20) != 'e' || first >= end || end - first > MOST_EXPONENT_DIGITS) {
      return false;
    }
    for (int at = first; at < end; at++) {
      if (text[at] < '0' || text[at] > '9') {
        return false;
      }
      exponent = exponent * 10 + (text[at] - '0');
    }
    exponent = text[start + 1] == '-' ? -exponent : exponent;
    // Programs write one digit before the exponent; 12E-3 is more likely a part number.
    bareExponent |= digits > 1;
    return true;
  }
}
