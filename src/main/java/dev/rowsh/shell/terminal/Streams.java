package dev.rowsh.shell.terminal;

import dev.rowsh.runtime.Workspace;
import dev.rowsh.shell.render.Appearance;
import java.io.PrintStream;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Standard output and error, with progress on them and what they can show if they are the process's
 * own.
 */
public final class Streams implements AutoCloseable {
  private final PrintStream out;
  private final PrintStream err;
  private final Tty tty;
  private final @Nullable ProgressDisplay progress;

  public Streams(
      PrintStream out, PrintStream err, Map<String, String> environment, boolean ownsProcess) {
    tty = new Tty(environment);
    ProgressDisplay display = ownsProcess ? new ProgressDisplay(err, tty) : null;
    progress = display;
    this.out = display == null ? out : display.around(out);
    this.err = display == null ? err : display.around(err);
  }

  public PrintStream out() {
    return out;
  }

  public PrintStream err() {
    return err;
  }

  /** Whether standard input is a person at a terminal. */
  public boolean isInteractive() {
    return progress != null && tty.isInteractive();
  }

  public Appearance appearance() {
    return progress == null ? Appearance.PLAIN : tty.output();
  }

  /** Starts showing the progress of the workspace that a supplier gives. */
  public void showProgress(Supplier<Workspace> workspace) {
    if (progress != null) {
      progress.watch(() -> workspace.get().progress().tasks());
    }
  }

  boolean allowsColour() {
    return tty.allowsColour();
  }

  <T extends @Nullable Object> T withoutProgress(Supplier<T> work) {
    return progress == null ? work.get() : progress.whilePaused(work);
  }

  @Override
  public void close() {
    if (progress != null) {
      progress.close();
    }
  }
}
