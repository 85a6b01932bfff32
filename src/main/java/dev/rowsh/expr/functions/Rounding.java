package dev.rowsh.expr.functions;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Digits;
import dev.rowsh.data.FloatText;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.convert.Ranges;
import dev.rowsh.expr.eval.Annotated;
import dev.rowsh.expr.eval.Constant;
import dev.rowsh.expr.eval.Failure;
import dev.rowsh.expr.eval.Node;
import dev.rowsh.expr.eval.Operation;
import dev.rowsh.expr.eval.Row;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** CEILING, FLOOR and ROUND, which keep a number's type and scale. */
record Rounding(DataType type, RoundingMode mode) {

  /** Rounds the first argument; {@code HALF_UP} has the places as a second. */
  static Node of(List<Node> arguments, RoundingMode mode) {
    DataType type = arguments.get(0).type();
    Node kept = Constant.fold(Operation.of(type, arguments, new Rounding(type, mode)::round));
    if (type.kind() != TypeKind.NUMERIC || type.scale() == 0 || kept instanceof Constant) {
      return kept;
    }
    DataType wider =
        DataType.numeric(Math.min(DataType.MAX_PRECISION, type.precision() + 1), type.scale());
    return new Carrying(Operation.of(wider, arguments, new Rounding(wider, mode)::round), kept);
  }

  /** Has a digit to spare as an operand or a constant, since 9.5 rounds to 10.0. */
  private record Carrying(Node node, Node asResult) implements Annotated {}

  private void round(Row row) {
    long places = mode == RoundingMode.HALF_UP ? row.count(1) : 0;
    if (places < 0) {
      row.fail(
          Failure.FUNCTION_FAILED,
          1,
          "ROUND cannot have " + places + " places",
          "for hundreds write ROUND(x / 100.0, 0) * 100");
      return;
    }
    switch (type.family()) {
      case INTEGER -> row.setInteger(row.integer(0));
      case FLOAT -> row.setReal(roundFloat(row.real(0), places) + 0.0);
      default -> roundDecimal(row, (int) Math.min(places, type.scale()));
    }
  }

  /** Rounds the digits that the float shows: 2.675 goes up, although it is stored as 2.67499. */
  private double roundFloat(double value, long places) {
    if (mode != RoundingMode.HALF_UP || !Double.isFinite(value)) {
      return mode == RoundingMode.CEILING ? Math.ceil(value) : Math.floor(value);
    }
    boolean single = type.kind() == TypeKind.R4;
    if (!single && places <= Digits.LONG_DIGITS) {
      double power = (double) Digits.tenTo((int) places);
      double scaled = Math.abs(value) * power;
      boolean clearOfTie = scaled < 1e11 && Math.abs(scaled - Math.floor(scaled) - 0.5) > 1e-3;
      if (clearOfTie) {
        return Math.copySign(Math.rint(scaled) / power, value);
      }
    }
    BigDecimal digits = FloatText.shortest(value, single);
    if (digits.scale() <= places) {
      return value;
    }
    BigDecimal shown = single ? digits : FloatText.shown(value);
    BigDecimal rounded = (shown.scale() > places ? shown : digits).setScale((int) places, mode);
    return single ? rounded.floatValue() : rounded.doubleValue();
  }

  private void roundDecimal(Row row, int places) {
    int dropped = type.scale() - places;
    long limit = Digits.tenTo(Digits.LONG_DIGITS);
    long value = row.unscaled(0);
    if (!row.isWide(0) && dropped <= Digits.LONG_DIGITS && value > -limit && value < limit) {
      long unit = Digits.tenTo(dropped);
      long units =
          switch (mode) {
            case FLOOR -> Math.floorDiv(value, unit);
            case CEILING -> -Math.floorDiv(-value, unit);
            default -> (value + Long.signum(value) * (unit / 2)) / unit;
          };
      if (type.kind() != TypeKind.NUMERIC
          || type.precision() > Digits.LONG_DIGITS
          || Math.abs(units * unit) < Digits.tenTo(type.precision())) {
        row.setUnscaled(units * unit);
        return;
      }
    }
    BigDecimal rounded =
        row.decimal(0).setScale(places, mode).setScale(type.scale(), RoundingMode.UNNECESSARY);
    if (Ranges.holds(type, rounded)) {
      row.set(rounded);
    } else {
      row.fail(
          Failure.FUNCTION_OVERFLOW,
          0,
          "rounding " + row.text(0) + " overflows " + type,
          "cast the result to a type with one more digit");
    }
  }
}
