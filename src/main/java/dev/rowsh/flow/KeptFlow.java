package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.runtime.Progress;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.store.BatchStore;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A flow whose rows have been read and kept. */
public record KeptFlow(
    Schema schema, BatchStore store, List<Flow> inputs, Basis basis, Workspace workspace)
    implements Flow {
  /** Rows that were just made from these inputs. */
  public KeptFlow(Schema schema, BatchStore store, List<Flow> inputs, Workspace workspace) {
    this(schema, store, inputs, Basis.of(inputs).kept(), workspace);
  }

  /** Runs a flow now and keeps its rows, the failed ones too. */
  public static KeptFlow keep(Flow flow, Workspace workspace) {
    BatchStore store = new BatchStore();
    try (Progress.Task task = workspace.progress().start("keeping rows");
        BatchReader reader = flow.open(Batch.ROWS)) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        workspace.cancellation().check();
        store.append(batch);
        task.addRows(batch.size());
      }
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
    return new KeptFlow(flow.schema(), store, List.of(flow), workspace);
  }

  /** A flow of a few computed rows, each a list of values as {@link Vector#get} gives them. */
  public static KeptFlow of(
      Schema schema, List<? extends List<? extends @Nullable Object>> rows, Workspace workspace) {
    BatchStore store = new BatchStore();
    for (int first = 0; first < rows.size(); first += Batch.ROWS) {
      int size = Math.min(Batch.ROWS, rows.size() - first);
      List<Vector> columns = new ArrayList<>();
      for (int column = 0; column < schema.size(); column++) {
        Vector vector = Vector.allocate(schema.type(column), size);
        for (int row = 0; row < size; row++) {
          vector.set(row, rows.get(first + row).get(column));
        }
        columns.add(vector);
      }
      store.append(new Batch(columns, new long[size]));
    }
    return new KeptFlow(schema, store, List.of(), workspace);
  }

  @Override
  public BatchReader open(int batchRows) {
    BatchReader reader = store.read();
    return () -> {
      workspace.cancellation().check();
      return reader.next();
    };
  }
}
