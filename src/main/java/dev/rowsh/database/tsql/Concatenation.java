package dev.rowsh.database.tsql;

import dev.rowsh.database.dialect.SqlTokens;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells the {@code +} that joins text, which SQLite would add up as numbers. */
final class Concatenation {
  private static final Set<String> BREAKS =
      Set.of(
          ",", "=", "<", ">", "SELECT", "FROM", "WHERE", "AND", "OR", "WHEN", "THEN", "ELSE", "AS",
          "ON", "BY", "LIKE", "SET");

  /** The operands and signs of one sum. */
  private static final class Sum {
    final List<Integer> signs = new ArrayList<>();
    boolean hasText;
    boolean hasNumber;
  }

  private Concatenation() {}

  /** The indexes of the signs in sums that have a string and no number among their operands. */
  static Set<Integer> signs(List<SqlTokens.Token> tokens) {
    List<Sum> sums = new ArrayList<>();
    Deque<Sum> outer = new ArrayDeque<>();
    Sum sum = new Sum();
    sums.add(sum);
    for (int i = 0; i < tokens.size(); i++) {
      String word = Statements.upper(tokens.get(i).text());
      if (word.equals("(") || BREAKS.contains(word)) {
        if (word.equals("(")) {
          outer.push(sum);
        }
        sum = new Sum();
        sums.add(sum);
      } else if (word.equals(")") && !outer.isEmpty()) {
        sum = outer.pop();
      } else if (word.equals("+")) {
        sum.signs.add(i);
      }
      sum.hasText |=
          word.startsWith("'")
              || word.matches("N?(VAR)?CHAR|[LR]?TRIM|UPPER|LOWER|SUBSTRING|REPLACE");
      sum.hasNumber |= word.matches("\\d+");
    }
    return sums.stream()
        .filter(each -> each.hasText && !each.hasNumber)
        .flatMap(each -> each.signs.stream())
        .collect(Collectors.toSet());
  }
}
