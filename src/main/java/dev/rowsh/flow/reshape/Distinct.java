package dev.rowsh.flow.reshape;

import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Schema;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.flow.Workspace;
import dev.rowsh.store.duck.Duck;
import dev.rowsh.store.duck.TableWriter;
import java.util.List;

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
    TableWriter table = PackedRows.createTable(duck, "every");
    read(
        input,
        batch ->
            table.append(
                List.of(keys.encode(batch), PackedRows.pack(batch.columns(), batch.positions()))));
    table.finish();
    duck.execute("CREATE TABLE firsts AS SELECT min(rowid) AS number FROM every GROUP BY key");
    return PackedRows.read(
        duck.stream(
            "SELECT packed FROM every SEMI JOIN firsts ON every.rowid = number ORDER BY every.rowid",
            duck.count("firsts")),
        schema());
  }
}
