package dev.rowsh.flow.reshape.sql;

import dev.rowsh.data.DataType;
import dev.rowsh.store.duck.Duck;
import dev.rowsh.store.duck.DuckTypes;
import org.jspecify.annotations.Nullable;

/** Rewrites each average of decimals, which DuckDB would compute as a double. */
final class ExactAverages {
  private static final String MARK = "the values to average";

  private ExactAverages() {}

  // From the end, so that an average inside another is done first.
  static Tokens rewrite(Tokens query, Duck duck) {
    Tokens tokens = query;
    for (int index = query.size() - 1; index >= 0; index--) {
      if (tokens.is(index, "AVG", "MEAN") && tokens.is(index + 1, "(")) {
        tokens = rewrite(tokens, index, duck);
      }
    }
    return tokens;
  }

  private static Tokens rewrite(Tokens tokens, int name, Duck duck) {
    int end = tokens.afterParentheses(name + 1);
    DataType type =
        decimalType(
            tokens, tokens.is(name + 2, "DISTINCT", "ALL") ? name + 3 : name + 2, end - 1, duck);
    if (type == null) {
      return tokens;
    }
    if (tokens.is(end, "FILTER") && tokens.is(end + 1, "(")) {
      end = tokens.afterParentheses(end + 1);
    }
    if (tokens.is(end, "OVER")) {
      end = tokens.is(end + 1, "(") ? tokens.afterParentheses(end + 1) : end + 2;
    }
    String rest = tokens.text(name + 1, end);
    Tokens exact = tokens.copy();
    exact.replace(name, end, "(" + DuckTypes.average("sum" + rest, "count" + rest, type) + ")");
    // A PIVOT takes only a bare aggregate.
    return Node.planOf(exact.toString(), duck).isEmpty() ? tokens : exact;
  }

  /**
   * The type of an expression if it is a decimal, found by marking it in a plan that is never run.
   */
  private static @Nullable DataType decimalType(Tokens tokens, int from, int to, Duck duck) {
    Tokens marked = tokens.copy();
    marked.insert(to, "END");
    marked.insert(from, "CASE WHEN '" + MARK + "' THEN");
    for (Node node : Node.planOf(marked.toString(), duck).all()) {
      Node type = node.get("return_type");
      if (node.get("case_checks").item(0).text("when_expr", "child", "value", "value").equals(MARK)
          && type.text("id").equals("DECIMAL")) {
        String scale = type.text("type_info", "scale");
        return DataType.numeric(
            Integer.parseInt(type.text("type_info", "width")),
            scale.isEmpty() ? 0 : Integer.parseInt(scale));
      }
    }
    return null;
  }
}
