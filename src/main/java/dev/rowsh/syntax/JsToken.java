package dev.rowsh.syntax;

import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A piece of JavaScript source.
 *
 * @param closed false for a string, template, regular expression or comment that lacks its end
 */
public record JsToken(Kind kind, String text, int start, boolean closed) {
  private static final Set<String> ASSIGNMENTS =
      Set.of(
          "=", "+=", "-=", "*=", "/=", "%=", "**=", "<<=", ">>=", ">>>=", "&=", "|=", "^=", "&&=",
          "||=", "??=", "++", "--");
  private static final Pattern ODD_ESCAPE =
      Pattern.compile(
          "\\\\(?:\\\\|u\\{(\\p{XDigit}{1,5})}|x(\\p{XDigit}{2})|v|u(?!\\p{XDigit}{4}))");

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

  /** Whether it is an operator that changes a variable. */
  public boolean isAssignment() {
    return ASSIGNMENTS.contains(text);
  }

  /** 1 if it opens a bracket, -1 if it closes one, else 0. */
  public int nesting() {
    return is("(") || is("[") || is("{") ? 1 : is(")") || is("]") || is("}") ? -1 : 0;
  }

  /** Whether it is an opening bracket, or the part of a template before a {@code ${...}}. */
  boolean opensBracket() {
    return nesting() > 0 || (kind == Kind.TEMPLATE && closed && text.endsWith("${"));
  }

  boolean closesBracket() {
    return nesting() < 0 || (kind == Kind.TEMPLATE && text.startsWith("}"));
  }

  /** Whether this closing bracket is of the same sort as that opening one. */
  boolean closes(JsToken opener) {
    return "([{".indexOf(opener.text.charAt(opener.text.length() - 1))
        == ")]}".indexOf(text.charAt(0));
  }

  /** Whether it is a whole string, or a whole template with no {@code ${...}} part. */
  public boolean isLiteralText() {
    return closed
        && (kind == Kind.STRING
            || (kind == Kind.TEMPLATE && text.startsWith("`") && text.endsWith("`")));
  }

  /** What is between the quotes of literal text, with simple escapes undone. */
  public String literalText() {
    if (!text.contains("\\")) {
      // Every start reads its script's strings, and the library is slow to load.
      return inside();
    }
    // The library knows only escapes of four digits, and throws at any other.
    String known =
        ODD_ESCAPE.matcher(inside()).replaceAll(escape -> Matcher.quoteReplacement(undo(escape)));
    return org.apache.commons.text.StringEscapeUtils.unescapeEcmaScript(known);
  }

  private static String undo(MatchResult escape) {
    String digits = escape.group(1) != null ? escape.group(1) : escape.group(2);
    if (digits != null) {
      return Character.toString(Integer.parseInt(digits, 16)).replace("\\", "\\\\");
    }
    return switch (escape.group()) {
      case "\\u" -> "u";
      case "\\v" -> "\013";
      default -> escape.group();
    };
  }

  /** A string or a piece of a template as it was typed, without the marks at its ends. */
  public String inside() {
    return text.substring(1, text.length() - (!closed ? 0 : text.endsWith("${") ? 2 : 1));
  }
}
