package dev.rowsh.database.sqlite;

import dev.rowsh.data.BytesVector;
import dev.rowsh.data.DataType;
import dev.rowsh.data.DecimalVector;
import dev.rowsh.data.Digits;
import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.database.spi.JdbcValues;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TextLimits;
import dev.rowsh.message.JsLiteral;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How values are stored in SQLite: dates as ISO text, and decimals as numbers while that is exact.
 */
final class SqliteValues {
  private static final long EXACT_UNSCALED = Digits.tenTo(JdbcValues.DOUBLE_DIGITS);
  static final Pattern NUMBER =
      Pattern.compile("\\s*[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?\\s*");

  private SqliteValues() {}

  static DataType loadType(DataType from, TableColumn column) {
    String sqlType = column.sqlType();
    if (SqliteTypes.parse(sqlType) == null) {
      return from.isText() && sqlType.matches("(?i)numeric|decimal|number")
          ? DataType.numeric(DataType.MAX_PRECISION, 18)
          : from;
    }
    // Only nvarchar counts UTF-16 units; fit() counts the characters of other Unicode text.
    return column.type().kind() == TypeKind.WSTR && !sqlType.matches("(?is)n(var)?char.*")
        ? DataType.NTEXT
        : column.type();
  }

  static Vector fit(Vector values, TableColumn column, Problems problems) {
    if (values.type().isTemporal()) {
      return ValueText.of(values).withStrings();
    }
    Affinity affinity = Affinity.of(column.sqlType());
    if (values instanceof TextVector texts) {
      TextVector fitted =
          TextLimits.fit(texts, column, TextLimits.declaredLength(column.sqlType()), true, problems)
              .withStrings();
      return affinity == Affinity.TEXT || affinity == Affinity.BLOB
          ? fitted
          : refuse(
              fitted,
              row -> wouldBecomeNumber(fitted.getString(row)),
              column,
              "as a number",
              problems);
    }
    if (affinity != Affinity.BLOB
        && (values instanceof DecimalVector || values.type().kind() == TypeKind.UI8)) {
      return refuse(
          values,
          row -> !isExactAsNumber(values, row),
          column,
          "rounded to " + JdbcValues.DOUBLE_DIGITS + " digits",
          problems);
    }
    return values;
  }

  private static boolean wouldBecomeNumber(String text) {
    return NUMBER.matcher(text).matches() && !text.matches("0|-?[1-9]\\d{0,14}");
  }

  private static Vector refuse(
      Vector values, IntPredicate changes, TableColumn column, String how, Problems problems) {
    return problems.refuse(
        values,
        row -> {
          if (!changes.test(row)) {
            return null;
          }
          String text = Objects.requireNonNull(ValueText.of(values, row));
          return Problem.invalid(
              "SQLite would store %s %s in a %s column"
                  .formatted(JsLiteral.quote(text), how, column.sqlType()),
              text,
              "declare the column as TEXT, or let rowsh create the table");
        });
  }

  private static boolean isExactAsNumber(Vector values, int row) {
    if (values instanceof DecimalVector decimals) {
      return isShort(decimals, row) || asNumber(decimals.getDecimal(row)) != null;
    }
    return ((LongVector) values).getLong(row) >= 0;
  }

  private static boolean isShort(DecimalVector decimals, int row) {
    long unscaled = decimals.getUnscaled(row);
    return !decimals.isWide(row)
        && unscaled > -EXACT_UNSCALED
        && unscaled < EXACT_UNSCALED
        && decimals.type().scale() <= JdbcValues.DOUBLE_DIGITS;
  }

  /** The Long or Double that stands for exactly this value, or null. */
  private static @Nullable Number asNumber(BigDecimal value) {
    BigDecimal plain = value.stripTrailingZeros();
    if (plain.scale() <= 0 && plain.toBigInteger().bitLength() < Long.SIZE) {
      return plain.longValue();
    }
    return plain.precision() <= JdbcValues.DOUBLE_DIGITS ? plain.doubleValue() : null;
  }

  static void bind(PreparedStatement statement, int parameter, Vector values, int row)
      throws SQLException {
    if (values.isNull(row)) {
      statement.setNull(parameter, Types.NULL);
      return;
    }
    if (values instanceof TextVector texts) {
      statement.setString(parameter, texts.getString(row));
      return;
    }
    switch (values.type().family()) {
      case BOOLEAN, INTEGER -> {
        long value = ((LongVector) values).getLong(row);
        if (value < 0 && values.type().kind() == TypeKind.UI8) {
          statement.setString(parameter, Long.toUnsignedString(value));
        } else {
          statement.setLong(parameter, value);
        }
      }
      case FLOAT -> statement.setDouble(parameter, ((DoubleVector) values).getDouble(row));
      case DECIMAL -> bindDecimal(statement, parameter, (DecimalVector) values, row);
      case BINARY -> statement.setBytes(parameter, ((BytesVector) values).getBytes(row));
      case GUID ->
          statement.setString(parameter, String.valueOf(values.get(row)).toUpperCase(Locale.ROOT));
      case TEXT, DATE, TIME -> statement.setString(parameter, ValueText.of(values, row));
    }
  }

  private static void bindDecimal(
      PreparedStatement statement, int parameter, DecimalVector values, int row)
      throws SQLException {
    if (isShort(values, row)) {
      // Both operands are exact, so the quotient is the double nearest to the decimal.
      double value =
          (double) values.getUnscaled(row) / (double) Digits.tenTo(values.type().scale());
      if (value == Math.rint(value)) {
        statement.setLong(parameter, (long) value);
      } else {
        statement.setDouble(parameter, value);
      }
      return;
    }
    Number number = asNumber(values.getDecimal(row));
    statement.setObject(parameter, number == null ? ValueText.of(values, row) : number);
  }
}
