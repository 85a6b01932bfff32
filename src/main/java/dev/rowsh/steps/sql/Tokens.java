package dev.rowsh.steps.sql;

import dev.rowsh.store.Duck;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A query as a list of pieces that can be edited. Spaces and comments are part of the next piece.
 */
final class Tokens {
  private static final Pattern GAP = Pattern.compile("(?s)(?:\\s++|--[^\\n]*+|/\\*.*?\\*/)++");
  private static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|",
              "(?s)[eE]'(?:[^'\\\\]++|\\\\.|'')*+'",
              "'(?:[^']++|'')*+'",
              "\"(?:[^\"]++|\"\")*+\"",
              "`[^`]*+`",
              "(\\$[A-Za-z_]*+\\$).*?\\1",
              "[?$]\\d++",
              "[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_$]*+",
              "."));
  private static final Pattern BRACKETS = Pattern.compile("\\[((?:[^\\]]++|\\]\\])*+)\\]");
  private static final Pattern BRACKETS_IN_A_LIST = Pattern.compile("\\[([^\\]]*+)\\]");
  private static final Pattern QUOTED_SHEET = Pattern.compile("(?s)'(.*)'(\\$?[A-Za-z0-9:]*)");
  private static final Pattern LIST =
      Pattern.compile("(?s)\\s*(['?\\[{].*|-?[\\d.]+\\s*,[-\\d.,\\s]*)?");

  private final List<String> pieces;

  private Tokens(List<String> pieces) {
    this.pieces = pieces;
  }

  /** Splits a query, and turns {@code [names]} and {@code `names`} into standard quoted ones. */
  static Tokens of(String sql) {
    Tokens tokens = new Tokens(new ArrayList<>());
    Matcher gap = GAP.matcher(sql);
    Matcher token = TOKEN.matcher(sql);
    int openLists = 0;
    for (int at = 0; at < sql.length(); ) {
      boolean spaced = gap.region(at, sql.length()).lookingAt();
      at = spaced ? gap.end() : at;
      if (!token.region(at, sql.length()).lookingAt()) {
        break;
      }
      Matcher brackets = (openLists == 0 ? BRACKETS : BRACKETS_IN_A_LIST).matcher(sql);
      String name =
          brackets.region(at, sql.length()).lookingAt()
              ? tokens.nameIn(brackets.group(1), spaced)
              : null;
      String piece = token.group();
      at = name == null ? token.end() : brackets.end();
      openLists += piece.equals("]") ? -1 : piece.equals("[") && name == null ? 1 : 0;
      if (piece.length() > 1 && piece.startsWith("`")) {
        name = withoutSheetQuotes(piece.substring(1, piece.length() - 1));
      }
      tokens.pieces.add(
          name == null
              ? (spaced ? " " : "") + piece
              : (spaced || tokens.followsClause() ? " " : "") + Duck.quote(name));
    }
    return tokens;
  }

  /** The name in some brackets, or null if they are one of DuckDB's lists or subscripts. */
  private @Nullable String nameIn(String inside, boolean spaced) {
    int last = size() - 1;
    if (is(last, "FROM", "JOIN")
        || (inside.contains("$") && QUOTED_SHEET.matcher(inside).matches())) {
      return withoutSheetQuotes(inside.replace("]]", "]"));
    }
    boolean subscript =
        !spaced && !followsClause() && text(last).matches("(?s).*[\\p{L}\\p{N}_)\\]\"']");
    return subscript || LIST.matcher(inside).matches() ? null : inside.replace("]]", "]");
  }

  private boolean followsClause() {
    return is(
        size() - 1,
        "SELECT",
        "DISTINCT",
        "FROM",
        "JOIN",
        "ON",
        "WHERE",
        "AND",
        "OR",
        "NOT",
        "BY",
        "AS");
  }

  // Excel's own driver lists a sheet with a space in its name as 'My Sheet$'.
  private static String withoutSheetQuotes(String name) {
    Matcher quoted = QUOTED_SHEET.matcher(name);
    return quoted.matches() ? quoted.group(1).replace("''", "'") + quoted.group(2) : name;
  }

  Tokens copy() {
    return new Tokens(new ArrayList<>(pieces));
  }

  int size() {
    return pieces.size();
  }

  /** One piece without its spacing; empty beyond either end. */
  String text(int index) {
    return index < 0 || index >= size() ? "" : pieces.get(index).stripLeading();
  }

  /** The pieces from one index up to another. */
  String text(int from, int to) {
    return String.join("", pieces.subList(from, to));
  }

  boolean is(int index, String... words) {
    return Arrays.stream(words).anyMatch(text(index)::equalsIgnoreCase);
  }

  /**
   * The first of these words from an index on at its depth; else where that depth or the query
   * ends.
   */
  int find(int from, String... words) {
    int depth = 0;
    for (int index = from; index < size(); index++) {
      depth += is(index, "(") ? 1 : is(index, ")") ? -1 : 0;
      if (depth < 0 || (depth == 0 && is(index, words))) {
        return index;
      }
    }
    return size();
  }

  /** The index after the parenthesis that closes the one at this index. */
  int afterParentheses(int opening) {
    return Math.min(size(), find(opening + 1) + 1);
  }

  /** Puts some SQL in the place of the pieces from one index up to another. */
  void replace(int from, int to, String sql) {
    pieces.subList(from, to).clear();
    pieces.addAll(from, of(" " + sql).pieces);
    int next = from + of(sql).size();
    if (next < size() && !pieces.get(next).startsWith(" ")) {
      pieces.set(next, " " + pieces.get(next));
    }
  }

  /** A copy in which some SQL is in the place of the pieces from one index up to another. */
  Tokens with(int from, int to, String sql) {
    Tokens copy = copy();
    copy.replace(from, to, sql);
    return copy;
  }

  void insert(int index, String sql) {
    replace(index, index, sql);
  }

  @Override
  public String toString() {
    return text(0, size());
  }
}
