package dev.rowsh.database.spi;

import dev.rowsh.data.DataType;
import dev.rowsh.data.DecimalVector;
import dev.rowsh.data.Digits;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.message.JsLiteral;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads and binds values through plain JDBC, never by way of the machine's time zone. */
public final class JdbcValues {
  /** The decimal digits that always survive in a double. */
  public static final int DOUBLE_DIGITS = 15;

  /** A double holds every whole number up to this. */
  private static final long EXACT_IN_DOUBLE = 1L << 53;

  private static final int LAST_JULIAN_YEAR = 1582;

  private JdbcValues() {}

  /** Binds a value as the class that {@link Vector#get} gives. */
  public static void bind(PreparedStatement statement, int parameter, Vector values, int row)
      throws SQLException {
    Object value = values.get(row);
    if (value == null) {
      statement.setNull(parameter, Types.NULL);
    } else {
      statement.setObject(
          parameter, value instanceof BigInteger whole ? new BigDecimal(whole) : value);
    }
  }

  /**
   * The same for a driver that passes dates through {@code java.util.Calendar}, which is Julian
   * before 15 October 1582 and lacks the ten days before that. Such dates go as ISO text.
   */
  public static void bindOldDatesAsText(
      PreparedStatement statement, int parameter, Vector values, int row) throws SQLException {
    if (values.type().family() == TypeKind.Family.DATE
        && values.get(row) instanceof TemporalAccessor date
        && date.get(ChronoField.YEAR) <= LAST_JULIAN_YEAR) {
      statement.setString(parameter, ValueText.of(values, row));
    } else {
      bind(statement, parameter, values, row);
    }
  }

  /** The type of a decimal column: text if it has no limit, or one that SSIS's decimals lack. */
  public static DataType decimalOrText(int precision, int scale) {
    return precision < 1 || precision > DataType.MAX_PRECISION || scale < 0 || scale > precision
        ? DataType.NTEXT
        : DataType.numeric(precision, scale);
  }

  /** A reader for a column that the database holds to this type. */
  public static ColumnReader reader(DataType type) {
    return new ColumnReader(
        type,
        (vector, row, result, column) ->
            store(
                switch (type.family()) {
                  case TEXT -> result.getString(column);
                  case BINARY -> result.getBytes(column);
                  case DATE, TIME -> result.getObject(column, temporalClass(type));
                  default -> result.getObject(column);
                },
                vector,
                row));
  }

  /** A reader for a column that may hold anything; it takes what this type holds exactly. */
  public static ColumnReader looseReader(DataType type) {
    Conversion fromText =
        type.isTemporal() || type.family() == TypeKind.Family.DECIMAL || type.equals(DataType.GUID)
            ? Conversions.exact(DataType.NTEXT, type)
            : null;
    return new ColumnReader(
        type,
        (vector, row, result, column) -> {
          Object value = result.getObject(column);
          if (vector instanceof DecimalVector decimals
              && value instanceof Double number
              && storeShort(number, decimals, row)) {
            return null;
          }
          if (fromText == null || !(value instanceof String text)) {
            return store(value, vector, row);
          }
          Problems problems = new Problems(1);
          vector.copy(row, fromText.apply(Vector.of(DataType.NTEXT, List.of(text)), problems), 0);
          return problems.isEmpty() ? null : misfit(text, type);
        });
  }

  /** The usual case of a decimal that is kept in a double, without a BigDecimal. */
  private static boolean storeShort(double value, DecimalVector vector, int row) {
    DataType type = vector.type();
    if (type.scale() > DOUBLE_DIGITS) {
      return false;
    }
    double unit = (double) Digits.tenTo(type.scale());
    double unscaled = Math.rint(value * unit);
    boolean exact =
        unscaled / unit == value
            && Math.abs(unscaled)
                < (double) Digits.tenTo(Math.min(type.precision(), DOUBLE_DIGITS));
    if (exact) {
      vector.setUnscaled(row, (long) unscaled);
    }
    return exact;
  }

