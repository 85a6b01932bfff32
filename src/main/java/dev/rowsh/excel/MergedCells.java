package dev.rowsh.excel;

import dev.rowsh.excel.book.Area;
import dev.rowsh.files.grid.CellWriter;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;

/** Repeats the value of each merged area's first cell in its other cells, one row at a time. */
final class MergedCells {
  private static final long MOST_CELLS = 100_000_000;

  private record Filling(Area area, IntConsumer write) {}

  private final Map<Long, Area> byFirstCell = new HashMap<>();
  private final List<Filling> open = new ArrayList<>();
  private final BitSet filled = new BitSet();

  MergedCells(List<Area> areas, String label) {
    long cells = 0;
    for (Area area : areas) {
      if (area.lastRow() != Area.OPEN_END) {
        byFirstCell.put(key(area.firstRow(), area.firstColumn()), area);
        cells +=
            (area.lastRow() - area.firstRow() + 1L) * (area.lastColumn() - area.firstColumn() + 1);
      }
    }
    if (cells > MOST_CELLS) {
      throw new RowshException(
          label
              + " merges more than "
              + Plural.count(MOST_CELLS, "cell")
              + ", the limit for fillMerged");
    }
  }

  /** Notes that a cell has a value, and tells whether it is the first of a merged area. */
  boolean add(int row, int column) {
    filled.set(column);
    return byFirstCell.containsKey(key(row, column));
  }

  /** Says how to write this first cell's value to another column. */
  void fillWith(int row, int column, IntConsumer write) {
    open.add(new Filling(Objects.requireNonNull(byFirstCell.remove(key(row, column))), write));
  }

  /** Whether an area that has begun reaches down to this row. */
  boolean reaches(int row) {
    return open.stream().anyMatch(filling -> filling.area().lastRow() >= row);
  }

  /** Writes the row's merged cells that have no value of their own. */
  void fill(int row) {
    for (Filling filling : List.copyOf(open)) {
      for (int column = filling.area().firstColumn();
          column <= filling.area().lastColumn();
          column++) {
        if (!filled.get(column)) {
          filling.write().accept(column);
        }
      }
    }
    open.removeIf(filling -> filling.area().lastRow() <= row);
    filled.clear();
  }

  private static long key(int row, int column) {
    return (long) row * CellWriter.MAX_COLUMNS + column;
  }
}
