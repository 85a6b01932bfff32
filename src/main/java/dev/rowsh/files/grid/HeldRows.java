package dev.rowsh.files.grid;

import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * A table's latest rows, which wait until enough follow them to be sure that they are no footer.
 */
final class HeldRows extends AbstractList<GridRow> implements RandomAccess {
  private static final int ROWS_WANTED = Footnotes.MOST + SkippedFooter.ROWS_COMPARED;

  /** Very wide rows come in small blocks, of which no more wait than a footer needs, or these. */
  private static final int MOST_BLOCKS = 4;

  private final List<String> nulls;
  private final Deque<DataRows> blocks = new ArrayDeque<>();
  private final Map<Integer, GridRow> copies = new HashMap<>();
  private int size;

  HeldRows(List<String> nulls) {
    this.nulls = nulls;
  }

  void add(DataRows rows) {
    if (rows.count() > 0) {
      blocks.add(rows);
      size += rows.count();
    }
  }

  /** Takes out the first block, unless it may be needed for a footer of so many rows. */
  @Nullable DataRows release(int footer) {
    int rest = blocks.isEmpty() ? 0 : size - blocks.getFirst().count();
    if (rest <= footer + (blocks.size() > MOST_BLOCKS ? 1 : ROWS_WANTED)) {
      return null;
    }
    size = rest;
    return blocks.removeFirst();
  }

  /** Hands over these rows, block by block; {@code ends} says that no more will follow. */
  void pass(int from, int to, boolean ends, TableEnd.Keeper keeper) {
    int start = 0;
    for (DataRows rows : blocks) {
      int end = start + rows.count();
      if (start < to && end > from) {
        keeper.keep(
            rows.slice(Math.max(from, start) - start, Math.min(to, end) - start),
            ends && end >= to);
      }
      start = end;
    }
  }

  /** Whether the rows of a sheet all keep to one column. */
  boolean isOneColumn() {
    return blocks.stream().allMatch(rows -> rows.block().cells <= rows.block().rows);
  }

  /** A row without the cells that mean NULL. It may be asked for once the last block is here. */
  @Override
  public GridRow get(int index) {
    return copies.computeIfAbsent(index, this::copy);
  }

  private GridRow copy(int index) {
    int at = index;
    for (DataRows rows : blocks) {
      if (at < rows.count()) {
        GridRow row = GridRow.of(rows.block(), rows.rows()[at]);
        if (!nulls.containsAll(row.texts())) {
          row.cells().values().removeIf(cell -> nulls.contains(cell.text()));
        }
        return row;
      }
      at -= rows.count();
    }
    throw new IndexOutOfBoundsException(index);
  }

  @Override
  public int size() {
    return size;
  }
}
