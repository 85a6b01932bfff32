package dev.rowsh.js;

import dev.rowsh.syntax.JsTokens;

/**
 * Passes what a script catches through the password mask. The engine has no hook for the errors
 * that it or a Java class raises, so each {@code try} block gets a second one around it, on the
 * same lines, which masks the error and throws it again.
 */
public final class CaughtErrors {
  /** The global function that {@code api.js} defines for this. */
  public static final String MASK = "__rowshMasked";

  private static final String BEFORE = "{/*rowsh*/try";
  private static final String AFTER = "catch(e){throw " + MASK + "(e)}}";

  private CaughtErrors() {}

  public static String masking(String code) {
    if (!code.contains("catch")) {
      return code;
    }
    JsTokens tokens = new JsTokens(code);
    StringBuilder masking = new StringBuilder(code);
    for (int i = tokens.size() - 1; i >= 0; i--) {
      if (isTry(tokens, i)) {
        masking.insert(tokens.token(i).end(), BEFORE);
      } else if (tokens.is(i, "}") && isTry(tokens, tokens.partner(i) - 1)) {
        masking.insert(tokens.token(i).end(), AFTER);
      }
    }
    return masking.toString();
  }

  private static boolean isTry(JsTokens tokens, int at) {
    return tokens.is(at, "try")
        && tokens.is(at + 1, "{")
        && tokens.is(tokens.partner(at + 1) + 1, "catch");
  }

  /** Code as the user wrote it. */
  public static String asWritten(CharSequence code) {
    return code.toString().replace(BEFORE, "").replace(AFTER, "");
  }
}
