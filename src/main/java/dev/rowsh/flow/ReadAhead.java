package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs a flow on a second thread, a few batches ahead of its consumer. */
public final class ReadAhead implements BatchReader {
  private static final long CLOSING_SECONDS = 2;

  private final Cancellation cancellation;
  private final CountDownLatch inputClosed = new CountDownLatch(1);
  private final Conveyor<Batch> conveyor;

  private ReadAhead(Flow flow, Cancellation cancellation) {
    this.cancellation = cancellation;
    conveyor =
        new Conveyor<>(
            "read-ahead",
            out -> {
              try (BatchReader reader = flow.open(Batch.ROWS)) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                  out.accept(batch);
                }
              } finally {
                inputClosed.countDown();
              }
            });
  }

  public static BatchReader open(Flow flow, Cancellation cancellation) {
    return new ReadAhead(flow, cancellation);
  }

  @Override
  public @Nullable Batch next() {
    try (Cancellation.Registration waking = cancellation.onCancel(conveyor::close)) {
      cancellation.check();
      Batch batch = conveyor.next();
      cancellation.check();
      return batch;
    }
  }

  /** Waits only briefly for the thread, which may be blocked on standard input. */
  @Override
  public void close() {
    conveyor.close();
    try {
      var unused = inputClosed.await(CLOSING_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
