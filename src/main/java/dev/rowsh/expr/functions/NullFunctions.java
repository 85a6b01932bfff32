package dev.rowsh.expr.functions;

import static dev.rowsh.expr.functions.Builtin.Accepts.ANY;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Dates;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.CommonType;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.expr.eval.Constant;
import dev.rowsh.expr.eval.Converted;
import dev.rowsh.expr.eval.Failure;
import dev.rowsh.expr.eval.Fallback;
import dev.rowsh.expr.eval.Node;
import dev.rowsh.expr.eval.Operation;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The functions that test for NULL and replace it. */
final class NullFunctions {
  private NullFunctions() {}

  static List<Builtin> all() {
    return List.of(
        Builtin.named("ISNULL", "Tells whether a value is NULL. Empty text and 0 are not.")
            .takes("value", ANY)
            .example("ISNULL(NULL(DT_I4))", "true")
            .example("ISNULL(\"\")", "false")
            .returns(
                "DT_BOOL",
                arguments ->
                    Operation.seeingNulls(
                        DataType.BOOL, arguments, row -> row.setBoolean(row.isNull(0)))),
        Builtin.named(
                "REPLACENULL",
                "Gives the value or, where that is NULL, the other one cast to its type.")
            .takes("value", ANY)
            .takes("otherwise", ANY)
            .example("REPLACENULL(NULL(DT_WSTR,2), \"none\")", "none")
            .example("REPLACENULL(7, 0)", "7")
            .returns(
                "the type of value, with room for the other's length", NullFunctions::replaceNull));
  }

  private static Node replaceNull(List<Node> arguments, @Nullable Locale locale) {
    Node otherwise = arguments.get(1);
    DataType type = arguments.get(0).type();
    if (type.isText()) {
      type = DataType.wstr(Math.max(ValueText.longest(type), castLength(otherwise, locale)));
    } else if (type.family() == TypeKind.Family.BINARY
        && otherwise.type().family() == type.family()) {
      type = CommonType.of(type, otherwise.type());
    }
    Node value = Converted.implied(arguments.get(0), type);
    boolean mayRound =
        type.isNumber() && type.family() != TypeKind.Family.FLOAT && otherwise.type().isNumber();
    return new Fallback(
        value,
        Constant.fold(
            mayRound ? unrounded(otherwise, type) : Converted.cast(otherwise, type, locale)));
  }

  /** No cast was written, so a number that would lose decimals fails the rows that need it. */
  private static Node unrounded(Node number, DataType type) {
    Conversion exact = Conversions.exact(number.type(), type);
    return new Converted(
        type,
        number,
        (input, problems) -> {
          Problems found = new Problems(input.size());
          Vector output = exact.apply(input, found);
          for (int row = 0; row < input.size() && !found.isEmpty(); row++) {
            Problem problem = found.get(row);
            if (problem != null) {
              problems.add(
                  row,
                  Failure.FUNCTION_FAILED.problem(
                      problem.message(),
                      ValueText.of(input, row),
                      "REPLACENULL has the type of its first argument: cast that to one that holds both"));
            }
          }
          return output;
        });
  }

  /** Room for a value cast to text, which spells a date at more length than its exact text does. */
  private static int castLength(Node value, @Nullable Locale locale) {
    if (value.type().isNumber()
        && Constant.valueOf(
                Constant.fold(
                    Converted.cast(value, DataType.wstr(DataType.MAX_WSTR_LENGTH), locale)))
            instanceof String text) {
      return text.length();
    }
    return ValueText.longest(
        value.type().isTemporal()
            ? DataType.temporal(TypeKind.DBTIMESTAMPOFFSET, Dates.MAX_SCALE)
            : value.type());
  }
}
