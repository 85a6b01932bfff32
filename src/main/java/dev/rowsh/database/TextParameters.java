package dev.rowsh.database;

import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.session.Transaction;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.syntax.SqlEditor;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the parameters of a statement that are stored in a text column, compared with one, or
 * passed to a procedure as text. There a number from a file must be sent as the file spelt it.
 */
final class TextParameters {
  private static final Pattern TEXT = Pattern.compile("(?i)char|text|clob");

  private final SqlEditor sql;
  private final List<TableColumn> columns = new ArrayList<>();

  /** The places of the question marks that an INSERT stores in a text column. */
  private final Set<Integer> inserted = new HashSet<>();

  private TextParameters(DatabaseHandle handle, SqlScript.Piece statement) {
    sql = new SqlEditor(statement.tokens(), handle.dialect().syntax());
    for (int keyword :
        sql.indexesOf("INTO", "INSERT", "UPDATE", "DELETE", "MERGE", "FROM", "JOIN")) {
      int end = keyword + 2;
      while (sql.is(end, ".")) {
        end += 2;
      }
      List<TableColumn> own = end <= sql.size() ? columnsOf(handle, keyword + 1, end) : List.of();
      columns.addAll(own);
      if (sql.is(keyword, "INTO", "INSERT")) {
        readInsert(own.isEmpty() ? keyword + 1 : end, own);
      }
    }
  }

  /** Their numbers, from 0. */
  static Set<Integer> of(DatabaseHandle handle, SqlScript.Piece statement) {
    if (statement.startsWithAny("CALL", "EXEC", "EXECUTE", "{")) {
      return ofProcedure(handle, statement.sql());
    }
    TextParameters found = new TextParameters(handle, statement);
    int[] marks = found.sql.indexesOf("?");
    Set<Integer> numbers = new HashSet<>();
    for (int i = 0; i < marks.length; i++) {
      if (found.inserted.contains(marks[i]) || found.meetsText(marks[i])) {
        numbers.add(i);
      }
    }
    return numbers;
  }

  private List<TableColumn> columnsOf(DatabaseHandle handle, int start, int end) {
    if (sql.is(start, "(", "INTO", "FROM", "SET", "VALUES", "?") || end - start > 5) {
      return List.of();
    }
    TableName name =
        new TableName(
            end - start > 3 ? sql.name(end - 5) : null,
            end - start > 1 ? sql.name(end - 3) : null,
            sql.name(end - 1));
    TableInfo table = handle.describe(handle.dialect().resolve(name));
    return table == null ? List.of() : table.columns();
  }

  private void readInsert(int afterName, List<TableColumn> table) {
    List<Boolean> isText = new ArrayList<>();
    if (sql.is(afterName, "(")) {
      items(afterName).forEach(name -> isText.add(isText(name)));
    } else {
      table.stream()
          .filter(column -> column.fill() != TableColumn.Fill.COMPUTED)
          .filter(
              column ->
                  column.fill() != TableColumn.Fill.IDENTITY
                      || sql.indexesOf("?").length >= table.size())
          .forEach(column -> isText.add(isText(column)));
    }
    int rows = sql.find(afterName, "VALUES", "SELECT");
    List<Integer> values = items(sql.is(rows, "VALUES") ? rows + 1 : rows);
    for (int i = 0; i < Math.min(values.size(), isText.size()); i++) {
      if (isText.get(i) && isWhole(values.get(i))) {
        inserted.add(values.get(i));
      }
    }
  }

  /** Where each item starts in the list that follows this token. */
  private List<Integer> items(int opening) {
    return Stream.iterate(
            opening,
            at -> at == opening || sql.is(at, ","),
            at -> sql.find(at + 1, ",", "FROM", "WHERE"))
        .limit(sql.size() - Math.min(opening, sql.size()))
        .map(at -> at + 1)
        .toList();
  }

  /** Whether no operator follows, as one does in {@code ? + 1}. */
  private boolean isWhole(int mark) {
    return !sql.is(mark + 1, "+", "-", "*", "/", "%", ":");
  }

  /** As in {@code Code = ?}, {@code ? <> t.Code} and {@code Code = COALESCE(?, Code)}. */
  private boolean meetsText(int mark) {
    int before =
        sql.is(mark - 1, "(") && sql.is(mark - 2, "COALESCE", "ISNULL", "IFNULL")
            ? mark - 3
            : mark - 1;
    int left = before;
    while (sql.is(left, "=", "<", ">", "!", "LIKE")) {
      left--;
    }
    int right = mark + 1;
    while (sql.is(right, "=", "<", ">", "!")) {
      right++;
    }
    return left < before
        ? isWhole(mark) && isText(left)
        : right > mark + 1
            && !sql.is(mark - 1, "+", "-", "*", "/", "%")
            && isText(sql.is(right + 1, ".") ? right + 2 : right);
  }

  private boolean isText(int name) {
    List<TableColumn> named =
        columns.stream().filter(column -> column.name().equalsIgnoreCase(sql.name(name))).toList();
    return !named.isEmpty() && named.stream().allMatch(TextParameters::isText);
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
