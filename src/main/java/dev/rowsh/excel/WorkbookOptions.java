package dev.rowsh.excel;

import org.jspecify.annotations.Nullable;

/**
 * How a workbook's cells are read.
 *
 * @param fillMerged whether every cell of a merged area has its value, and not only the first
 * @param displayed whether each cell is the text that Excel shows
 */
public record WorkbookOptions(boolean fillMerged, boolean displayed, @Nullable String password) {
  public static final WorkbookOptions DEFAULTS = new WorkbookOptions(false, false, null);

  @Override
  public String toString() {
    return "WorkbookOptions[fillMerged=" + fillMerged + ", displayed=" + displayed + "]";
  }
}
