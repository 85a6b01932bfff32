package dev.rowsh.database.sqlserver;

import dev.rowsh.data.Vector;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.ParameterPlaces;
import dev.rowsh.database.spi.ParameterPlaces.Kind;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.database.spi.TableScopes;
import dev.rowsh.syntax.SqlEditor;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a {@code datetime} equal itself as a parameter. Its .003 is 1/300 of a second, which is more
 * than the .003 of a {@code datetime2}, as which timestamps are sent. Where such a value is
 * compared with a {@code datetime} it goes as ISO text, which takes the type of the other side.
 */
final class DatetimeParameters implements Dialect.Binder {
  private static final int FIRST_YEAR = 1753;
  private static final int NANOS_PER_MILLI = 1_000_000;

  private final JdbcRunner jdbc;
  private final Dialect dialect;
  private final String text;
  private final Map<Integer, Boolean> asText = new HashMap<>();
  private @Nullable List<TableColumn> columns;

  DatetimeParameters(JdbcRunner jdbc, Dialect dialect, String text) {
    this.jdbc = jdbc;
    this.dialect = dialect;
    this.text = text;
  }

  @Override
  public void bind(PreparedStatement statement, int parameter, Vector values, int row)
      throws SQLException {
    if (values.type().isTemporal()
        && values.get(row) instanceof LocalDateTime moment
        && isInexactStep(moment)) {
      if (!asText.containsKey(parameter)) {
        asText.put(parameter, mayMeetDatetime(parameter));
      }
      if (asText.get(parameter)) {
        statement.setString(parameter, moment.toString());
        return;
      }
    }
    dialect.bind(statement, parameter, values, row);
  }

  /** Milliseconds that end in 0 are the same in both types, and a datetime has no others. */
  private static boolean isInexactStep(LocalDateTime moment) {
    int rest = moment.get(ChronoField.NANO_OF_SECOND) % (10 * NANOS_PER_MILLI);
    return moment.getYear() >= FIRST_YEAR
        && (rest == 3 * NANOS_PER_MILLI || rest == 7 * NANOS_PER_MILLI);
  }

  private boolean mayMeetDatetime(int parameter) throws SQLException {
    SqlEditor sql = SqlEditor.of(text, dialect.syntax());
    ParameterPlaces places = new ParameterPlaces(sql);
    for (ParameterPlaces.Meeting meeting : places.of(parameter - 1)) {
      boolean namesArgument = meeting.column().startsWith("@") && sql.has("EXEC", "EXECUTE");
      if ((meeting.kind() == Kind.MATCHED || meeting.kind() == Kind.ORDERED) && !namesArgument) {
        List<String> types = types(sql, meeting);
        // Text suits an expression of either timestamp type, but a date would cut off its time.
        if (types.isEmpty() ? !castsToDate(sql) : types.contains("datetime")) {
          return true;
        }
      }
    }
    // DATEADD makes a datetime of text, which suits no other type.
    for (ParameterPlaces.Meeting meeting : places.ofShifted(parameter - 1)) {
      if (types(sql, meeting).contains("datetime")) {
        return true;
      }
    }
    return false;
  }

  private List<String> types(SqlEditor sql, ParameterPlaces.Meeting meeting) throws SQLException {
    return columns(new TableScopes(sql)).stream()
        .filter(column -> column.name().equalsIgnoreCase(meeting.column()))
        .map(TableColumn::sqlType)
        .toList();
  }

  private static boolean castsToDate(SqlEditor sql) {
    return IntStream.of(sql.indexesOf("DATE", "SMALLDATETIME"))
        .anyMatch(at -> sql.is(at - 1, "AS") || sql.is(at - 2, "CONVERT", "TRY_CONVERT"));
  }

  private List<TableColumn> columns(TableScopes scopes) throws SQLException {
    if (columns == null) {
      List<TableColumn> all = new ArrayList<>();
      for (int keyword : scopes.tableKeywords()) {
        TableName name = scopes.tableAfter(keyword);
        TableInfo table = name == null ? null : dialect.catalog().describe(jdbc, name);
        if (table != null) {
          all.addAll(table.columns());
        }
      }
      columns = all;
    }
    return columns;
  }
}
