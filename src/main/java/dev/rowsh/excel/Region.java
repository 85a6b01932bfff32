package dev.rowsh.excel;

import dev.rowsh.excel.book.Area;
import dev.rowsh.excel.book.Book;
import java.util.List;

/**
 * The cells that a sheet, range or table name stands for.
 *
 * @param columns the names of an Excel table that has no header row; else empty
 * @param fixed whether its last row was set by hand, so that rows may since have been added below
 */
record Region(Book.Sheet sheet, Area area, List<String> columns, boolean fixed) {
  static Region of(Book.Sheet sheet, Area area) {
    return new Region(sheet, area, List.of(), area.lastRow() != Area.OPEN_END);
  }

  boolean isTable() {
    return !fixed && area.lastRow() != Area.OPEN_END;
  }

  static Region of(Book.Table table) {
    Area area = table.area();
    return new Region(
        table.sheet(),
        area.withRows(area.firstRow(), area.lastRow() - table.totalsRows()),
        table.hasHeader() ? List.of() : table.columns(),
        false);
  }
}
