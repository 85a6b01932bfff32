package dev.rowsh.files.grid;

import java.util.List;

/** What is known of a grid before its cells are read. */
public sealed interface Layout {
  /** The file, and the sheet if it has one. */
  String label();

  /** The column names, where they are kept apart from the rows; else empty. */
  List<String> names();

  /**
   * Lines of text, in which every row has the same number of fields.
   *
   * @param delimiter empty for fixed widths, whose fields are padded with spaces
   * @param fields how many a line has, or 0 if only the lines themselves can tell
   */
  record Lines(String label, List<String> names, String delimiter, char quote, int fields)
      implements Layout {}

  /**
   * The cells of a sheet.
   *
   * @param startsAtHeader whether the user or the workbook said where the table starts
   * @param width how many columns the table has from {@code firstColumn}, or 0 for those in use
   */
  record Cells(
      String label,
      List<String> names,
      String sheet,
      boolean startsAtHeader,
      int firstColumn,
      int width)
      implements Layout {

    /** The letters of a column that is counted from 0. */
    public static String letters(int column) {
      return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
    }
  }
}
