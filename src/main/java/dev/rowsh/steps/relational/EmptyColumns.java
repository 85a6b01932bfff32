package dev.rowsh.steps.relational;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.data.infer.LateValues;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.steps.Computation;
import dev.rowsh.steps.Derive;
import java.util.List;
import java.util.Map;

/** Gives a column that is text only for want of values the type that a step needs. */
final class EmptyColumns {
  private EmptyColumns() {}

  /** The flow itself, unless it has this column without values. */
  static Flow typed(Flow flow, String name, DataType type, StepOptions options) {
    int index = flow.schema().find(name);
    if (index < 0 || type.isText() || !flow.schema().column(index).untyped()) {
      return flow;
    }
    Column column = flow.schema().column(index);
    Computation typing =
        new Computation(
            column.withType(type),
            List.of(index),
            (batch, problems) -> LateValues.nulls(column.name(), batch.column(index), type));
    return new Derive(flow, List.of(typing), StepOptions.named(options.name()));
  }

  /** The first flow of a match, with keys that suit their partners in the other. */
  static Flow ownKeys(Flow own, Schema other, Map<String, String> on, StepOptions options) {
    Flow typed = own;
    for (Map.Entry<String, String> pair : on.entrySet()) {
      typed = like(typed, pair.getKey(), other, pair.getValue(), options);
    }
    return typed;
  }

  /** The same for the other flow. */
  static Flow otherKeys(Schema own, Flow other, Map<String, String> on, StepOptions options) {
    Flow typed = other;
    for (Map.Entry<String, String> pair : on.entrySet()) {
      typed = like(typed, pair.getValue(), own, pair.getKey(), options);
    }
    return typed;
  }

  private static Flow like(
      Flow flow, String name, Schema partners, String partner, StepOptions options) {
    int index = partners.find(partner);
    return index < 0 ? flow : typed(flow, name, partners.type(index), options);
  }
}
