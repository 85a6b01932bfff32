package dev.rowsh.data.infer;

/** The outline of one date or time in text, which tells a date from a code that parses as one. */
final class DateShape {
  private static final int LONGEST = 64;

  boolean hasFullYear;

  /** Whether its first mark is a point, as in {@code 31.01.2024}. */
  boolean dotted;

  /** Whether it starts as {@code 2024-01-31} does. */
  boolean iso;

  /** Whether a time by itself is more likely a time of day than a ratio, a verse or a lap time. */
  boolean clockLike;

  /** Reads text that has no outer spaces, and tells whether it may be a date or time. */
  boolean read(char[] text, int start, int end) {
    int length = end - start;

    iso =
        length >= 10
            && text[start + 4] == '-'
            && text[start + 7] == '-'
            && isDigit(text[start + 9]);
    hasFullYear = iso;
    if ((iso && length == 10) || length < 4 || length > LONGEST) {
      return iso && length == 10;
    }
    int run = 0;
    boolean digits = false;
    boolean letters = false;
    boolean joined = false;
    int at = start;
    for (; at < end && text[at] != ':'; at++) {
      char unit = text[at];
      run = isDigit(unit) ? run + 1 : 0;
      digits |= run > 0;
      hasFullYear |= run == 4;
      letters |= Character.isLetter(unit);
      dotted = joined ? dotted : unit == '.';
      joined |= unit == '-' || unit == '/' || unit == '.';
    }
    boolean hasTime = at < end;
    boolean timeAlone = hasTime && at - start == run;
    return digits && (letters || joined || timeAlone) && (!hasTime || readTime(text, at, end, run));
  }

  private boolean readTime(char[] text, int colon, int end, int hourDigits) {
    int at = colon;
    int parts = 1;
    while (parts < 3
        && at + 2 < end
        && text[at] == ':'
        && isDigit(text[at + 1])
        && isDigit(text[at + 2])) {
      at += 3;
      parts++;
    }

    clockLike = hourDigits == 2 || parts == 3 || at < end;
    return parts > 1 && (at == end || text[at] != ':');
  }

  private static boolean isDigit(char unit) {
    return unit >= '0' && unit <= '9';
  }
}
