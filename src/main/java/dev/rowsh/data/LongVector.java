package dev.rowsh.data;

import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;

/**
 * Booleans as 0 and 1, integers ({@code DT_UI8} as its bits), and dates and times as {@link Ticks}.
 */
public final class LongVector extends Vector {
  final long[] values;

  public LongVector(DataType type, int size) {
    this(type, new boolean[size], new long[size]);
  }

  LongVector(DataType type, boolean[] present, long[] values) {
    super(type, present);
    this.values = values;
  }

  public long getLong(int row) {
    return values[row];
  }

  public void setLong(int row, long value) {
    values[row] = value;
    present[row] = true;
  }

  /** A view of the same values under a type that holds them all. */
  public LongVector as(DataType type) {
    return new LongVector(type, present, values);
  }

  @Override
  void copyValue(int row, Vector source, int sourceRow) {
    values[row] = ((LongVector) source).values[sourceRow];
    present[row] = source.present[sourceRow];
  }

  @Override
  Object box(int row) {
    long value = values[row];
    return switch (type().kind()) {
      case BOOL -> value != 0;
      case UI8 -> new BigInteger(Long.toUnsignedString(value));
      case DBDATE -> Ticks.toDate(value);
      case DBTIME, DBTIME2 -> Ticks.toTime(value);
      case DATE, DBTIMESTAMP, DBTIMESTAMP2, FILETIME -> Ticks.toDateTime(value);
      default -> value;
    };
  }

  @Override
  void unbox(int row, Object value) {
    setLong(
        row,
        switch (type().kind()) {
          case BOOL -> (Boolean) value ? 1 : 0;
          case DBDATE -> Ticks.of((LocalDate) value);
          case DBTIME, DBTIME2 -> Ticks.of((LocalTime) value);
          case DATE, DBTIMESTAMP, DBTIMESTAMP2, FILETIME -> Ticks.of((LocalDateTime) value);
          default -> ((Number) value).longValue();
        });
  }
}
