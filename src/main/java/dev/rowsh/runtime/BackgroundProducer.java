package dev.rowsh.runtime;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a producer on its own thread, a few items ahead of its consumer. The producer's failure is
 * thrown from {@link #next} after the items that came before it.
 */
public final class BackgroundProducer<T> implements AutoCloseable {
  private static final int DEPTH = 4;

  private final Deque<T> ready = new ArrayDeque<>();
  private @Nullable Throwable failure;
  private boolean finished;
  private boolean closed;

  /** Stops a producer whose consumer has closed. */
  private static final class Abandoned extends Error {
    private static final long serialVersionUID = 1;
  }

  /** Starts the producer, which hands each item to the consumer that it is given. */
  public BackgroundProducer(String name, Consumer<Consumer<T>> producer) {
    Thread thread = new Thread(() -> produce(producer), "rowsh-" + name);
    thread.setDaemon(true);
    thread.start();
  }

  /** The next item, or null at the end or once closed. */
  public synchronized @Nullable T next() {
    while (ready.isEmpty() && !finished && !closed) {
      pause();
    }
    notifyAll();
    if (ready.isEmpty() && !closed) {
      if (failure instanceof RuntimeException exception) {
        throw exception;
      }
      if (failure instanceof Error error) {
        throw error;
      }
    }
    return ready.poll();
  }

  /**
   * Stops the producer at its next item; any thread may call it. The producer is not interrupted,
   * as that would close the file channels that it shares.
   */
  @Override
  public synchronized void close() {
    closed = true;
    ready.clear();
    notifyAll();
  }

  /** As {@link #close}, and waits until the producer has let go of its input. */
  public synchronized void stop() {
    close();
    while (!finished) {
      pause();
    }
  }

  private void produce(Consumer<Consumer<T>> producer) {
    Throwable thrown = null;
    try {
      producer.accept(this::put);
    } catch (RuntimeException | Error e) {
      thrown = e;
    }
    synchronized (this) {
      failure = thrown;
      finished = true;
      notifyAll();
    }
  }

  private synchronized void put(T item) {
    while (ready.size() == DEPTH && !closed) {
      pause();
    }
    if (closed) {
      throw new Abandoned();
    }
    ready.add(item);
    notifyAll();
  }

  @SuppressWarnings("WaitNotInLoop") // Every caller loops.
  private synchronized void pause() {
    try {
      wait();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    }
  }
}
