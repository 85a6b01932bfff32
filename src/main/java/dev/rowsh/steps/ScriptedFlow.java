package dev.rowsh.steps;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.flow.Basis;
import dev.rowsh.flow.Flow;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.store.BatchStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Kept results of user code, converted to their final types as they are read.
 *
 * @param storedIndexes where each column is in the kept batches; early ones lack the later columns
 */
record ScriptedFlow(
    Schema schema,
    BatchStore store,
    List<Integer> storedIndexes,
    List<Flow> inputs,
    List<Schema> failedSchemas,
    Set<String> touchedColumns,
    Basis basis,
    Workspace workspace)
    implements Flow {

  @Override
  public BatchReader open(int batchRows) {
    return store.read().map(this::settle);
  }

  private Batch settle(Batch batch) {
    workspace.cancellation().check();
    List<Vector> output = new ArrayList<>();
    Problems problems = new Problems(batch.size());
    for (int column = 0; column < schema.size(); column++) {
      int stored = storedIndexes.get(column);
      DataType type = schema.type(column);
      TypeSpec exact = new TypeSpec(type, ConversionOptions.NONE);
      output.add(
          stored < batch.columns().size()
              ? LooseValues.convert(batch.column(stored), exact, problems)
              : Vector.allocate(type, batch.size()));
    }
    for (int row = 0; row < batch.size() && !problems.isEmpty(); row++) {
      Problem problem = problems.get(row);
      if (problem != null) {
        throw RowshException.inData(
            "a function's results have no one type: " + problem.message(),
            "give the column a type with the types option");
      }
    }
    return batch.withColumns(output);
  }
}
