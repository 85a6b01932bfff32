package dev.rowsh.store;

import dev.rowsh.message.RowshException;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The folder that DuckDB spills to. Only its owner can enter it, and it goes when the JVM does; one
 * that a killed process left goes when the next is made.
 */
public final class SpillFolder {
  private static final String PREFIX = "rowsh-spill-";

  /** A file that stays locked for as long as the folder's process lives. */
  private static final String LOCK = "lock";

  private static @Nullable Path root;

  private SpillFolder() {}

  /** A place for one database, which DuckDB creates when it first spills and removes on closing. */
  public static synchronized Path named(String name) {
    if (root == null) {
      try {
        root = create();
      } catch (IOException e) {
        throw new RowshException(
            "cannot make a folder in " + System.getProperty("java.io.tmpdir"),
            "name one that you can write to: ROWSH_OPTS=-Djava.io.tmpdir=FOLDER",
            e);
      }
    }
    return root.resolve(name);
  }

  private static Path create() throws IOException {
    Path folder = Files.createTempDirectory(PREFIX);
    removeAbandonedBeside(folder);
    // It gets its name once it is locked, so that no other process finds it free.
    Path unnamed = Files.createTempFile(folder, null, null);
    FileChannel lock = FileChannel.open(unnamed, StandardOpenOption.WRITE);
    lock.lock();
    Files.move(unnamed, folder.resolve(LOCK));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> release(folder, lock)));
    return folder;
  }

  private static void release(Path folder, FileChannel lock) {
    try (lock) {
      delete(folder.toFile());
    } catch (IOException e) {
      // The process is ending, which frees the lock too.
    }
  }

  /** Removes the folders of this one's owner whose processes have ended. */
  static void removeAbandonedBeside(Path own) {
    File[] folders =
        own.resolveSibling(".").toFile().listFiles((parent, name) -> name.startsWith(PREFIX));
    for (File folder : Objects.requireNonNullElse(folders, new File[0])) {
      if (isAbandoned(folder.toPath(), own)) {
        delete(folder);
      }
    }
  }

  private static boolean isAbandoned(Path folder, Path own) {
    try {
      if (!Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(own))) {
        return false;
      }
      try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
        return lock.tryLock() != null;
      }
    } catch (IOException | OverlappingFileLockException e) {
      return false;
    }
  }

  // Goes on past any failure: a query may still be adding and removing files.
  static void delete(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    if (children != null) {
      Arrays.stream(children).forEach(SpillFolder::delete);
    }
    file.delete();
  }
}
