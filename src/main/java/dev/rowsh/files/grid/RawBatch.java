package dev.rowsh.files.grid;

import dev.rowsh.data.Problem;
import dev.rowsh.data.Vector;
import java.util.List;
import java.util.Map;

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

  int size() {
    return lines.length;
  }
}
