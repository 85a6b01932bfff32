package dev.rowsh.steps.sql;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Follows each column of a plan back to the table columns whose values it repeats unchanged. */
final class Lineage {
  /** The column number of a table's {@code rowid}. */
  static final int ROW_ID = -1;

  private static final Set<String> PASSING =
      Set.of(
          "LOGICAL_FILTER",
          "LOGICAL_ORDER_BY",
          "LOGICAL_LIMIT",
          "LOGICAL_DISTINCT",
          "LOGICAL_SAMPLE");
  private static final Set<String> PICKING =
      Set.of(
          "min",
          "max",
          "first",
          "last",
          "any_value",
          "arbitrary",
          "arg_min",
          "arg_max",
          "min_by",
          "max_by",
          "mode");
  private static final Set<String> PICKING_WINDOWS =
      Set.of(
          "WINDOW_LAG",
          "WINDOW_LEAD",
          "WINDOW_FIRST_VALUE",
          "WINDOW_LAST_VALUE",
          "WINDOW_NTH_VALUE");

  /**
   * A column of a table.
   *
   * @param scan tells apart two readings of one table; empty once values have moved between rows
   * @param isExtreme whether the values are its min or max, which equal values tie for
   */
  record Source(String table, int column, String scan, boolean isExtreme) {}

  /** Where a column's values come from. It is computed if they are not all from {@code sources}. */
  record Trace(Set<Source> sources, boolean computed) {
    static final Trace COMPUTED = new Trace(Set.of(), true);
    static final Trace NULL = new Trace(Set.of(), false);

    Trace or(Trace other) {
      Set<Source> both = new LinkedHashSet<>(sources);
      both.addAll(other.sources);
      return new Trace(both, computed || other.computed);
    }

    Trace fromAnyRow(boolean isExtreme) {
      Set<Source> moved = new LinkedHashSet<>();
      for (Source source : sources) {
        moved.add(new Source(source.table(), source.column(), "", isExtreme || source.isExtreme()));
      }
      return new Trace(moved, computed);
    }

    Trace withScans(UnaryOperator<String> rename) {
      Set<Source> moved = new LinkedHashSet<>();
      for (Source source : sources) {
        String scan = source.scan().isEmpty() ? "" : rename.apply(source.scan());
        moved.add(new Source(source.table(), source.column(), scan, source.isExtreme()));
      }
      return new Trace(moved, computed);
    }
  }

  /** An operator's columns; unless it is {@code whole}, an unknown number more follow. */
  private record Columns(List<Trace> traces, boolean whole) {
    static final Columns UNKNOWN = new Columns(List.of(), false);

    Trace get(int index) {
      return index < traces.size() ? traces.get(index) : Trace.COMPUTED;
    }

    Columns then(Columns more) {
      return whole
          ? new Columns(Stream.concat(traces.stream(), more.traces.stream()).toList(), more.whole)
          : this;
    }
  }

  private final Map<String, Columns> commonTables = new HashMap<>();

  /** The query in UTF-8, in which the plan counts its places. */
  private final byte[] sql;

  private Lineage(String sql) {
    this.sql = sql.getBytes(StandardCharsets.UTF_8);
  }

  static List<Trace> of(String sql, JsonTree plan, int columns) {
    Columns traced = new Lineage(sql).columns(plan);
    return IntStream.range(0, columns).mapToObj(traced::get).toList();
  }

  private Columns columns(JsonTree operator) {
    String type = operator.type();
    JsonTree inputs = operator.get("children");
    if (type.equals("LOGICAL_GET")) {
      return scan(operator);
    } else if (type.equals("LOGICAL_CTE_REF")) {
      Columns table = commonTables.getOrDefault(operator.text("cte_index"), Columns.UNKNOWN);
      UnaryOperator<String> thisReading = scan -> scan + "/" + operator.text("table_index");
      return new Columns(
          table.traces().stream().map(trace -> trace.withScans(thisReading)).toList(),
          table.whole());
    } else if (inputs.isEmpty()) {
      return Columns.UNKNOWN;
    }
    Columns first = columns(inputs.item(0));
    if (PASSING.contains(type)) {
      return first;
    }
    return switch (type) {
      case "LOGICAL_PROJECTION" -> traces(operator.list("expressions"), first);
      case "LOGICAL_WINDOW", "LOGICAL_UNNEST" ->
          first.then(traces(operator.list("expressions"), first));
      case "LOGICAL_AGGREGATE_AND_GROUP_BY" ->
          traces(operator.list("groups"), first)
              .then(traces(operator.list("expressions"), first))
              .then(new Columns(List.of(), operator.list("grouping_functions").isEmpty()));
      case "LOGICAL_MATERIALIZED_CTE" -> {
        commonTables.put(operator.text("table_index"), first);
        yield columns(inputs.item(1));
      }
      case "LOGICAL_UNION", "LOGICAL_EXCEPT", "LOGICAL_INTERSECT" ->
          inputs.items().stream().skip(1).map(this::columns).reduce(first, Lineage::either);
      case "LOGICAL_CROSS_PRODUCT", "LOGICAL_POSITIONAL_JOIN" ->
          first.then(columns(inputs.item(1)));
      case "LOGICAL_COMPARISON_JOIN",
          "LOGICAL_ANY_JOIN",
          "LOGICAL_DELIM_JOIN",
          "LOGICAL_ASOF_JOIN" ->
          switch (operator.text("join_type")) {
            case "SEMI", "ANTI" -> first;
            case "MARK" -> first.then(new Columns(List.of(Trace.COMPUTED), true));
            case "INNER", "LEFT", "RIGHT", "FULL", "OUTER", "SINGLE" ->
                first.then(columns(inputs.item(1)));
            default -> Columns.UNKNOWN;
          };
      default -> Columns.UNKNOWN;
    };
  }

