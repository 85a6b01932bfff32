package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BytesVector;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Origin;
import dev.rowsh.data.Schema;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.TextVector;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A lookup's reference rows, held in memory for one run. Each key leads to the spellings of its
 * numbers (empty for none), and then to the wanted values.
 */
final class Reference {
  private static final long BUDGET = Runtime.getRuntime().maxMemory() / 2;
  private static final int MOST_LISTED = 10;
  private static final byte[] NOTHING = {};
  private static final char[] NO_TEXT = {};

  private final Keys keys;
  private final List<Integer> wanted;
  private final Schema schema;
  private final List<Integer> numberParts;
  private final SpellingNote note;
  private final KeyIndex index = new KeyIndex();

  /** The keys that ignoring case and outer spaces would change, as they would then be. */
  private final KeyIndex loose = new KeyIndex();

  private final Map<String, String> repeated = new LinkedHashMap<>();
  private long repeats;

  Reference(Keys keys, Schema schema, List<Integer> wanted, SpellingNote note) {
    this.schema = schema;
    this.note = note;
    numberParts = keys.numberParts(schema);
    this.keys = keys;
    this.wanted = wanted;
  }

  void add(Batch batch, String step) {
    BytesVector exactKeys = keys.encode(batch);
    BytesVector looseKeys = keys.with(Matching.LOOSE).encode(batch);
    ByteWriter values = new ByteWriter();
    for (int row = 0; row < batch.size(); row++) {
      for (int part : numberParts) {
        String text = SourceText.at(batch.column(keys.parts().get(part).column()), row);
        char[] spelling = text == null ? NO_TEXT : text.toCharArray();
        values.putText(spelling, 0, spelling.length, false);
      }
      for (int column : wanted) {
        PackedRows.put(values, batch.column(column), row);
      }
      if (!index.add(exactKeys.getBytes(row), values.take())) {
        find(exactKeys.getBytes(row), new ByteReader(), batch, row, keys, schema);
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
   * Moves {@code in} to the wanted values for a row's key; returns whether there are any.
   *
   * @param by the key's columns in {@code batch}, whose schema is {@code columns}
   */
  boolean find(byte[] key, ByteReader in, Batch batch, int row, Keys by, Schema columns) {
    byte[] entry = index.find(key);
    if (entry == null) {
      return false;
    }
    in.start(entry, key.length);
    for (int part : numberParts) {
      int column = by.parts().get(part).column();
      TextVector own = batch.column(column).spellings();
      int start = in.position();
      if (own == null || own.isNull(row) || note.isGiven()) {
        in.skipText(NO_TEXT, 0, 0);
      } else if (!in.skipText(own.chars(), own.start(row), own.end(row))
          && in.position() > start + 1) {
        TextVector other = new TextVector(DataType.NTEXT, 1);
        in.start(entry, start);
        in.getText(other, 0);
        note.compare(
            columns.column(column), SourceText.at(batch.column(column), row), other.getString(0));
      }
    }
    return true;
  }

  boolean hasLoosely(byte[] looseKey) {
    return index.find(looseKey) != null || loose.find(looseKey) != null;
  }
}
