package dev.rowsh.steps.cleaning;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.CommonType;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.convert.IsoDates;
import dev.rowsh.data.infer.LateValues;
import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.Excerpt;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.steps.Computation;
import dev.rowsh.steps.Derive;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The step that puts a value in place of each NULL of a column. */
public final class FillNull {
  private FillNull() {}

  /** Each of the {@code values} is a vector of one row. */
  public static Flow of(Flow input, Map<String, Vector> values, StepOptions options) {
    List<Computation> fills = new ArrayList<>();
    values.forEach(
        (name, value) -> {
          int index = input.schema().indexOf(name);
          if (!value.isNull(0)) {
            fills.add(filling(input.schema().column(index), index, value));
          }
        });
    return new Derive(input, fills, options);
  }

  private static Computation filling(Column column, int index, Vector value) {
    Vector filler = fitted(column, value);
    Conversion widen =
        column.untyped() && !filler.type().isText()
            ? (values, problems) -> LateValues.nulls(column.name(), values, filler.type())
            : Conversions.widen(column.type(), filler.type());
    return new Computation(
        column.withType(filler.type()).writtenLike(column),
        List.of(index),
        (batch, problems) -> {
          Vector values = batch.column(index);
          Vector filled =
              widen.apply(values, problems).take(Batch.firstRows(batch.size()), batch.size());
          for (int row = 0; row < batch.size(); row++) {
            if (values.isNull(row)) {
              filled.copy(row, filler, 0);
            }
          }
          return filled;
        });
  }

  /** The value in the column's type or, as for 0.5 among whole numbers, in a wider one like it. */
  private static Vector fitted(Column column, Vector value) {
    DataType type = column.type();
    if (column.untyped() && !value.type().isText()) {
      return value;
    }
    Vector fitted = exactly(value, type);
    if (fitted == null) {
      DataType wider = CommonType.of(type, type.isNumber() ? exactType(value) : value.type());
      fitted = wider.isText() == type.isText() ? exactly(value, wider) : null;
    }
    if (fitted == null) {
      String typed = Objects.requireNonNull(ValueText.of(value, 0));
      boolean isDate = type.family() == TypeKind.Family.DATE && IsoDates.respells(typed);
      throw RowshException.misuse(
          "column %s is %s, which cannot hold %s"
              .formatted(JsLiteral.quote(column.name()), type, Excerpt.quoted(typed)),
          isDate
              ? "write " + IsoDates.offer(typed, JsLiteral::quote)
              : "give a value of that type, or first make the column text with .convert({%s: 'DT_NTEXT'})"
                  .formatted(JsLiteral.key(column.name())));
    }
    return fitted;
  }

  // JavaScript's 0.5 is a float, and must not turn a column of exact numbers into floats.
  private static DataType exactType(Vector value) {
    if (!(value.get(0) instanceof Double number)) {
      return value.type();
    }
    BigDecimal digits = BigDecimal.valueOf(number).stripTrailingZeros();
    int scale = Math.max(0, digits.scale());
    int precision = Math.max(1, digits.precision() - digits.scale()) + scale;
    return precision <= DataType.MAX_PRECISION ? DataType.numeric(precision, scale) : value.type();
  }

  private static @Nullable Vector exactly(Vector value, DataType type) {
    if (type.isNumber()
        && value instanceof TextVector text
        && TextSurvey.staysText(text, 0, null)) {
      return null;
    }
    Conversion conversion;
    try {
      conversion = Conversions.load(value.type(), type, false);
    } catch (RowshException noSuchConversion) {
      return null;
    }
    Problems problems = new Problems(1);
    Vector converted = conversion.apply(value, problems);
    return problems.isEmpty() && !converted.isNull(0) ? converted : null;
  }
}
