package dev.rowsh.steps.sql;

import dev.rowsh.data.DataType;
import dev.rowsh.store.DecimalSql;
import dev.rowsh.store.Duck;
import dev.rowsh.syntax.SqlEditor;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rewrites each division of exact numbers, one of them a decimal, to give a decimal. */
final class Divisions {
  /** The tokens of a division: its first, its slash, and the one after its last. */
  private record Span(int from, int slash, int to) {
    boolean encloses(Span other) {
      return other.slash != slash && from <= other.slash && other.slash < to;
    }
  }

  private record Scales(int dividend, int divisor) {}

  private final SqlEditor query;
  private final Duck duck;

  private Divisions(SqlEditor query, Duck duck) {
    this.query = query;
    this.duck = duck;
  }

  /** Leaves a division that has another inside it for the next call. */
  static SqlEditor rewrite(SqlEditor query, Duck duck) {
    Map<Span, Scales> exact = new Divisions(query, duck).exactOnes();
    SqlEditor tokens = query.reread();
    exact.forEach(
        (span, scales) -> {
          if (exact.keySet().stream().noneMatch(span::encloses)) {
            String dividend = query.text(span.from, span.slash);
            String divisor = query.text(span.slash + 1, span.to);
            String quotient =
                DecimalSql.quotient(dividend, scales.dividend, divisor, scales.divisor);
            tokens.replace(span.from, span.to, " " + quotient + " ");
          }
        });
    return exact.isEmpty() || JsonTree.planOf(tokens.toString(), duck).isEmpty()
        ? query
        : tokens.reread();
  }

  // Those that are spelt alike go together, as a SELECT must repeat what its GROUP BY has.
  private Map<Span, Scales> exactOnes() {
    Map<String, List<Span>> alike =
        IntStream.range(0, query.size())
            .filter(i -> query.is(i, "/") && !query.is(i - 1, "/") && !query.is(i + 1, "/"))
            .mapToObj(this::spanAround)
            .flatMap(Optional::stream)
            .collect(Collectors.groupingBy(this::spelling));
    Map<Span, Scales> lastFirst = new TreeMap<>(Comparator.comparingInt(Span::slash).reversed());
    for (List<Span> spans : alike.values()) {
      scalesOf(spans).ifPresent(scales -> spans.forEach(span -> lastFirst.put(span, scales)));
    }
    return lastFirst;
  }

  private String spelling(Span span) {
    return query.text(span.from, span.to).replaceAll("[\\s\"]", "").toLowerCase(Locale.ROOT);
  }

  /** The shortest span that can be put in parentheses with no change to the query's meaning. */
  private Optional<Span> spanAround(int slash) {
    String meaning = JsonTree.meaningOf(query.toString(), duck);
    List<Integer> firsts = outwards(slash, -1, ")", "(");
    List<Integer> lasts = outwards(slash, 1, "(", ")");
    for (int both = 0; both < firsts.size() + lasts.size(); both++) {
      for (int left = Math.max(0, both - lasts.size() + 1);
          left <= both && left < firsts.size();
          left++) {
        Span span = new Span(firsts.get(left), slash, lasts.get(both - left) + 1);
        SqlEditor enclosed =
            query.with(span.from, span.to, "(" + query.text(span.from, span.to) + ")");
        if (JsonTree.meaningOf(enclosed.toString(), duck).equals(meaning)) {
          return Optional.of(span);
        }
      }
    }
    return Optional.empty();
  }

  /** The tokens to one side of a slash at which an operand could stop, the nearest first. */
  private List<Integer> outwards(int slash, int step, String deeper, String shallower) {
    List<Integer> stops = new ArrayList<>();
    int depth = 0;
    for (int at = slash + step; at >= 0 && at < query.size() && depth >= 0; at += step) {
      depth += query.is(at, deeper) ? 1 : query.is(at, shallower) ? -1 : 0;
      if (depth == 0) {
        stops.add(at);
      }
    }
    return stops;
  }

  // A plan shows a division's operands as doubles, and a product's as they are.
  private Optional<Scales> scalesOf(List<Span> spans) {
    byte[] products = query.toString().getBytes(StandardCharsets.UTF_8);
    Set<String> locations = new HashSet<>();
    for (Span span : spans) {
      int location = query.text(0, span.slash + 1).getBytes(StandardCharsets.UTF_8).length - 1;
      products[location] = '*';
      locations.add(Integer.toString(location));
    }
    List<Optional<Scales>> found =
        JsonTree.planOf(new String(products, StandardCharsets.UTF_8), duck).all().stream()
            .filter(node -> node.text("name").equals("*"))
            .filter(node -> locations.contains(node.text("query_location")))
            .map(Divisions::scalesOf)
            .distinct()
            .toList();
    return found.size() == 1 ? found.get(0) : Optional.empty();
  }

  private static Optional<Scales> scalesOf(JsonTree product) {
    DataType left = ExactDecimals.decimal(product.get("arguments").item(0));
    DataType right = ExactDecimals.decimal(product.get("arguments").item(1));
    return left == null || right == null
        ? Optional.empty()
        : Optional.of(new Scales(left.scale(), right.scale()));
  }
}
