package dev.rowsh.profile;

import dev.rowsh.data.Batch;
import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.TextVector;
import dev.rowsh.steps.cleaning.CleanText;
import dev.rowsh.steps.cleaning.Counts;
import dev.rowsh.store.BatchStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Counts any number of distinct texts exactly. Past its memory budget it spills them to hash
 * partitions in a store, and counts one part at a time. Texts that differ only in case and spaces
 * share a part.
 */
public final class Tally {
  private static final int PART_BITS = 6;
  private static final int PARTS = 1 << PART_BITS;
  private static final int DEEPEST = 4;
  private static final long PART_BUDGET = 8L << 20;

  private final BatchStore store;
  private final long budget;
  private final int depth;
  private Counts counts;

  /** Whether so few values repeat between spills that looking for them first is wasted. */
  private boolean rarelyRepeats;

  /** The store's batches that are this tally's: one for each part, from each of these indexes. */
  private final List<Integer> spills = new ArrayList<>();

  /** Tallies may share a store, also across threads. */
  public Tally(BatchStore store, long budget) {
    this(store, budget, 0, new Counts());
  }

  private Tally(BatchStore store, long budget, int depth, Counts counts) {
    this.store = store;
    this.budget = budget;
    this.depth = depth;
    this.counts = counts;
  }

  /** Counts the values that are not NULL; a value keeps the tag of its first row. */
  public void add(TextVector texts, long[] tags) {
    for (int row = 0; row < texts.size(); row++) {
      if (texts.isNull(row)) {
        continue;
      }
      if (rarelyRepeats) {
        counts.append(texts, row, 1, tags[row]);
      } else {
        counts.add(texts, row, 1, tags[row]);
      }
    }
    spillIfFull();
  }

  /** Ends the counting. Only after this may the parts be read, by any thread. */
  public void finish() {
    if (!spills.isEmpty()) {
      spill();
    }
  }

  /** How often it has spilled, which shows how long its parts will take. */
  int spills() {
    return spills.size();
  }

  /** Passes on every distinct text once. The counts are good only during the call. */
  public void forEachPart(Consumer<Counts> action) {
    if (spills.isEmpty()) {
      action.accept(counts);
      return;
    }
    Counts reused = new Counts();
    for (int part = 0; part < PARTS; part++) {
      try (BatchStore overflow = new BatchStore()) {
        reused.clear();
        Tally merged = new Tally(overflow, PART_BUDGET, depth + 1, reused);
        for (int first : spills) {
          merged.merge(store.batch(first + part));
        }
        merged.finish();
        merged.forEachPart(action);
      }
    }
  }

  private void merge(Batch spilled) {
    TextVector texts = (TextVector) spilled.column(0);
    LongVector rows = (LongVector) spilled.column(1);
    for (int row = 0; row < spilled.size(); row++) {
      counts.add(texts, row, rows.getLong(row), spilled.positions()[row]);
    }
    spillIfFull();
  }

  private void spillIfFull() {
    if (counts.bytes() > budget && depth < DEEPEST) {
      spill();
    }
  }

  private void spill() {
    TextVector texts = counts.texts();
    byte[] parts = new byte[counts.size()];
    int[] sizes = new int[PARTS];
    long counted = 0;
    for (int entry = 0; entry < parts.length; entry++) {
      parts[entry] = (byte) partOf(texts, entry);
      sizes[parts[entry]]++;
      counted += counts.rows(entry);
    }
    rarelyRepeats = counted < 1.25 * parts.length;
    int[][] entries = new int[PARTS][];
    Arrays.setAll(entries, part -> new int[sizes[part]]);
    for (int entry = parts.length - 1; entry >= 0; entry--) {
      entries[parts[entry]][--sizes[parts[entry]]] = entry;
    }
    List<Batch> batches = new ArrayList<>();
    for (int[] part : entries) {
      LongVector rows = new LongVector(DataType.I8, part.length);
      long[] tags = new long[part.length];
      for (int i = 0; i < part.length; i++) {
        rows.setLong(i, counts.rows(part[i]));
        tags[i] = counts.tag(part[i]);
      }
      batches.add(new Batch(List.of(texts.take(part, part.length), rows), tags));
    }
    synchronized (store) {
      spills.add(store.batches());
      batches.forEach(store::append);
    }
    // One batch can be many times a small budget, and a wide flow has many tallies.
    if (counts.bytes() > 2 * budget) {
      counts = new Counts();
    } else {
      counts.clear();
    }
  }

  private int partOf(TextVector texts, int row) {
    char[] text = texts.chars();
    long hash = 0;
    for (int at = texts.start(row), end = texts.end(row); at < end; at++) {
      if (CleanText.isKept(text[at])) {
        hash = hash * 1_000_003 + CaseVariants.fold(text[at]);
      }
    }
    long mixed = (hash ^ (hash >>> 32)) * 0xBF58476D1CE4E5B9L;
    return (int) (mixed >>> (Long.SIZE - PART_BITS * (depth + 1))) & (PARTS - 1);
  }
}
