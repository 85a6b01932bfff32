package dev.rowsh.steps.sql;

import dev.rowsh.store.Duck;
import dev.rowsh.syntax.SqlEditor;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The tokens of an operator with two operands: the first, its own, and the one after the last. */
record OperatorSpan(int from, int operator, int to) {
  boolean encloses(OperatorSpan other) {
    return other.operator != operator && from <= other.operator && other.operator < to;
  }

  /** Spans that are spelt alike go together, as a SELECT must repeat what its GROUP BY has. */
  String spelling(SqlEditor query) {
    return query.text(from, to).replaceAll("[\\s\"]", "").toLowerCase(Locale.ROOT);
  }

  /** The {@code query_location} that a plan gives an operator of one character. */
  static int location(int operator, SqlEditor query) {
    return query.text(0, operator + 1).getBytes(StandardCharsets.UTF_8).length - 1;
  }

  /** The shortest span that can be put in parentheses with no change to the query's meaning. */
  static Optional<OperatorSpan> around(int operator, SqlEditor query, Duck duck) {
    String meaning = JsonTree.meaningOf(query.toString(), duck);
    List<Integer> firsts = outwards(query, operator, -1, ")", "(");
    List<Integer> lasts = outwards(query, operator, 1, "(", ")");
    for (int both = 0; both < firsts.size() + lasts.size(); both++) {
      for (int left = Math.max(0, both - lasts.size() + 1);
          left <= both && left < firsts.size();
          left++) {
        OperatorSpan span =
            new OperatorSpan(firsts.get(left), operator, lasts.get(both - left) + 1);
        SqlEditor enclosed =
            query.with(span.from, span.to, "(" + query.text(span.from, span.to) + ")");
        if (JsonTree.meaningOf(enclosed.toString(), duck).equals(meaning)) {
          return Optional.of(span);
        }
      }
    }
    return Optional.empty();
  }

  /** The tokens to one side of an operator at which an operand could stop, the nearest first. */
  private static List<Integer> outwards(
      SqlEditor query, int operator, int step, String deeper, String shallower) {
    List<Integer> stops = new ArrayList<>();
    int depth = 0;
    for (int at = operator + step; at >= 0 && at < query.size() && depth >= 0; at += step) {
      depth += query.is(at, deeper) ? 1 : query.is(at, shallower) ? -1 : 0;
      if (depth == 0) {
        stops.add(at);
      }
    }
    return stops;
  }
}
