package dev.rowsh.database.sqlite;

import dev.rowsh.data.Dates;
import dev.rowsh.data.TypeKind;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.syntax.SqlEditor;
import dev.rowsh.syntax.SqlInsert;
import dev.rowsh.syntax.SqlNames;
import dev.rowsh.syntax.SqlTokens;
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
  private static final String[] OPERATOR = {"=", "<", ">", "!"};
  private static final String[] LINKS = {"=", "<", ">", "!", "is", "not", "in", "(", ",", "?"};
  private static final String[] BEFORE_COLUMN = {"=", "<", ">", "!", "is", "not", "between"};

  private static final String[] DATE_FUNCTIONS = {
    "date",
    "time",
    "datetime",
    "julianday",
    "unixepoch",
    "strftime",
    "timediff",
    "substr",
    "substring"
  };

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
  private final SqlEditor sql;
  private final Nesting nesting;
  private final Map<Column, Set<Midnight>> spelt = new HashMap<>();

  /** For each name that an AS gives, the places of that word. */
  private final Map<String, List<Integer>> aliases = new HashMap<>();

  private final Set<String> aliasesBeingRead = new HashSet<>();

  /** Those of the tables that the statement mentions. */
  private final List<Column> columns = new ArrayList<>();

  TimestampParameters(JdbcRunner jdbc, String text) throws SQLException {
    this.jdbc = jdbc;
    sql = SqlEditor.of(text, SqlTokens.Syntax.SQLITE);
    nesting = new Nesting(sql);
    IntStream.of(sql.indexesOf("as"))
        .filter(at -> !sql.is(at + 1, "("))
        .forEach(at -> aliases.computeIfAbsent(word(at + 1), name -> new ArrayList<>()).add(at));
    Set<String> words =
        IntStream.range(0, sql.size()).mapToObj(this::word).collect(Collectors.toSet());
    for (String table : jdbc.texts("SELECT name FROM pragma_table_list")) {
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
  Map<Integer, Set<Midnight>> find() throws SQLException {
    Map<Integer, Column> inserted = insertedValues();
    Map<Integer, Set<Midnight>> found = new HashMap<>();
    int highest = 0;
    for (int at : sql.indexesOf("?")) {
      boolean numbered = word(at + 1).matches("\\d{1,5}");
      int number = numbered ? Integer.parseInt(word(at + 1)) : highest + 1;
      highest = Math.max(highest, number);
      Set<Midnight> needed = spellings(at, at + (numbered ? 2 : 1), inserted.get(at));
      found.computeIfAbsent(number, key -> EnumSet.noneOf(Midnight.class)).addAll(needed);
    }
    return found;
  }

  /** For each token of the values of an INSERT, by its index, the column that it goes to. */
  private Map<Integer, Column> insertedValues() {
    int into = sql.find(0, "INTO");
    int name = into + (sql.is(into + 2, ".") ? 3 : 1);
    SqlInsert insert = SqlInsert.after(sql, name + 1);
    List<Column> all =
        columns.stream().filter(column -> fold(column.table()).equals(word(name))).toList();
    List<Column> targets =
        insert.columns().isEmpty()
            ? all
            : insert.columns().stream().flatMap(column -> named(all, fold(column))).toList();
    return insert.positions().entrySet().stream()
        .filter(token -> token.getValue() < targets.size())
        .collect(Collectors.toMap(Map.Entry::getKey, token -> targets.get(token.getValue())));
  }

  private Set<Midnight> spellings(int parameter, int next, @Nullable Column target)
      throws SQLException {
    if (sql.is(parameter - 1, "|", "like") || sql.is(next, "|")) {
      return Set.of(Midnight.DATE);
    }
    if (sql.is(next, "isnull")
        || (sql.is(next, "is") && sql.is(sql.is(next + 1, "not") ? next + 2 : next + 1, "null"))) {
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
    if (endsBetween(parameter) || sql.is(parameter - 1, "between")) {
      return bound(parameter, endsBetween(parameter));
    }
    int name = sql.is(next, BEFORE_COLUMN) ? nameAfter(next) : nameBefore(parameter);
    Set<Midnight> direct = name < 0 ? Set.of() : spellingsIn(name, name + 1);
    return direct.isEmpty() ? inExpression(parameter, target) : direct;
  }

  /** A numbered parameter may be both bounds, so it follows the dates that it meets if it can. */
  private Set<Midnight> bound(int parameter, boolean withTime) throws SQLException {
    if (word(parameter + 1).matches("\\d+")) {
      int start = nesting.termStart(endsBetween(parameter) ? parameter - 2 : parameter);
      Set<Midnight> found = spellingsIn(start, nesting.termEnd(parameter));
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
        Set<Midnight> found = spellingsIn(start, end);
        boolean namesColumn =
            IntStream.range(start, end)
                .anyMatch(i -> named(columns, word(i)).findAny().isPresent());
        return found.isEmpty() && !namesColumn ? spellingsIn(0, sql.size()) : found;
      }
      at = nesting.opener(at);
      if (sql.is(start - 1, "when") && !sql.is(at + 1, "when")) {
        return spellingsIn(at + 1, nesting.termEnd(at + 1));
      }
      if (at < 0) {
        return target != null
            ? spelling(target)
            : nesting.isInSubquery(parameter) ? spellingsIn(0, sql.size()) : Set.of();
      }
      if (sql.is(at - 1, DATE_FUNCTIONS)) {
        return Set.of();
      }
    }
  }

  /** The spellings of the dates that these tokens give. */
  private Set<Midnight> spellingsIn(int start, int end) throws SQLException {
    Set<Midnight> found = EnumSet.noneOf(Midnight.class);
    for (int at = start; at < end; at++) {
      String word = word(at);
      if (sql.is(at + 1, "(")) {
        if (sql.is(at, DATE_FUNCTIONS)) {
          if (word.matches("date|datetime|substr(ing)?|strftime")) {
            found.add(Midnight.of(word.equals("datetime") || word(at + 2).matches("'.*%[hrt].*")));
          }
          at = sql.closing(at + 1);
        }
      } else if (word.matches("current_(date|timestamp)")) {
        found.add(Midnight.of(word.endsWith("timestamp")));
      } else if (!sql.is(at - 1, "as") && !sql.is(at + 1, ".")) {
        found.addAll(ofName(word, sql.is(at - 1, ".") ? word(at - 2) : ""));
      }
    }
    return found;
  }

  private Set<Midnight> ofName(String name, String qualifier) throws SQLException {
    Set<Midnight> found = EnumSet.noneOf(Midnight.class);
    if (aliasesBeingRead.add(name)) {
      for (int as : aliases.getOrDefault(name, List.of())) {
        found.addAll(spellingsIn(nesting.termStart(as), as));
      }
      aliasesBeingRead.remove(name);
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
        && IntStream.range(0, sql.size())
            .filter(at -> word(at).equals(fold(table)))
            .flatMap(at -> IntStream.of(at, sql.is(at + 1, "as") ? at + 2 : at + 1))
            .anyMatch(at -> word(at).equals(qualifier));
  }

  private boolean endsBetween(int parameter) {
    int at = parameter - 2;
    while (at >= 0 && !sql.is(at, "and", "between")) {
      at--;
    }
    return sql.is(parameter - 1, "and") && sql.is(at, "between");
  }

  private int nameAfter(int operator) {
    int at = operator;
    while (sql.is(at, BEFORE_COLUMN)) {
      at++;
    }
    at += sql.is(at + 1, ".") ? 2 : 0;
    return sql.is(at + 1, "(") ? -1 : at;
  }

  private int nameBefore(int parameter) {
    boolean inList = false;
    int at = parameter - 1;
    for (; sql.is(at, LINKS) || isLiteral(at); at--) {
      inList = sql.is(at, ",") || (inList && !sql.is(at, "in"));
    }
    return inList || sql.is(at + 1, "(") ? -1 : at;
  }

  private boolean isLiteral(int at) {
    return word(at).startsWith("'") || (word(at).matches("\\d+") && sql.is(at - 1, "?"));
  }

  // Other programs store dates alone in a timestamp column, and timestamps in a text one, so a
  // stored value counts for more than the declared type.
  private Set<Midnight> spelling(Column column) throws SQLException {
    Set<Midnight> known = spelt.get(column);
    if (known != null) {
      return known;
    }
    String first =
        "SELECT substr(%s, 1, 20) FROM %s WHERE %1$s IS NOT NULL LIMIT 1"
            .formatted(SqlNames.quote(column.name()), SqlNames.quote(column.table()));
    String stored = String.join("", jdbc.texts(first));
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
    return sql.is(at, OPERATOR) ? word(at) : "";
  }

  private String word(int at) {
    return fold(sql.name(at));
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
