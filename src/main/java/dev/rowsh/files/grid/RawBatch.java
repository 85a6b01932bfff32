package dev.rowsh.files.grid;

import dev.rowsh.data.Problem;
import dev.rowsh.data.Vector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Raw rows by column. A column has one sparse vector, a layer, for each kind of cell in it, so the
 * usual column of one kind converts as a whole.
 *
 * @param lines each row's number in messages
 * @param misfits by row, the lines of text that have too many or too few fields
 */
record RawBatch(long[] lines, List<Layer> layers, Map<Integer, Problem> misfits) {
  /** The cells of one kind in one column; every other row is NULL. */
  record Layer(int column, CellKind kind, Vector values) {}

  /** About how many cells a batch may have, so that a wide table has batches of few rows. */
  static final int MOST_CELLS = 1 << 17;

  int size() {
    return lines.length;
  }

  /** The rows from {@code first}, as many as there are up to {@code most}. */
  RawBatch slice(int first, int most) {
    if (first == 0 && most >= size()) {
      return this;
    }
    return take(IntStream.range(first, Math.min(size(), first + most)).toArray());
  }

  /** These rows, in rising order. */
  RawBatch take(int[] rows) {
    Map<Integer, Problem> kept = new HashMap<>();
    misfits.forEach(
        (row, problem) -> {
          int at = Arrays.binarySearch(rows, row);
          if (at >= 0) {
            kept.put(at, problem);
          }
        });
    return new RawBatch(
        IntStream.of(rows).mapToLong(row -> lines[row]).toArray(),
        layers.stream()
            .map(
                layer ->
                    new Layer(layer.column(), layer.kind(), layer.values().take(rows, rows.length)))
            .toList(),
        kept);
  }
}
