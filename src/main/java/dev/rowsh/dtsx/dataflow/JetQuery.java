package dev.rowsh.dtsx.dataflow;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.syntax.SqlTokens;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A query over a workbook, in DuckDB's spelling.
 *
 * @param difference the first thing in it that Jet may answer differently, or null
 */
record JetQuery(String sql, @Nullable String difference) {
  private static final Pattern NAME = Pattern.compile("\\[.*]|`.*`|[\\p{L}_][\\p{L}\\d_]*");
  private static final Pattern BEFORE_PARENTHESIS =
      Pattern.compile("(?i)SELECT|WHERE|AND|OR|NOT|IN|COUNT|SUM|AVG|[-+*/,(]");
  private static final Pattern DIFFERS =
      Pattern.compile(
          "(?i)LIKE|ORDER|GROUP|DISTINCT(ROW)?|TOP|JOIN|UNION|TRANSFORM|MOD|TRUE|FALSE");

  static JetQuery of(String jet) {
    List<SqlTokens.Token> tokens = SqlTokens.of(jet, SqlTokens.Syntax.TSQL);
    StringBuilder sql = new StringBuilder();
    String difference = null;
    boolean selecting = true;
    int end = 0;
    for (int i = 0; i < tokens.size(); i++) {
      SqlTokens.Token token = tokens.get(i);
      String word = token.text();
      String before = text(tokens, i - 1);
      selecting &= !token.is("FROM");
      boolean joinsText = token.is("+") && joinsText(tokens, i);
      sql.append(jet, end, token.start()).append(joinsText ? "||" : respell(token));
      end = token.end();
      boolean same;
      if (token.is("(")) {
        same = BEFORE_PARENTHESIS.matcher(before).matches();
      } else if (token.is("+")) {
        same = joinsText || isNumber(before) || isNumber(text(tokens, i + 1));
      } else if (before.matches("[=<>]")) {
        same = word.matches("[-=>]|\\d+");
      } else if (isString(word)) {
        same = selecting;
      } else {
        // Jet spells a header's dots as # and its brackets as parentheses.
        same =
            word.matches("\\d+|[-,.=<>);*]")
                || (NAME.matcher(word).matches()
                    && !DIFFERS.matcher(word).matches()
                    && !word.matches(".*[#(].*"));
      }
      if (!same && difference == null) {
        difference = "at " + JsLiteral.visible(token.is("(") ? before : word);
      }
    }
    return new JetQuery(sql.toString(), difference);
  }

  /** Whether a sign is in a run of names and strings that has a string. */
  private static boolean joinsText(List<SqlTokens.Token> tokens, int sign) {
    int first = sign;
    while (text(tokens, first - 2).equals("+")) {
      first -= 2;
    }
    List<String> operands = new ArrayList<>(List.of(text(tokens, first - 1)));
    for (int at = first; text(tokens, at).equals("+"); at += 2) {
      operands.add(text(tokens, at + 1));
    }
    return operands.stream().anyMatch(JetQuery::isString)
        && operands.stream()
            .allMatch(operand -> isString(operand) || NAME.matcher(operand).matches());
  }

  private static String respell(SqlTokens.Token token) {
    return switch (token.text().charAt(0)) {
      case '`' -> "[" + token.name() + "]";
      case '"' -> "'" + token.name().replace("'", "''") + "'";
      default -> token.text();
    };
  }

  private static String text(List<SqlTokens.Token> tokens, int index) {
    return index < 0 || index >= tokens.size() ? "" : tokens.get(index).text();
  }

  private static boolean isString(String word) {
    return word.startsWith("'") || word.startsWith("\"");
  }

  private static boolean isNumber(String word) {
    return word.matches("\\d+");
  }
}
