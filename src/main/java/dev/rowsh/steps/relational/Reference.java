package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BytesVector;
import dev.rowsh.data.Origin;
import dev.rowsh.data.Vector;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A lookup's reference rows, held in memory for one run. */
final class Reference {
  private static final long BUDGET = Runtime.getRuntime().maxMemory() / 2;
  private static final int MOST_LISTED = 10;
  private static final byte[] NOTHING = {};

  private final Keys keys;
  private final List<Integer> wanted;
  private final KeyIndex index = new KeyIndex();

  /** The keys that ignoring case and outer spaces would change, as they would then be. */
  private final KeyIndex loose = new KeyIndex();

  private final Map<String, String> repeated = new LinkedHashMap<>();
  private long repeats;

  Reference(Keys keys, List<Integer> wanted) {
    this.keys = keys;
    this.wanted = wanted;
  }

  void add(Batch batch, String step) {
    BytesVector exactKeys = keys.encode(batch);
    BytesVector looseKeys = keys.with(Matching.LOOSE).encode(batch);
    ByteWriter values = new ByteWriter();
    for (int row = 0; row < batch.size(); row++) {
      for (int column : wanted) {
        PackedRows.put(values, batch.column(column), row);
      }
      if (!index.add(exactKeys.getBytes(row), values.take())) {
        noteRepeat(batch, row);
      } else if (!Arrays.equals(exactKeys.getBytes(row), looseKeys.getBytes(row))) {
        loose.add(looseKeys.getBytes(row), NOTHING);
      }
    }
    if (index.bytes() + loose.bytes() > BUDGET) {
      throw new RowshException(
          step + ": the reference does not fit in half of the memory (" + (BUDGET >> 20) + " MB)",
          "use join(), which spills to disk, or allow more: ROWSH_OPTS=-Xmx4g");
    }
  }

  private void noteRepeat(Batch batch, int row) {
    repeats++;
    if (repeated.size() < MOST_LISTED) {
      String place = Origin.describe(batch.positions()[row], null);
      repeated.putIfAbsent(keys.describe(batch, row), place == null ? "" : " again at " + place);
    }
  }

  void requireUniqueKeys(String step) {
    if (repeats == 0) {
      return;
    }
    StringBuilder message =
        new StringBuilder(
            step + ": the reference has " + Plural.count(repeats, "row") + " with a duplicate key");
    repeated.forEach((key, place) -> message.append('\n').append(key).append(place));
    throw new RowshException(
        message.toString(),
        "take each key's first row with {duplicates: 'first'}, or all of its rows with join()");
  }

  /**
   * Sets one row of the wanted columns from the row with this key; returns whether there is one.
   */
  boolean copy(byte[] key, ByteReader in, List<Vector> columns, int row) {
    byte[] entry = index.find(key);
    if (entry == null) {
      return false;
    }
    in.start(entry, key.length);
    for (Vector column : columns) {
      PackedRows.get(in, column, row);
    }
    return true;
  }

  boolean hasLoosely(byte[] looseKey) {
    return index.find(looseKey) != null || loose.find(looseKey) != null;
  }
}
