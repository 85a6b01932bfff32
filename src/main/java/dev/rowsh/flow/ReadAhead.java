package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.runtime.BackgroundProducer;
import dev.rowsh.runtime.Cancellation;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a flow, and some work on each of its batches, on a second thread ahead of the consumer. */
public final class ReadAhead<T> implements AutoCloseable {
  private static final long CLOSING_SECONDS = 2;

  private final Cancellation cancellation;
  private final CountDownLatch inputClosed = new CountDownLatch(1);
  private final BackgroundProducer<T> producer;

  public ReadAhead(Flow flow, Cancellation cancellation, Function<Batch, T> work) {
    this.cancellation = cancellation;
    producer =
        new BackgroundProducer<>(
            "read-ahead",
            out -> {
              try {
                flow.forEachBatch(batch -> out.accept(work.apply(batch)));
              } finally {
                inputClosed.countDown();
              }
            });
  }

  public static ReadAhead<Batch> open(Flow flow, Cancellation cancellation) {
    return new ReadAhead<>(flow, cancellation, batch -> batch);
  }

  /** The result for the next batch, or null at the end. */
  public @Nullable T next() {
    try (Cancellation.Registration waking = cancellation.onCancel(producer::close)) {
      cancellation.check();
      T item = producer.next();
      cancellation.check();
      return item;
    }
  }

  /** Waits only briefly for the thread, which may be blocked on standard input. */
  @Override
  public void close() {
    producer.close();
    try {
      var unused = inputClosed.await(CLOSING_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
