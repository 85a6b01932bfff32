package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs a flow on a second thread, a few batches ahead of its consumer. */
public final class ReadAhead implements BatchReader {
  private static final int BATCHES_AHEAD = 4;
  private static final long POLL_MILLISECONDS = 50;
  private static final long CLOSING_MILLISECONDS = 2000;

  /** A batch, or the end with the failure that caused it, if any. */
  private record Item(@Nullable Batch batch, @Nullable Throwable failure) {}

  private final BlockingQueue<Item> queue = new ArrayBlockingQueue<>(BATCHES_AHEAD);
  private final Cancellation cancellation;
  private final Thread thread;
  private volatile boolean closed;

  private ReadAhead(Flow flow, Cancellation cancellation) {
    this.cancellation = cancellation;
    thread = new Thread(() -> produce(flow), "rowsh-read-ahead");
    thread.setDaemon(true);
  }

  public static BatchReader open(Flow flow, Cancellation cancellation) {
    ReadAhead reader = new ReadAhead(flow, cancellation);
    reader.thread.start();
    return reader;
  }

  private void produce(Flow flow) {
    Throwable failure = null;
    try (BatchReader reader = flow.open(Batch.ROWS)) {
      Batch batch;
      while (!closed && (batch = reader.next()) != null) {
        put(new Item(batch, null));
      }
    } catch (RuntimeException | Error e) {
      failure = e;
    }
    put(new Item(null, failure));
  }

  private void put(Item item) {
    try {
      while (!closed && !queue.offer(item, POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {}
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public @Nullable Batch next() {
    while (!closed) {
      cancellation.check();
      Item item = poll();
      if (item != null) {
        closed = item.batch() == null;
        if (item.failure() instanceof RuntimeException e) {
          throw e;
        }
        if (item.failure() instanceof Error e) {
          throw e;
        }
        return item.batch();
      }
    }
    return null;
  }

  private @Nullable Item poll() {
    try {
      return queue.poll(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    }
  }

  /** Waits only briefly for the thread, which may be blocked on standard input. */
  @Override
  public void close() {
    // Not an interrupt: that would close the file channels that other readers share.
    closed = true;
    queue.clear();
    try {
      thread.join(CLOSING_MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
