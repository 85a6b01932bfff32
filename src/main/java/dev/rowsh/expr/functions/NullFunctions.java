package dev.rowsh.expr.functions;

import static dev.rowsh.expr.functions.Builtin.Accepts.ANY;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Dates;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.convert.CommonType;
import dev.rowsh.expr.eval.Constant;
import dev.rowsh.expr.eval.Converted;
import dev.rowsh.expr.eval.Fallback;
import dev.rowsh.expr.eval.Node;
import dev.rowsh.expr.eval.Operation;
import dev.rowsh.expr.eval.Promotion;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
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
                (arguments, locale) ->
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
                "the type of value, with room for the other's length or decimals",
                NullFunctions::replaceNull));
  }

  private static Node replaceNull(List<Node> arguments, @Nullable Locale locale) {
    Node otherwise = arguments.get(1);
    DataType type = arguments.get(0).type();
    if (type.isText()) {
      type = DataType.wstr(Math.max(ValueText.longest(type), castLength(otherwise)));
    } else if (type.family() == TypeKind.Family.BINARY
        && otherwise.type().family() == type.family()) {
      type = CommonType.of(type, otherwise.type());
    } else if (wouldRound(otherwise, type)) {
      type = Objects.requireNonNull(Promotion.common(type, otherwise.type()));
    }
    return new Fallback(
        Converted.implied(arguments.get(0), type),
        Constant.fold(Converted.cast(otherwise, type, locale)));
  }

  /** Whether a number has, or may have, decimals that an integer or decimal type lacks. */
  private static boolean wouldRound(Node number, DataType type) {
    if (!type.isNumber() || type.family() == TypeKind.Family.FLOAT || !number.type().isNumber()) {
      return false;
    }
    if (Constant.valueOf(number) instanceof BigDecimal value) {
      return value.stripTrailingZeros().scale() > type.scale();
    }
    if (Constant.valueOf(number) instanceof Double value && value == Math.rint(value)) {
      return false;
    }
    return number.type().family() == TypeKind.Family.FLOAT || number.type().scale() > type.scale();
  }

  /** Room for a value cast to text, which spells a date at more length than its exact text does. */
  private static int castLength(Node value) {
    return ValueText.longest(
        value.type().isTemporal()
            ? DataType.temporal(TypeKind.DBTIMESTAMPOFFSET, Dates.MAX_SCALE)
            : value.type());
  }
}
