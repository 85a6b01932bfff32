package dev.rowsh.database.sqlite;

import dev.rowsh.syntax.SqlTokens.Token;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * How a statement's tokens nest, in parentheses and CASE ... END, and where its terms end. A term
 * is one item of a list or one side of an AND, such as {@code coalesce(a, b) = ?}.
 */
final class Nesting {
  private static final Set<String> SEPARATORS =
      Set.of(
          ",",
          "and",
          "or",
          "select",
          "from",
          "where",
          "on",
          "set",
          "having",
          "group",
          "order",
          "limit",
          "join",
          "union",
          "except",
          "intersect",
          "values",
          "returning",
          "when",
          "then",
          "else");
  private static final Set<String> COMPARISONS = Set.of("=", "<", ">", "in", "is", "between");

  private final List<String> words;
  private final int[] openers;

  Nesting(List<Token> tokens) {
    words = tokens.stream().map(token -> token.text().toLowerCase(Locale.ROOT)).toList();
    openers = new int[words.size()];
    Deque<Integer> open = new ArrayDeque<>();
    for (int at = 0; at < openers.length; at++) {
      String word = words.get(at);
      if (!open.isEmpty() && word.equals(words.get(open.element()).equals("(") ? ")" : "end")) {
        open.pop();
      }
      openers[at] = open.isEmpty() ? -1 : open.element();
      if (word.equals("(") || word.equals("case")) {
        open.push(at);
      }
    }
  }

  /** The parenthesis or CASE that a token is in, or -1. */
  int opener(int at) {
    return openers[at];
  }

  int closer(int opener) {
    int at = opener + 1;
    while (at < openers.length && openers[at] >= opener) {
      at++;
    }
    return at;
  }

  int termStart(int inside) {
    int at = inside;
    while (at > 0 && !endsTerm(at - 1, inside)) {
      at--;
    }
    return at;
  }

  int termEnd(int inside) {
    int at = inside;
    while (at < openers.length && !endsTerm(at, inside)) {
      at++;
    }
    return at;
  }

  /** Whether a term compares or assigns, outside its own parentheses. */
  boolean compares(int start, int end) {
    return IntStream.range(start, end)
        .anyMatch(at -> openers[at] == openers[start] && COMPARISONS.contains(words.get(at)));
  }

  boolean isInSubquery(int inside) {
    for (int at = openers[inside]; at >= 0; at = openers[at]) {
      if (Set.of("select", "values", "with").contains(words.get(at + 1))) {
        return true;
      }
    }
    return false;
  }

  private boolean endsTerm(int at, int inside) {
    return openers[at] < openers[inside]
        || (openers[at] == openers[inside] && SEPARATORS.contains(words.get(at)));
  }
}
