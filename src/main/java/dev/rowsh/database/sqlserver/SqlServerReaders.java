package dev.rowsh.database.sqlserver;

import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Problem;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.database.spi.ColumnReader;
import dev.rowsh.database.spi.TableColumn;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TimeZone;
import java.util.UUID;
import microsoft.sql.DateTimeOffset;
import org.jspecify.annotations.Nullable;

/**
 * Reads each SQL Server type by the one getter that neither rounds it nor uses the machine's zone.
 */
final class SqlServerReaders {
  private static final char UNDECODED = '\uFFFD';

  private static final DataType TIME = DataType.temporal(TypeKind.DBTIME2, 7);
  private static final DataType TIMESTAMP = DataType.temporal(TypeKind.DBTIMESTAMP2, 7);
  private static final DataType ZONED = DataType.temporal(TypeKind.DBTIMESTAMPOFFSET, 7);
  private static final LocalDate FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15);

  /** A getter that gives null for NULL, or the class that {@link Vector#set} takes. */
  private interface Getter {
    @Nullable Object get(ResultSet result, int column) throws SQLException;
  }

  private SqlServerReaders() {}

  static ColumnReader of(ResultSetMetaData result, int column, @Nullable TableColumn declared)
      throws SQLException {
    String name = result.getColumnTypeName(column).toLowerCase(Locale.ROOT);
    if (name.equals("sql_variant")) {
      // A variant can hold a varchar(8000), which is longer than any DT_WSTR.
      return new ColumnReader(DataType.NTEXT, SqlServerReaders::variant);
    }
    int size = result.getPrecision(column);
    // Only the catalog tells a column's code page.
    DataType type =
        SqlServerTypes.map(
                name,
                size > DataType.MAX_BYTE_LENGTH || size < 1 ? SqlServerTypes.MAX : size,
                result.getScale(column),
                declared == null ? 0 : declared.type().codePage())
            .type();
    return new ColumnReader(type, fetch(type, name));
  }

  private static ColumnReader.Fetch fetch(DataType type, String name) {
    return switch (type.family()) {
      case BOOLEAN, INTEGER ->
          (vector, row, result, column) -> {
            long value = result.getLong(column);
            if (!result.wasNull()) {
              ((LongVector) vector).setLong(row, value);
            }
            return null;
          };
      case FLOAT -> boxed(ResultSet::getObject);
      case DECIMAL -> boxed(ResultSet::getBigDecimal);
      case TEXT ->
          boxed(
              Set.of("char", "varchar", "text").contains(name)
                  ? SqlServerReaders::codePageText
                  : ResultSet::getString);
      case BINARY -> boxed(ResultSet::getBytes);
      case GUID -> as(UUID.class);
      case TIME -> as(LocalTime.class);
      case DATE ->
          switch (type.kind()) {
            case DBDATE -> as(LocalDate.class);
            case DBTIMESTAMPOFFSET -> SqlServerReaders::withOffset;
            default -> as(LocalDateTime.class);
          };
    };
  }

  private static ColumnReader.Fetch as(Class<?> type) {
    return boxed((result, column) -> result.getObject(column, type));
  }

  private static ColumnReader.Fetch boxed(Getter getter) {
    return (vector, row, result, column) -> {
      vector.set(row, getter.get(result, column));
      return null;
    };
  }

  /**
   * Windows code pages leave a few bytes unassigned, which SQL Server reads as the control
   * characters of the same number and Java as U+FFFD. UTF-8 stored in a varchar often has them.
   */
  private static @Nullable String codePageText(ResultSet result, int column) throws SQLException {
    String text = result.getString(column);
    if (text == null || text.indexOf(UNDECODED) < 0) {
      return text;
    }
    byte[] bytes = result.getBytes(column);
    char[] chars = text.toCharArray();
    for (int i = 0; bytes.length == chars.length && i < chars.length; i++) {
      if (chars[i] == UNDECODED && Character.isISOControl(bytes[i] & 0xFF)) {
        chars[i] = (char) (bytes[i] & 0xFF);
      }
    }
    return new String(chars);
  }

  private static @Nullable Problem withOffset(Vector vector, int row, ResultSet result, int column)
      throws SQLException {
    DateTimeOffset value = result.getObject(column, DateTimeOffset.class);
    return value == null
        ? null
        : setDate(vector, row, wallClock(value.getTimestamp()), moment(value));
  }

  /** The driver's own conversion applies the offset in the Julian calendar, for old dates. */
  private static OffsetDateTime moment(DateTimeOffset value) {
    return wallClock(value.getTimestamp())
        .atOffset(ZoneOffset.UTC)
        .withOffsetSameInstant(ZoneOffset.ofTotalSeconds(60 * value.getMinutesOffset()));
  }

  /** The driver's calendar lacks 5 to 14 October 1582, and gives the next ten days for them too. */
  private static @Nullable Problem setDate(
      Vector vector, int row, LocalDateTime read, Object value) {
    LocalDate day = read.toLocalDate();
    if (day.isBefore(FIRST_GREGORIAN_DAY) || !day.isBefore(FIRST_GREGORIAN_DAY.plusDays(10))) {
      vector.set(row, value);
      return null;
    }
    return Problem.invalid(
        "the driver cannot tell whether this date is %s or %s".formatted(day.minusDays(10), day),
        null,
        "read the column as text, with a query that has CONVERT(varchar(40), column, 121)");
  }

  private static @Nullable Problem variant(Vector vector, int row, ResultSet result, int column)
      throws SQLException {
    Object value = result.getObject(column);
    if (value instanceof Date) {
      LocalDateTime day = wallClock(result.getDate(column, utc()));
      return setDate(vector, row, day, text(DataType.DBDATE, day.toLocalDate()));
    } else if (value instanceof Timestamp) {
      LocalDateTime moment = wallClock(result.getTimestamp(column, utc()));
      return setDate(vector, row, moment, text(TIMESTAMP, moment));
    } else if (value instanceof DateTimeOffset zoned) {
      return setDate(vector, row, wallClock(zoned.getTimestamp()), text(ZONED, moment(zoned)));
    }
    vector.set(
        row,
        value instanceof Time
            ? text(TIME, result.getObject(column, LocalTime.class))
            : text(value));
    return null;
  }

  private static @Nullable String text(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return value instanceof byte[] bytes
        ? HexFormat.of().withUpperCase().formatHex(bytes)
        : Objects.toString(value, null);
  }

  private static String text(DataType type, Object value) {
    return Objects.requireNonNull(ValueText.of(Vector.of(type, List.of(value)), 0));
  }

  /** The fields of a legacy date, the only form in which the driver gives some values. */
  private static LocalDateTime wallClock(java.util.Date moment) {
    Calendar fields = utc();
    fields.setTime(moment);
    return LocalDateTime.of(
        fields.get(Calendar.YEAR),
        fields.get(Calendar.MONTH) + 1,
        fields.get(Calendar.DAY_OF_MONTH),
        fields.get(Calendar.HOUR_OF_DAY),
        fields.get(Calendar.MINUTE),
        fields.get(Calendar.SECOND),
        moment instanceof Timestamp exact ? exact.getNanos() : 0);
  }

  private static Calendar utc() {
    return new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
  }
}
