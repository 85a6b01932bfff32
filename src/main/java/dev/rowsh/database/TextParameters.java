package dev.rowsh.database;

import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.session.Transaction;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.syntax.SqlEditor;
import dev.rowsh.syntax.SqlInsert;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the parameters of a statement that are stored in a text column, compared with one, or
 * passed to a procedure as text. There a number from a file must be sent as the file spelt it,
 * unless the statement compares their order.
 */
final class TextParameters {
  private static final Pattern TEXT = Pattern.compile("(?i)char|text|clob");

  private static final String[] ARITHMETIC = {"+", "-", "*", "/", "%", ":"};

  /** Their result is one of their arguments, or nearly. */
  private static final String[] PASSING_FUNCTIONS = {
    "COALESCE", "ISNULL", "IFNULL", "NULLIF", "TRIM", "LTRIM", "RTRIM", "UPPER", "LOWER"
  };

  /** A column of a table that the statement names. */
  record Place(TableName table, TableColumn column) {}

  /**
   * How one parameter meets text.
   *
   * @param isStored whether it is stored as text, or passed to a procedure as text
   * @param matched the text columns that it is tested for equality with
   * @param ordered those that it meets in {@code <}, {@code BETWEEN} and the like
   */
  record Use(boolean isStored, List<Place> matched, List<Place> ordered) {
    static final Use NONE = new Use(false, List.of(), List.of());
    static final Use STORED = new Use(true, List.of(), List.of());

    boolean takesSpelling() {
      return ordered.isEmpty() && (isStored || !matched.isEmpty());
    }

    Use and(Use other) {
      return new Use(
          isStored || other.isStored,
          Stream.concat(matched.stream(), other.matched.stream()).toList(),
          Stream.concat(ordered.stream(), other.ordered.stream()).toList());
    }
  }

  private final SqlEditor sql;
  private final List<Place> columns = new ArrayList<>();

  /** The tokens of the values that an INSERT stores in a text column. */
  private final Set<Integer> inserted = new HashSet<>();

  private TextParameters(DatabaseHandle handle, SqlScript.Piece statement) {
    sql = new SqlEditor(statement.tokens(), handle.syntax());
    List<TableColumn> target = List.of();
    for (int keyword :
        sql.indexesOf("INTO", "INSERT", "UPDATE", "DELETE", "MERGE", "FROM", "JOIN", "USING")) {
      int end = sql.lastPart(keyword + 1) + 1;
      List<Place> own = end <= sql.size() ? columnsOf(handle, keyword + 1, end) : List.of();
      columns.addAll(own);
      if (sql.is(keyword, "INTO", "INSERT", "MERGE") && !own.isEmpty()) {
        target = own.stream().map(Place::column).toList();
      }
      if (sql.is(keyword, "INTO", "INSERT")) {
        // The INSERT of a MERGE names no table.
        readInsert(SqlInsert.after(sql, own.isEmpty() ? keyword + 1 : end), target);
      }
    }
  }

  /** The use of each parameter, in order. */
  static List<Use> of(DatabaseHandle handle, SqlScript.Piece statement) {
    if (statement.startsWithAny("CALL", "EXEC", "EXECUTE", "{")) {
      Set<Integer> texts = ofProcedure(handle, statement.sql());
      return IntStream.range(0, statement.parameters())
          .mapToObj(i -> texts.contains(i) ? Use.STORED : Use.NONE)
          .toList();
    }
    TextParameters found = new TextParameters(handle, statement);
    int[] marks = found.sql.indexesOf("?");
    return IntStream.range(0, statement.parameters())
        .mapToObj(
            i ->
                i < marks.length
                    ? found.use(marks[i], marks[i]).and(found.useOfAlias(marks[i]))
                    : Use.NONE)
        .toList();
  }

  private List<Place> columnsOf(DatabaseHandle handle, int start, int end) {
    if (sql.is(start, "(", "INTO", "FROM", "SET", "VALUES", "?") || end - start > 5) {
      return List.of();
    }
    TableName name =
        new TableName(
            end - start > 3 ? sql.name(end - 5) : null,
            end - start > 1 ? sql.name(end - 3) : null,
            sql.name(end - 1));
    TableInfo table = handle.describe(handle.dialect().resolve(name));
    return table == null
        ? List.of()
        : table.columns().stream().map(column -> new Place(table.name(), column)).toList();
  }

  private void readInsert(SqlInsert insert, List<TableColumn> table) {
    boolean givesIdentity = new HashSet<>(insert.positions().values()).size() >= table.size();
    List<Boolean> isText =
        insert.columns().isEmpty()
            ? table.stream()
                .filter(column -> column.fill() != TableColumn.Fill.COMPUTED)
                .filter(column -> givesIdentity || !column.isIdentity())
                .map(TextParameters::isText)
                .toList()
            : insert.columns().stream().map(name -> !textColumns(name).isEmpty()).toList();
    insert
        .positions()
        .forEach(
            (token, position) -> {
              if (position < isText.size() && isText.get(position)) {
                inserted.add(token);
              }
            });
  }

