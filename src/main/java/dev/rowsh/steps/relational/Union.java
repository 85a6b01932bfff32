package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.ChainedReader;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.CommonType;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.infer.LateValues;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The rows of several flows, one flow after another, with columns matched by name. */
public final class Union implements Flow {
  private final List<Flow> inputs;
  private final Schema schema;

  /** For each input, the output column that each of its own becomes. */
  private final List<List<Integer>> targets = new ArrayList<>();

  public Union(List<Flow> inputs, StepOptions options, Workspace workspace) {
    this.inputs = List.copyOf(inputs);
    List<Column> columns = new ArrayList<>();
    for (Flow input : inputs) {
      targets.add(merge(input.schema(), columns));
    }
    schema = new Schema(columns);
    noteSurprises(message -> workspace.note(options.name() + ": " + message));
  }

  /** Values in a type that {@link CommonType} chose to hold them. */
  static Vector widen(Vector values, DataType type) {
    Problems problems = new Problems(values.size());
    Vector widened = Conversions.widen(values.type(), type).apply(values, problems);
    for (int row = 0; !problems.isEmpty() && row < values.size(); row++) {
      Problem problem = problems.get(row);
      if (problem != null) {
        throw RowshException.misuse(
            "cannot put the values in one column: " + problem.message(),
            "give the columns one type first, with convert()");
      }
    }
    return widened;
  }

  /** The same for a column that may have had no say in the type, for want of values. */
  static Vector widen(Column column, Vector values, DataType type) {
    return column.valueless() && !type.isText()
        ? LateValues.nulls(column.name(), values, type)
        : widen(values, type);
  }

  private static List<Integer> merge(Schema input, List<Column> columns) {
    List<String> known = columns.stream().map(Column::name).toList();
    List<Integer> indexes = new ArrayList<>();
    for (Column column : input.columns()) {
      int index = Names.find(known, column.name());
      if (index < 0 || input.find(known.get(index)) != indexes.size()) {
        indexes.add(columns.size());
        columns.add(column);
        continue;
      }
      Column earlier = columns.get(index);
      String sourceName =
          Objects.equals(earlier.sourceName(), column.sourceName()) ? column.sourceName() : null;
      Column common = CommonType.of(earlier, column);
      columns.set(
          index,
          new Column(
              common.name(),
              common.type(),
              sourceName,
              null,
              common.valueless(),
              common.valueless() && (earlier.given() || column.given()),
              earlier.notation().and(column.notation())));
      indexes.add(index);
    }
    return indexes;
  }

  private void noteSurprises(Consumer<String> note) {
    Set<String> partial = new LinkedHashSet<>();
    Set<String> nowText = new LinkedHashSet<>();
    for (int input = 0; input < inputs.size(); input++) {
      for (int column = 0; column < schema.size(); column++) {
        int source = targets.get(input).indexOf(column);
        if (source < 0) {
          partial.add(schema.column(column).name());
        } else if (schema.type(column).isText()
            && !inputs.get(input).schema().type(source).isText()) {
          nowText.add(schema.column(column).name());
        }
      }
    }
    if (!partial.isEmpty()) {
      note.accept("not every flow has " + Names.list(partial) + "; the others give NULL");
    }
    if (!nowText.isEmpty()) {
      note.accept("only text holds every flow's values of " + Names.list(nowText));
    }
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public List<Flow> inputs() {
    return inputs;
  }

  @Override
  public BatchReader open(int batchRows) {
    return new ChainedReader<>(
        IntStream.range(0, inputs.size()).boxed().toList(),
        index -> inputs.get(index).open(batchRows).map(batch -> align(batch, index)));
  }

  private Batch align(Batch batch, int input) {
    Schema own = inputs.get(input).schema();
    List<Vector> columns = new ArrayList<>();
    for (int column = 0; column < schema.size(); column++) {
      int source = targets.get(input).indexOf(column);
      DataType type = schema.type(column);
      columns.add(
          source < 0
              ? Vector.allocate(type, batch.size())
              : widen(own.column(source), batch.column(source), type));
    }
    return batch.withColumns(columns);
  }
}