  private static Class<?> temporalClass(DataType type) {
    return switch (type.kind()) {
      case DBDATE -> LocalDate.class;
      case DBTIME, DBTIME2 -> LocalTime.class;
      case DBTIMESTAMPOFFSET -> OffsetDateTime.class;
      default -> LocalDateTime.class;
    };
  }

  private static @Nullable Problem store(@Nullable Object value, Vector vector, int row) {
    if (value == null) {
      return null;
    }
    Object exact = exactly(value, vector.type());
    if (exact == null) {
      return misfit(text(value), vector.type());
    }
    vector.set(row, exact);
    return null;
  }

  private static @Nullable Object exactly(Object value, DataType type) {
    return switch (type.family()) {
      case TEXT -> {
        String text = text(value);
        int most = ValueText.longest(type);
        yield text.length() <= most || text.codePointCount(0, text.length()) <= most ? text : null;
      }
      case BOOLEAN ->
          value instanceof Boolean
              ? value
              : isWhole(value) && ((Number) value).longValue() >>> 1 == 0
                  ? (Object) (((Number) value).longValue() == 1)
                  : null;
      case INTEGER ->
          isWhole(value) && holds(type.kind(), ((Number) value).longValue()) ? value : null;
      case FLOAT ->
          value instanceof Double || value instanceof Float
              ? Double.isFinite(((Number) value).doubleValue()) ? value : null
              : isWhole(value) && isExactInDouble(((Number) value).longValue()) ? value : null;
      case DECIMAL -> {
        BigDecimal decimal = decimal(value);
        yield decimal != null
                && decimal.scale() <= type.scale()
                && (decimal.signum() == 0
                    || decimal.precision() - decimal.scale() <= type.precision() - type.scale())
            ? decimal
            : null;
      }
      case BINARY ->
          value instanceof byte[] bytes && 2L * bytes.length <= ValueText.longest(type)
              ? bytes
              : null;
      case GUID -> value instanceof UUID ? value : null;
      case DATE, TIME ->
          value instanceof TemporalAccessor moment && isInTicks(moment) ? value : null;
    };
  }

  private static boolean isInTicks(TemporalAccessor moment) {
    int year = moment.isSupported(ChronoField.YEAR) ? moment.get(ChronoField.YEAR) : 1;
    int nanoseconds =
        moment.isSupported(ChronoField.NANO_OF_SECOND) ? moment.get(ChronoField.NANO_OF_SECOND) : 0;
    return year >= 1 && year <= 9999 && nanoseconds % 100 == 0;
  }

  private static boolean holds(TypeKind kind, long value) {
    return switch (kind) {
      case UI1 -> value >>> Byte.SIZE == 0;
      case I2 -> value == (short) value;
      case I4 -> value == (int) value;
      default -> true;
    };
  }

  public static boolean isWhole(Object value) {
    return value instanceof Integer
        || value instanceof Long
        || value instanceof Short
        || value instanceof Byte;
  }

  public static boolean isExactInDouble(long value) {
    return value >= -EXACT_IN_DOUBLE && value <= EXACT_IN_DOUBLE;
  }

  /** A finite number without trailing zeros, or null for any other value. */
  public static @Nullable BigDecimal decimal(Object value) {
    if (!(value instanceof Number number) || !Double.isFinite(number.doubleValue())) {
      return null;
    }
    return (value instanceof BigDecimal decimal ? decimal : new BigDecimal(text(value)))
        .stripTrailingZeros();
  }

  private static String text(Object value) {
    if (value instanceof Double number && Double.isFinite(number)) {
      return Objects.requireNonNull(ValueText.of(Vector.of(DataType.R8, List.of(number)), 0));
    }
    if (value instanceof byte[] bytes) {
      return HexFormat.of().withUpperCase().formatHex(bytes);
    }
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
  }

  private static Problem misfit(String value, DataType type) {
    return Problem.invalid(
        "the database holds " + JsLiteral.quote(value) + ", which is no " + type,
        value,
        "read the column as text, with a query that has CAST(column AS TEXT)");
  }
}
