package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.store.BatchStore;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Some rows of a store, which closing frees. Each row's number is put to a test once, in order. */
final class FilteredRows implements BatchReader {
  private final BatchStore store;
  private final BatchReader all;
  private final LongPredicate picked;
  private long number;

  FilteredRows(BatchStore store, LongPredicate picked) {
    this.store = store;
    this.picked = picked;
    all = store.read();
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = all.next();
    if (batch == null) {
      return null;
    }
    int[] rows = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      if (picked.test(number++)) {
        rows[count++] = row;
      }
    }
    return batch.take(rows, count);
  }

  @Override
  public void close() {
    store.close();
  }
}
