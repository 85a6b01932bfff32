package dev.rowsh.runtime;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The system's lock on a hidden file beside a target, which a killed process loses at once. The
 * target itself will not do: it may not exist, each load replaces it, and on Windows a lock would
 * keep readers out.
 */
final class WriteLock implements AutoCloseable {
  /** Closing any channel to a file drops the process's lock, so no second session may open one. */
  private static final Set<Path> IN_THIS_PROCESS = ConcurrentHashMap.newKeySet();

  private static final int LONGEST_NAME = 48;

  private final Path file;
  private final List<FileChannel> channels = new ArrayList<>();
  private boolean held;
  private boolean enforced = true;

  private WriteLock(Path file) {
    this.file = file;
  }

  /** The lock for a target, or null while another has it. */
  static @Nullable WriteLock tryFor(Path target) throws IOException {
    String name = target.getFileName().toString();
    String shortName =
        name.length() <= LONGEST_NAME
            ? name
            : Integer.toHexString(name.toLowerCase(Locale.ROOT).hashCode());
    WriteLock lock = new WriteLock(target.resolveSibling("." + shortName + ".rowsh-lock"));
    if (!IN_THIS_PROCESS.add(lock.file)) {
      return null;
    }
    try {
      lock.held = lock.take();
    } catch (NoSuchFileException e) {
      // Its holder has just deleted it, unless the whole folder is gone.
      if (!Files.isDirectory(target.resolveSibling("."))) {
        throw e;
      }
    } finally {
      if (!lock.held) {
        lock.close();
      }
    }
    return lock.held ? lock : null;
  }

  /** False on a file system without locks, as some network ones are. */
  boolean isEnforced() {
    return enforced;
  }

  private boolean take() throws IOException {
    FileChannel channel = createOrOpen();
    try {
      if (channel.tryLock() == null) {
        return false;
      }
    } catch (OverlappingFileLockException e) {
      return false;
    } catch (IOException e) {
      enforced = false;
      return true;
    }
    // The last holder may have deleted the file after it was opened here. Java reports an overlap
    // only if the name still leads to the file that is locked.
    try {
      var unused = open().tryLock();
      return false;
    } catch (OverlappingFileLockException e) {
      return true;
    }
  }

  private FileChannel createOrOpen() throws IOException {
    try {
      channels.add(FileChannel.open(file, CREATE_NEW, WRITE));
    } catch (FileAlreadyExistsException e) {
      return open();
    }
    try {
      // Other users who may write the target must be able to lock this, too.
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw-rw-"));
    } catch (IOException | UnsupportedOperationException e) {
      // Where there are no such permissions, the folder's apply.
    }
    return channels.get(0);
  }

  private FileChannel open() throws IOException {
    FileChannel channel = FileChannel.open(file, WRITE, NOFOLLOW_LINKS);
    channels.add(channel);
    return channel;
  }

  @Override
  public void close() {
    try {
      if (held) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      // The load may have committed, and a file that is left over blocks nobody.
    } finally {
      channels.forEach(IOUtils::closeQuietly);
      IN_THIS_PROCESS.remove(file);
    }
  }
}
