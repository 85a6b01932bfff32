package dev.rowsh.steps.sql;

import dev.rowsh.store.Duck;
import dev.rowsh.syntax.SqlEditor;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rewrites a timestamp plus or minus an interval, where DuckDB would drop its seventh decimal. */
final class DateShifts {
  private static final String SHIFT = "rowsh_shift";

  private DateShifts() {}

  /** Defines what a rewritten query may call. A column's type depends on its values. */
  static void prepare(Duck duck) {
    duck.execute(
        """
        CREATE MACRO %s(t TIMESTAMP_NS, i INTERVAL)
          AS make_timestamp_ns(epoch_ns(t + i) + (epoch_ns(t) - epoch_ns(t::TIMESTAMP))),
          (t TIMESTAMP, i INTERVAL) AS t + i, (t DATE, i INTERVAL) AS t + i"""
            .formatted(SHIFT));
  }

  static SqlEditor rewrite(SqlEditor query, Duck duck) {
    List<JsonTree> plan = JsonTree.planOf(query.toString(), duck).all();
    if (plan.stream().noneMatch(type -> type.text("id").equals("TIMESTAMP_NS"))) {
      return query;
    }
    // One at a time, since in t + a + b the second has seven decimals only after the first has.
    long before = exactShifts(plan);
    return Stream.concat(operators(query, plan, duck), calls(query))
        .filter(trial -> exactShifts(JsonTree.planOf(trial.toString(), duck).all()) > before)
        .findFirst()
        .map(exact -> rewrite(exact, duck))
        .orElse(query);
  }

  private static long exactShifts(List<JsonTree> plan) {
    return plan.stream().filter(node -> node.text("name").equals("make_timestamp_ns")).count();
  }

  /** The query with each {@code +} or {@code -} that gives a timestamp rewritten, in turn. */
  private static Stream<SqlEditor> operators(SqlEditor query, List<JsonTree> plan, Duck duck) {
    Set<String> locations =
        plan.stream()
            .filter(node -> node.text("return_type", "id").equals("TIMESTAMP"))
            .map(node -> node.text("query_location"))
            .collect(Collectors.toSet());
    List<Integer> signs =
        IntStream.range(1, query.size()).filter(i -> query.is(i, "+", "-")).boxed().toList();
    // A plan has only one place for what a SELECT repeats from its GROUP BY.
    Set<String> starts =
        signs.stream()
            .filter(sign -> locations.contains("" + OperatorSpan.location(sign, query)))
            .map(sign -> new OperatorSpan(sign - 1, sign, sign + 1).spelling(query))
            .collect(Collectors.toSet());
    Stream<OperatorSpan> spans =
        signs.stream()
            .filter(
                sign -> starts.contains(new OperatorSpan(sign - 1, sign, sign + 1).spelling(query)))
            .map(sign -> OperatorSpan.around(sign, query, duck))
            .flatMap(Optional::stream);
    return alike(spans, query).stream()
        .flatMap(group -> Stream.of(shifted(query, group, false), shifted(query, group, true)));
  }

  private static SqlEditor shifted(SqlEditor query, List<OperatorSpan> spans, boolean swapped) {
    SqlEditor tokens = query.reread();
    for (OperatorSpan span : spans) {
      String left = query.text(span.from(), span.operator());
      String right = query.text(span.operator() + 1, span.to());
      String operands =
          query.is(span.operator(), "-")
              ? left + ", -(" + right + ")"
              : swapped ? right + ", " + left : left + ", " + right;
      tokens.replace(span.from(), span.to(), " " + SHIFT + "(" + operands + ") ");
    }
    return tokens.reread();
  }

  /** The same for each {@code date_add}. */
  private static Stream<SqlEditor> calls(SqlEditor query) {
    Stream<OperatorSpan> spans =
        IntStream.range(0, query.size())
            .filter(name -> query.is(name, "DATE_ADD") && query.is(name + 1, "("))
            .mapToObj(name -> new OperatorSpan(name, name, query.closing(name + 1) + 1));
    return alike(spans, query).stream()
        .map(
            group -> {
              SqlEditor tokens = query.reread();
              group.forEach(span -> tokens.replace(span.from(), span.from() + 1, SHIFT));
              return tokens.reread();
            });
  }

  private static Collection<List<OperatorSpan>> alike(Stream<OperatorSpan> spans, SqlEditor query) {
    return spans.collect(Collectors.groupingBy(span -> span.spelling(query))).values();
  }
}
