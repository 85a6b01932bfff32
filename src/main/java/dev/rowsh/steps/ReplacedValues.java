package dev.rowsh.steps;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Vector;
import dev.rowsh.store.BatchStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The incoming values of the columns that user code replaced, batch for batch with its results.
 * They are kept because the input may not give the same rows twice.
 */
final class ReplacedValues {
  private final BatchStore store = new BatchStore();
  private final List<List<String>> names = new ArrayList<>();

  void append(List<String> columns, Batch values) {
    names.add(columns);
    store.append(
        columns.isEmpty() ? new Batch(List.of(), new long[0]) : values.withFailed(List.of()));
  }

  Map<String, Vector> batch(int index) {
    Map<String, Vector> values = new HashMap<>();
    for (Vector column : store.batch(index).columns()) {
      values.put(names.get(index).get(values.size()), column);
    }
    return values;
  }
}
