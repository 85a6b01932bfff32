package dev.rowsh.runtime;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Lets another thread stop the running statement. Long loops call {@link #check} often. */
public final class Cancellation {
  /** Undoes an {@link #onCancel}. */
  public interface Registration extends AutoCloseable {
    @Override
    void close();
  }

  private final List<Runnable> actions = new CopyOnWriteArrayList<>();
  private volatile boolean cancelled;

  public void cancel() {
    cancelled = true;
    actions.forEach(Runnable::run);
  }

  /** Readies the session for its next statement. */
  public void reset() {
    cancelled = false;
  }

  public boolean isCancelled() {
    return cancelled;
  }

  public void check() {
    if (cancelled) {
      throw new CancelledException();
    }
  }

  /** Registers how to wake a blocking call, such as a query. It runs on the cancelling thread. */
  public Registration onCancel(Runnable action) {
    check();
    actions.add(action);
    return () -> actions.remove(action);
  }
}
