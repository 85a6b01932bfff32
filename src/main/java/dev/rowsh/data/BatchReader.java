package dev.rowsh.data;

import dev.rowsh.message.Diagnosis.Category;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A stream of batches. Closing it early stops the work behind it. */
@FunctionalInterface
public interface BatchReader extends AutoCloseable {
  /** The next batch, or null at the end. */
  @Nullable Batch next();

  @Override
  default void close() {}

  /** A reader of the results of a function on these batches; closing it closes this one. */
  default BatchReader map(UnaryOperator<Batch> function) {
    BatchReader input = this;
    return new BatchReader() {
      @Override
      public @Nullable Batch next() {
        Batch batch = input.next();
        return batch == null ? null : function.apply(batch);
      }

      @Override
      public void close() {
        input.close();
      }
    };
  }

  /** Opens a reader whose failures have this category, unless they already have one. */
  static BatchReader blaming(Category category, Supplier<BatchReader> open) {
    BatchReader input = category.blame(open);
    return new BatchReader() {
      @Override
      public @Nullable Batch next() {
        return category.<@Nullable Batch>blame(input::next);
      }

      @Override
      public void close() {
        input.close();
      }
    };
  }

  static BatchReader of(List<Batch> batches) {
    Iterator<Batch> remaining = batches.iterator();
    return () -> remaining.hasNext() ? remaining.next() : null;
  }
}
