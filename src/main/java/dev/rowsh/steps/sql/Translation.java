package dev.rowsh.steps.sql;

import dev.rowsh.data.Vector;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.List;
import java.util.stream.IntStream;

/** Turns the parts of a query that DuckDB lacks, {@code TOP} and our parameters, into its SQL. */
final class Translation {
  private static final String[] SET_OPERATORS = {"UNION", "EXCEPT", "INTERSECT"};
  private static final int LONGEST = 1_000_000;

  private Translation() {}

  /** The name of the DuckDB variable that holds a parameter, counted from 0. */
  static String variable(int parameter) {
    return "parameter_" + (parameter + 1);
  }

  static Tokens of(String sql, List<Vector> parameters) {
    if (sql.length() > LONGEST) {
      throw RowshException.misuse(
          "the query is longer than " + Plural.count(LONGEST, "character"),
          "pass a long list of values as a table");
    }
    Tokens tokens = Tokens.of(sql);
    while (tokens.is(tokens.size() - 1, ";")) {
      tokens.replace(tokens.size() - 1, tokens.size(), "");
    }
    if (tokens.size() == 0
        || IntStream.range(0, tokens.size()).anyMatch(index -> tokens.is(index, ";"))) {
      throw RowshException.misuse("give exactly one query", "name intermediate results with WITH");
    }
    bindParameters(tokens, parameters);
    for (int index = tokens.size() - 1; index > 0; index--) {
      int select = tokens.is(index - 1, "DISTINCT", "ALL") ? index - 2 : index - 1;
      if (tokens.is(index, "TOP")
          && tokens.is(select, "SELECT")
          && tokens.text(index + 1).matches("\\d+|\\(")) {
        moveTop(tokens, select, index);
      }
    }
    return tokens;
  }

  // A variable, unlike a ?, has its type while the query is only being checked.
  private static void bindParameters(Tokens tokens, List<Vector> parameters) {
    int marks = 0;
    int highest = 0;
    for (int index = 0; index < tokens.size(); index++) {
      String text = tokens.text(index);
      if (text.matches("\\?|[?$][1-9]\\d{0,5}")) {
        int number = text.length() == 1 ? ++marks : Integer.parseInt(text.substring(1));
        highest = Math.max(highest, number);
        boolean absent = number > parameters.size() || parameters.get(number - 1).isNull(0);
        tokens.replace(
            index, index + 1, absent ? "(NULL)" : "(getvariable('" + variable(number - 1) + "'))");
      }
    }
    if (highest != parameters.size()) {
      throw RowshException.misuse(
          "the query has "
              + Plural.count(highest, "parameter")
              + " but was given "
              + Plural.count(parameters.size(), "value"),
          "pass one value after the query for each ? in it");
    }
  }

  private static void moveTop(Tokens tokens, int select, int top) {
    int afterCount = tokens.is(top + 1, "(") ? tokens.afterParentheses(top + 1) : top + 2;
    if (tokens.is(afterCount, "PERCENT")
        || (tokens.is(afterCount, "WITH") && tokens.is(afterCount + 1, "TIES"))) {
      throw RowshException.misuse(
          "TOP takes a number of rows, without PERCENT or WITH TIES",
          "end the query with LIMIT 10%, or with QUALIFY rank() OVER (ORDER BY ...) <= 10");
    }
    String limit = "LIMIT " + tokens.text(top + 1, afterCount);
    int end = tokens.find(afterCount, SET_OPERATORS);
    boolean last = !tokens.is(end, SET_OPERATORS);
    boolean first =
        !tokens.is(select - 1, SET_OPERATORS) && !tokens.is(select - 1, "ALL", "DISTINCT", "NAME");
    if (first && last) {
      tokens.insert(end, limit);
      tokens.replace(top, afterCount, "");
      return;
    }
    // In a union, TOP belongs to its own SELECT, and a final ORDER BY to the whole.
    tokens.insert(last ? tokens.find(afterCount, "ORDER") : end, limit + ")");
    tokens.replace(top, afterCount, "");
    tokens.insert(select, "(");
  }
}
