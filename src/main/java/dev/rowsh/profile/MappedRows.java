package dev.rowsh.profile;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A flow with one row computed from each row of a report. */
final class MappedRows extends Step {
  /** Gives a row's values as {@link Vector#set} takes them. */
  interface Mapper {
    List<? extends @Nullable Object> map(Batch batch, int row);
  }

  private final Schema schema;
  private final Mapper mapper;

  MappedRows(Flow input, Schema schema, Mapper mapper) {
    super(input);
    this.schema = schema;
    this.mapper = mapper;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  protected Batch apply(Batch batch) {
    List<Vector> columns =
        schema.columns().stream()
            .map(column -> Vector.allocate(column.type(), batch.size()))
            .toList();
    for (int row = 0; row < batch.size(); row++) {
      List<? extends @Nullable Object> values = mapper.map(batch, row);
      for (int column = 0; column < values.size(); column++) {
        columns.get(column).set(row, values.get(column));
      }
    }
    return batch.withColumns(columns);
  }
}
