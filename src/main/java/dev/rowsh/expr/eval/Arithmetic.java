package dev.rowsh.expr.eval;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Digits;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.convert.Ranges;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** The operators on numbers, none of which wraps around. */
public final class Arithmetic {
  private final char operator;
  private final DataType type;
  private final long min;
  private final long max;

  private Arithmetic(char operator, DataType type) {
    this.operator = operator;
    this.type = type;
    min = Ranges.min(type);
    max = Ranges.max(type);
  }

  /** One of {@code + - * / % & | ^} on numbers whose {@link Promotion#common} type is given. */
  public static Node of(char operator, Node left, Node right, DataType common) {
    if (common.family() == TypeKind.Family.DECIMAL) {
      Arithmetic exact =
          new Arithmetic(operator, Promotion.decimal(operator, left.type(), right.type()));
      int leftScale = left.type().scale();
      int rightScale = right.type().scale();
      return Operation.of(
          exact.type,
          List.of(Promotion.asDecimal(left), Promotion.asDecimal(right)),
          row -> exact.decimals(row, leftScale, rightScale));
    }
    Arithmetic arithmetic = new Arithmetic(operator, common);
    List<Node> operands =
        List.of(Converted.implied(left, common), Converted.implied(right, common));
    if (common.family() == TypeKind.Family.FLOAT) {
      return Operation.of(common, operands, arithmetic::floats);
    }
    Node result =
        Operation.of(
            common,
            operands,
            common.kind() == TypeKind.UI8 ? arithmetic::unsigned : arithmetic::integers);
    return operator == '+' || operator == '-'
        ? Bounded.sum(result, left, right, operator == '-')
        : result;
  }

  /** Unary minus or, if {@code onlyIfNegative}, the absolute value. */
  public static Node negate(Node number, boolean onlyIfNegative) {
    DataType type = number.type();
    if (Ranges.isUnsigned(type)) {
      return number;
    }
    long max = Ranges.max(type);
    Failure overflow = onlyIfNegative ? Failure.FUNCTION_OVERFLOW : Failure.OPERATOR_OVERFLOW;
    Operation.Kernel kernel =
        switch (type.family()) {
          case FLOAT ->
              row -> row.setReal(onlyIfNegative ? Math.abs(row.real(0)) : 0 - row.real(0));
          case INTEGER ->
              row -> {
                long value = row.integer(0);
                if (value < -max) {
                  String message = "the opposite of " + value + " overflows " + type;
                  row.fail(overflow, 0, message, "cast it to a wider type first");
                } else {
                  row.setInteger(onlyIfNegative ? Math.abs(value) : -value);
                }
              };
          default ->
              row -> {
                if (!row.isWide(0) && row.unscaled(0) != Long.MIN_VALUE) {
                  row.setUnscaled(onlyIfNegative ? Math.abs(row.unscaled(0)) : -row.unscaled(0));
                } else if (Ranges.holds(type, row.decimal(0).abs())) {
                  row.set(onlyIfNegative ? row.decimal(0).abs() : row.decimal(0).negate());
                } else {
                  row.fail(
                      overflow, 0, "the opposite of " + row.text(0) + " overflows " + type, null);
                }
              };
        };
    return Operation.of(type, List.of(number), kernel);
  }

  /** The operator {@code ~}. */
  public static Node complement(Node integer) {
    DataType type = integer.type();
    long mask = Ranges.isUnsigned(type) ? -1L >>> (Long.SIZE - Ranges.bits(type)) : -1L;
    return Operation.of(type, List.of(integer), row -> row.setInteger(~row.integer(0) & mask));
  }

  private void integers(Row row) {
    long a = row.integer(0);
    long b = row.integer(1);
    if (b == 0 && divides()) {
      divisionByZero(row);
      return;
    }
    long result = wrapping(a, b);
    if (wrapped(a, b, result) || result < min || result > max) {
      overflow(row);
    } else {
      row.setInteger(result);
    }
  }

  private void unsigned(Row row) {
    long a = row.integer(0);
    long b = row.integer(1);
    if (b == 0 && divides()) {
      divisionByZero(row);
    } else if (divides()) {
      row.setInteger(operator == '/' ? Long.divideUnsigned(a, b) : Long.remainderUnsigned(a, b));
    } else if ((operator == '+' && Long.compareUnsigned(a + b, a) < 0)
        || (operator == '-' && Long.compareUnsigned(a, b) < 0)
        || (operator == '*' && b != 0 && Long.divideUnsigned(a * b, b) != a)) {
      overflow(row);
    } else {
      row.setInteger(wrapping(a, b));
    }
  }

