package dev.rowsh.store;

import dev.rowsh.data.BytesVector;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.DecimalVector;
import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.OffsetVector;
import dev.rowsh.data.Schema;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.syntax.SqlNames;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.UUID;
import org.duckdb.DuckDBAppender;

/** Fills a new table, whose column types are those of {@link DuckTypes#sqlType}. */
public final class TableWriter {
  private static final int TICKS_PER_MICROSECOND = 10;
  private static final int NANOSECONDS_PER_TICK = 100;

  private static final int BATCHES_IN_MEMORY = 12;

  private interface Cell {
    void append(int row) throws SQLException;
  }

  private final Duck duck;
  private final String table;
  private final Schema schema;
  private final DuckDBAppender appender;
  private long rows;

  TableWriter(Duck duck, String table, Schema schema) {
    this.duck = duck;
    this.table = table;
    this.schema = schema;
    requireDistinctNames(schema);
    StringJoiner columns = new StringJoiner(", ", " (", ")");
    for (Column column : schema.columns()) {
      DataType type = isFineTime(column.type()) ? DataType.NTEXT : column.type();
      columns.add(SqlNames.quote(column.name()) + " " + DuckTypes.sqlType(type));
    }
    duck.execute("CREATE TABLE " + SqlNames.quote(table) + columns);
    try {
      appender = duck.connection().createAppender(table);
    } catch (SQLException e) {
      throw Duck.failure(e);
    }
  }

  /** Refuses columns that DuckDB cannot hold under their names. */
  public static void requireDistinctNames(Schema schema) {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : schema.names()) {
      if (name.isEmpty() || !seen.add(name)) {
        throw new DuckException(
            "the name of column %s is empty, or differs from another only in case"
                .formatted(JsLiteral.quote(name)),
            "rename it first",
            null);
      }
    }
  }

  /** Adds rows: one vector of equal size for each column. */
  public void append(List<Vector> columns) {
    Cell[] cells = new Cell[columns.size()];
    for (int column = 0; column < cells.length; column++) {
      cells[column] = cell(schema.column(column), columns.get(column));
    }
    int size = columns.get(0).size();
    duck.expectToNeed(
        cells.length * Duck.BYTES_PER_COLUMN
            + BATCHES_IN_MEMORY * columns.stream().mapToLong(Vector::totalLength).sum());
    try {
      for (int row = 0; row < size; row++) {
        appender.beginRow();
        for (int column = 0; column < cells.length; column++) {
          if (columns.get(column).isNull(row)) {
            appender.appendNull();
          } else {
            cells[column].append(row);
          }
        }
        appender.endRow();
      }
    } catch (SQLException e) {
      throw Duck.failure(e);
    }
    rows += size;
  }

  /** The number of rows so far, which is also the {@code rowid} of the next. */
  public long rows() {
    return rows;
  }

  /** Makes the rows visible to queries. */
  public void finish() {
    try {
      // Closing alone would swallow a failure to store the last rows.
      appender.flush();
      appender.close();
    } catch (SQLException e) {
      throw Duck.failure(e);
    }
    for (Column column : schema.columns()) {
      if (isFineTime(column.type())) {
        duck.execute(
            "ALTER TABLE %s ALTER %s TYPE TIME_NS"
                .formatted(SqlNames.quote(table), SqlNames.quote(column.name())));
      }
    }
  }

  // The appender cannot write TIME_NS, so such a column is filled as text and changed afterwards.
  private static boolean isFineTime(DataType type) {
    return type.kind() == TypeKind.DBTIME2 && type.scale() > DuckTypes.MICROSECOND_SCALE;
  }

  private Cell cell(Column column, Vector vector) {
    DataType type = column.type();
    if (vector instanceof LongVector longs) {
      return longCell(type, longs);
    } else if (vector instanceof TextVector texts) {
      return row -> appender.append(wellFormed(texts, row, column));
    } else if (vector instanceof DecimalVector decimals) {
      return decimalCell(type, decimals);
    } else if (vector instanceof DoubleVector doubles) {
      return type.kind() == TypeKind.R4
          ? row -> appender.append((float) doubles.getDouble(row))
          : row -> appender.append(doubles.getDouble(row));
    } else if (vector instanceof OffsetVector moments) {
      return row -> appender.appendEpochMicros(epochMicros(moments.getUtcTicks(row)));
    }
    return type.kind() == TypeKind.GUID
        ? row -> appender.append((UUID) vector.get(row))
        : row -> appender.append(((BytesVector) vector).getBytes(row));
  }

  private Cell longCell(DataType type, LongVector longs) {
    return switch (type.kind()) {
      case BOOL -> row -> appender.append(longs.getLong(row) != 0);
      case I1, UI1 -> row -> appender.append((byte) longs.getLong(row));
      case I2, UI2 -> row -> appender.append((short) longs.getLong(row));
      case I4, UI4 -> row -> appender.append((int) longs.getLong(row));
      case I8, UI8 -> row -> appender.append(longs.getLong(row));
      case DBDATE ->
          row ->
              appender.appendEpochDays(
                  (int) (longs.getLong(row) / Ticks.PER_DAY - Ticks.EPOCH_DAY));
      case DBTIME, DBTIME2 ->
          isFineTime(type)
              ? row -> appender.append(ValueText.of(longs, row))
              : row -> appender.appendDayMicros(longs.getLong(row) / TICKS_PER_MICROSECOND);
      default ->
          type.scale() > DuckTypes.MICROSECOND_SCALE
              ? row ->
                  appender.appendEpochNanos(
                      Math.multiplyExact(longs.getLong(row) - Ticks.EPOCH, NANOSECONDS_PER_TICK))
              : row -> appender.appendEpochMicros(epochMicros(longs.getLong(row)));
    };
  }

  // DuckDB keeps a decimal's digits in the narrowest integer that holds its precision.
  private Cell decimalCell(DataType type, DecimalVector decimals) {
    if (type.precision() <= 4) {
      return row -> appender.appendDecimal((short) decimals.getUnscaled(row));
    } else if (type.precision() <= 9) {
      return row -> appender.appendDecimal((int) decimals.getUnscaled(row));
    } else if (type.precision() <= 18) {
      return row -> appender.appendDecimal(decimals.getUnscaled(row));
    }
    return row -> {
      long low = decimals.getUnscaled(row);
      long high =
          decimals.isWide(row)
              ? decimals.getDecimal(row).unscaledValue().shiftRight(Long.SIZE).longValue()
              : low >> (Long.SIZE - 1);
      appender.appendDecimal(low, high);
    };
  }

  private static long epochMicros(long ticks) {
    return Math.floorDiv(ticks - Ticks.EPOCH, TICKS_PER_MICROSECOND);
  }

  // UTF-8 cannot hold half of a surrogate pair, and the driver would write '?' for it.
  private static String wellFormed(TextVector texts, int row, Column column) {
    String text = texts.getString(row);
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        throw new DuckException(
            "column %s: %s holds half of a character"
                .formatted(JsLiteral.quote(column.name()), JsLiteral.quote(text)),
            "an earlier step cut a surrogate pair in two: cut the text at another length",
            null);
      }
    }
    return text;
  }
}
