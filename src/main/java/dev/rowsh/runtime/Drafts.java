package dev.rowsh.runtime;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The private copies that a session reads and writes in place of files: those with open
 * transactions, and those that a dry run would have changed.
 */
public final class Drafts {
  /**
   * One transaction's copy of a file.
   *
   * @param copy it does not exist until there is content
   * @param loads those that the user was told of
   * @param undo what a rollback must do besides dropping the copy, in the order of the loads
   */
  public record Draft(Path file, Path copy, List<Journal.Entry> loads, List<Runnable> undo) {}

  /** The innermost is first. */
  private final Deque<Draft> open = new ConcurrentLinkedDeque<>();

  /**
   * Where a dry run has the content of each file that it changed; no file is there if it deleted
   * it.
   */
  private final Map<Path, Path> planned = new ConcurrentHashMap<>();

  private Drafts() {}

  public static Drafts of(Workspace workspace) {
    return workspace.shared(Drafts.class, Drafts::new);
  }

  /** Starts a draft of the file at this real path, which need not exist. */
  public Draft begin(Path file) throws IOException {
    Draft draft = new Draft(file, Scratch.newPath(), new ArrayList<>(), new ArrayList<>());
    if (Files.exists(current(file))) {
      Files.copy(current(file), draft.copy());
    }
    open.push(draft);
    return draft;
  }

  /** Drops the latest draft. */
  public void end() {
    Scratch.delete(open.pop().copy());
  }

  public boolean isEmpty() {
    return open.isEmpty();
  }

  /** The innermost draft of the file that a path leads to. */
  public @Nullable Draft find(Path path) {
    if (open.isEmpty()) {
      return null;
    }
    Path real = real(path);
    return open.stream().filter(draft -> draft.file().equals(real)).findFirst().orElse(null);
  }

  /** A path without symbolic links, even if its file or folder is not there yet. */
  public static Path real(Path path) {
    try {
      Path file = AtomicFile.resolveLinks(path);
      Path folder = file.getParent();
      return folder == null || Files.exists(file)
          ? file.toRealPath()
          : real(folder).resolve(file.getFileName()).normalize();
    } catch (IOException notAFile) {
      return path;
    }
  }

  /** Where a file's content is for this session: in a private copy, or in the file itself. */
  public Path current(Path path) {
    Draft draft = find(path);
    return draft == null ? planned(path) : draft.copy();
  }

  /** As {@link #current}, outside any transaction. */
  public Path planned(Path path) {
    return planned.isEmpty() ? path : planned.getOrDefault(real(path), path);
  }

  /** Whether two paths lead to one file, which in a dry run may be only planned. */
  public boolean isSameFile(Path one, Path other) {
    try {
      return real(one).equals(real(other))
          || (planned(one).equals(one)
              && planned(other).equals(other)
              && Files.isSameFile(one, other));
    } catch (IOException missing) {
      return false;
    }
  }

  /** Has the rest of a dry run read {@code content} in place of a file. */
  public void plan(Path file, Path content) {
    Path old = planned.put(real(file), content);
    if (old != null && old.startsWith(Scratch.folder()) && !planned.containsValue(old)) {
      Scratch.delete(old);
    }
  }

  public void planDeletion(Path file) {
    plan(file, Scratch.newPath());
  }

  /** The files found in a folder, down to a depth, as this session sees them. */
  public List<Path> asCurrent(List<Path> found, Path folder, int depth) {
    if (planned.isEmpty() && open.isEmpty()) {
      return found;
    }
    Path base = real(folder);
    Stream<Path> added =
        Stream.concat(planned.keySet().stream(), open.stream().map(Draft::file))
            .filter(file -> file.startsWith(base))
            .map(base::relativize)
            .filter(name -> name.getNameCount() <= depth)
            .map(folder::resolve);
    return Stream.concat(found.stream(), added)
        .distinct()
        .filter(file -> Files.exists(current(file)))
        .toList();
  }
}
