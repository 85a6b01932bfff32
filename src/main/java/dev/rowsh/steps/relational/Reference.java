package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BytesVector;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Origin;
import dev.rowsh.data.Schema;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.TextVector;
import dev.rowsh.flow.Findings;
import dev.rowsh.flow.Flow;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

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
  private final @Nullable Between between;

  /** The rows are in {@code ranges} if there is a {@code between}, and otherwise in this. */
  private final KeyIndex index = new KeyIndex();

  private final RangeIndex ranges = new RangeIndex();

  /**
   * Hashes of the keys that ignoring case and outer spaces would change, as they would then be.
   * Only advice depends on them. They are sorted at the first miss, when all rows are in.
   */
  private final LongStream.Builder loose = LongStream.builder();

  private long looseCount;
  private long @Nullable [] sortedLoose;
  private final Map<String, String> repeated = new LinkedHashMap<>();
  private long repeats;

  Reference(
      Keys keys,
      @Nullable Between between,
      Schema schema,
      List<Integer> wanted,
      SpellingNote note) {
    this.between = between;
    this.schema = schema;
    this.note = note;
    numberParts = keys.numberParts(schema);
    this.keys = keys;
    this.wanted = wanted;
  }

  void add(Batch batch, String step) {
    BytesVector exactKeys = keys.encode(batch);
    BytesVector looseKeys = keys.with(Matching.LOOSE).encode(batch);
    List<BytesVector> ends = ends(batch);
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
      byte[] key = exactKeys.getBytes(row);
      if (between != null) {
        if (!ranges.add(key, ends.get(0).getBytes(row), ends.get(1).getBytes(row), values.take())) {
          throw RowshException.inData(
              step + ": a range of the reference ends before it starts\n" + range(batch, row),
              "correct that row, and give the start first: {between: {Column: ['From', 'To']}}");
        }
      } else if (!index.add(key, values.take())) {
        find(key, null, new ByteReader(), batch, row, keys, schema);
        noteRepeat(batch, row);
      }
      if (!Arrays.equals(key, looseKeys.getBytes(row))) {
        loose.add(KeyIndex.longHash(looseKeys.getBytes(row)));
        looseCount++;
      }
    }
    if (index.bytes() + ranges.bytes() + 2 * Long.BYTES * looseCount > BUDGET) {
      throw new RowshException(
          step + ": the reference does not fit in half of the memory (" + (BUDGET >> 20) + " MB)",
          (between == null ? "use join(), which spills to disk" : "filter it first")
              + ", or allow more: ROWSH_OPTS=-Xmx4g");
    }
  }

  private List<BytesVector> ends(Batch batch) {
    Between range = between;
    return range == null
        ? List.of()
        : range.ends().stream().map(column -> range.encode(batch, column)).toList();
  }

  /** A row's key and range, for a message. */
  private String range(Batch batch, int row) {
    List<String> ends =
        Objects.requireNonNull(between).ends().stream()
            .map(column -> Keys.of(List.of(column), Matching.EXACT).describe(batch, row))
            .toList();
    String key = keys.parts().isEmpty() ? "" : keys.describe(batch, row) + " ";
    return Findings.example(
        Origin.describe(batch.positions()[row], null),
        key + "from " + ends.get(0) + " to " + ends.get(1));
  }

  /** Readies the ranges. If two overlap, {@code rows} is read again to say which they are. */
  void requireSeparateRanges(Flow rows, String step) {
    List<RangeIndex.Range> overlap = new ArrayList<>(ranges.sort());
    if (overlap.isEmpty()) {
      return;
    }
    StringBuilder message = new StringBuilder(step + ": two ranges of the reference overlap");
    rows.forEachBatch(
        batch -> {
          BytesVector encoded = keys.encode(batch);
          List<BytesVector> ends = ends(batch);
          for (int row = 0; row < batch.size(); row++) {
            RangeIndex.Range range =
                ranges.range(
                    encoded.getBytes(row),
                    ends.get(0).getBytes(row),
                    ends.get(1).getBytes(row),
                    NOTHING);
            Optional<RangeIndex.Range> same = overlap.stream().filter(range::isSame).findFirst();
            if (same.isPresent()) {
              overlap.remove(same.get());
              message.append('\n').append(range(batch, row));
            }
          }
        });
    throw RowshException.inData(
        message.toString(),
        "end each range where the next starts, or add the column that tells them apart to {on: [...]}");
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
    throw RowshException.inData(
        message.toString(),
        "take each key's first row with {duplicates: 'first'}, or all of its rows with join()");
  }

  /**
   * Moves {@code in} to the wanted values for a row's key; returns whether there are any.
   *
   * @param point where it must be in a range; null without ranges
   * @param by the key's columns in {@code batch}, whose schema is {@code columns}
   */
  boolean find(
      byte[] key,
      byte @Nullable [] point,
      ByteReader in,
      Batch batch,
      int row,
      Keys by,
      Schema columns) {
    RangeIndex.Range range = point == null ? null : ranges.find(key, point);
    byte[] entry = range == null ? index.find(key) : range.bytes();
    if (entry == null) {
      return false;
    }
    in.start(entry, range == null ? key.length : range.value());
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

  /** Whether a key has any range. */
  boolean hasRanges(byte[] key) {
    return ranges.has(key);
  }

  boolean hasLoosely(byte[] looseKey) {
    sortedLoose = sortedLoose == null ? loose.build().sorted().toArray() : sortedLoose;
    return index.find(looseKey) != null
        || ranges.has(looseKey)
        || Arrays.binarySearch(sortedLoose, KeyIndex.longHash(looseKey)) >= 0;
  }
}
