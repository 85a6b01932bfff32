package dev.rowsh.database.sqlite;

import dev.rowsh.data.Vector;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.sqlite.TimestampParameters.Midnight;
import dev.rowsh.message.RowshException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds a statement's values, with each midnight and GUID spelt as its place needs. */
final class SqliteParameters implements Dialect.Binder {
  private final JdbcRunner jdbc;
  private final String text;
  private final GuidParameters guids;
  private @Nullable Map<Integer, Set<Midnight>> spellings;

  SqliteParameters(JdbcRunner jdbc, String text) {
    this.jdbc = jdbc;
    this.text = text;
    guids = new GuidParameters(jdbc, text);
  }

  @Override
  public void bind(PreparedStatement statement, int parameter, Vector values, int row)
      throws SQLException {
    Object value = values.get(row);
    String guid = guids.spelling(parameter, value);
    if (guid != null) {
      statement.setString(parameter, guid);
      return;
    }
    LocalDate day = dayOfMidnight(value);
    if (day == null) {
      SqliteValues.bind(statement, parameter, values, row);
      return;
    }
    if (spellings == null) {
      spellings = new TimestampParameters(jdbc, text).find();
    }
    Set<Midnight> needed = spellings.getOrDefault(parameter, Set.of());
    if (needed.size() > 1) {
      throw new RowshException(
          "SQLite compares dates as text, and the SQL does not show whether value %s must be '%s' or '%s 00:00:00'"
              .formatted(parameter, day, day),
          "write date(?) where it meets dates alone, and datetime(?) where it meets dates with times");
    }
    statement.setString(parameter, day + (needed.contains(Midnight.TIMESTAMP) ? " 00:00:00" : ""));
  }

  private static @Nullable LocalDate dayOfMidnight(@Nullable Object value) {
    if (value instanceof LocalDateTime moment) {
      return moment.toLocalTime().equals(LocalTime.MIDNIGHT) ? moment.toLocalDate() : null;
    }
    return value instanceof LocalDate day ? day : null;
  }
}
