package dev.rowsh.database.sqlite;

import dev.rowsh.data.TypeKind;
import dev.rowsh.database.dialect.Commands;
import dev.rowsh.database.dialect.SqlTokens;
import dev.rowsh.database.dialect.SqlTokens.Token;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the parameters that a statement compares with a timestamp column, or stores in one. SQLite
 * compares dates as text, so a midnight must be spelt as its column spells it.
 */
final class TimestampParameters {
  private static final Set<String> COMPARISON = Set.of("=", "<", ">", "!");
  private static final Set<String> LINKS =
      Set.of("is", "not", "in", "between", "and", "(", ",", "?");

  private final List<Token> tokens;

  /** By table and then column, in lower case: whether the column holds timestamps. */
  private final Map<String, Map<String, Boolean>> tables = new HashMap<>();

  private TimestampParameters(Commands commands, String sql) throws SQLException {
    tokens = SqlTokens.of(sql, SqlTokens.Syntax.SQLITE);
    Set<String> words =
        IntStream.range(0, tokens.size()).mapToObj(this::word).collect(Collectors.toSet());
    for (String table :
        commands.query("SELECT name FROM pragma_table_list", row -> fold(row.getString(1)))) {
      if (words.contains(table)) {
        Map<String, Boolean> columns = new LinkedHashMap<>();
        commands
            .query(
                "SELECT name, type FROM pragma_table_info(?)",
                row ->
                    Map.entry(
                        fold(row.getString(1)),
                        SqliteTypes.ofColumn(row.getString(2)).kind() == TypeKind.DBTIMESTAMP2),
                table)
            .forEach(column -> columns.put(column.getKey(), column.getValue()));
        tables.put(table, columns);
      }
    }
  }

  /** Their numbers, from 1. */
  static BitSet find(Commands commands, String sql) throws SQLException {
    TimestampParameters statement = new TimestampParameters(commands, sql);
    Map<Token, Boolean> inserted = statement.insertedValues();
    BitSet found = new BitSet();
    int highest = 0;
    for (int at = 0; at < statement.tokens.size(); at++) {
      Token token = statement.tokens.get(at);
      if (token.is("?")) {
        String next = statement.word(at + 1);
        int number = next.matches("\\d{1,5}") ? Integer.parseInt(next) : highest + 1;
        highest = Math.max(highest, number);
        if (inserted.getOrDefault(token, false)
            || statement.isTimestamp(statement.comparedName(at))) {
          found.set(number);
        }
      }
    }
    return found;
  }

  /** For the first token of each value of an INSERT, whether it goes to a timestamp column. */
  private Map<Token, Boolean> insertedValues() {
    Map<Token, Boolean> values = new HashMap<>();
    int at = 0;
    while (at < tokens.size() && !tokens.get(at).is("into")) {
      at++;
    }
    at += word(at + 2).equals(".") ? 3 : 1;
    Map<String, Boolean> table = tables.getOrDefault(word(at), Map.of());
    List<String> columns = List.copyOf(table.keySet());
    if (word(++at).equals("(")) {
      columns =
          SqlTokens.items(tokens, at).stream()
              .flatMap(List::stream)
              .map(name -> fold(name.name()))
              .toList();
      at += 2 * columns.size() + 1;
    }
    for (boolean more = word(at).equals("values"); more; more = word(at).equals(",")) {
      List<List<Token>> row = SqlTokens.items(tokens, ++at);
      for (int i = 0; i < row.size(); i++) {
        if (i < columns.size() && !row.get(i).isEmpty()) {
          values.put(row.get(i).get(0), table.getOrDefault(columns.get(i), false));
        }
        at += row.get(i).size() + 1;
      }
      at++;
    }
    return values;
  }

  /**
   * The name on the other side of {@code ? < a.b}, or else of {@code b BETWEEN ? AND ?} and such.
   */
  private String comparedName(int parameter) {
    int at = parameter + 1;
    while (COMPARISON.contains(word(at))) {
      at++;
    }
    if (at > parameter + 1) {
      return word(word(at + 1).equals(".") ? at + 2 : at);
    }
    boolean inList = false;
    for (at = parameter - 1;
        COMPARISON.contains(word(at)) || LINKS.contains(word(at)) || isLiteral(at);
        at--) {
      inList = word(at).equals(",") || (inList && !word(at).equals("in"));
    }
    return inList ? "" : word(at);
  }

  private boolean isLiteral(int at) {
    return word(at).startsWith("'") || (word(at).matches("\\d+") && word(at - 1).equals("?"));
  }

  private boolean isTimestamp(String column) {
    return tables.values().stream()
        .map(columns -> columns.get(column))
        .filter(Objects::nonNull)
        .distinct()
        .toList()
        .equals(List.of(true));
  }

  private String word(int at) {
    return at < 0 || at >= tokens.size() ? "" : fold(tokens.get(at).name());
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
