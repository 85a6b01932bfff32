package dev.rowsh.js.rows;

import dev.rowsh.data.Batch;
import dev.rowsh.js.ValueJson;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A batch, and by index those of its columns that JavaScript will be given. */
record EncodedBatch(Batch rows, Map<Integer, ValueJson.Encoded> columns) {
  static EncodedBatch of(Batch rows, List<Integer> given) {
    Map<Integer, ValueJson.Encoded> columns = new HashMap<>();
    for (int index : given) {
      columns.computeIfAbsent(index, unused -> ValueJson.encode(rows.column(index)));
    }
    return new EncodedBatch(rows, columns);
  }

  ValueJson.Encoded column(int index) {
    return Objects.requireNonNull(columns.get(index));
  }
}
