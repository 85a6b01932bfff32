package dev.rowsh.database.sqlite;

import dev.rowsh.data.Dates;
import dev.rowsh.data.TypeKind;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.syntax.SqlTokens;
import dev.rowsh.syntax.SqlTokens.Token;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds how each parameter must spell a midnight. SQLite compares dates as text, in which {@code
 * 2024-01-02} comes just before {@code 2024-01-02 00:00:00}. So an upper bound needs the time, a
 * lower bound must lack it, and an equal or stored value follows the dates that it meets.
 */
final class TimestampParameters {
  private static final Set<String> OPERATOR = Set.of("=", "<", ">", "!");
  private static final Set<String> LINKS =
      Set.of("=", "<", ">", "!", "is", "not", "in", "(", ",", "?");
  private static final Set<String> BEFORE_COLUMN =
      Set.of("=", "<", ">", "!", "is", "not", "between");

  private static final Set<String> DATE_FUNCTIONS =
      Set.of("date", "time", "datetime", "julianday", "unixepoch", "strftime", "timediff");

  /** The two ways to write a midnight. */
  enum Midnight {
    DATE,
    TIMESTAMP;

    static Midnight of(boolean withTime) {
      return withTime ? TIMESTAMP : DATE;
    }
  }

  private record Column(String table, String name, String type) {}

  private final JdbcRunner jdbc;
  private final SqlText sql;
  private final List<Token> tokens;
  private final Nesting nesting;
  private final Map<Column, Set<Midnight>> spelt = new HashMap<>();

  /** For each name that an AS gives, the places of that word. */
  private final Map<String, List<Integer>> aliases = new HashMap<>();

  /** Those of the tables that the statement mentions. */
  private final List<Column> columns = new ArrayList<>();

  private TimestampParameters(JdbcRunner jdbc, SqlText sql, String text) throws SQLException {
    this.jdbc = jdbc;
    this.sql = sql;
    tokens = SqlTokens.of(text, SqlTokens.Syntax.SQLITE);
    nesting = new Nesting(tokens);
    IntStream.range(0, tokens.size())
        .filter(at -> tokens.get(at).is("as") && !word(at + 1).equals("("))
        .forEach(at -> aliases.computeIfAbsent(word(at + 1), name -> new ArrayList<>()).add(at));
    Set<String> words =
        IntStream.range(0, tokens.size()).mapToObj(this::word).collect(Collectors.toSet());
    for (String table : jdbc.query("SELECT name FROM pragma_table_list", row -> row.getString(1))) {
      if (words.contains(fold(table))) {
        columns.addAll(
            jdbc.query(
                "SELECT name, type FROM pragma_table_info(?)",
                row -> new Column(table, row.getString(1), row.getString(2)),
                table));
      }
    }
  }

  /** By their numbers, from 1: no spelling if any will do, and both if the SQL leaves it open. */
  static Map<Integer, Set<Midnight>> find(JdbcRunner jdbc, SqlText sql, String text)
      throws SQLException {
    TimestampParameters statement = new TimestampParameters(jdbc, sql, text);
    Map<Token, Column> inserted = statement.insertedValues();
    Map<Integer, Set<Midnight>> found = new HashMap<>();
    int highest = 0;
    for (int at = 0; at < statement.tokens.size(); at++) {
      if (statement.word(at).equals("?")) {
        boolean numbered = statement.word(at + 1).matches("\\d{1,5}");
        int number = numbered ? Integer.parseInt(statement.word(at + 1)) : highest + 1;
        highest = Math.max(highest, number);
        Column target = inserted.get(statement.tokens.get(at));
        found
            .computeIfAbsent(number, key -> EnumSet.noneOf(Midnight.class))
            .addAll(statement.spellings(at, at + (numbered ? 2 : 1), target));
      }
    }
    return found;
  }

