package dev.rowsh.syntax;

import dev.rowsh.syntax.JsToken.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Cuts any text into JavaScript tokens, however broken or unfinished it is. */
public final class JsLexer {
  private static final List<String> OPERATORS =
      List.of(
          ">>>=", "...", "===", "!==", "**=", "<<=", ">>=", ">>>", "&&=", "||=", "??=", "=>", "==",
          "!=", "<=", ">=", "&&", "||", "??", "?.", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=",
          "|=", "^=", "**", "<<", ">>");
  private static final Set<String> WORDS_BEFORE_VALUE =
      words(
          """
          return typeof case in of instanceof new delete void throw else do yield await
          """);
  private static final Set<String> VALUE_ENDS = Set.of(")", "]", "}", "++", "--");

  private String source = "";
  private List<JsToken> tokens = new ArrayList<>();
  // For each open brace, whether it belongs to a template.
  private final Deque<Boolean> braces = new ArrayDeque<>();
  private @Nullable JsToken previous;
  private int at;
  // The mark that began a template or a comment which the last line left open.
  private String unclosed = "";

  JsLexer() {}

  /** The words of a list such as {@code "if else"}. */
  public static Set<String> words(String list) {
    return Set.of(list.strip().split("\\s+"));
  }

  /** Every token, comments too; white space lies between them. */
  public static List<JsToken> tokens(String source) {
    return new JsLexer().addLine(source);
  }

  /** The tokens of a further line. A template or comment of several lines gives one for each. */
  List<JsToken> addLine(String line) {
    source = unclosed + line;
    unclosed = "";
    tokens = new ArrayList<>();
    for (at = 0; at < source.length(); ) {
      scan();
    }
    return tokens;
  }

  boolean isInsideToken() {
    return !unclosed.isEmpty();
  }

  private void scan() {
    int start = at;
    char first = source.charAt(at++);
    if (Character.isWhitespace(first) || Character.isSpaceChar(first) || first == '\uFEFF') {
      return;
    }
    if (source.startsWith("//", start) || (start == 0 && source.startsWith("#!"))) {
      skipWhile(c -> c != '\n' && c != '\r');
      add(Kind.COMMENT, start, true);
    } else if (source.startsWith("/*", start)) {
      int end = source.indexOf("*/", start + 2);
      at = end < 0 ? source.length() : end + 2;
      add(Kind.COMMENT, start, end >= 0);
    } else if (first == '\'' || first == '"') {
      add(Kind.STRING, start, skipQuoted(first));
    } else if (first == '`' || (first == '}' && Boolean.TRUE.equals(braces.poll()))) {
      add(Kind.TEMPLATE, start, skipTemplate());
    } else if (first == '/' && expectsValue()) {
      boolean closed = skipQuoted('/');
      skipWhile(Character::isLetter);
      add(Kind.REGEX, start, closed);
    } else if (Character.isDigit(first)
        || (first == '.' && at < source.length() && Character.isDigit(source.charAt(at)))) {
      skipWhile(c -> Character.isLetterOrDigit(c) || c == '.' || c == '_');
      add(Kind.NUMBER, start, true);
    } else if (Character.isJavaIdentifierStart(first) || Character.isSurrogate(first)) {
      skipWhile(c -> Character.isJavaIdentifierPart(c) || Character.isSurrogate((char) c));
      add(Kind.WORD, start, true);
    } else {
      scanPunctuation(start);
    }
  }

  private void scanPunctuation(int start) {
    if (source.charAt(start) == '{') {
      braces.push(false);
    }
    for (String operator : OPERATORS) {
      if (source.startsWith(operator, start)) {
        at = start + operator.length();
        break;
      }
    }
    add(Kind.PUNCTUATION, start, true);
  }

  private boolean expectsValue() {
    return previous == null
        || switch (previous.kind()) {
          case WORD -> WORDS_BEFORE_VALUE.contains(previous.text());
          case PUNCTUATION -> !VALUE_ENDS.contains(previous.text());
          case TEMPLATE -> previous.text().endsWith("${");
          default -> false;
        };
  }

  private boolean skipQuoted(char quote) {
    boolean inClass = false;
    while (at < source.length() && source.charAt(at) != '\n') {
      char c = source.charAt(at++);
      if (c == '\\') {
        at = Math.min(at + (source.startsWith("\r\n", at) ? 2 : 1), source.length());
      } else if (c == quote && !inClass) {
        return true;
      } else if (quote == '/' && (c == '[' || c == ']')) {
        inClass = c == '[';
      }
    }
    return false;
  }

  private boolean skipTemplate() {
    while (at < source.length()) {
      char c = source.charAt(at++);
      if (c == '\\') {
        at = Math.min(at + 1, source.length());
      } else if (c == '`') {
        return true;
      } else if (c == '$' && source.startsWith("{", at)) {
        at++;
        braces.push(true);
        return true;
      }
    }
    return false;
  }

  private void skipWhile(IntPredicate test) {
    while (at < source.length() && test.test(source.charAt(at))) {
      at++;
    }
  }

  private void add(Kind kind, int start, boolean closed) {
    JsToken token = new JsToken(kind, source.substring(start, at), start, closed);
    tokens.add(token);
    if (!closed) {
      unclosed = kind == Kind.TEMPLATE ? "`" : kind == Kind.COMMENT ? "/* " : "";
    }
    if (kind != Kind.COMMENT) {
      previous = token;
    }
  }
}
