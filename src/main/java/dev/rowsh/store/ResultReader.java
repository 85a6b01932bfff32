package dev.rowsh.store;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.DataType;
import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.OffsetVector;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.message.RowshException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A query's result as vectors, whose types are those of {@link DuckTypes#dataType}. */
public final class ResultReader {
  private static final long LEAST_MICROS = -Ticks.EPOCH / 10;
  private static final long MOST_MICROS = (Ticks.MAX - Ticks.EPOCH) / 10;

  /**
   * Some rows of a result.
   *
   * @param problems for each column, the values that no SSIS type holds, such as infinity
   */
  public record Rows(List<Vector> columns, List<Problems> problems) {
    public int size() {
      return columns.get(0).size();
    }
  }

  private final Duck duck;
  private final String sql;
  private final ResultSet result;
  private final List<DataType> types;
  private long remaining;

  ResultReader(Duck duck, String sql, ResultSet result, List<DataType> types, long rows) {
    this.duck = duck;
    this.sql = sql;
    this.result = result;
    this.types = types;
    remaining = rows;
  }

  /** A column as it must be selected. The driver hands over bytes far faster than text. */
  static String readable(String column, String sqlType) {
    DataType type = DuckTypes.dataType(sqlType);
    if (type.isText()) {
      return "encode(" + DuckTypes.text(column, sqlType) + ")";
    }
    return type.equals(DataType.DBTIMESTAMP) ? column + "::TIMESTAMP" : column;
  }

  /** The next rows, or null at the end. */
  public @Nullable Rows next() {
    int size = (int) Math.min(Batch.ROWS, remaining);
    if (size == 0) {
      return null;
    }
    List<Vector> columns = types.stream().map(type -> Vector.allocate(type, size)).toList();
    List<Problems> problems = types.stream().map(type -> new Problems(size)).toList();
    int row = 0;
    try {
      for (long length = 0; row < size && length < Batch.LENGTH; row++) {
        if (!result.next()) {
          throw cutShort();
        }
        for (int column = 0; column < columns.size(); column++) {
          Problem problem = read(result, column + 1, columns.get(column), row);
          if (problem != null) {
            problems.get(column).add(row, problem);
          }
          length += columns.get(column).length(row);
        }
      }
    } catch (SQLException e) {
      throw Duck.failure(e);
    }
    int count = row;
    remaining -= count;
    return new Rows(columns.stream().map(column -> column.head(count)).toList(), problems);
  }

  /** The rest of the result, as the batches that a function makes of its rows. */
  public BatchReader map(Function<Rows, Batch> toBatch) {
    return () -> {
      Rows rows = next();
      return rows == null ? null : toBatch.apply(rows);
    };
  }

  // The driver ends a failed stream with no error. Running the query unstreamed raises it.
  private RowshException cutShort() {
    if (!duck.isCancelled()) {
      duck.value("SELECT bit_xor(hash(whole)) FROM (" + sql + ") AS whole");
    }
    return new DuckException("DuckDB stopped before the last row", null, null);
  }

  /** Copies one value of a result's current row; returns null, or why no SSIS type holds it. */
  public static @Nullable Problem read(ResultSet result, int column, Vector vector, int row)
      throws SQLException {
    DataType type = vector.type();
    switch (type.family()) {
      case BOOLEAN -> ((LongVector) vector).setLong(row, result.getBoolean(column) ? 1 : 0);
      case INTEGER -> ((LongVector) vector).setLong(row, result.getLong(column));
      case TEXT -> {
        byte[] bytes = result.getBytes(column);
        vector.set(row, bytes == null ? null : new String(bytes, StandardCharsets.UTF_8));
      }
      case BINARY -> vector.set(row, result.getBytes(column));
      case GUID -> vector.set(row, result.getObject(column));
      case FLOAT -> {
        double value = result.getDouble(column);
        if (!result.wasNull() && !Double.isFinite(value)) {
          return Problem.invalid(
              value + " is not a number that " + type + " holds", Double.toString(value), null);
        }
        ((DoubleVector) vector).setDouble(row, value);
      }
      case DECIMAL -> {
        BigDecimal value = result.getBigDecimal(column);
        if (value != null
            && type.precision() == DataType.MAX_PRECISION
            && value.precision() > type.precision()) {
          return outOfRange(value, type);
        }
        vector.set(row, value);
      }
      case DATE, TIME -> {
        return readTemporal(result, column, vector, row);
      }
    }
    if (result.wasNull()) {
      vector.setNull(row);
    }
    return null;
  }

  private static @Nullable Problem readTemporal(
      ResultSet result, int column, Vector vector, int row) throws SQLException {
    DataType type = vector.type();
    if (type.kind() == TypeKind.DBDATE) {
      // Asked for by class, it comes through java.sql.Date, which lacks ten days of 1582.
      LocalDate date = (LocalDate) result.getObject(column);
      if (date != null && !hasUsualYear(date)) {
        return outOfRange(date, type);
      }
      vector.set(row, date);
      return null;
    }
    if (type.kind() == TypeKind.DBTIME2) {
      try {
        LocalTime time = result.getObject(column, LocalTime.class);
        vector.set(row, time);
        return time == null ? null : finerThanTicks(time);
      } catch (DateTimeException e) {
        return outOfRange("24:00:00", type);
      }
    }
    if (type.scale() > DuckTypes.MICROSECOND_SCALE) {
      LocalDateTime moment = result.getObject(column, LocalDateTime.class);
      return moment == null ? null : store(moment, vector, row);
    }
    // Read as microseconds, because the driver's date classes apply the machine's time zone.
    long micros = result.getLong(column);
    if (result.wasNull()) {
      return null;
    }
    if (micros < LEAST_MICROS || micros > MOST_MICROS) {
      return outOfRange(Instant.ofEpochMilli(micros / 1000), type);
    }
    if (vector instanceof OffsetVector moments) {
      moments.setLocal(row, Ticks.EPOCH + micros * 10, 0);
    } else {
      ((LongVector) vector).setLong(row, Ticks.EPOCH + micros * 10);
    }
    return null;
  }

  /** Sets a seven-digit timestamp; returns null, or why the type does not hold all of it. */
  public static @Nullable Problem store(LocalDateTime moment, Vector vector, int row) {
    if (!hasUsualYear(moment.toLocalDate())) {
      return outOfRange(moment, vector.type());
    }
    vector.set(row, moment);
    return finerThanTicks(moment);
  }

  private static boolean hasUsualYear(LocalDate date) {
    return date.getYear() >= 1 && date.getYear() <= 9999;
  }

  private static @Nullable Problem finerThanTicks(TemporalAccessor value) {
    return value.get(ChronoField.NANO_OF_SECOND) % 100 == 0
        ? null
        : new Problem(
            Problem.Kind.FRACTION_CUT,
            null,
            value + " has more than seven decimals in its seconds",
            value.toString(),
            "{onTruncation: 'ignore'} keeps the first seven");
  }

  private static Problem outOfRange(Object value, DataType type) {
    String message = value + " is out of range for " + type;
    return new Problem(Problem.Kind.OVERFLOW, null, message, value.toString(), null);
  }
}
