package dev.rowsh.store;

import dev.rowsh.data.DataType;
import java.math.BigDecimal;
import java.util.Locale;

/**
 * SQL that divides decimals and rounds half away from zero. DuckDB's {@code avg} and its {@code /}
 * both go through a double, so this divides the digits as whole numbers.
 */
public final class DecimalSql {
  private static final int AVERAGE_EXTRA_DIGITS = 4;
  private static final int AVERAGE_LEAST_SCALE = 6;

  /** Leaves room to multiply two quotients. */
  private static final int QUOTIENT_LEAST_SCALE = 12;

  private DecimalSql() {}

  /** The type of the average of a decimal type: the same whole digits, and more decimals. */
  public static DataType averageType(DataType decimal) {
    int whole = decimal.precision() - decimal.scale();
    int wanted = Math.max(AVERAGE_LEAST_SCALE, decimal.scale() + AVERAGE_EXTRA_DIGITS);
    int scale = Math.min(wanted, DataType.MAX_PRECISION - 1);
    return DataType.numeric(
        Math.min(DataType.MAX_PRECISION, whole + scale), Math.max(scale, decimal.scale()));
  }

  /** The average of values of a decimal type, in its {@link #averageType}. */
  public static String average(String sum, String count, DataType decimal) {
    DataType type = averageType(decimal);
    String digits = averageDigits(sum, count, powerOfTen(type.scale() - decimal.scale()));
    return "CAST(%s * %s AS %s)".formatted(digits, unit(type.scale()), DuckTypes.sqlType(type));
  }

  /** The digits of an average, times {@code shift}. It divides first, as a sum can be large. */
  public static String averageDigits(String sum, String count, String shift) {
    return "(%1$s // %2$s * %3$s + (2 * (%1$s %% %2$s) * %3$s + sign(%1$s) * %2$s) // (2 * %2$s))::DECIMAL(38,0)"
        .formatted(digits(sum), "(" + count + ")", shift);
  }

  /** A quotient of two exact numbers with these scales. */
  public static String quotient(
      String dividend, int dividendScale, String divisor, int divisorScale) {
    int scale = Math.max(QUOTIENT_LEAST_SCALE, dividendScale);
    // One more digit is computed, for the cast to round. DuckDB's // gives NULL for a zero
    // divisor, so that is checked first.
    return String.format(
        Locale.ROOT,
        "CAST(CASE WHEN (%2$s) = 0 AND (%1$s) IS NOT NULL"
            + " THEN error('division by zero; a / nullif(b, 0) gives NULL instead')"
            + " ELSE (%3$s * %4$s // %5$s)::DECIMAL(38,0) * %6$s END AS DECIMAL(38,%7$d))",
        dividend,
        divisor,
        digits(dividend),
        powerOfTen(scale + 1 + divisorScale - dividendScale),
        digits(divisor),
        unit(scale + 1),
        scale);
  }

  public static String powerOfTen(int exponent) {
    return "1" + "0".repeat(exponent) + "::HUGEINT";
  }

  /** The smallest step at a scale, such as 0.01 for 2. */
  public static String unit(int scale) {
    String step = BigDecimal.ONE.movePointLeft(scale).toPlainString();
    return "'%s'::DECIMAL(38,%s)".formatted(step, scale);
  }

  private static String digits(String decimal) {
    return "replace((" + decimal + ")::VARCHAR, '.', '')::HUGEINT";
  }
}
