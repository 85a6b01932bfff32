package dev.rowsh.flow.reshape;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Schema;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.Workspace;
import dev.rowsh.store.BatchStore;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rows picked at random, in their order; the same ones for the same seed. Failed rows all pass.
 *
 * @param size how many rows to pick, given how many there are
 */
public record RandomSample(Flow input, LongUnaryOperator size, long seed, Workspace workspace)
    implements Flow {
  @Override
  public Schema schema() {
    return input.schema();
  }

  @Override
  public List<Flow> inputs() {
    return List.of(input);
  }

  @Override
  public BatchReader open(int batchRows) {
    BatchStore store = new BatchStore();
    return new Gathering(input, workspace, store::append, () -> pick(store));
  }

  // Taking each row with the chance wanted / left makes every subset of that size equally likely.
  private BatchReader pick(BatchStore store) {
    BatchReader all = store.read();
    SplittableRandom random = new SplittableRandom(seed);
    return new BatchReader() {
      private long left = store.rows();
      private long wanted = size.applyAsLong(left);

      @Override
      public @Nullable Batch next() {
        Batch batch = wanted == 0 ? null : all.next();
        if (batch == null) {
          return null;
        }
        int[] rows = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < rows.length; row++, left--) {
          if (random.nextDouble() * left < wanted) {
            rows[count++] = row;
            wanted--;
          }
        }
        return batch.take(rows, count);
      }

      @Override
      public void close() {
        store.close();
      }
    };
  }
}
