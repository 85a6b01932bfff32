package dev.rowsh.files;

import dev.rowsh.runtime.FileTurns;
import dev.rowsh.runtime.FileVersion;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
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
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** A hidden file beside the target, which takes the target's place in one rename. */
final class StagedFile implements Output {
  private static final String SUFFIX = ".rowsh-tmp";
  private static final Pattern PROCESS_ID = Pattern.compile("(\\d{1,18})-\\d+");

  /** Leaves room for the rest of the temporary name within a file system's 255 bytes. */
  private static final int NAME_CODE_POINTS = 48;

  /** Windows refuses to replace a file while a reader has it open, mostly for a moment. */
  private static final int RENAME_TRIES = File.separatorChar == '\\' ? 100 : 1;

  private final FileTurns turns;
  private final String label;
  private final Path target;
  private final Path temporary;
  private final FileChannel channel;
  private @Nullable FileVersion version;
  private FileTurns.@Nullable Turn turn;

  /** {@code target} is a real path, so that a link to it stays a link. */
  StagedFile(Path target, String label, FileTurns turns) throws IOException {
    this.label = label;
    this.turns = turns;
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

  /** Deletes what killed processes left of their loads into this target. */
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
      // A folder that cannot be listed, or another user's leftover, is no reason to fail this load.
    }
  }

  @Override
  public OutputStream stream() {
    return CloseShieldOutputStream.wrap(Channels.newOutputStream(channel));
  }

  @Override
  public Path path() {
    return temporary;
  }

  @Override
  public void reserve() throws IOException {
    if (turn == null) {
      turn = turns.take(target, label);
      version = FileVersion.of(target);
    }
  }

  @Override
  public boolean isOutdated() throws IOException {
    return !Objects.equals(version, FileVersion.of(target));
  }

  @Override
  public void restart() throws IOException {
    version = FileVersion.of(target);
    channel.truncate(0);
  }

  @Override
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

  @Override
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

  @Override
  public void close() throws IOException {
    try (FileTurns.Turn ending = turn) {
      turn = null;
      channel.close();
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  private static @Nullable PosixFileAttributeView posix(Path path) {
    return Files.getFileAttributeView(path, PosixFileAttributeView.class);
  }
}
