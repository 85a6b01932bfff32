package dev.rowsh.steps;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Basis;
import dev.rowsh.flow.Flow;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/** The kept results of a function that gives one row for each row. */
record ScriptedRewrite(Flow results, ReplacedValues replaced) implements Rewrite {
  @Override
  public Schema schema() {
    return results.schema();
  }

  @Override
  public BatchReader open(int batchRows) {
    return results.open(batchRows);
  }

  @Override
  public List<Flow> inputs() {
    return results.inputs();
  }

  @Override
  public Basis basis() {
    return results.basis();
  }

  @Override
  public List<Schema> failedSchemas() {
    return results.failedSchemas();
  }

  @Override
  public Set<String> touchedColumns() {
    return results.touchedColumns();
  }

  @Override
  public void compare(BiConsumer<Map<String, Vector>, Batch> observer) {
    AtomicInteger index = new AtomicInteger();
    forEachBatch(batch -> observer.accept(replaced.batch(index.getAndIncrement()), batch));
  }
}