  /**
   * How the value between these tokens is stored in a text column or compared with one, as in
   * {@code ? <> t.Code}, {@code Code IN (?, ?)} and {@code Code = COALESCE(?, Code)}.
   */
  private Use use(int first, int last) {
    if (sql.is(first - 1, ARITHMETIC) || sql.is(last + 1, ARITHMETIC)) {
      return Use.NONE;
    }
    int open = listAround(first);
    if (sql.is(open - 1, PASSING_FUNCTIONS)) {
      return use(open - 1, sql.closing(open));
    }
    if (sql.is(first - 1, "THEN", "ELSE")) {
      return IntStream.of(sql.indexesOf("CASE"))
          .filter(start -> start < first && sql.closing(start) > last)
          .max()
          .stream()
          .mapToObj(start -> use(start, sql.closing(start)))
          .findAny()
          .orElse(Use.NONE);
    }
    int before = sql.is(open - 1, "IN") ? open - 1 : first - 1;
    if (sql.is(before, "AND") && sql.is(before - 2, "BETWEEN")) {
      before -= 2;
    }
    int left = before;
    while (sql.is(left, "=", "<", ">", "!", "LIKE", "IN", "BETWEEN", "NOT")) {
      left--;
    }
    int right = last + 1;
    while (sql.is(right, "=", "<", ">", "!")) {
      right++;
    }
    if (right > last + 1) {
      return compared(columnFrom(right), last + 1, right);
    }
    if (left < before) {
      Use use = compared(columnUpTo(left), left + 1, before + 1);
      boolean isAssigned =
          sql.is(before, "=") && sql.is(left - (sql.is(left - 1, ".") ? 3 : 1), "SET", ",");
      return isAssigned && !use.matched().isEmpty() ? Use.STORED : use;
    }
    // An argument of a function, as in ROUND(?, 1), is not what is stored.
    boolean isInserted =
        inserted.contains(first)
            && !inserted.contains(open)
            && sql.is(first - 1, "(", ",", "SELECT");
    return isInserted ? Use.STORED : Use.NONE;
  }

  /**
   * A comparison with a column, by the operator in the tokens from {@code start} to before {@code
   * end}.
   */
  private Use compared(String column, int start, int end) {
    // <> has two such tokens, and is no comparison of order.
    boolean orders =
        IntStream.range(start, end).filter(at -> sql.is(at, "<", ">", "BETWEEN")).count() == 1;
    List<Place> places = textColumns(column);
    return orders ? new Use(false, List.of(), places) : new Use(false, places, List.of());
  }

  /** The column in {@code Code}, {@code t.Code} or {@code TRIM(Code)}, given the first token. */
  private String columnFrom(int first) {
    return sql.is(first, PASSING_FUNCTIONS) && sql.is(first + 1, "(")
        ? columnFrom(first + 2)
        : sql.name(sql.lastPart(first));
  }

  /** The same, given the last token. */
  private String columnUpTo(int last) {
    for (int function : sql.indexesOf(PASSING_FUNCTIONS)) {
      if (sql.is(function + 1, "(") && sql.closing(function + 1) == last) {
        return columnFrom(function);
      }
    }
    return sql.name(last);
  }

  /** The parenthesis of the list in which an item starts at this token, or -1. */
  private int listAround(int item) {
    int at = sql.is(item - 1, "(", ",") ? item - 1 : -1;
    for (int depth = 0; at >= 0 && !(depth == 0 && sql.is(at, "(")); at--) {
      depth += sql.is(at, ")") ? 1 : sql.is(at, "(") ? -1 : 0;
    }
    return sql.is(at + 1, "SELECT") ? -1 : at;
  }

  /** As {@code s.c} may, after {@code (SELECT ? AS c) s} or {@code (VALUES (?)) s (c)}. */
  private Use useOfAlias(int mark) {
    String alias = aliasOf(mark);
    return IntStream.range(0, sql.size())
        .filter(at -> sql.name(at).equalsIgnoreCase(alias))
        .mapToObj(at -> use(sql.is(at - 1, ".") ? at - 2 : at, at))
        .reduce(Use.NONE, Use::and);
  }

  private @Nullable String aliasOf(int mark) {
    if (!sql.is(mark - 1, "(", ",", "SELECT")
        || sql.is(mark - 2, "CAST")
        || sql.is(mark + 1, ARITHMETIC)) {
      return null;
    }
    for (int open : sql.indexesOf("(")) {
      if (sql.is(open - 1, "USING", "FROM", "JOIN") && sql.is(open + 1, "VALUES", "SELECT")) {
        int close = sql.closing(open);
        List<String> names = SqlInsert.names(sql, close + (sql.is(close + 1, "AS") ? 3 : 2));
        Map<Integer, Integer> positions = SqlInsert.after(sql, open + 1).positions();
        int position = positions.getOrDefault(mark, names.size());
        if (position < names.size() && !positions.containsKey(listAround(mark))) {
          return names.get(position);
        }
      }
    }
    return sql.is(mark + 1, "AS") ? sql.name(mark + 2) : null;
  }

  /** The columns of this name, if all of them are text. */
  private List<Place> textColumns(String name) {
    List<Place> named =
        columns.stream()
            .filter(place -> place.column().name().equalsIgnoreCase(name))
            .distinct()
            .toList();
    return named.stream().allMatch(place -> isText(place.column())) ? named : List.of();
  }

  private static boolean isText(TableColumn column) {
    return column.type().isText() && TEXT.matcher(column.sqlType()).find();
  }

  private static Set<Integer> ofProcedure(DatabaseHandle handle, String call) {
    Set<Integer> numbers = new HashSet<>();
    // On PostgreSQL a failed question would end a transaction around this one.
    try (Transaction undone = handle.session().begin()) {
      handle.run(
          jdbc -> {
            try (PreparedStatement statement = jdbc.connection().prepareStatement(call)) {
              ParameterMetaData types = statement.getParameterMetaData();
              for (int i = 0; i < types.getParameterCount(); i++) {
                if (TEXT.matcher(String.valueOf(types.getParameterTypeName(i + 1))).find()) {
                  numbers.add(i);
                }
              }
            } catch (SQLException notDescribed) {
              numbers.clear();
            }
          });
      undone.endReading();
    }
    return numbers;
  }
}
