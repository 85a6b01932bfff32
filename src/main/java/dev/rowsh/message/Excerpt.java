package dev.rowsh.message;

/** The start of a long value, for a message. */
public final class Excerpt {
  private static final int LONGEST = 60;

  private Excerpt() {}

  public static String quoted(String text) {
    return JsLiteral.quote(of(text));
  }

  public static String of(String text) {
    return of(text, LONGEST);
  }

  /** The first characters, never half of one, and dots if there are more. */
  public static String of(String text, int longest) {
    return text.length() <= longest || text.codePointCount(0, text.length()) <= longest
        ? text
        : text.substring(0, text.offsetByCodePoints(0, longest)) + "...";
  }
}
