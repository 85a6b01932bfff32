package dev.rowsh.database.sqlite;

import dev.rowsh.syntax.SqlTokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Cuts T-SQL into statements, which need no semicolons between them. */
final class TsqlStatements {
  private static final Set<String> STARTS =
      Set.of(
          "TRUNCATE",
          "DELETE",
          "UPDATE",
          "INSERT",
          "DROP",
          "CREATE",
          "ALTER",
          "SELECT",
          "IF",
          "USE",
          "SET",
          "DECLARE",
          "EXEC",
          "EXECUTE",
          "PRINT");
  private static final Set<String> LEADS_ON =
      Set.of("UNION", "ALL", "EXCEPT", "INTERSECT", "AS", "ON", "THEN", "TABLE", "VIEW", "INDEX");

  private TsqlStatements() {}

  static String upper(String word) {
    return word.toUpperCase(Locale.ROOT);
  }

  /** Each statement's tokens, without semicolons and GO. */
  static List<List<SqlTokens.Token>> split(String sql) {
    List<List<SqlTokens.Token>> statements = new ArrayList<>();
    List<SqlTokens.Token> current = new ArrayList<>();
    // The words outside parentheses, which tell whether a keyword carries the statement on.
    List<String> outer = new ArrayList<>();
    int depth = 0;
    for (SqlTokens.Token token : SqlTokens.of(sql, SqlTokens.Syntax.TSQL)) {
      String word = upper(token.text());
      boolean ends = token.is(";") || (token.is("GO") && isAloneOnLine(sql, token));
      if (depth == 0 && !outer.isEmpty() && (ends || startsAnother(word, outer))) {
        statements.add(current);
        current = new ArrayList<>();
        outer.clear();
      }
      if (!ends) {
        current.add(token);
        if (depth == 0) {
          outer.add(word);
        }
        depth += token.nesting();
      }
    }
    if (!current.isEmpty()) {
      statements.add(current);
    }
    return statements;
  }

  private static boolean isAloneOnLine(String sql, SqlTokens.Token token) {
    return sql.substring(sql.lastIndexOf('\n', token.start()) + 1, token.start()).isBlank();
  }

  private static boolean startsAnother(String word, List<String> outer) {
    boolean leadsOn = LEADS_ON.contains(outer.get(outer.size() - 1)) && !outer.get(0).equals("SET");
    if (!STARTS.contains(word) || leadsOn) {
      return false;
    }
    boolean hasRows = outer.contains("SELECT") || outer.contains("VALUES");
    if (outer.get(0).equals("WITH") && outer.stream().noneMatch(STARTS::contains)) {
      return false;
    }
    return switch (word) {
      case "SELECT" -> !outer.contains("INSERT") || hasRows;
      case "SET" -> !outer.contains("UPDATE") || outer.contains("SET");
      default -> true;
    };
  }
}
