package dev.rowsh.steps;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.convert.ThousandsCheck;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.expr.Expression;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * How one column is computed from the incoming row.
 *
 * @param column the result, named as the column that it replaces if there is one
 * @param inputs the incoming columns that the function reads
 */
public record Computation(
    Column column, List<Integer> inputs, BiFunction<Batch, Problems, Vector> function) {
  /** A Derived Column rule. */
  public static Computation of(Schema input, String name, Expression expression) {
    String source = sourceName(input, expression.columns());
    Column column =
        new Column(targetName(input, name), expression.type(), source, null)
            .knownToBeEmpty(expression.isValueless());
    return new Computation(column, expression.columns(), expression::evaluate);
  }

  /** The source column of a value made from these; failures can name a cell only if it is one. */
  public static @Nullable String sourceName(Schema input, List<Integer> columns) {
    List<String> sources =
        columns.stream().map(index -> input.column(index).sourceName()).distinct().toList();
    return sources.size() == 1 ? sources.get(0) : null;
  }

  /** A Data Conversion of one column, in place or to an alias. */
  public static Computation converting(
      Flow flow, String name, TypeSpec target, @Nullable String alias) {
    return converting(flow, name, target, false, alias);
  }

  /** With {@code cast}, values convert as they do in SSIS, and not exactly. */
  public static Computation converting(
      Flow flow, String name, TypeSpec given, boolean cast, @Nullable String alias) {
    TypeSpec target = cast ? given.casting(null) : given;
    Schema input = flow.schema();
    int index = input.indexOf(name);
    Column source = input.column(index);
    Conversion conversion;
    try {
      boolean toSpelling =
          target.type().isText()
              && !source.type().isText()
              && target.options().equals(ConversionOptions.NONE);
      conversion =
          toSpelling
              ? Conversions.widen(source.type(), target.type())
              : Conversions.exact(source.type(), target.type(), target.options());
    } catch (RowshException e) {
      throw e.within("column " + JsLiteral.quote(source.name()));
    }
    String resultName = alias == null ? source.name() : targetName(input, alias);
    Column result = source.withType(target.type()).withName(resultName);
    if (target.type().isText() && target.options().equals(ConversionOptions.NONE)) {
      // Numbers become text as their file spelt them.
      result = result.withNotation(source.notation());
    }
    Conversion checked = ThousandsCheck.of(flow, given).then(conversion);
    return new Computation(
        result, List.of(index), (batch, problems) -> checked.apply(batch.column(index), problems));
  }

  /** The existing column that a name matches, or else the name itself. */
  public static String targetName(Schema input, String name) {
    int index = input.find(name);
    return index < 0 ? name : input.column(index).name();
  }

  public Vector compute(Batch batch, RowFailures failures) {
    Problems problems = new Problems(batch.size());
    Vector result = function.apply(batch, problems);
    failures.report(problems, column);
    return result;
  }
}
