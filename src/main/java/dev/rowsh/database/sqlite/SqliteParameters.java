package dev.rowsh.database.sqlite;

import dev.rowsh.data.Vector;
import dev.rowsh.database.dialect.Commands;
import dev.rowsh.database.dialect.Dialect;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Binds a statement's values, with a midnight as a date alone unless it meets a timestamp column.
 */
final class SqliteParameters implements Dialect.Binder {
  private final Commands commands;
  private final String sql;
  private @Nullable BitSet timestamps;

  SqliteParameters(Commands commands, String sql) {
    this.commands = commands;
    this.sql = sql;
  }

  @Override
  public void bind(PreparedStatement statement, int parameter, Vector values, int row)
      throws SQLException {
    LocalDate day = dayOfMidnight(values.get(row));
    if (day == null) {
      SqliteValues.bind(statement, parameter, values, row);
      return;
    }
    if (timestamps == null) {
      timestamps = TimestampParameters.find(commands, sql);
    }
    statement.setString(parameter, day + (timestamps.get(parameter) ? " 00:00:00" : ""));
  }

  private static @Nullable LocalDate dayOfMidnight(@Nullable Object value) {
    if (value instanceof LocalDateTime moment) {
      return moment.toLocalTime().equals(LocalTime.MIDNIGHT) ? moment.toLocalDate() : null;
    }
    return value instanceof LocalDate day ? day : null;
  }
}
