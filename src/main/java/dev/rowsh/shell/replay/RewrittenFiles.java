package dev.rowsh.shell.replay;

import dev.rowsh.files.FileTable;
import dev.rowsh.files.PinnedOptions;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * Finds the files that a session both read and wrote, or whose types changed after one of its
 * writes. A {@code types} option describes one moment, and would also bind the load, so a replay
 * must infer their types as the session did.
 */
public final class RewrittenFiles {
  private final IdentityHashMap<OpenedFile, Set<PinnedOptions>> seen = new IdentityHashMap<>();
  private final Set<Object> destinations = Collections.newSetFromMap(new IdentityHashMap<>());

  public void loadedInto(FileTable table) {
    destinations.add(table);
  }

  public void watch(OpenedFile file) {
    seen.put(file, new HashSet<>());
  }

  /** A file keeps the types that it had before a write until it is next read. */
  public void afterWrite() {
    seen.forEach((file, types) -> types.add(file.table().pinnedOptions()));
  }

  boolean varied(OpenedFile file) {
    PinnedOptions last = file.table().pinnedOptions();
    return (!last.isEmpty() && destinations.contains(file.table()))
        || seen.getOrDefault(file, Set.of()).stream()
            .anyMatch(types -> !types.isEmpty() && !types.equals(last));
  }
}
