package dev.rowsh.shell.terminal;

import dev.rowsh.runtime.Progress;
import dev.rowsh.shell.render.Appearance;
import dev.rowsh.shell.render.ProgressLine;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/**
 * Shows long work on standard error: on a terminal as one line that is redrawn and then wiped, and
 * elsewhere as a plain line now and then.
 */
public final class ProgressDisplay implements AutoCloseable {
  private static final Duration DELAY = Duration.ofMillis(500);
  private static final Duration TICK = Duration.ofMillis(100);
  private static final Duration LOG_INTERVAL = Duration.ofSeconds(10);
  private static final int LOG_WIDTH = 120;

  private final PrintStream err;
  private final Supplier<Appearance> screen;
  private volatile Supplier<List<Progress.Task>> tasks = List::of;
  private volatile boolean closed;
  private boolean paused;
  private int drawn;
  private long quietSince = System.nanoTime();

  public ProgressDisplay(PrintStream err, Supplier<Appearance> screen) {
    this.err = err;
    this.screen = screen;
  }

  /** Starts showing the tasks that a supplier gives. */
  public void watch(Supplier<List<Progress.Task>> running) {
    tasks = running;
    Thread thread = new Thread(this::poll, "rowsh-progress");
    thread.setDaemon(true);
    thread.start();
  }

  /** The stream, made to wipe the progress line before anything is written. */
  public PrintStream around(PrintStream stream) {
    return new PrintStream(
        new FilterOutputStream(stream) {
          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            synchronized (ProgressDisplay.this) {
              wipe();
              stream.write(bytes, offset, length);
              if (stream.checkError()) {
                throw new IOException("the stream is closed or full");
              }
            }
          }
        },
        true,
        StandardCharsets.UTF_8);
  }

  /** Does something that takes over the terminal. */
  public <T extends @Nullable Object> T whilePaused(Supplier<T> work) {
    pause(true);
    try {
      return work.get();
    } finally {
      pause(false);
    }
  }

  private synchronized void pause(boolean pause) {
    wipe();
    paused = pause;
  }

  private void poll() {
    while (!closed) {
      LockSupport.parkNanos(TICK.toNanos());
      update(tasks.get());
    }
  }

  private synchronized void update(List<Progress.Task> running) {
    if (closed || paused || running.isEmpty() || running.get(0).elapsed().compareTo(DELAY) < 0) {
      wipe();
      return;
    }
    Appearance appearance = screen.get();
    Duration quiet = Duration.ofNanos(System.nanoTime() - quietSince);
    if (appearance.isTerminal()) {
      // Output that is streaming to the same screen needs no line flickering through it.
      if (quiet.compareTo(TICK) > 0) {
        // Spaces and a carriage return, not escape sequences, so that a dumb terminal shows it too.
        String line = ProgressLine.of(running, appearance.width() - 1);
        int width = new AttributedString(line).columnLength();
        err.print("\r" + line + " ".repeat(Math.max(0, drawn - width)));
        err.flush();
        drawn = Math.max(drawn, width);
      }
    } else if (quiet.compareTo(LOG_INTERVAL) > 0) {
      err.print(ProgressLine.of(running, LOG_WIDTH) + "\n");
      quietSince = System.nanoTime();
    }
  }

  private void wipe() {
    if (drawn > 0) {
      // The terminal may have echoed ^C after the line.
      err.print("\r" + " ".repeat(Math.min(drawn + 2, screen.get().width() - 1)) + "\r");
      err.flush();
    }
    drawn = 0;
    quietSince = System.nanoTime();
  }

  @Override
  public synchronized void close() {
    closed = true;
    wipe();
  }
}
