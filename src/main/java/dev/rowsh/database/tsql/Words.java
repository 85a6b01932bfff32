package dev.rowsh.database.tsql;

import dev.rowsh.syntax.SqlTokens;
import java.util.Arrays;
import java.util.List;

/** A statement's tokens, each with the text that will stand for it. */
final class Words {
  private final List<SqlTokens.Token> tokens;

  /** Empty where a token is left out. */
  private final String[] texts;

  Words(List<SqlTokens.Token> tokens) {
    this.tokens = tokens;
    texts = tokens.stream().map(SqlTokens.Token::text).toArray(String[]::new);
  }

  int size() {
    return texts.length;
  }

  /** A token as it was written, in capitals; empty beyond either end. */
  String keyword(int index) {
    return index < 0 || index >= size() ? "" : TsqlStatements.upper(tokens.get(index).text());
  }

  /** A token without its quotes. */
  String name(int index) {
    return index < 0 || index >= size() ? "" : tokens.get(index).name();
  }

  boolean is(int index, String word) {
    return keyword(index).equals(word);
  }

  boolean has(String word) {
    return tokens.stream().anyMatch(token -> token.is(word));
  }

  /** The end of the parenthesis or CASE that opens here; any other token ends itself. */
  int closing(int open) {
    int depth = 0;
    for (int i = open; i < size(); i++) {
      depth += is(i, "(") || is(i, "CASE") ? 1 : is(i, ")") || is(i, "END") ? -1 : 0;
      if (depth <= 0) {
        return i;
      }
    }
    return size() - 1;
  }

  /** The first token from here that matches and is not nested; else where this level ends. */
  int next(int from, String pattern) {
    int at = from;
    while (at < size() && !is(at, ")") && !keyword(at).matches(pattern)) {
      at = closing(at) + 1;
    }
    return at;
  }

  String text(int index) {
    return texts[index];
  }

  void set(int index, String text) {
    texts[index] = text;
  }

  void replace(int start, int end, String text) {
    Arrays.fill(texts, start, Math.min(end, size()), "");
    texts[start] = text;
  }

  /** Puts text around the tokens from {@code first} to {@code last}. */
  void wrap(String before, int first, int last, String after) {
    texts[first] = before + texts[first];
    texts[last] += after;
  }

  String join(int start, int end) {
    StringBuilder text = new StringBuilder();
    for (int i = start; i < end; i++) {
      text.append(i > start && tokens.get(i).start() > tokens.get(i - 1).end() ? " " : "")
          .append(texts[i]);
    }
    return text.toString();
  }
}
