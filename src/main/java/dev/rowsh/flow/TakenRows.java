package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * The flows whose rows {@code toArray()} took. A script that writes from the array can take those
 * rows out of the flow, which its next load would then go without.
 */
final class TakenRows {
  /**
   * One run of a flow.
   *
   * @param writes the {@link Writes#countTo} of the flow's sources at the time
   * @param references the digests of what its rows were matched with
   */
  private record Taken(long rows, long writes, List<Long> references) {}

  private final Map<Flow, Taken> taken = new WeakHashMap<>();
  private final Writes writes;

  TakenRows(Writes writes) {
    this.writes = writes;
  }

  void note(Flow flow, long rows) {
    // A table or a file stands for itself, whatever is in it.
    if (!(flow.original() instanceof Destination)) {
      taken.put(flow.original(), now(flow, rows));
    }
  }

  /** Stops the load of a flow if the script's writes have taken such rows from a step of it. */
  void check(Flow flow) {
    if (taken.isEmpty() || flow.basis().sources().isEmpty()) {
      return;
    }
    Taken before = taken.get(flow.original());
    if (before != null
        && before.rows() > 0
        && before.writes() != writes.countTo(flow.basis().sources())) {
      requireKept(flow, before, now(flow, count(flow)));
    }
    flow.inputs().forEach(this::check);
    // From its first load on, the rules for a second load look after it.
    taken.remove(flow.original());
  }

  /** Deleting some rows of a source and then loading the rest is an ordinary way to clean it. */
  private static void requireKept(Flow flow, Taken before, Taken after) {
    boolean mayBeCleaned =
        after.rows() > 0
            && flow.basis().splits().isEmpty()
            && after.references().equals(before.references());
    if (after.rows() < before.rows() && !mayBeCleaned) {
      throw new RowshException(
          "this flow gave toArray() %s, but has %s after the script's own writes"
              .formatted(Plural.count(before.rows(), "row"), after.rows()),
          "for the same rows, add .cache() to the flow before toArray(); for the new rows, build the flow again");
    }
  }

  /** Is called when a run of the flow has just ended. */
  private Taken now(Flow flow, long rows) {
    Basis basis = flow.basis();
    return new Taken(
        rows,
        writes.countTo(basis.sources()),
        basis.references().stream()
            .flatMap(reference -> reference.latest().stream())
            .map(WatchedReference.Version::digest)
            .toList());
  }

  private static long count(Flow flow) {
    long rows = 0;
    try (BatchReader reader = flow.open(Batch.ROWS)) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        rows += batch.size();
      }
    }
    return rows;
  }
}
