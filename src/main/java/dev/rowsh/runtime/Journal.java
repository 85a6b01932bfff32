package dev.rowsh.runtime;

import dev.rowsh.message.Plural;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What a run has done so far, for its log and for {@code onEnd}. */
public final class Journal {
  /** Hears each load and rollback as it happens. */
  @FunctionalInterface
  public interface Listener {
    void happened(String event, Map<String, ?> facts);
  }

  /** Something that the user was told had been written. Two with the same words are still two. */
  public static final class Entry {
    private final String summary;
    private final Map<String, Object> facts;
    private final Runnable onUndo;

    private Entry(String summary, Map<String, Object> facts, Runnable onUndo) {
      this.summary = summary;
      this.facts = facts;
      this.onUndo = onUndo;
    }

    /** One that is named after a rollback but is no load of its own, such as a load's rejects. */
    public static Entry aside(String summary) {
      return new Entry(summary, Map.of(), () -> {});
    }
  }

  private static final int MOST_LISTED = 10;

  private final List<Entry> loads = new ArrayList<>();
  private final List<Map<String, Object>> undone = new ArrayList<>();
  private Listener listener = (event, facts) -> {};
  private int rollbacks;

  public static Journal of(Workspace workspace) {
    return workspace.shared(Journal.class, Journal::new);
  }

  public synchronized void setListener(Listener newListener) {
    listener = newListener;
  }

  /** Records a load, with a summary such as "3 rows into Orders". */
  public synchronized Entry loaded(String summary, Map<String, Object> facts, Runnable onUndo) {
    Entry entry = new Entry(summary, facts, onUndo);
    loads.add(entry);
    listener.happened("load", facts);
    return entry;
  }

  /** The first few summaries, for the note about a rollback. */
  public static String listed(List<Entry> entries) {
    int more = entries.size() - MOST_LISTED;
    return entries.stream()
            .limit(MOST_LISTED)
            .map(entry -> entry.summary)
            .collect(Collectors.joining("; "))
        + (more > 0 ? "; and " + Plural.count(more, "more load") : "");
  }

  /** Forgets the loads that a transaction is taking back. */
  public synchronized void undo(List<Entry> entries) {
    Set<Entry> left = new HashSet<>(entries);
    for (int i = loads.size() - 1; i >= 0 && !left.isEmpty(); i--) {
      if (left.remove(loads.get(i))) {
        Entry entry = loads.remove(i);
        undone.add(0, entry.facts);
        entry.onUndo.run();
      }
    }
  }

  public synchronized void loadFailed(String destination) {
    rolledBack(Map.of("destination", destination));
  }

  public synchronized void transactionFailed() {
    rolledBack(Map.of("loads", List.copyOf(undone)));
    undone.clear();
  }

  private void rolledBack(Map<String, ?> facts) {
    rollbacks++;
    listener.happened("rollback", facts);
  }

  /** The destination and counts of each load that has not been undone. */
  public synchronized List<Map<String, Object>> loads() {
    return loads.stream().map(entry -> entry.facts).toList();
  }

  public synchronized int rollbacks() {
    return rollbacks;
  }
}
