package dev.rowsh.expr.eval;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.infer.LateValues;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A cast, written or implied. */
public record Converted(DataType type, Node operand, Conversion conversion) implements Node {
  /** The cast that an operator or function needs; the node itself if it has the type. */
  public static Node implied(Node operand, DataType type) {
    if (operand.type().equals(type)) {
      return operand;
    }
    if (operand.type().isNumber() && type.isNumber()) {
      // The spelling stays for a ? : that passes the value on. Operators make new values, without.
      Conversion cast = Conversions.cast(operand.type(), type, null);
      Conversion spelt =
          (input, problems) -> cast.apply(input, problems).withSpellings(input.spellings());
      return Constant.fold(new Converted(type, operand, spelt));
    }
    boolean widened = operand.type().isText() && type.isText();
    return Constant.fold(
        widened
            ? new Converted(type, operand, (input, problems) -> ((TextVector) input).as(type))
            : cast(operand, type, null));
  }

  /** The type that an operand without values is taken for. Its file may yet gain some. */
  public static Node assumed(String name, Node operand, DataType type) {
    return new Converted(type, operand, (values, problems) -> LateValues.nulls(name, values, type));
  }

  public static Node cast(Node operand, DataType type, @Nullable Locale locale) {
    Conversion cast = Conversions.cast(operand.type(), type, locale);
    if (operand instanceof Clock && type.isTemporal()) {
      // Otherwise (DT_DBTIME)GETDATE() would fail on all but one millisecond in a thousand.
      return new Converted(
          type, operand, (input, problems) -> cast.apply(input, new Problems(input.size())));
    }
    return new Converted(type, operand, cast);
  }

  @Override
  public Vector evaluate(Frame frame) {
    Vector input = operand.evaluate(frame);
    Problems problems = new Problems(frame.size());
    Vector output = conversion.apply(input, problems);
    frame.failAll(problems);
    return output;
  }

  @Override
  public boolean isConstant() {
    return operand.isConstant();
  }
}
