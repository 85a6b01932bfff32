package dev.rowsh.flow.reshape;

import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Schema;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.flow.Workspace;
import dev.rowsh.store.BatchStore;
import dev.rowsh.store.duck.Duck;
import dev.rowsh.store.duck.ResultReader;
import dev.rowsh.store.duck.TableWriter;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The first row for each key, in the input's order. */
public final class Distinct extends WholeInputStep {
  private final Flow input;
  private final Keys keys;

  /** With no columns, whole rows are compared. */
  public Distinct(
      Flow input,
      List<String> columns,
      Matching matching,
      StepOptions options,
      Workspace workspace) {
    super(List.of(input), options, workspace);
    this.input = input;
    List<String> names = columns.isEmpty() ? input.schema().names() : columns;
    keys = Keys.of(names.stream().map(input.schema()::indexOf).toList(), matching);
  }

  @Override
  public Schema schema() {
    return input.schema();
  }

  @Override
  protected BatchReader start(Duck duck) {
    BatchStore rows = new BatchStore();
    TableWriter table = duck.create("every", Schema.of(new Column("key", DataType.IMAGE)));
    read(
        input,
        batch -> {
          table.append(List.of(keys.encode(batch)));
          rows.append(batch);
        });
    table.finish();
    BitSet firsts = new BitSet();
    ResultReader result = duck.run("SELECT min(rowid)::INTEGER FROM every GROUP BY key");
    for (ResultReader.Rows found = result.next(); found != null; found = result.next()) {
      LongVector numbers = (LongVector) found.columns().get(0);
      IntStream.range(0, numbers.size()).forEach(row -> firsts.set((int) numbers.getLong(row)));
    }
    return new PickedRows(rows, row -> firsts.get((int) row));
  }
}
