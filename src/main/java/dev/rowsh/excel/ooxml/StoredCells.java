package dev.rowsh.excel.ooxml;

import dev.rowsh.excel.book.TextBuffer;

/** Some cells as a sheet's XML has them: each a place, a type, a style and a text. */
final class StoredCells {
  private static final int MOST_CELLS = 8192;
  private static final int MOST_CHARS = 1 << 16;
  private static final CellAttribute.Type[] TYPES = CellAttribute.Type.values();

  /** The cells' texts, end to end. */
  final TextBuffer text = new TextBuffer();

  final int[] rows = new int[MOST_CELLS];
  final int[] columns = new int[MOST_CELLS];
  final int[] styles = new int[MOST_CELLS];

  /** Where each cell's text starts, and after the last cell where it ends. */
  final int[] starts = new int[MOST_CELLS + 1];

  private final byte[] types = new byte[MOST_CELLS];
  int count;

  /** Adds a cell, whose text is all that was added to {@link #text} since the last. */
  void add(int row, int column, CellAttribute.Type type, int style) {
    rows[count] = row;
    columns[count] = column;
    types[count] = (byte) type.ordinal();
    styles[count] = style;
    starts[++count] = text.length();
  }

  CellAttribute.Type type(int cell) {
    return TYPES[types[cell]];
  }

  boolean isFull() {
    return count == MOST_CELLS || text.length() >= MOST_CHARS;
  }
}