  private static Columns scan(JsonTree operator) {
    String table = operator.text("function_data", "table");
    List<Trace> traces = new ArrayList<>();
    for (JsonTree column : operator.list("column_indexes")) {
      int index = (int) Long.parseUnsignedLong(column.text("index"));
      Source source = new Source(table, index, operator.text("table_index"), false);
      traces.add(table.isEmpty() ? Trace.COMPUTED : new Trace(Set.of(source), false));
    }
    // A scan from which no column is wanted still gives one.
    return new Columns(
        traces.isEmpty() ? List.of(Trace.COMPUTED) : traces, operator.list("children").isEmpty());
  }

  private static Columns either(Columns one, Columns other) {
    List<Trace> traces =
        IntStream.range(0, one.traces().size()).mapToObj(i -> one.get(i).or(other.get(i))).toList();
    return new Columns(traces, one.whole());
  }

  private Columns traces(List<JsonTree> expressions, Columns input) {
    return new Columns(
        expressions.stream().map(expression -> trace(expression, input)).toList(), true);
  }

  private Trace trace(JsonTree expression, Columns input) {
    String type = expression.type();
    JsonTree arguments = expression.get("children");
    List<JsonTree> choices = new ArrayList<>();
    if (type.equals("BOUND_REF")) {
      return input.get(Integer.parseInt(expression.text("index")));
    } else if (isNull(expression)
        || (type.equals("OPERATOR_CAST") && isNull(expression.get("child")))) {
      return Trace.NULL;
    } else if (type.equals("OPERATOR_CAST") && !isWritten(expression)) {
      // DuckDB widens the branches of a UNION, a CASE or a COALESCE to one type.
      return trace(expression.get("child"), input).or(Trace.COMPUTED);
    } else if (type.equals("OPERATOR_COALESCE")) {
      choices.addAll(arguments.items());
    } else if (type.equals("CASE_EXPR")) {
      expression.list("case_checks").forEach(check -> choices.add(check.get("then_expr")));
      choices.add(expression.get("else_expr"));
    } else if (picksAValue(expression) && expression.get("default_expr").isEmpty()) {
      boolean isExtreme = Set.of("min", "max").contains(expression.text("name"));
      return trace(arguments.item(0), input).fromAnyRow(isExtreme);
    }
    return choices.stream()
        .map(choice -> trace(choice, input))
        .reduce(Trace::or)
        .orElse(Trace.COMPUTED);
  }

  /** Whether a cast is the query's own, and not one that DuckDB added. */
  private boolean isWritten(JsonTree cast) {
    String location = cast.text("query_location");
    int at =
        location.matches("\\d{1,9}")
            ? Math.min(Integer.parseInt(location), sql.length)
            : sql.length;
    return new String(sql, at, Math.min(16, sql.length - at), StandardCharsets.UTF_8)
        .matches("(?is)(::|(TRY_)?CAST\\s*\\().*");
  }

  private static boolean picksAValue(JsonTree expression) {
    String type = expression.type();
    return PICKING_WINDOWS.contains(type)
        || ((type.equals("BOUND_AGGREGATE") || type.equals("WINDOW_AGGREGATE"))
            && PICKING.contains(expression.text("name"))
            && expression
                .get("return_type")
                .equals(expression.get("children").item(0).get("return_type")));
  }

  private static boolean isNull(JsonTree expression) {
    return expression.text("value", "is_null").equals("true");
  }
}
