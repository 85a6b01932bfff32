package dev.rowsh.database.sqlite;

import dev.rowsh.syntax.SqlEditor;
import java.util.stream.IntStream;

/**
 * How a statement's tokens nest, in parentheses and CASE ... END, and where its terms end. A term
 * is one item of a list or one side of an AND, such as {@code coalesce(a, b) = ?}.
 */
final class Nesting {
  private static final String[] SEPARATORS = {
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
    "else"
  };
  private static final String[] COMPARISONS = {"=", "<", ">", "in", "is", "between"};

  private final SqlEditor sql;
  private final int[] openers;

  Nesting(SqlEditor sql) {
    this.sql = sql;
    openers = new int[sql.size()];
    int open = -1;
    for (int at = 0; at < openers.length; at++) {
      if (open >= 0 && sql.is(at, sql.is(open, "(") ? ")" : "end")) {
        open = openers[open];
      }
      openers[at] = open;
      open = sql.is(at, "(", "case") ? at : open;
    }
  }

  /** The parenthesis or CASE that a token is in, or -1. */
  int opener(int at) {
    return openers[at];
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
        .anyMatch(at -> openers[at] == openers[start] && sql.is(at, COMPARISONS));
  }

  boolean isInSubquery(int inside) {
    for (int at = openers[inside]; at >= 0; at = openers[at]) {
      if (sql.is(at + 1, "select", "values", "with")) {
        return true;
      }
    }
    return false;
  }

  private boolean endsTerm(int at, int inside) {
    return openers[at] < openers[inside]
        || (openers[at] == openers[inside] && sql.is(at, SEPARATORS));
  }
}
