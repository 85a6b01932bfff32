package dev.rowsh.excel;

import dev.rowsh.text.TextOptions;
import org.jspecify.annotations.Nullable;

/**
 * How a workbook's cells are read.
 *
 * @param fillMerged whether every cell of a merged area has its value, and not only the first
 * @param displayed whether each cell is the text that Excel shows
 * @param rowsBelow how many rows of data may follow a range that has a last row; null for any
 * @param text how a file that is really text or HTML is read
 */
public record WorkbookOptions(
    boolean fillMerged,
    boolean displayed,
    @Nullable String password,
    @Nullable Integer rowsBelow,
    TextOptions text) {
  /** A range with more rows below it than this is a sample of its sheet, and nothing is counted. */
  public static final int MOST_ROWS_BELOW = 10_000;

  public static final WorkbookOptions DEFAULTS = new WorkbookOptions(false, false, null);

  public WorkbookOptions(boolean fillMerged, boolean displayed, @Nullable String password) {
    this(fillMerged, displayed, password, null, TextOptions.DEFAULTS);
  }

  WorkbookOptions withRowsBelow(int rows) {
    return new WorkbookOptions(fillMerged, displayed, password, rows, text);
  }

  @Override
  public String toString() {
    return "WorkbookOptions[fillMerged=" + fillMerged + ", displayed=" + displayed + "]";
  }
}