  private long wrapping(long a, long b) {
    return switch (operator) {
      case '+' -> a + b;
      case '-' -> a - b;
      case '*' -> a * b;
      case '/' -> a / b;
      case '%' -> a % b;
      case '&' -> a & b;
      case '|' -> a | b;
      default -> a ^ b;
    };
  }

  private boolean wrapped(long a, long b, long result) {
    return switch (operator) {
      case '+' -> ((a ^ result) & (b ^ result)) < 0;
      case '-' -> ((a ^ b) & (a ^ result)) < 0;
      case '*' -> Math.multiplyHigh(a, b) != result >> 63;
      case '/' -> a == Long.MIN_VALUE && b == -1;
      default -> false;
    };
  }

  private void floats(Row row) {
    double a = row.real(0);
    double b = row.real(1);
    if (b == 0 && divides()) {
      divisionByZero(row);
      return;
    }
    double exact =
        switch (operator) {
          case '+' -> a + b;
          case '-' -> a - b;
          case '*' -> a * b;
          default -> a / b;
        };
    double result = type.kind() == TypeKind.R4 ? (float) exact : exact;
    if (Double.isFinite(result)) {
      row.setReal(result + 0.0);
    } else {
      overflow(row);
    }
  }

  private void decimals(Row row, int leftScale, int rightScale) {
    if (!row.isWide(0) && !row.isWide(1) && narrowDecimals(row, leftScale, rightScale)) {
      return;
    }
    BigDecimal a = row.decimal(0);
    BigDecimal b = row.decimal(1);
    if (b.signum() == 0 && divides()) {
      divisionByZero(row);
      return;
    }
    boolean currency = type.kind() == TypeKind.CY;
    BigDecimal exact =
        switch (operator) {
          case '+' -> a.add(b);
          case '-' -> a.subtract(b);
          case '*' -> a.multiply(b);
          default ->
              a.divide(b, type.scale(), currency ? RoundingMode.HALF_EVEN : RoundingMode.DOWN);
        };
    BigDecimal result =
        exact.setScale(type.scale(), currency ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP);
    if (Ranges.holds(type, result)) {
      row.set(result);
    } else {
      overflow(row);
    }
  }

  /** Computes in longs if nothing needs rounding and everything fits, and tells whether it did. */
  private boolean narrowDecimals(Row row, int leftScale, int rightScale) {
    int leftShift =
        type.scale()
            - leftScale
            + (operator == '*' ? -rightScale : operator == '/' ? rightScale : 0);
    int rightShift = operator == '+' || operator == '-' ? type.scale() - rightScale : 0;
    if (!shifts(row.unscaled(0), leftShift) || !shifts(row.unscaled(1), rightShift)) {
      return false;
    }
    long a = row.unscaled(0) * Digits.tenTo(leftShift);
    long b = row.unscaled(1) * Digits.tenTo(rightShift);
    if (divides() && (b == 0 || type.kind() == TypeKind.CY)) {
      return false;
    }
    long result = wrapping(a, b);
    if (wrapped(a, b, result) || result < min || result > max) {
      return false;
    }
    row.setUnscaled(result);
    return true;
  }

  /** Whether a long still holds the value with this many zeros added. */
  static boolean shifts(long value, int zeros) {
    if (zeros < 0 || zeros > Digits.LONG_DIGITS) {
      return false;
    }
    long limit = Digits.tenTo(Digits.LONG_DIGITS - zeros);
    return value > -limit && value < limit;
  }

  private boolean divides() {
    return operator == '/' || operator == '%';
  }

  private void divisionByZero(Row row) {
    row.fail(
        Failure.DIVISION_BY_ZERO,
        1,
        "division by zero",
        "test the divisor first: y == 0 ? NULL(" + type + ") : x " + operator + " y");
  }

  private void overflow(Row row) {
    boolean widens = type.family() == TypeKind.Family.INTEGER && Ranges.bits(type) < Long.SIZE;
    row.fail(
        Failure.OPERATOR_OVERFLOW,
        0,
        row.text(0) + " " + operator + " " + row.text(1) + " overflows " + type,
        widens ? "cast one side to a wider type: (DT_I8)x " + operator + " y" : null);
  }
}
