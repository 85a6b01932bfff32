package dev.rowsh.data.convert;

/**
 * Finds the part of a text that is inside its outer spaces, tabs, line ends and no-break spaces.
 */
final class Spaces {
  private Spaces() {}

  static boolean is(char c) {
    return c <= ' '
        ? c == ' ' || c == '\t' || c == '\r' || c == '\n'
        : c == '\u00a0' || c == '\u202f';
  }

  static int skip(char[] text, int start, int end) {
    int at = start;
    while (at < end && is(text[at])) {
      at++;
    }
    return at;
  }

  static int skipBack(char[] text, int start, int end) {
    int at = end;
    while (at > start && is(text[at - 1])) {
      at--;
    }
    return at;
  }
}
