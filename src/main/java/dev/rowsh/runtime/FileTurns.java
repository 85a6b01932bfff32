package dev.rowsh.runtime;

import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Makes the processes that write one file take turns. A session's own turns nest, as when a load
 * and its rejects are sheets of one workbook.
 */
public final class FileTurns {
  private static final Duration QUIET_WAIT = Duration.ofSeconds(1);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  /** Shorter, as two processes that each hold one file and want the other's are deadlocked. */
  private static final Duration LONGEST_NESTED_WAIT = Duration.ofSeconds(30);

  /** Windows denies access to a deleted lock file until the last waiting process has closed it. */
  private static final Duration LONGEST_DENIAL = Duration.ofSeconds(5);

  private final Workspace workspace;
  private final Map<Path, Turn> files = new HashMap<>();

  private FileTurns(Workspace workspace) {
    this.workspace = workspace;
  }

  public static FileTurns of(Workspace workspace) {
    return workspace.shared(FileTurns.class, () -> new FileTurns(workspace));
  }

  /** Waits until no other process is writing the file at this real path, which need not exist. */
  public synchronized Turn take(Path file, String label) throws IOException {
    Turn turn = files.computeIfAbsent(file, Turn::new);
    if (turn.lock == null) {
      turn.begin(await(file, label));
    }
    turn.depth++;
    return turn;
  }

  private WriteLock await(Path file, String label) throws IOException {
    boolean nested = files.values().stream().anyMatch(turn -> turn.lock != null);
    Duration limit = nested ? LONGEST_NESTED_WAIT : LONGEST_WAIT;
    long start = System.nanoTime();
    Duration lastAllowed = Duration.ZERO;
    boolean said = false;
    while (true) {
      workspace.cancellation().check();
      Duration waited = Duration.ofNanos(System.nanoTime() - start);
      try {
        WriteLock lock = WriteLock.tryFor(file);
        if (lock != null) {
          if (!lock.isEnforced()) {
            workspace.note(label + " cannot be locked, so let one process write it at a time");
          }
          return lock;
        }
        lastAllowed = waited;
      } catch (AccessDeniedException e) {
        if (waited.minus(lastAllowed).compareTo(LONGEST_DENIAL) > 0) {
          throw e;
        }
      }
      if (waited.compareTo(limit) > 0) {
        throw new RowshException(
            "cannot write %s: another process is still writing it after %s"
                .formatted(label, Plural.count(limit.toSeconds(), "second")),
            "run this again when that process has ended");
      }
      if (!said && lastAllowed.compareTo(QUIET_WAIT) > 0) {
        workspace.note("waiting for another process to finish writing " + label);
        said = true;
      }
      LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(2_000_000, 20_000_000));
    }
  }

  /** The right to write one file, until it is closed as often as it was taken. */
  public final class Turn implements AutoCloseable {
    private final Path file;
    private @Nullable WriteLock lock;
    private int depth;
    private @Nullable FileVersion left;
    private boolean writtenByOthers;

    private Turn(Path file) {
      this.file = file;
    }

    private void begin(WriteLock taken) throws IOException {
      FileVersion found;
      try {
        found = FileVersion.of(file);
      } catch (IOException e) {
        taken.close();
        throw e;
      }
      lock = taken;
      writtenByOthers =
          found != null
              && (writtenByOthers
                  || (!found.equals(left)
                      && found.modified().toInstant().isAfter(workspace.started())));
    }

    /** Whether the file holds what another process wrote while this session was running. */
    public boolean isWrittenByOthers() {
      return writtenByOthers;
    }

    @Override
    public void close() {
      synchronized (FileTurns.this) {
        if (--depth == 0 && lock != null) {
          try {
            left = FileVersion.of(file);
          } catch (IOException e) {
            left = null;
          }
          lock.close();
          lock = null;
        }
      }
    }
  }
}
