package dev.rowsh.excel;

import dev.rowsh.excel.book.Area;
import dev.rowsh.files.SourceFile;
import dev.rowsh.files.grid.CellKind;
import dev.rowsh.files.grid.CellWriter;
import dev.rowsh.files.grid.Layout;
import dev.rowsh.message.RowshException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes on the cells that lie within an area, with merged cells filled in if that was asked. */
final class SheetRows {
  private static final int COVER_LINES = 3;

  /** The rows below an area end at two empty ones, since one may be a gap in the data. */
  private static final int GAP = 2;

  private final SourceFile file;
  private final Area area;
  private final List<Area> skipped;
  private final @Nullable MergedCells merged;
  private final CellWriter out;
  private int row;
  private boolean started;
  private boolean dataBelow;
  private int rowsBelow;

  /** The area's last row, or the last one below it that was counted. */
  private int lastFilled;

  private int rowsWritten;
  private long cellsWritten;

  SheetRows(
      SourceFile file,
      Area area,
      List<Area> skipped,
      @Nullable MergedCells merged,
      CellWriter out) {
    this.skipped = skipped;
    this.file = file;
    this.area = area;
    this.merged = merged;
    this.out = out;
    lastFilled = area.lastRow();
  }

  /** As {@link CellSink#row}. The rows below the area are wanted too, to count those with data. */
  boolean moveTo(int number) {
    if (number < row || number < 1) {
      throw file.damaged("row " + number + " comes after row " + row, null);
    }
    while (row < number && isWanted(row)) {
      endRow();
      row = merged != null && merged.reaches(row + 1) ? row + 1 : number;
    }
    return isWanted(number);
  }

  private boolean isWanted(int number) {
    return number - GAP <= lastFilled && rowsBelow <= WorkbookOptions.MOST_ROWS_BELOW;
  }

  void finish() {
    moveTo(Integer.MAX_VALUE);
  }

  /** Whether there was no more than a header, or a few lines of text. */
  boolean looksLikeCover() {
    return rowsWritten <= 1 || (rowsWritten <= COVER_LINES && cellsWritten == rowsWritten);
  }

  boolean hasDataBelow() {
    return dataBelow;
  }

  int rowsBelow() {
    return rowsBelow;
  }

  void text(int column, CellKind kind, String text) {
    text(column, kind, text.toCharArray(), 0, text.length());
  }

  void text(int column, CellKind kind, char[] chars, int offset, int length) {
    if (merged != null && merged.add(row, column)) {
      char[] copy = Arrays.copyOfRange(chars, offset, offset + length);
      merged.fillWith(row, column, other -> text(other, kind, copy, 0, length));
    }
    if ((length > 0 || row <= area.lastRow()) && wants(column)) {
      out.text(column, kind, chars, offset, length);
    }
  }

  void value(int column, CellKind kind, long value) {
    if (merged != null && merged.add(row, column)) {
      merged.fillWith(row, column, other -> value(other, kind, value));
    }
    if (wants(column)) {
      out.value(column, kind, value);
    }
  }

  /** Stops the read because of a cell, if it lies within the area. */
  void refuse(int column, String problem, String fix) {
    if (wants(column)) {
      throw new RowshException(problem, fix)
          .within(file.label() + ", cell " + Layout.Cells.letters(column) + row);
    }
  }

  private boolean wants(int column) {
    if (row < area.firstRow() || column < area.firstColumn() || column > area.lastColumn()) {
      return false;
    }
    if (row > area.lastRow()) {
      dataBelow |= row - 1 == area.lastRow();
      if (row > lastFilled && isWanted(row)) {
        lastFilled = row;
        rowsBelow++;
      }
      return false;
    }
    if (!skipped.isEmpty() && isSkipped(column)) {
      return false;
    }
    if (!started) {
      out.startRow(row, row);
      started = true;
      rowsWritten++;
    }
    cellsWritten++;
    return true;
  }

  private boolean isSkipped(int column) {
    for (Area cells : skipped) {
      if (row == cells.lastRow() && column >= cells.firstColumn() && column <= cells.lastColumn()) {
        return true;
      }
    }
    return false;
  }

  private void endRow() {
    if (merged != null) {
      merged.fill(row);
    }
    if (started) {
      out.endRow(0);
      started = false;
    }
  }
}
