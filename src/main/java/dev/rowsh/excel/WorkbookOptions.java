package dev.rowsh.excel;

import dev.rowsh.text.TextOptions;
import org.jspecify.annotations.Nullable;

/**
 * How a workbook's cells are read.
 *
 * @param fillMerged whether every cell of a merged area has its value, and not only the first
 * @param displayed whether each cell is the text that Excel shows
 * @param text how a file that is really text or HTML is read
 */
public record WorkbookOptions(
    boolean fillMerged, boolean displayed, @Nullable String password, TextOptions text) {
  public static final WorkbookOptions DEFAULTS = new WorkbookOptions(false, false, null);

  public WorkbookOptions(boolean fillMerged, boolean displayed, @Nullable String password) {
    this(fillMerged, displayed, password, TextOptions.DEFAULTS);
  }

  @Override
  public String toString() {
    return "WorkbookOptions[fillMerged=" + fillMerged + ", displayed=" + displayed + "]";
  }
}
