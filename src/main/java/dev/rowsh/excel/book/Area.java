package dev.rowsh.excel.book;

import dev.rowsh.files.grid.CellWriter;
import dev.rowsh.files.grid.Layout;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A rectangle of cells. Rows count from 1 and columns from 0.
 *
 * @param firstRow 0 if it has whole columns, and so no top
 */
public record Area(int firstRow, int lastRow, int firstColumn, int lastColumn) {
  public static final int OPEN_END = Integer.MAX_VALUE;
  public static final int LAST_COLUMN = CellWriter.MAX_COLUMNS - 1;
  public static final Area ALL = new Area(0, OPEN_END, 0, LAST_COLUMN);

  private static final String CORNER = "(?:\\$?([A-Za-z]{1,3}))?(?:\\$?([1-9]\\d{0,6}))?";
  private static final Pattern RANGE = Pattern.compile(CORNER + "(?::" + CORNER + ")?");

  /** Reads {@code B2}, {@code A3:D40}, {@code A3:D}, {@code A:D} or {@code 3:40}; else null. */
  public static @Nullable Area parse(String text) {
    Matcher range = RANGE.matcher(text);
    if (!range.matches()) {
      return null;
    }
    int last = text.contains(":") ? 3 : 1;
    String left = range.group(1);
    String top = range.group(2);
    String right = range.group(last);
    String bottom = range.group(last + 1);
    boolean complete =
        last == 1
            ? left != null && top != null
            : (left == null) == (right == null)
                && (left != null || (top != null && bottom != null));
    if (!complete) {
      return null;
    }
    int firstRow = top == null ? 0 : Integer.parseInt(top);
    int lastRow = bottom == null ? OPEN_END : Integer.parseInt(bottom);
    int firstColumn = left == null ? 0 : column(left);
    int lastColumn = right == null ? LAST_COLUMN : column(right);
    return Math.max(firstColumn, lastColumn) > LAST_COLUMN
        ? null
        : new Area(
            Math.min(firstRow, lastRow),
            Math.max(firstRow, lastRow),
            Math.min(firstColumn, lastColumn),
            Math.max(firstColumn, lastColumn));
  }

  /** An area whose rows count from 0, in a format that has these last row and column. */
  public static Area ofIndexes(
      int top, int bottom, int left, int right, int lastRow, int lastColumn) {
    boolean wholeColumns = top == 0 && bottom == lastRow;
    return new Area(
        wholeColumns ? 0 : top + 1,
        wholeColumns ? OPEN_END : bottom + 1,
        left,
        left == 0 && right == lastColumn ? LAST_COLUMN : right);
  }

  /** How many columns it has, or 0 if it has whole rows. */
  public int width() {
    return lastColumn == LAST_COLUMN ? 0 : lastColumn - firstColumn + 1;
  }

  public Area withRows(int first, int last) {
    return new Area(first, last, firstColumn, lastColumn);
  }

  @Override
  public String toString() {
    return Layout.Cells.letters(firstColumn)
        + (firstRow == 0 ? "" : firstRow)
        + ":"
        + Layout.Cells.letters(lastColumn)
        + (lastRow == OPEN_END ? "" : lastRow);
  }

  private static int column(String letters) {
    return letters.chars().reduce(0, (number, letter) -> number * 26 + (letter & 0x1F)) - 1;
  }
}
