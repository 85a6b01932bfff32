package dev.rowsh.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts SQL into words, quoted pieces and marks, so that nothing is looked for inside a string or a
 * comment.
 */
public final class SqlTokens {
  /** The ways in which databases quote and comment. */
  public enum Syntax {
    /** Nested comments, dollar quotes and {@code E'...'}; brackets are for arrays. */
    STANDARD,
    /** Comments that do not nest, {@code #} comments, and backslashes in strings. */
    MYSQL,
    /** Bracketed names; the driver takes one statement at a time. */
    SQLITE,
    /** Nested comments and bracketed names. */
    TSQL
  }

  /** A piece of SQL as written, with its place in the text. */
  public record Token(String text, int start) {
    public int end() {
      return start + text.length();
    }

    /** Whether it is this keyword or mark. */
    public boolean is(String word) {
      return text.equalsIgnoreCase(word);
    }

    public boolean isAny(String... words) {
      for (String word : words) {
        if (is(word)) {
          return true;
        }
      }
      return false;
    }

    /** By how much it changes the depth of parentheses. */
    public int nesting() {
      return is("(") ? 1 : is(")") ? -1 : 0;
    }

    /** The name that it stands for, without its quotes. */
    public String name() {
      if (text.length() < 2 || "\"`[".indexOf(text.charAt(0)) < 0) {
        return text;
      }
      String closing = text.substring(text.length() - 1);
      return text.substring(1, text.length() - 1).replace(closing + closing, closing);
    }
  }

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}_$#@]++");
  private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\d_]*)?\\$");

  private final String sql;
  private final Syntax syntax;

  private SqlTokens(String sql, Syntax syntax) {
    this.sql = sql;
    this.syntax = syntax;
  }

  /** The tokens, without spaces and comments. Whatever is left unclosed runs to the end. */
  public static List<Token> of(String sql, Syntax syntax) {
    List<Token> tokens = new ArrayList<>();
    for (Token token = next(sql, 0, syntax);
        token != null;
        token = next(sql, token.end(), syntax)) {
      tokens.add(token);
    }
    return tokens;
  }

  /** The first token from a place in the text on, or null. */
  public static @Nullable Token next(String sql, int from, Syntax syntax) {
    SqlTokens scanner = new SqlTokens(sql, syntax);
    int start = scanner.skipBlank(from);
    return start < sql.length()
        ? new Token(sql.substring(start, scanner.tokenEnd(start)), start)
        : null;
  }

  /** The comma-separated items between the parenthesis at {@code open} and its partner. */
  public static List<List<Token>> items(List<Token> tokens, int open) {
    List<List<Token>> items = new ArrayList<>();
    int start = open + 1;
    int depth = 1;
    for (int at = start; at < tokens.size() && depth > 0; at++) {
      Token token = tokens.get(at);
      depth += token.nesting();
      if (depth == 0 || (depth == 1 && token.is(","))) {
        items.add(tokens.subList(start, at));
        start = at + 1;
      }
    }
    return items;
  }

  private int skipBlank(int from) {
    int at = from;
    while (at < sql.length()) {
      if (Character.isWhitespace(sql.charAt(at)) || sql.charAt(at) == '\uFEFF') {
        at++;
      } else if (sql.startsWith("--", at) || (syntax == Syntax.MYSQL && sql.charAt(at) == '#')) {
        at = after("\n", at);
      } else if (sql.startsWith("/*", at)) {
        at =
            syntax == Syntax.SQLITE || syntax == Syntax.MYSQL
                ? after("*/", at + 2)
                : nestedCommentEnd(at);
      } else {
        break;
      }
    }
    return at;
  }

  private int nestedCommentEnd(int start) {
    int depth = 0;
    int at = start;
    do {
      int change = sql.startsWith("/*", at) ? 1 : sql.startsWith("*/", at) ? -1 : 0;
      depth += change;
      at += change == 0 ? 1 : 2;
    } while (depth > 0 && at < sql.length());
    return at;
  }

  private int tokenEnd(int start) {
    char first = sql.charAt(start);
    if (first == '\'' || first == '"' || first == '`') {
      return quotedEnd(start + 1, first, syntax == Syntax.MYSQL && first != '`');
    }
    if (syntax != Syntax.STANDARD) {
      if (first == '[') {
        return quotedEnd(start + 1, ']', false);
      }
    } else if (sql.regionMatches(true, start, "e'", 0, 2)) {
      return quotedEnd(start + 2, '\'', true);
    } else if (sql.startsWith("??", start)) {
      return start + 2;
    } else if (first == '$') {
      Matcher tag = DOLLAR_TAG.matcher(sql).region(start, sql.length());
      if (tag.lookingAt()) {
        return after(tag.group(), tag.end());
      }
    }
    Matcher word = WORD.matcher(sql).region(start, sql.length());
    return word.lookingAt() ? word.end() : start + 1;
  }

  private int quotedEnd(int from, char closing, boolean backslashEscapes) {
    int at = from;
    while (at < sql.length()) {
      char next = sql.charAt(at++);
      if (next == closing && (at == sql.length() || sql.charAt(at) != closing)) {
        return at;
      }
      if (next == closing || (backslashEscapes && next == '\\')) {
        at++;
      }
    }
    return sql.length();
  }

  private int after(String mark, int from) {
    int found = sql.indexOf(mark, from);
    return found < 0 ? sql.length() : found + mark.length();
  }
}
