package dev.rowsh.expr.syntax;

import dev.rowsh.data.convert.TypeNames;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Splits any text into tokens; what does not belong becomes an {@code INVALID} one. */
public final class Lexer {
  private static final Set<String> PAIRS = Set.of("==", "!=", "<=", ">=", "&&", "||");
  private static final Set<String> KEYWORDS = Set.of("TRUE", "FALSE", "NULL");
  private static final String SYMBOLS = "+-*/%<>!~&|^?:(),.=";
  private static final String ESCAPES = "abfnrtv\"\\";
  private static final String ESCAPED = "\u0007\b\f\n\r\t\u000b\"\\";

  private final String text;
  private int at;

  private Lexer(String text) {
    this.text = text;
  }

  /** The tokens in order, without the spaces between them, and last an {@code END}. */
  public static List<Token> tokenize(String text) {
    Lexer lexer = new Lexer(text);
    List<Token> tokens = new ArrayList<>();
    for (lexer.skipSpaces(); lexer.at < text.length(); lexer.skipSpaces()) {
      tokens.add(lexer.next());
    }
    int end = tokens.isEmpty() ? 0 : tokens.get(tokens.size() - 1).end();
    tokens.add(new Token(Token.Kind.END, end, end, ""));
    return tokens;
  }

  /** The values of the tokens of one kind, such as the names of the variables. */
  public static List<String> values(String text, Token.Kind kind) {
    return tokenize(text).stream().filter(token -> token.kind() == kind).map(Token::value).toList();
  }

  /** A column's name as an expression must write it: in brackets unless it can go without. */
  public static String reference(String name) {
    List<Token> tokens = tokenize(name);
    Token first = tokens.get(0);
    return first.kind() == Token.Kind.COLUMN && first.value().equals(name)
        ? name
        : "[" + name + "]";
  }

  /** Where a string's first bad escape starts, or -1. */
  static int badEscape(String string) {
    int slash = string.indexOf('\\');
    while (slash >= 0 && unescape(string, slash) > 0) {
      slash = string.indexOf('\\', slash + 2);
    }
    return slash;
  }

  private Token next() {
    int start = at;
    char c = text.charAt(at);
    if (isDigit(c) || (c == '.' && isDigit(peek(1)))) {
      return number();
    }
    if (Character.isLetter(text.codePointAt(at)) || c == '_') {
      return word();
    }
    at += Character.charCount(text.codePointAt(at));
    return switch (c) {
      case '"' -> string(start);
      case '[' -> bracketed(start);
      case '\'' -> enclosed(Token.Kind.INVALID, start, '\'');
      case '@' -> prefixed(Token.Kind.VARIABLE, start, '[', ']');
      case '#' -> prefixed(Token.Kind.LINEAGE, start, '{', '}');
      default -> {
        if (PAIRS.contains("" + c + peek(0))) {
          at++;
        }
        yield asWritten(SYMBOLS.indexOf(c) >= 0 ? Token.Kind.SYMBOL : Token.Kind.INVALID, start);
      }
    };
  }

  /** Takes digits and whatever clings to them; the parser judges the form. */
  private Token number() {
    int start = at;
    boolean hex = text.regionMatches(true, at, "0x", 0, 2);
    while (Character.isLetterOrDigit(peek(0)) || peek(0) == '.') {
      boolean signed =
          !hex && (peek(0) == 'e' || peek(0) == 'E') && (peek(1) == '-' || peek(1) == '+');
      at += signed ? 2 : 1;
    }
    return asWritten(Token.Kind.NUMBER, start);
  }

  private Token word() {
    int start = at;
    skipName();
    int end = at;
    String word = text.substring(start, end);
    skipSpaces();
    Token.Kind kind;
    if (KEYWORDS.contains(word.toUpperCase(Locale.ROOT))) {
      kind = Token.Kind.KEYWORD;
    } else if (TypeNames.kind(word) != null) {
      kind = Token.Kind.TYPE;
    } else {
      kind = peek(0) == '(' ? Token.Kind.FUNCTION : Token.Kind.COLUMN;
    }
    return new Token(kind, start, end, word);
  }

  /** A package file also puts the names of functions in brackets: {@code [UPPER](x)}. */
  private Token bracketed(int start) {
    Token name = enclosed(Token.Kind.COLUMN, start, ']');
    skipSpaces();
    return peek(0) == '(' ? new Token(Token.Kind.FUNCTION, start, name.end(), name.value()) : name;
  }

  private Token prefixed(Token.Kind kind, int start, char open, char close) {
    if (peek(0) == open) {
      at++;
      return enclosed(kind, start, close);
    }
    skipName();
    return at == start + 1
        ? asWritten(Token.Kind.INVALID, start)
        : new Token(kind, start, at, text.substring(start + 1, at));
  }

  private Token enclosed(Token.Kind kind, int start, char close) {
    int inside = at;
    int end = text.indexOf(close, at);
    at = end < 0 ? text.length() : end + 1;
    return end < 0 || kind == Token.Kind.INVALID
        ? asWritten(Token.Kind.INVALID, start)
        : new Token(kind, start, at, text.substring(inside, end));
  }

  private Token string(int start) {
    StringBuilder value = new StringBuilder();
    boolean valid = true;
    while (at < text.length() && text.charAt(at) != '"') {
      int c = text.charAt(at);
      if (c == '\\') {
        c = unescape(text, at);
        at += c >= 0 && peek(1) == 'x' ? 5 : 1;
      }
      valid &= c > 0;
      value.append((char) c);
      at++;
    }
    valid &= at < text.length();
    at = Math.min(at + 1, text.length());
    return valid
        ? new Token(Token.Kind.STRING, start, at, value.toString())
        : asWritten(Token.Kind.INVALID, start);
  }

  /** The character that the escape at this backslash stands for, or -1. */
  private static int unescape(String text, int slash) {
    if (text.startsWith("x", slash + 1) && slash + 6 <= text.length()) {
      String digits = text.substring(slash + 2, slash + 6);
      return digits.chars().allMatch(HexFormat::isHexDigit) ? HexFormat.fromHexDigits(digits) : -1;
    }
    int known = slash + 1 < text.length() ? ESCAPES.indexOf(text.charAt(slash + 1)) : -1;
    return known < 0 ? -1 : ESCAPED.charAt(known);
  }

  private void skipName() {
    while (at < text.length() && isInName(text.codePointAt(at))) {
      at += Character.charCount(text.codePointAt(at));
    }
  }

  private static boolean isInName(int point) {
    int type = Character.getType(point);
    return Character.isLetterOrDigit(point)
        || "_@$#".indexOf(point) >= 0
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }

  private void skipSpaces() {
    while (Character.isWhitespace(peek(0)) || Character.isSpaceChar(peek(0))) {
      at++;
    }
  }

  private Token asWritten(Token.Kind kind, int start) {
    return new Token(kind, start, at, text.substring(start, at));
  }

  private char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : '\0';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
