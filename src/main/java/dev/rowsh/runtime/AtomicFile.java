package dev.rowsh.runtime;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * New content for a file. It is written to a hidden file beside the target, which takes the
 * target's place in one rename, so readers see the old content or the new and never a part.
 */
public final class AtomicFile implements Closeable {
  private static final int MOST_LINKS = 40;
  private static final String SUFFIX = ".rowsh-tmp";
  private static final Pattern PROCESS_ID = Pattern.compile("(\\d{1,18})-\\d+");

  /** Leaves room for the rest of the temporary name within a file system's 255 bytes. */
  private static final int NAME_CODE_POINTS = 48;

  /** Windows refuses to replace a file while a reader has it open, mostly for a moment. */
  private static final int RENAME_TRIES = File.separatorChar == '\\' ? 100 : 1;

  private final Path target;
  private final Path temporary;
  private final FileChannel channel;

  /** {@code target} comes from {@link #resolveLinks}, so that a link to it stays a link. */
  public AtomicFile(Path target) throws IOException {
    this.target = target;
    int[] name = target.getFileName().toString().codePoints().limit(NAME_CODE_POINTS).toArray();
    String prefix = "." + new String(name, 0, name.length) + ".";
    removeLeftovers(prefix);
    int unique = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
    temporary =
        target.resolveSibling(prefix + ProcessHandle.current().pid() + "-" + unique + SUFFIX);
    // Until it takes the old file's permissions, nobody else may open it.
    FileAttribute<?>[] attributes =
        Files.exists(target) && posix(target) != null
            ? new FileAttribute<?>[] {
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
            }
            : new FileAttribute<?>[0];
    channel =
        FileChannel.open(
            temporary, Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), attributes);
    temporary.toFile().deleteOnExit();
  }

  /** Replaces or creates a file with this UTF-8 text. A device or a pipe is written directly. */
  public static void write(Path file, String text) throws IOException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    if (Files.exists(file) && !(Files.isRegularFile(file) && Files.isWritable(file))) {
      // A rename would replace a read-only file too; this fails on one.
      Files.write(file, bytes);
      return;
    }
    try (AtomicFile atomic = new AtomicFile(resolveLinks(file))) {
      atomic.stream().write(bytes);
      atomic.prepare();
      atomic.commit();
    }
  }

  /** The file at the end of a chain of symbolic links. It need not exist yet. */
  public static Path resolveLinks(Path path) throws IOException {
    Path file = path.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(file); links++) {
      if (links == MOST_LINKS) {
        throw new FileSystemException(path.toString(), null, "its symbolic links form a loop");
      }
      file = file.resolveSibling(Files.readSymbolicLink(file));
    }
    return file;
  }

  /** Deletes the temporary files that killed processes left beside this target. */
  private void removeLeftovers(String prefix) {
    try (DirectoryStream<Path> siblings = Files.newDirectoryStream(target.getParent())) {
      for (Path sibling : siblings) {
        String name = sibling.getFileName().toString();
        int end = name.length() - SUFFIX.length();
        if (end > prefix.length() && name.startsWith(prefix) && name.endsWith(SUFFIX)) {
          Matcher owner = PROCESS_ID.matcher(name).region(prefix.length(), end);
          if (owner.matches() && ProcessHandle.of(Long.parseLong(owner.group(1))).isEmpty()) {
            Files.deleteIfExists(sibling);
          }
        }
      }
    } catch (IOException e) {
      // An unlistable folder, or another user's leftover, is no reason to fail this write.
    }
  }

  /** An unbuffered stream. Closing it does nothing. */
  public OutputStream stream() {
    return CloseShieldOutputStream.wrap(Channels.newOutputStream(channel));
  }

  /** The temporary file, for a library that writes to a path. */
  public Path path() {
    return temporary;
  }

  public void truncate() throws IOException {
    channel.truncate(0);
  }

  /** Does all that can fail before the rename: copies the target's permissions, and syncs. */
  public void prepare() throws IOException {
    if (Files.exists(target)) {
      keepAccess();
      // Were the rename to reach the disk first, a power cut would lose both versions.
      channel.force(false);
    }
  }

  private void keepAccess() throws IOException {
    PosixFileAttributeView view = posix(temporary);
    if (view == null) {
      return;
    }
    PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
    Set<PosixFilePermission> permissions = new HashSet<>(old.permissions());
    try {
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (FileSystemException e) {
      // Only root gives files away. What the old group was allowed must not pass to another.
      if (!view.readAttributes().group().equals(old.group())) {
        permissions.removeAll(PosixFilePermissions.fromString("---rwx---"));
      }
    }
    if (!view.readAttributes().permissions().equals(permissions)) {
      view.setPermissions(permissions);
    }
  }

  public void commit() throws IOException {
    channel.close();
    for (int tries = 1; ; tries++) {
      try {
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        return;
      } catch (FileSystemException e) {
        if (tries == RENAME_TRIES) {
          throw e;
        }
        LockSupport.parkNanos(30_000_000);
      }
    }
  }

  /** Discards the content unless it was committed. */
  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  private static @Nullable PosixFileAttributeView posix(Path path) {
    return Files.getFileAttributeView(path, PosixFileAttributeView.class);
  }
}
