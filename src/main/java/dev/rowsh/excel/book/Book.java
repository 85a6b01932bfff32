package dev.rowsh.excel.book;

import java.io.IOException;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** An open workbook in one file format. */
public interface Book extends Contents {
  /**
   * A tab.
   *
   * @param index its place among all the tabs
   * @param hasCells false for a chart or a macro sheet
   */
  record Sheet(String name, int index, boolean hidden, boolean hasCells) {
    /** The sheet at an index that a file gives, or null if there is none. */
    public static @Nullable Sheet at(List<Sheet> sheets, int index) {
      return index >= 0 && index < sheets.size() ? sheets.get(index) : null;
    }
  }

  /**
   * A defined name.
   *
   * @param scope the sheet that it belongs to, or null for the workbook
   * @param formula what it stands for, such as {@code Sheet1!$A$1:$C$4}
   */
  record Name(String name, @Nullable Sheet scope, String formula, boolean hidden) {
    /** A name for cells, from a format that keeps them as numbers. */
    public static String formula(Sheet sheet, Area area) {
      return "'" + sheet.name().replace("'", "''") + "'!" + area;
    }
  }

  /** An Excel table; its area includes the header and totals rows that it has. */
  record Table(
      String name,
      Sheet sheet,
      Area area,
      boolean hasHeader,
      int totalsRows,
      List<String> columns) {}

  /** Whether day 0 is 1904-01-01. */
  default boolean startsIn1904() {
    return false;
  }

  /** Whether its text may spell numbers and dates, as that of a CSV file does. */
  default boolean isUntyped() {
    return false;
  }

  /** Refuses to have the first sheet read unasked, if it is known to hold several tables. */
  default void requireOneTable() throws IOException {}

  List<Area> mergedAreas(Sheet sheet) throws IOException;

  /** Gives a sheet's cells to {@code out} in order of rows, for as long as it wants them. */
  void read(Sheet sheet, CellSink out, DoubleConsumer progress) throws IOException;
}
