package dev.rowsh.data.convert;

import dev.rowsh.data.Dates;
import dev.rowsh.data.Spaces;
import java.util.List;

/** A cursor over the text of one date, which reads its parts. Each reader gives -1 for no match. */
final class DateScanner {
  /** Two-digit years up to this one are in the 2000s, as in SQL Server. */
  private static final int LAST_SHORT_YEAR = 49;

  private static final int SHORTEST_NAME = 3;

  private char[] text = {};
  private int at;
  private int end;
  private int digits;

  void reset(char[] chars, int from, int to) {
    text = chars;
    at = Spaces.skip(text, from, to);
    end = Spaces.skipBack(text, at, to);
  }

  static int fullYear(int twoDigits) {
    return twoDigits + (twoDigits <= LAST_SHORT_YEAR ? 2000 : 1900);
  }

  boolean atEnd() {
    return at == end;
  }

  /** The character this far ahead, or 0 past the end. */
  char peek(int ahead) {
    return at + ahead < end ? text[at + ahead] : '\0';
  }

  boolean isDigit(int ahead) {
    return peek(ahead) >= '0' && peek(ahead) <= '9';
  }

  /** Skips a character, in either case, if it comes next. */
  boolean take(char expected) {
    if (at < end && (text[at] == expected || sameLetter(text[at], expected))) {
      at++;
      return true;
    }
    return false;
  }

  boolean takeSpaces() {
    int start = at;
    at = Spaces.skip(text, at, end);
    return at > start;
  }

  int number(int mostDigits) {
    int value = 0;
    int start = at;
    int last = Math.min(end, at + mostDigits);
    while (at < last && text[at] >= '0' && text[at] <= '9') {
      value = value * 10 + (text[at++] - '0');
    }
    digits = at - start;
    return digits == 0 ? -1 : value;
  }

  /** Takes a date that exists and is written as {@code 2024-01-31}, and gives its ticks. */
  long isoDate() {
    if (isDigit(Dates.ISO_LENGTH) || peek(Dates.ISO_LENGTH) == ':') {
      return -1;
    }
    long ticks = Dates.readDate(text, at, Math.min(end, at + Dates.ISO_LENGTH));
    at += ticks < 0 ? 0 : Dates.ISO_LENGTH;
    return ticks;
  }

  /** How many digits the last number had. */
  int digits() {
    return digits;
  }

  /**
   * The place in a cycle of 12 months or 7 days of the one name that is, or starts with, this word.
   */
  int name(List<String> names, int cycle) {
    int length = 0;
    while (Character.isLetter(peek(length))) {
      length++;
    }
    int found = -1;
    for (int i = 0; i < names.size() && length > 0; i++) {
      String name = names.get(i);
      if (startsName(name, length)) {
        if (name.length() == (name.endsWith(".") ? length + 1 : length)) {
          found = i % cycle;
          break;
        }
        if (length >= SHORTEST_NAME) {
          found = found == -1 || found == i % cycle ? i % cycle : -2;
        }
      }
    }
    if (found < 0) {
      return -1;
    }
    at += length;
    return found;
  }

  /** Skips the ending of 1st, 2nd, 3rd or 4th. */
  void takeOrdinal() {
    if (!Character.isLetter(peek(2))
        && (startsName("st", 2)
            || startsName("nd", 2)
            || startsName("rd", 2)
            || startsName("th", 2))) {
      at += 2;
    }
  }

  /** Adds the digits of a second's fraction to the moment. */
  boolean fraction(MutableDateTime moment) {
    int value = number(Dates.MAX_SCALE);
    if (value < 0) {
      return false;
    }
    moment.ticks += value * Dates.resolution(digits);
    while (isDigit(0)) {
      moment.finerThanTicks |= text[at++] != '0';
    }
    return true;
  }

  /** The hours that AM or PM adds: 0 or 12. */
  int halfDay() {
    char first = (char) (peek(0) | 0x20);
    if ((first != 'a' && first != 'p') || (peek(peek(1) == '.' ? 2 : 1) | 0x20) != 'm') {
      return -1;
    }
    at += peek(1) == '.' ? 3 : 2;
    take('.');
    return first == 'p' ? 12 : 0;
  }

  /** Reads Z, UTC, GMT, +02, +0200, +02:00 or + 2:00 into the moment. */
  boolean offset(MutableDateTime moment) {
    if (take('Z')) {
      return moment.setOffset(0);
    }
    if (startsName("UTC", 3) || startsName("GMT", 3)) {
      at += 3;
      if (atEnd()) {
        return moment.setOffset(0);
      }
    }
    boolean negative = take('-');
    if (!negative && !take('+')) {
      return false;
    }
    takeSpaces();
    int hours = number(2);
    int minutes = 0;
    if (take(':') || isDigit(0)) {
      minutes = number(2);
      if (digits != 2) {
        return false;
      }
    }
    return hours >= 0
        && minutes < 60
        && moment.setOffset((negative ? -1 : 1) * (hours * 60 + minutes));
  }

  private boolean startsName(String name, int length) {
    for (int i = 0; i < length; i++) {
      if (i == name.length() || !sameLetter(peek(i), name.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean sameLetter(char a, char b) {
    return Character.toLowerCase(a) == Character.toLowerCase(b);
  }
}
