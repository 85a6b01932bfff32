package dev.rowsh.steps.sql;

import dev.rowsh.data.Vector;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.SqlEditor;
import dev.rowsh.syntax.SqlTokens;
import java.util.List;

/** Turns the parts of a query that DuckDB lacks, {@code TOP} and our parameters, into its SQL. */
final class Translation {
  private static final int LONGEST = 1_000_000;

  private Translation() {}

  /** The name of the DuckDB variable that holds a parameter, counted from 0. */
  static String variable(int parameter) {
    return "parameter_" + (parameter + 1);
  }

  static SqlEditor of(String sql, List<Vector> parameters) {
    if (sql.length() > LONGEST) {
      throw RowshException.misuse(
          "the query is longer than " + Plural.count(LONGEST, "character"),
          "pass a long list of values as a table");
    }
    SqlEditor tokens = SqlEditor.of(BracketedNames.toStandard(sql), SqlTokens.Syntax.STANDARD);
    int end = tokens.size();
    while (tokens.is(end - 1, ";")) {
      end--;
    }
    tokens = tokens.with(end, tokens.size(), "");
    if (tokens.size() == 0 || tokens.has(";")) {
      throw RowshException.misuse("give exactly one query", "name intermediate results with WITH");
    }
    bindParameters(tokens, parameters);
    tokens = tokens.reread();
    if (!tokens.topToLimit()) {
      throw RowshException.misuse(
          "TOP takes a number of rows, without PERCENT or WITH TIES",
          "end the query with LIMIT 10%, or with QUALIFY rank() OVER (ORDER BY ...) <= 10");
    }
    return tokens.reread();
  }

  // A variable, unlike a ?, has its type while the query is only being checked.
  private static void bindParameters(SqlEditor tokens, List<Vector> parameters) {
    int marks = 0;
    int highest = 0;
    for (int index = 0; index < tokens.size(); index++) {
      // ?1 is two tokens with nothing between them.
      int end =
          tokens.is(index, "?") && tokens.text(index, index + 2).matches("\\?\\d+")
              ? index + 2
              : index + 1;
      String text = tokens.text(index, end);
      if (text.matches("\\?|[?$][1-9]\\d{0,5}")) {
        int number = text.length() == 1 ? ++marks : Integer.parseInt(text.substring(1));
        highest = Math.max(highest, number);
        boolean absent = number > parameters.size() || parameters.get(number - 1).isNull(0);
        tokens.replace(
            index, end, absent ? "(NULL)" : "(getvariable('" + variable(number - 1) + "'))");
      }
    }
    if (highest != parameters.size()) {
      throw RowshException.misuse(
          "the query has %s but was given %s"
              .formatted(
                  Plural.count(highest, "parameter"), Plural.count(parameters.size(), "value")),
          "pass one value after the query for each ? in it");
    }
  }
}
