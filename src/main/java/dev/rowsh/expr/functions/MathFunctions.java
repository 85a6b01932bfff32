package dev.rowsh.expr.functions;

import static dev.rowsh.expr.functions.Builtin.Accepts.INTEGER;
import static dev.rowsh.expr.functions.Builtin.Accepts.NUMBER;

import dev.rowsh.data.DataType;
import dev.rowsh.expr.eval.Arithmetic;
import dev.rowsh.expr.eval.Converted;
import dev.rowsh.expr.eval.Failure;
import dev.rowsh.expr.eval.Node;
import dev.rowsh.expr.eval.Operation;
import dev.rowsh.expr.eval.Row;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The functions of numbers. */
final class MathFunctions {
  private static final String SAME_TYPE = "the type of x";

  private MathFunctions() {}

  static List<Builtin> all() {
    return List.of(
        Builtin.named("ABS", "Gives a number without its sign.")
            .takes("x", NUMBER)
            .example("ABS(-4.50)", "4.50")
            .returns(SAME_TYPE, arguments -> Arithmetic.negate(arguments.get(0), true)),
        Builtin.named("CEILING", "Rounds up to a whole number.")
            .takes("x", NUMBER)
            .example("CEILING(9.25)", "10.00")
            .example("CEILING(-9.25)", "-9.00")
            .returns(SAME_TYPE, arguments -> Rounding.of(arguments, RoundingMode.CEILING)),
        Builtin.named("EXP", "Raises e to a power.")
            .takes("x", NUMBER)
            .example("EXP(0)", "1")
            .returns("DT_R8", real("EXP", row -> StrictMath.exp(row.real(0)))),
        Builtin.named("FLOOR", "Rounds down to a whole number.")
            .takes("x", NUMBER)
            .example("FLOOR(-9.25)", "-10.00")
            .returns(SAME_TYPE, arguments -> Rounding.of(arguments, RoundingMode.FLOOR)),
        Builtin.named("LN", "Gives the natural logarithm of a number above zero.")
            .takes("x", NUMBER)
            .example("LN(1)", "0")
            .returns(
                "DT_R8",
                real("LN", row -> row.real(0) == 0 ? Double.NaN : StrictMath.log(row.real(0)))),
        Builtin.named("LOG", "Gives the base-10 logarithm of a number above zero.")
            .takes("x", NUMBER)
            .example("LOG(100)", "2")
            .returns(
                "DT_R8",
                real("LOG", row -> row.real(0) == 0 ? Double.NaN : StrictMath.log10(row.real(0)))),
        Builtin.named(
                "POWER", "Raises a number to a power, which may be negative or have a fraction.")
            .takes("x", NUMBER)
            .takes("power", NUMBER)
            .example("POWER(2, 10)", "1024")
            .example("POWER(4, -0.5)", "0.5")
            .returns(
                "DT_R8",
                real(
                    "POWER",
                    row ->
                        row.real(0) == 0 && row.real(1) < 0
                            ? Double.NaN
                            : StrictMath.pow(row.real(0), row.real(1)))),
        Builtin.named("ROUND", "Rounds to 0 or more decimal places; a half goes away from zero.")
            .takes("x", NUMBER)
            .takes("places", INTEGER)
            .example("ROUND(19.995, 2)", "20.000")
            .example("ROUND(-2.5, 0)", "-3.0")
            .returns(SAME_TYPE, arguments -> Rounding.of(arguments, RoundingMode.HALF_UP)),
        Builtin.named(
                "SIGN", "Gives -1 for a negative number, 0 for zero and 1 for a positive one.")
            .takes("x", NUMBER)
            .example("SIGN(-0.01)", "-1")
            .returns("DT_I4", MathFunctions::sign),
        Builtin.named("SQRT", "Gives the square root of a number that is not negative.")
            .takes("x", NUMBER)
            .example("SQRT(2.25)", "1.5")
            .returns("DT_R8", real("SQRT", row -> Math.sqrt(row.real(0)))),
        Builtin.named("SQUARE", "Multiplies a number by itself.")
            .takes("x", NUMBER)
            .example("SQUARE(-1.5)", "2.25")
            .returns("DT_R8", real("SQUARE", row -> row.real(0) * row.real(0))));
  }

  /** A function of doubles, whose formula gives NaN where it is not defined. */
  private static Builtin.Binder real(String name, ToDoubleFunction<Row> formula) {
    return (arguments, locale) ->
        Operation.of(
            DataType.R8,
            reals(arguments),
            row -> {
              double value = formula.applyAsDouble(row);
              if (Double.isFinite(value)) {
                row.setReal(value);
                return;
              }
              String second = arguments.size() > 1 ? ", " + row.text(1) : "";
              String call = name + "(" + row.text(0) + second + ")";
              if (Double.isNaN(value)) {
                String fix = "test the value first with ? :";
                row.fail(Failure.FUNCTION_FAILED, 0, call + " is not defined", fix);
              } else {
                row.fail(Failure.FUNCTION_OVERFLOW, 0, call + " overflows DT_R8", null);
              }
            });
  }

  private static Node sign(List<Node> arguments) {
    return Operation.of(
        DataType.I4, reals(arguments), row -> row.setInteger((long) Math.signum(row.real(0))));
  }

  private static List<Node> reals(List<Node> numbers) {
    return numbers.stream().map(number -> Converted.implied(number, DataType.R8)).toList();
  }
}
