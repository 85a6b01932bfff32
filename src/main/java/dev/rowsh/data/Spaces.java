package dev.rowsh.data;

/** What counts as a space around a value: any kind of space, tab or line end. */
public final class Spaces {
  private Spaces() {}

  public static boolean is(char c) {
    return (c <= ' ' || c >= 0x85)
        && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x85);
  }

  public static int skip(char[] text, int start, int end) {
    int at = start;
    while (at < end && is(text[at])) {
      at++;
    }
    return at;
  }

  public static int skipBack(char[] text, int start, int end) {
    int at = end;
    while (at > start && is(text[at - 1])) {
      at--;
    }
    return at;
  }
}
