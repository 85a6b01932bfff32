package dev.rowsh.files.grid;

import dev.rowsh.data.Batch;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Vector;
import dev.rowsh.store.BatchStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Raw batches, kept in a {@link BatchStore}. */
final class RawStore {
  private final BatchStore store = new BatchStore();

  // For each batch, its layers' columns and kinds.
  private final List<int[]> layouts = new ArrayList<>();

  void append(RawBatch raw) {
    int[] layout = new int[raw.layers().size()];
    List<Vector> vectors = new ArrayList<>();
    for (RawBatch.Layer layer : raw.layers()) {
      layout[vectors.size()] = layer.column() * CellKind.ALL.size() + layer.kind().ordinal();
      vectors.add(layer.values());
    }
    List<FailedRow> misfits = new ArrayList<>();
    raw.misfits()
        .forEach(
            (row, problem) ->
                misfits.add(new FailedRow(List.of(), List.of(), "", null, problem, null, row)));
    store.append(new Batch(vectors, raw.lines(), misfits));
    layouts.add(layout);
  }

  int batches() {
    return layouts.size();
  }

  long rows() {
    return store.rows();
  }

  long misfits() {
    return store.failedRows();
  }

  /** A fresh copy, which the caller may change. */
  RawBatch batch(int index) {
    Batch batch = store.batch(index);
    List<RawBatch.Layer> layers = new ArrayList<>();
    for (int code : layouts.get(index)) {
      CellKind kind = CellKind.ALL.get(code % CellKind.ALL.size());
      layers.add(new RawBatch.Layer(code / CellKind.ALL.size(), kind, batch.column(layers.size())));
    }
    Map<Integer, Problem> misfits = new HashMap<>();
    batch.failed().forEach(row -> misfits.put(row.rowsBefore(), row.problem()));
    return new RawBatch(batch.positions(), layers, misfits);
  }

  void discard() {
    store.close();
  }
}
