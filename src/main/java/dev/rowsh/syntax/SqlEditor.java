package dev.rowsh.syntax;

import dev.rowsh.syntax.SqlTokens.Syntax;
import dev.rowsh.syntax.SqlTokens.Token;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * A statement's tokens, each with the text that will stand for it. An edit moves no index, and
 * searches see the tokens as they were written. Comments are left out.
 */
public final class SqlEditor {
  private static final String[] SET_OPERATORS = {"UNION", "EXCEPT", "INTERSECT"};

  private final List<Token> tokens;
  private final Syntax syntax;

  /** Empty where a token is left out. The extra last one is for what is added at the end. */
  private final String[] texts;

  public SqlEditor(List<Token> tokens, Syntax syntax) {
    this.tokens = tokens;
    this.syntax = syntax;
    texts = new String[tokens.size() + 1];
    Arrays.setAll(texts, i -> i < tokens.size() ? tokens.get(i).text() : "");
  }

  public static SqlEditor of(String sql, Syntax syntax) {
    return new SqlEditor(SqlTokens.of(sql, syntax), syntax);
  }

  /** A new editor for the edited text. */
  public SqlEditor reread() {
    return of(toString(), syntax);
  }

  /** A new editor for the text with one range replaced. This one must have no edits. */
  public SqlEditor with(int from, int to, String sql) {
    return of(text(0, from) + " " + sql + " " + text(to, size()), syntax);
  }

  public int size() {
    return tokens.size();
  }

  private boolean isToken(int index) {
    return index >= 0 && index < size();
  }

  /** A token as it was written, in capitals; empty beyond either end. */
  public String keyword(int index) {
    return isToken(index) ? tokens.get(index).text().toUpperCase(Locale.ROOT) : "";
  }

  /** A token without its quotes; empty beyond either end. */
  public String name(int index) {
    return isToken(index) ? tokens.get(index).name() : "";
  }

  public boolean is(int index, String... words) {
    return isToken(index) && tokens.get(index).isAny(words);
  }

  /** Where these words are, at any depth. */
  public int[] indexesOf(String... words) {
    return IntStream.range(0, size()).filter(index -> is(index, words)).toArray();
  }

  public boolean has(String... words) {
    return indexesOf(words).length > 0;
  }

  /** The end of the parenthesis or CASE that opens here; any other token ends itself. */
  public int closing(int open) {
    boolean isCase = isKeyword(open, "CASE");
    int depth = 0;
    for (int i = open; i < size(); i++) {
      depth +=
          isKeyword(i, isCase ? "CASE" : "(") ? 1 : isKeyword(i, isCase ? "END" : ")") ? -1 : 0;
      if (depth <= 0) {
        return i;
      }
    }
    return size() - 1;
  }

  // In t.end and AS case, the word is a name.
  private boolean isKeyword(int index, String word) {
    return is(index, word) && (word.length() == 1 || !is(index - 1, ".", "AS"));
  }

  /** The first of these words from an index on that is not nested; else where that level ends. */
  public int find(int from, String... words) {
    int at = from;
    while (at < size() && !is(at, ")") && !is(at, words)) {
      at = closing(at) + 1;
    }
    return Math.min(at, size());
  }

  /** Where a name such as {@code dbo.Orders} ends that starts here. */
  public int lastPart(int start) {
    return is(start + 1, ".") ? lastPart(start + 2) : start;
  }

  public String text(int index) {
    return texts[index];
  }

  /** The edited text from one index up to another. */
  public String text(int from, int to) {
    StringBuilder text = new StringBuilder();
    for (int i = from; i < to; i++) {
      boolean spaced = i > from && isToken(i) && tokens.get(i).start() > tokens.get(i - 1).end();
      text.append(spaced ? " " : "").append(texts[i]);
    }
    return text.toString();
  }

  public void set(int index, String text) {
    texts[index] = text;
  }

  public void replace(int from, int to, String text) {
    Arrays.fill(texts, from, Math.min(to, size()), "");
    texts[from] = text;
  }

  /** Puts some SQL, with a space on each side, before a token or at the end. */
  public void insert(int index, String sql) {
    texts[index] = " " + sql + " " + texts[index];
  }

  /** Puts text around the tokens from {@code first} to {@code last}. */
  public void wrap(String before, int first, int last, String after) {
    texts[first] = before + texts[first];
    texts[last] += after;
  }

  /**
   * Turns each {@code SELECT TOP n} into a LIMIT. Returns false if one had to stay: it has PERCENT
   * or WITH TIES, or a {@code ?} that would change places with another.
   */
  public boolean topToLimit() {
    boolean all = true;
    for (int top = size() - 1; top > 0; top--) {
      int select = is(top - 1, "DISTINCT", "ALL") ? top - 2 : top - 1;
      if (is(top, "TOP") && is(select, "SELECT") && keyword(top + 1).matches("\\d+|\\(|[?$]\\d*")) {
        all &= moveTop(select, top);
      }
    }
    return all;
  }

  private boolean moveTop(int select, int top) {
    int afterCount = closing(top + 1) + 1;
    String limit = "LIMIT " + text(top + 1, afterCount);
    if (limit.contains("?")
        || is(afterCount, "PERCENT")
        || (is(afterCount, "WITH") && is(afterCount + 1, "TIES"))) {
      return false;
    }
    replace(top, afterCount, " ");
    int end = find(afterCount, SET_OPERATORS);
    boolean last = !is(end, SET_OPERATORS);
    if (last && !is(select - 1, SET_OPERATORS) && !is(select - 1, "ALL", "DISTINCT", "NAME")) {
      insert(end, limit);
    } else {
      // In a union, TOP belongs to its own SELECT, and a final ORDER BY to the whole.
      insert(last ? find(afterCount, "ORDER") : end, limit + ")");
      insert(select, "SELECT * FROM (");
    }
    return true;
  }

  @Override
  public String toString() {
    return text(0, texts.length);
  }
}
