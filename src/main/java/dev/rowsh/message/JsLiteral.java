package dev.rowsh.message;

import java.util.Collection;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes text as JavaScript, for messages, fixes to paste and generated scripts. */
public final class JsLiteral {
  private static final Pattern IDENTIFIER = Pattern.compile("[\\p{L}_$][\\p{L}\\d_$]*");

  private JsLiteral() {}

  /** The text as a string literal, so that it can be pasted back and is inert in a terminal. */
  public static String quote(String text) {
    return "'" + escape(text, "\\'", "") + "'";
  }

  public static String array(Collection<String> texts) {
    return texts.stream().map(JsLiteral::quote).collect(Collectors.joining(", ", "[", "]"));
  }

  /** The text as a key in an object literal. */
  public static String key(String name) {
    // Unless it is computed, this key sets the object's prototype, even in quotes.
    if (name.equals("__proto__")) {
      return "['__proto__']";
    }
    return isIdentifier(name) ? name : quote(name);
  }

  public static boolean isIdentifier(String name) {
    return IDENTIFIER.matcher(name).matches();
  }

  /** The text with control and invisible characters written as escapes. */
  public static String visible(String text) {
    return escape(text, "", "");
  }

  /**
   * As {@link #visible}.
   *
   * @param special characters that get a backslash before them
   * @param kept invisible characters that stay as they are
   */
  public static String escape(String text, String special, String kept) {
    StringBuilder out = new StringBuilder(text.length());
    for (int point : text.codePoints().toArray()) {
      int named = "\n\r\t".indexOf(point);
      if (special.indexOf(point) >= 0) {
        out.append('\\').appendCodePoint(point);
      } else if (kept.indexOf(point) >= 0 || !isInvisible(point)) {
        out.appendCodePoint(point);
      } else if (named >= 0) {
        out.append('\\').append("nrt".charAt(named));
      } else {
        for (char unit : Character.toChars(point)) {
          out.append("\\u").append(HexFormat.of().toHexDigits(unit));
        }
      }
    }
    return out.toString();
  }

  private static boolean isInvisible(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      case Character.SPACE_SEPARATOR -> point != ' ';
      default -> false;
    };
  }
}
