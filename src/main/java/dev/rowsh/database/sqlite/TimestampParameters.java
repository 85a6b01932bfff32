package dev.rowsh.database.sqlite;

import dev.rowsh.data.Dates;
import dev.rowsh.data.TypeKind;
import dev.rowsh.database.dialect.Commands;
import dev.rowsh.database.dialect.SqlText;
import dev.rowsh.database.dialect.SqlTokens;
import dev.rowsh.database.dialect.SqlTokens.Token;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the parameters whose midnight must be spelt with its time. SQLite compares dates as text,
 * in which {@code 2024-01-02} comes just before {@code 2024-01-02 00:00:00}. So an upper bound
 * needs the time, a lower bound must lack it, and an equal or stored value follows its column.
 */
final class TimestampParameters {
  private static final Set<String> OPERATOR = Set.of("=", "<", ">", "!");
  private static final Set<String> LINKS =
      Set.of("=", "<", ">", "!", "is", "not", "in", "(", ",", "?");
  private static final Set<String> BEFORE_COLUMN =
      Set.of("=", "<", ">", "!", "is", "not", "between");

  private record Column(String table, String name, String type) {}

  private final Commands commands;
  private final SqlText sql;
  private final List<Token> tokens;

  /** Those of the tables that the statement mentions. */
  private final List<Column> columns = new ArrayList<>();

  private TimestampParameters(Commands commands, SqlText sql, String text) throws SQLException {
    this.commands = commands;
    this.sql = sql;
    tokens = SqlTokens.of(text, SqlTokens.Syntax.SQLITE);
    Set<String> words =
        IntStream.range(0, tokens.size()).mapToObj(this::word).collect(Collectors.toSet());
    for (String table :
        commands.query("SELECT name FROM pragma_table_list", row -> row.getString(1))) {
      if (words.contains(fold(table))) {
        columns.addAll(
            commands.query(
                "SELECT name, type FROM pragma_table_info(?)",
                row -> new Column(table, row.getString(1), row.getString(2)),
                table));
      }
    }
  }

  /** Their numbers, from 1. */
  static BitSet find(Commands commands, SqlText sql, String text) throws SQLException {
    TimestampParameters statement = new TimestampParameters(commands, sql, text);
    Map<Token, Column> inserted = statement.insertedValues();
    BitSet found = new BitSet();
    int highest = 0;
    for (int at = 0; at < statement.tokens.size(); at++) {
      if (statement.word(at).equals("?")) {
        boolean numbered = statement.word(at + 1).matches("\\d{1,5}");
        int number = numbered ? Integer.parseInt(statement.word(at + 1)) : highest + 1;
        highest = Math.max(highest, number);
        Column target = inserted.get(statement.tokens.get(at));
        if (target != null
            ? statement.hasTimes(target)
            : statement.needsTime(at, at + (numbered ? 2 : 1))) {
          found.set(number);
        }
      }
    }
    return found;
  }

  /** For the first token of each value of an INSERT, the column that it goes to. */
  private Map<Token, Column> insertedValues() {
    int at = 0;
    while (at < tokens.size() && !tokens.get(at).is("into")) {
      at++;
    }
    at += word(at + 2).equals(".") ? 3 : 1;
    String table = word(at);
    List<Column> targets =
        columns.stream().filter(column -> fold(column.table()).equals(table)).toList();
    if (word(++at).equals("(")) {
      List<Column> all = targets;
      List<Token> names = SqlTokens.items(tokens, at).stream().flatMap(List::stream).toList();
      targets = names.stream().flatMap(name -> named(all, fold(name.name()))).toList();
      at += 2 * names.size() + 1;
    }
    Map<Token, Column> values = new HashMap<>();
    for (boolean more = word(at).equals("values"); more; more = word(at).equals(",")) {
      List<List<Token>> row = SqlTokens.items(tokens, ++at);
      for (int i = 0; i < row.size(); i++) {
        if (i < targets.size() && !row.get(i).isEmpty()) {
          values.put(row.get(i).get(0), targets.get(i));
        }
        at += row.get(i).size() + 1;
      }
      at++;
    }
    return values;
  }

  private boolean needsTime(int parameter, int next) throws SQLException {
    String before = operator(parameter - 2) + operator(parameter - 1);
    String after = operator(next) + (operator(next).isEmpty() ? "" : operator(next + 1));
    if (Set.of("<", "<=", ">", ">=").contains(before) && !operator(parameter - 1).isEmpty()) {
      return before.equals(">") || before.equals("<=");
    }
    if (Set.of("<", "<=", ">", ">=").contains(after)) {
      return after.equals("<") || after.equals(">=");
    }
    if (endsBetween(parameter)) {
      return true;
    }
    int name = BEFORE_COLUMN.contains(word(next)) ? nameAfter(next) : nameBefore(parameter);
    List<Column> found = isAlias(word(name)) ? List.of() : named(columns, word(name)).toList();
    for (Column column : found) {
      if (!hasTimes(column)) {
        return false;
      }
    }
    return !found.isEmpty();
  }

  private boolean endsBetween(int parameter) {
    int at = parameter - 2;
    while (at >= 0 && !word(at).equals("and") && !word(at).equals("between")) {
      at--;
    }
    return word(parameter - 1).equals("and") && word(at).equals("between");
  }

  private int nameAfter(int operator) {
    int at = operator;
    while (BEFORE_COLUMN.contains(word(at))) {
      at++;
    }
    at += word(at + 1).equals(".") ? 2 : 0;
    return word(at + 1).equals("(") ? -1 : at;
  }

  private int nameBefore(int parameter) {
    boolean inList = false;
    int at = parameter - 1;
    for (; LINKS.contains(word(at)) || isLiteral(at); at--) {
      inList = word(at).equals(",") || (inList && !word(at).equals("in"));
    }
    return inList || word(at + 1).equals("(") ? -1 : at;
  }

  private boolean isLiteral(int at) {
    return word(at).startsWith("'") || (word(at).matches("\\d+") && word(at - 1).equals("?"));
  }

  private boolean isAlias(String name) {
    return IntStream.range(0, tokens.size())
        .anyMatch(at -> word(at).equals("as") && word(at + 1).equals(name));
  }

  // Other programs store dates alone in a timestamp column, so a stored value has the last word.
  private boolean hasTimes(Column column) throws SQLException {
    String name = sql.quote(column.name());
    return SqliteTypes.ofColumn(column.type()).kind() == TypeKind.DBTIMESTAMP2
        && !commands
            .query(
                "SELECT length("
                    + name
                    + ") FROM "
                    + sql.quote(column.table())
                    + " WHERE "
                    + name
                    + " IS NOT NULL LIMIT 1",
                row -> row.getInt(1))
            .contains(Dates.ISO_LENGTH);
  }

  private static Stream<Column> named(List<Column> columns, String name) {
    return columns.stream().filter(column -> fold(column.name()).equals(name));
  }

  private String operator(int at) {
    return OPERATOR.contains(word(at)) ? word(at) : "";
  }

  private String word(int at) {
    return at < 0 || at >= tokens.size() ? "" : fold(tokens.get(at).name());
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
