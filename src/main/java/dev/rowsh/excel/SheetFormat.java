package dev.rowsh.excel;

import dev.rowsh.excel.book.Area;
import dev.rowsh.excel.book.Book;
import dev.rowsh.excel.book.Contents;
import dev.rowsh.files.SourceFile;
import dev.rowsh.files.grid.Grid;
import dev.rowsh.files.grid.GridFormat;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table of a workbook, or the sheets of a pattern, as a way to read files.
 *
 * @param table as the user typed it; null for the first visible sheet
 */
public record SheetFormat(@Nullable String table, WorkbookOptions options) implements GridFormat {
  @Override
  public List<SheetFormat> parts(SourceFile file) {
    SheetPattern pattern = table == null ? null : SheetPattern.of(table);
    if (table == null || pattern == null) {
      return List.of(this);
    }
    try (Contents book = Books.open(file, options)) {
      return new Regions(book, file.label()).has(table)
          ? List.of(this)
          : pattern.tables(book.sheets(), file).stream()
              .map(sheet -> new SheetFormat(sheet, options))
              .toList();
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  @Override
  public Grid open(SourceFile file) throws IOException {
    Contents book = Books.open(file, options);
    try {
      Region region = new Regions(book, file.label()).find(table);
      if (book instanceof Book cells) {
        return new SheetGrid(file, cells, region, table != null, options);
      }
      if (!region.area().equals(Area.ALL)) {
        throw new RowshException(
            file.label() + " is delimited text, which has no ranges",
            "leave out the range; header, dataFrom and skipFooter say which rows to read");
      }
      return options.text().open(file);
    } catch (IOException | RuntimeException e) {
      book.close();
      throw e;
    }
  }
}
