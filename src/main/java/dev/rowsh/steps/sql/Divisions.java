package dev.rowsh.steps.sql;

import dev.rowsh.data.DataType;
import dev.rowsh.store.DecimalSql;
import dev.rowsh.store.Duck;
import dev.rowsh.syntax.SqlEditor;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rewrites each division of exact numbers, one of them a decimal, to give a decimal. */
final class Divisions {
  private record Scales(int dividend, int divisor) {}

  private final SqlEditor query;
  private final Duck duck;

  private Divisions(SqlEditor query, Duck duck) {
    this.query = query;
    this.duck = duck;
  }

  /** Leaves a division that has another inside it for the next call. */
  static SqlEditor rewrite(SqlEditor query, Duck duck) {
    Map<OperatorSpan, Scales> exact = new Divisions(query, duck).exactOnes();
    SqlEditor tokens = query.reread();
    exact.forEach(
        (span, scales) -> {
          if (exact.keySet().stream().noneMatch(span::encloses)) {
            String dividend = query.text(span.from(), span.operator());
            String divisor = query.text(span.operator() + 1, span.to());
            String quotient =
                DecimalSql.quotient(dividend, scales.dividend, divisor, scales.divisor);
            tokens.replace(span.from(), span.to(), " " + quotient + " ");
          }
        });
    return exact.isEmpty() || JsonTree.planOf(tokens.toString(), duck).isEmpty()
        ? query
        : tokens.reread();
  }

  private Map<OperatorSpan, Scales> exactOnes() {
    Map<String, List<OperatorSpan>> alike =
        IntStream.range(0, query.size())
            .filter(i -> query.is(i, "/") && !query.is(i - 1, "/") && !query.is(i + 1, "/"))
            .mapToObj(slash -> OperatorSpan.around(slash, query, duck))
            .flatMap(Optional::stream)
            .collect(Collectors.groupingBy(span -> span.spelling(query)));
    Map<OperatorSpan, Scales> lastFirst =
        new TreeMap<>(Comparator.comparingInt(OperatorSpan::operator).reversed());
    for (List<OperatorSpan> spans : alike.values()) {
      scalesOf(spans).ifPresent(scales -> spans.forEach(span -> lastFirst.put(span, scales)));
    }
    return lastFirst;
  }

  // A plan shows a division's operands as doubles, and a product's as they are.
  private Optional<Scales> scalesOf(List<OperatorSpan> spans) {
    byte[] products = query.toString().getBytes(StandardCharsets.UTF_8);
    Set<String> locations = new HashSet<>();
    for (OperatorSpan span : spans) {
      int location = OperatorSpan.location(span.operator(), query);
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
