package dev.rowsh.steps.relational;

import dev.rowsh.data.BatchReader;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.SameColumns;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.store.BatchStore;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongUnaryOperator;

/**
 * Rows picked at random, in their order; the same ones for the same seed. Failed rows all pass.
 *
 * @param size how many rows to pick, given how many there are
 */
public record RandomSample(Flow input, LongUnaryOperator size, long seed, Workspace workspace)
    implements SameColumns {

  @Override
  public BatchReader open(int batchRows) {
    BatchStore store = new BatchStore();
    return new BlockingReader(input, workspace, store::append, () -> pick(store));
  }

  // Taking each row with the chance wanted / left makes every subset of that size equally likely.
  private BatchReader pick(BatchStore store) {
    SplittableRandom random = new SplittableRandom(seed);
    AtomicLong wanted = new AtomicLong(size.applyAsLong(store.rows()));
    return new FilteredRows(
        store,
        row -> {
          boolean taken = random.nextDouble() * (store.rows() - row) < wanted.get();
          wanted.addAndGet(taken ? -1 : 0);
          return taken;
        });
  }
}