  /** For each token of the values of an INSERT, the column that it goes to. */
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
    if (word(at).equals("select")) {
      int item = 0;
      for (at++; at < tokens.size() && item < targets.size(); item++) {
        int end = nesting.termEnd(at);
        Column target = targets.get(item);
        tokens.subList(at, end).forEach(token -> values.put(token, target));
        at = word(end).equals(",") ? end + 1 : tokens.size();
      }
    }
    for (boolean more = word(at).equals("values"); more; more = word(at).equals(",")) {
      List<List<Token>> row = SqlTokens.items(tokens, ++at);
      for (int i = 0; i < row.size(); i++) {
        for (Token token : i < targets.size() ? row.get(i) : List.<Token>of()) {
          values.put(token, targets.get(i));
        }
        at += row.get(i).size() + 1;
      }
      at++;
    }
    return values;
  }

  private Set<Midnight> spellings(int parameter, int next, @Nullable Column target)
      throws SQLException {
    if (word(parameter - 1).equals("|")
        || word(next).equals("|")
        || word(parameter - 1).equals("like")) {
      return Set.of(Midnight.DATE);
    }
    if (word(next).equals("isnull")
        || (word(next).equals("is")
            && word(word(next + 1).equals("not") ? next + 2 : next + 1).equals("null"))) {
      return Set.of();
    }
    String before = operator(parameter - 2) + operator(parameter - 1);
    String after = operator(next) + (operator(next).isEmpty() ? "" : operator(next + 1));
    if (Set.of("<", "<=", ">", ">=").contains(before) && !operator(parameter - 1).isEmpty()) {
      return bound(parameter, before.equals(">") || before.equals("<="));
    }
    if (Set.of("<", "<=", ">", ">=").contains(after)) {
      return bound(parameter, after.equals("<") || after.equals(">="));
    }
    if (endsBetween(parameter) || word(parameter - 1).equals("between")) {
      return bound(parameter, endsBetween(parameter));
    }
    int name = BEFORE_COLUMN.contains(word(next)) ? nameAfter(next) : nameBefore(parameter);
    Set<Midnight> direct = name < 0 ? Set.of() : met(name, name + 1, new HashSet<>());
    return direct.isEmpty() ? inExpression(parameter, target) : direct;
  }

  /** A numbered parameter may be both bounds, so it follows the dates that it meets if it can. */
  private Set<Midnight> bound(int parameter, boolean withTime) throws SQLException {
    if (word(parameter + 1).matches("\\d+")) {
      int start = nesting.termStart(endsBetween(parameter) ? parameter - 2 : parameter);
      Set<Midnight> found = met(start, nesting.termEnd(parameter), new HashSet<>());
      if (found.size() == 1) {
        return found;
      }
    }
    return Set.of(Midnight.of(withTime));
  }

  /** Looks outwards from a parameter for the comparison or the column that its value reaches. */
  private Set<Midnight> inExpression(int parameter, @Nullable Column target) throws SQLException {
    for (int at = parameter; ; ) {
      int start = nesting.termStart(at);
      int end = nesting.termEnd(at);
      if (nesting.compares(start, end)) {
        Set<Midnight> found = met(start, end, new HashSet<>());
        boolean namesColumn =
            IntStream.range(start, end)
                .anyMatch(i -> named(columns, word(i)).findAny().isPresent());
        return found.isEmpty() && !namesColumn ? met(0, tokens.size(), new HashSet<>()) : found;
      }
      at = nesting.opener(at);
      if (word(start - 1).equals("when") && !word(at + 1).equals("when")) {
        return met(at + 1, nesting.termEnd(at + 1), new HashSet<>());
      }
      if (at < 0) {
        return target != null
            ? spelling(target)
            : nesting.isInSubquery(parameter) ? met(0, tokens.size(), new HashSet<>()) : Set.of();
      }
      if (DATE_FUNCTIONS.contains(word(at - 1)) || word(at - 1).matches("substr(ing)?")) {
        return Set.of();
      }
    }
  }

  /** The spellings of the dates that these tokens give; {@code open} are the aliases being read. */
  private Set<Midnight> met(int start, int end, Set<String> open) throws SQLException {
    Set<Midnight> found = EnumSet.noneOf(Midnight.class);
    for (int at = start; at < end; at++) {
      String word = word(at);
      if (word(at + 1).equals("(")) {
        if (DATE_FUNCTIONS.contains(word) || word.matches("substr(ing)?")) {
          if (word.matches("date|datetime|substr(ing)?|strftime")) {
            found.add(Midnight.of(word.equals("datetime") || word(at + 2).matches("'.*%[hrt].*")));
          }
          at = nesting.closer(at + 1);
        }
      } else if (word.matches("current_(date|timestamp)")) {
        found.add(Midnight.of(word.endsWith("timestamp")));
      } else if (!word(at - 1).equals("as") && !word(at + 1).equals(".")) {
        found.addAll(ofName(word, word(at - 1).equals(".") ? word(at - 2) : "", open));
      }
    }
    return found;
  }

  private Set<Midnight> ofName(String name, String qualifier, Set<String> open)
      throws SQLException {
    Set<Midnight> found = EnumSet.noneOf(Midnight.class);
    if (open.add(name)) {
      for (int as : aliases.getOrDefault(name, List.of())) {
        found.addAll(met(nesting.termStart(as), as, open));
      }
      open.remove(name);
    }
    if (found.isEmpty()) {
      List<Column> all = named(columns, name).toList();
      List<Column> own =
          all.stream().filter(column -> isCalled(column.table(), qualifier)).toList();
      for (Column column : own.isEmpty() ? all : own) {
        found.addAll(spelling(column));
      }
    }
    return found;
  }

  private boolean isCalled(String table, String qualifier) {
    return !qualifier.isEmpty()
        && (fold(table).equals(qualifier)
            || IntStream.range(0, tokens.size())
                .anyMatch(
                    at ->
                        word(at).equals(fold(table))
                            && word(word(at + 1).equals("as") ? at + 2 : at + 1)
                                .equals(qualifier)));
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

  // Other programs store dates alone in a timestamp column, and timestamps in a text one, so a
  // stored value has the last word.
  private Set<Midnight> spelling(Column column) throws SQLException {
    Set<Midnight> known = spelt.get(column);
    if (known != null) {
      return known;
    }
    String name = sql.quote(column.name());
    String stored =
        String.join(
            "",
            jdbc.query(
                "SELECT substr(%s, 1, 20) FROM %s WHERE %s IS NOT NULL LIMIT 1"
                    .formatted(name, sql.quote(column.table()), name),
                row -> row.getString(1)));
    TypeKind kind = SqliteTypes.ofColumn(column.type()).kind();
    Set<Midnight> found =
        stored.matches("\\d{4}-\\d\\d-\\d\\d( \\d\\d:.*)?")
            ? Set.of(Midnight.of(stored.length() > Dates.ISO_LENGTH))
            : kind == TypeKind.DBTIMESTAMP2 || kind == TypeKind.DBDATE
                ? Set.of(Midnight.of(kind == TypeKind.DBTIMESTAMP2))
                : Set.of();
    spelt.put(column, found);
    return found;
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
