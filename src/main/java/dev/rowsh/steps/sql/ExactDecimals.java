package dev.rowsh.steps.sql;

import dev.rowsh.data.DataType;
import dev.rowsh.store.DecimalSql;
import dev.rowsh.store.Duck;
import dev.rowsh.store.DuckTypes;
import dev.rowsh.syntax.SqlEditor;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites what DuckDB would get wrong about decimals: it averages and divides them as doubles, and
 * cuts their medians to the scale of the values.
 */
final class ExactDecimals {
  private static final String MARK = "the values to average";
  private static final String LIST_AVERAGE = "rowsh_average";

  private final Duck duck;

  private ExactDecimals(Duck duck) {
    this.duck = duck;
  }

  /** Defines what a rewritten query may call. */
  static void prepare(Duck duck) {
    duck.execute(
        "CREATE MACRO %s(items, shift, unit) AS %s * unit"
            .formatted(
                LIST_AVERAGE,
                DecimalSql.averageDigits("list_sum(items)", "list_count(items)", "shift")));
  }

  static SqlEditor rewrite(SqlEditor query, Duck duck) {
    if (JsonTree.planOf(query.toString(), duck).all().stream()
        .allMatch(type -> decimal(type) == null)) {
      return query;
    }
    ExactDecimals exact = new ExactDecimals(duck);
    // Medians come first, as the other rewrites rely on the scale that they find.
    SqlEditor tokens = eachCall(query, exact::median, "MEDIAN", "QUANTILE_CONT", "PERCENTILE_CONT");
    // An exact average can make a division one of decimals, and the reverse.
    for (String before = ""; !tokens.toString().equals(before); ) {
      before = tokens.toString();
      tokens = Divisions.rewrite(eachCall(tokens, exact::average, "AVG", "MEAN"), duck);
    }
    return tokens;
  }

  /** The type that part of a plan describes, if it is a decimal. */
  static @Nullable DataType decimal(JsonTree type) {
    if (!type.text("id").equals("DECIMAL")) {
      return null;
    }
    String scale = type.text("type_info", "scale");
    return DataType.numeric(
        Integer.parseInt(type.text("type_info", "width")),
        scale.isEmpty() ? 0 : Integer.parseInt(scale));
  }

  // From the end, so that a call inside another is done first.
  private static SqlEditor eachCall(
      SqlEditor query, BiFunction<SqlEditor, Integer, SqlEditor> rewrite, String... functions) {
    SqlEditor tokens = query;
    for (int index = query.size() - 1; index >= 0; index--) {
      if (tokens.is(index, functions) && tokens.is(index + 1, "(")) {
        tokens = rewrite.apply(tokens, index);
      }
    }
    return tokens;
  }

  private SqlEditor median(SqlEditor tokens, int name) {
    int end = tokens.closing(name + 1) + 1;
    int from =
        tokens.is(end, "WITHIN") ? tokens.find(end + 3, "BY") + 1 : firstArgument(tokens, name);
    int to = tokens.find(from, ",", "ASC", "DESC", "NULLS");
    DataType type = decimalType(tokens, from, to);
    if (type == null) {
      return tokens;
    }
    String wider = DuckTypes.sqlType(DecimalSql.averageType(type));
    return tokens.with(from, to, "CAST(" + tokens.text(from, to) + " AS " + wider + ")");
  }

  private SqlEditor average(SqlEditor tokens, int name) {
    int end = tokens.closing(name + 1) + 1;
    DataType type = decimalType(tokens, firstArgument(tokens, name), end - 1);
    if (type == null) {
      return tokens;
    }
    if (tokens.is(end, "FILTER") && tokens.is(end + 1, "(")) {
      end = tokens.closing(end + 1) + 1;
    }
    if (tokens.is(end, "OVER")) {
      end = tokens.is(end + 1, "(") ? tokens.closing(end + 1) + 1 : end + 2;
    }
    String rest = tokens.text(name + 1, end);
    DataType result = DecimalSql.averageType(type);
    // A PIVOT takes only one aggregate, so there the values are gathered first.
    String gathered =
        "CAST(%s(list%s, %s, %s) AS %s)"
            .formatted(
                LIST_AVERAGE,
                rest,
                DecimalSql.powerOfTen(result.scale() - type.scale()),
                DecimalSql.unit(result.scale()),
                DuckTypes.sqlType(result));
    return Stream.of(
            tokens.with(name, end, DecimalSql.average("sum" + rest, "count" + rest, type)),
            tokens.with(name, end, gathered))
        .filter(exact -> !JsonTree.planOf(exact.toString(), duck).isEmpty())
        .findFirst()
        .orElse(tokens);
  }

  private static int firstArgument(SqlEditor tokens, int name) {
    return tokens.is(name + 2, "DISTINCT", "ALL") ? name + 3 : name + 2;
  }

  /**
   * The type of an expression if it is a decimal, found by marking it in a plan that is never run.
   */
  private @Nullable DataType decimalType(SqlEditor tokens, int from, int to) {
    SqlEditor marked =
        tokens.with(from, to, "CASE WHEN '" + MARK + "' THEN " + tokens.text(from, to) + " END");
    for (JsonTree node : JsonTree.planOf(marked.toString(), duck).all()) {
      if (node.get("case_checks")
          .item(0)
          .text("when_expr", "child", "value", "value")
          .equals(MARK)) {
        return decimal(node.get("return_type"));
      }
    }
    return null;
  }
}
