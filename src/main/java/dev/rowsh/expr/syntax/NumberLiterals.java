package dev.rowsh.expr.syntax;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Ranges;
import dev.rowsh.message.JsLiteral;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives a number its type from the way that it is written. */
final class NumberLiterals {
  private static final int LONGEST = 400;
  private static final Pattern INTEGER = Pattern.compile("(?:0X(\\p{XDigit}+)|(\\d+))(U|L|UL|LU|)");
  private static final Pattern FRACTIONAL =
      Pattern.compile("((?:\\d+\\.\\d*|\\.\\d+|\\d+(?=E))(E[+-]?\\d+)?)([FL]?)");

  private NumberLiterals() {}

  /** The literal's value; {@code negated} lets the least of a signed type be written. */
  static Vector read(Token token, boolean negated) {
    String text = token.value().toUpperCase(Locale.ROOT);
    if (text.length() > LONGEST) {
      throw new Mistake(token, "this number has too many digits", null);
    }
    Matcher integer = INTEGER.matcher(text);
    if (integer.matches()) {
      BigInteger value =
          integer.group(1) != null
              ? new BigInteger(integer.group(1), 16)
              : new BigInteger(integer.group(2));
      return integer(token, negated ? value.negate() : value, integer.group(3));
    }
    Matcher fractional = FRACTIONAL.matcher(text);
    if (!fractional.matches()) {
      throw new Mistake(
          token,
          JsLiteral.quote(token.value()) + " is not a number",
          "write numbers like 12, 12L, 1.5 or 1.5E3L; put text in double quotes and a column in brackets");
    }
    String digits = (negated ? "-" : "") + fractional.group(1);
    if (fractional.group(2) == null && fractional.group(3).isEmpty()) {
      int precision = text.length() - 1;
      if (precision > DataType.MAX_PRECISION) {
        throw new Mistake(token, "a decimal has at most 38 digits", "add L to make it a DT_R8");
      }
      BigDecimal value = new BigDecimal(digits);
      return Vector.of(DataType.numeric(precision, value.scale()), List.of(value));
    }
    boolean single = fractional.group(3).equals("F");
    DataType type = DataType.of(single ? TypeKind.R4 : TypeKind.R8);
    double value = single ? Float.parseFloat(digits) : Double.parseDouble(digits);
    if (Double.isInfinite(value)) {
      throw new Mistake(token, "this number is too large for " + type, null);
    }
    return Vector.of(type, List.of(value));
  }

  private static Vector integer(Token token, BigInteger value, String suffix) {
    DataType type =
        DataType.of(
            switch (suffix) {
              case "" -> TypeKind.I4;
              case "U" -> TypeKind.UI4;
              case "L" -> TypeKind.I8;
              default -> TypeKind.UI8;
            });
    if (!Ranges.holds(type, new BigDecimal(value))) {
      throw new Mistake(
          token,
          token.value() + " is too large for " + type,
          value.bitLength() < Long.SIZE
              ? "add L to make it a DT_I8: " + value + "L"
              : "add a point to make it a DT_NUMERIC: " + value + ".");
    }
    return Vector.of(type, List.of(value));
  }
}
