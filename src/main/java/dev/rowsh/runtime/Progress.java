package dev.rowsh.runtime;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** The work under way. Workers update it for each batch; a display polls it from its own thread. */
public final class Progress {
  private final List<Task> tasks = new CopyOnWriteArrayList<>();

  public Task start(String label) {
    Task task = new Task(label);
    tasks.add(task);
    return task;
  }

  /** The unfinished tasks, oldest first. */
  public List<Task> tasks() {
    return List.copyOf(tasks);
  }

  /** One piece of work, such as reading a file or loading a table. */
  public final class Task implements AutoCloseable {
    private final String label;
    private final long startNanos = System.nanoTime();
    private final AtomicLong rows = new AtomicLong();
    private volatile double fraction = Double.NaN;

    private Task(String label) {
      this.label = label;
    }

    public void addRows(long count) {
      rows.addAndGet(count);
    }

    public void setFraction(double done) {
      fraction = done;
    }

    public String label() {
      return label;
    }

    public long rows() {
      return rows.get();
    }

    /** From 0 to 1, or NaN while the size is unknown. */
    public double fraction() {
      return fraction;
    }

    public Duration elapsed() {
      return Duration.ofNanos(System.nanoTime() - startNanos);
    }

    @Override
    public void close() {
      tasks.remove(this);
    }
  }
}
