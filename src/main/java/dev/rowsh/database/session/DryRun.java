package dev.rowsh.database.session;

import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a dry run would have done to a server by now, which the server itself does not show. */
public final class DryRun {
  private final Set<String> touched = new HashSet<>();
  private final Set<String> readStale = new HashSet<>();
  private final Set<String> dropped = new HashSet<>();
  private final Map<String, TableInfo> created = new HashMap<>();
  private final Map<String, Map<String, Long>> standIns = new HashMap<>();
  private boolean skippedProcedure;

  public void skipProcedure() {
    skippedProcedure = true;
  }

  /** Whether code that may have written any table was left out. */
  public boolean skippedProcedure() {
    return skippedProcedure;
  }

  public boolean touchedAny() {
    return !touched.isEmpty();
  }

  /** Notes that a skipped command has this name in it, or that a skipped load went to it. */
  public void touch(String name) {
    touched.add(fold(name));
  }

  /** Whether the table's rows might by now be other than those on the server. */
  public boolean isTouched(TableName table) {
    return touched.contains(fold(table.name()));
  }

  /** Whether this is the first time that the table is read without a change that was skipped. */
  public boolean firstStaleRead(TableName table) {
    return isTouched(table) && readStale.add(fold(table.name()));
  }

  public void drop(String table) {
    dropped.add(fold(table));
    created.remove(fold(table));
  }

  /** Whether the server's table of this name would be gone by now. */
  boolean isDropped(TableName table) {
    return dropped.contains(fold(table.name()));
  }

  public void create(TableInfo table) {
    created.put(fold(table.name().name()), table);
  }

  /** A table that would have been created by now. */
  public @Nullable TableInfo created(TableName table) {
    return created.get(fold(table.name()));
  }

  /** For each column of a table, the last number that stood in for a generated value. */
  public Map<String, Long> standIns(TableName table) {
    return standIns.computeIfAbsent(fold(table.name()), name -> new HashMap<>());
  }

  public List<String> createdNames() {
    return created.values().stream().map(table -> table.name().name()).sorted().toList();
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
