package dev.rowsh.database.sqlserver;

import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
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
      return new ColumnReader(DataType.NTEXT, boxed(SqlServerReaders::variant));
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
            case DBTIMESTAMPOFFSET -> boxed(SqlServerReaders::withOffset);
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

  /** The driver's own conversion applies the offset in the Julian calendar, for old dates. */
  private static @Nullable OffsetDateTime withOffset(ResultSet result, int column)
      throws SQLException {
    DateTimeOffset value = result.getObject(column, DateTimeOffset.class);
    if (value == null) {
      return null;
    }
    Timestamp utc = value.getTimestamp();
    return wallClock(utc)
        .withNano(utc.getNanos())
        .atOffset(ZoneOffset.UTC)
        .withOffsetSameInstant(ZoneOffset.ofTotalSeconds(60 * value.getMinutesOffset()));
  }

  private static @Nullable String variant(ResultSet result, int column) throws SQLException {
    Object value = result.getObject(column);
    if (value instanceof Time) {
      return text(TIME, result.getObject(column, LocalTime.class));
    }
    if (value instanceof Date) {
      return text(DataType.DBDATE, wallClock(result.getDate(column, utc())).toLocalDate());
    }
    if (value instanceof Timestamp) {
      Timestamp moment = result.getTimestamp(column, utc());
      return text(TIMESTAMP, wallClock(moment).withNano(moment.getNanos()));
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return value instanceof byte[] bytes
        ? HexFormat.of().withUpperCase().formatHex(bytes)
        : Objects.toString(value, null);
  }

  private static @Nullable String text(DataType type, Object value) {
    return ValueText.of(Vector.of(type, List.of(value)), 0);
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
        fields.get(Calendar.SECOND));
  }

  private static Calendar utc() {
    return new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
  }
}
