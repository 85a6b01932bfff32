package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.OwnDecimals;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.Step;
import java.util.ArrayList;
import java.util.List;

/** Writes a column's numbers with their own decimals, so that 250.1 and 250.10 are two keys. */
public final class NumbersAsText extends Step {
  private final int source;
  private final int target;
  private final Schema schema;

  private NumbersAsText(Flow input, int source, String name) {
    super(input);
    this.source = source;
    int replaced = input.schema().find(name);
    target = replaced < 0 ? input.schema().size() : replaced;
    Column text = input.schema().column(source).withType(DataType.NTEXT).withName(name);
    schema = new Schema(withTarget(input.schema().columns(), text));
  }

  /** Adds or replaces the column {@code name}, unless the source's type has no decimals. */
  public static Flow of(Flow input, String source, String name) {
    int index = input.schema().indexOf(source);
    return OwnDecimals.concern(input.schema().type(index))
        ? new NumbersAsText(input, index, name)
        : input;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  protected Batch apply(Batch batch) {
    Vector texts = OwnDecimals.of(batch.column(source));
    return batch.withColumns(withTarget(batch.columns(), texts));
  }

  private <T> List<T> withTarget(List<T> columns, T column) {
    List<T> all = new ArrayList<>(columns);
    if (target < all.size()) {
      all.set(target, column);
    } else {
      all.add(column);
    }
    return all;
  }
}
