package dev.rowsh.js.syntax;

/**
 * A piece of JavaScript source.
 *
 * @param closed false for a string, template, regular expression or comment that lacks its end
 */
public record JsToken(Kind kind, String text, int start, boolean closed) {
  /**
   * The sorts of token. A template is one token for each stretch between its {@code ${...}} parts.
   */
  public enum Kind {
    WORD,
    NUMBER,
    STRING,
    TEMPLATE,
    REGEX,
    PUNCTUATION,
    COMMENT
  }

  public int end() {
    return start + text.length();
  }

  /** Whether it is this word or punctuation. */
  public boolean is(String expected) {
    return text.equals(expected);
  }

  /** 1 if it opens a bracket, -1 if it closes one, else 0. */
  public int nesting() {
    return is("(") || is("[") || is("{") ? 1 : is(")") || is("]") || is("}") ? -1 : 0;
  }

  /** Whether it is a whole string, or a whole template with no {@code ${...}} part. */
  public boolean isLiteralText() {
    return closed
        && (kind == Kind.STRING
            || (kind == Kind.TEMPLATE && text.startsWith("`") && text.endsWith("`")));
  }

  /** What is between the quotes of literal text, with simple escapes undone. */
  public String literalText() {
    return org.apache.commons.text.StringEscapeUtils.unescapeEcmaScript(
        text.substring(1, text.length() - 1));
  }

  /** A string or a piece of a template as it was typed, without the marks at its ends. */
  public String inside() {
    return text.substring(1, text.length() - (!closed ? 0 : text.endsWith("${") ? 2 : 1));
  }
}
