package dev.rowsh.shell.replay;

import dev.rowsh.files.FileTable;
import dev.rowsh.files.PinnedOptions;
import dev.rowsh.js.CallSite;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that a session wrote through the call that opened them, or that had other types
 * before one of its writes than after. A {@code types} option describes one moment, and would also
 * bind the load, so a replay must infer their types as the session did.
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

  /** Those that these entries opened. */
  List<OpenedFile> in(List<LogEntry> entries) {
    return entries.stream().flatMap(entry -> entry.files().stream()).filter(this::varied).toList();
  }

  private boolean varied(OpenedFile file) {
    PinnedOptions last = file.table().pinnedOptions();
    return (!last.isEmpty() && destinations.contains(file.table()))
        || seen.getOrDefault(file, Set.of()).stream()
            .anyMatch(types -> !types.isEmpty() && !types.equals(last));
  }

  /** The entries without the calls that opened one of these files. */
  static List<LogEntry> leaveOut(List<OpenedFile> files, List<LogEntry> entries) {
    Set<@Nullable CallSite> sites = new LinkedHashSet<>();
    files.forEach(file -> sites.add(file.site()));
    return entries.stream()
        .map(
            entry ->
                entry.withFiles(
                    entry.files().stream().filter(file -> !sites.contains(file.site())).toList()))
        .toList();
  }
}
