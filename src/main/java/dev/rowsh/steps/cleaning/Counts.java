package dev.rowsh.steps.cleaning;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TextVector;
import java.util.Arrays;

/**
 * Distinct texts in memory, numbered as they first appear, each with a count of rows and the tag
 * that came with its first.
 */
public final class Counts {
  private static final int FIRST_CAPACITY = 16;
  private static final int ENTRY_BYTES = 36;

  private char[] chars = new char[FIRST_CAPACITY * 8];
  private int[] starts = new int[FIRST_CAPACITY + 1];
  private long[] rows = new long[FIRST_CAPACITY];
  private long[] tags = new long[FIRST_CAPACITY];

  /** A hash table: a slot's high bits are the hash, and its low bits the entry's number + 1. */
  private long[] slots = new long[FIRST_CAPACITY * 2];

  private int size;

  /** Counts a value that is not NULL, and returns its number. */
  public int add(TextVector texts, int row, long count, long tag) {
    char[] text = texts.chars();
    int start = texts.start(row);
    int end = texts.end(row);
    int hash = hash(text, start, end);
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      int entry = (int) slots[slot] - 1;
      if ((int) (slots[slot] >>> 32) == hash
          && TextVector.areEqual(chars, starts[entry], starts[entry + 1], text, start, end)) {
        rows[entry] += count;
        return entry;
      }
    }
    slots[slot] = ((long) hash << 32) | (size + 1);
    return append(texts, row, count, tag);
  }

  /**
   * As {@link #add}, without looking for the value: for entries that will be counted again. Later
   * calls do not find it.
   */
  public int append(TextVector texts, int row, long count, long tag) {
    int length = texts.length(row);
    int used = starts[size];
    starts[size + 1] = Math.addExact(used, length);
    if (starts[size + 1] > chars.length) {
      chars = Arrays.copyOf(chars, Math.max(starts[size + 1], chars.length * 2));
    }
    System.arraycopy(texts.chars(), texts.start(row), chars, used, length);
    rows[size] = count;
    tags[size] = tag;
    if (++size == rows.length) {
      grow();
    }
    return size - 1;
  }

  public int size() {
    return size;
  }

  public long rows(int entry) {
    return rows[entry];
  }

  public long tag(int entry) {
    return tags[entry];
  }

  public ValueCount get(int entry) {
    return new ValueCount(
        new String(chars, starts[entry], starts[entry + 1] - starts[entry]), rows[entry]);
  }

  /** A view of the texts by number, valid until {@link #clear}. */
  public TextVector texts() {
    TextVector texts = TextVector.over(DataType.NTEXT, size, chars);
    for (int entry = 0; entry < size; entry++) {
      texts.setRange(entry, starts[entry], starts[entry + 1]);
    }
    return texts;
  }

  /** About how much memory the entries take. */
  public long bytes() {
    return 2L * starts[size] + (long) ENTRY_BYTES * size;
  }

  /** Forgets every entry, and keeps the memory for the next. */
  public void clear() {
    size = 0;
    Arrays.fill(slots, 0);
  }

  private void grow() {
    starts = Arrays.copyOf(starts, size * 2 + 1);
    rows = Arrays.copyOf(rows, size * 2);
    tags = Arrays.copyOf(tags, size * 2);
    long[] old = slots;
    slots = new long[size * 4];
    int mask = slots.length - 1;
    for (long held : old) {
      if (held != 0) {
        int slot = (int) (held >>> 32) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = held;
      }
    }
  }

  private static int hash(char[] text, int start, int end) {
    // Two characters at a time, as each step waits for the multiplication before it.
    long hash = (end - start) % 2 == 0 ? 0 : text[end - 1];
    for (int at = start; at < end - 1; at += 2) {
      hash = hash * 0x1_0000_01B3L + ((long) text[at] << Character.SIZE) + text[at + 1];
    }
    return (int) (((hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32);
  }
}
