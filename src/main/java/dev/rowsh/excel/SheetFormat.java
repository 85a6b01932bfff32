package dev.rowsh.excel;

import dev.rowsh.excel.book.Book;
import dev.rowsh.files.SourceFile;
import dev.rowsh.files.grid.Grid;
import dev.rowsh.files.grid.GridFormat;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One table of a workbook, as a way to read files.
 *
 * @param table as the user typed it; null for the first visible sheet
 */
public record SheetFormat(@Nullable String table, WorkbookOptions options) implements GridFormat {
  @Override
  public Grid open(SourceFile file) throws IOException {
    Book book = Books.open(file, options.password());
    try {
      return new SheetGrid(
          file, book, new Regions(book, file.label()).find(table), table != null, options);
    } catch (IOException | RuntimeException e) {
      book.close();
      throw e;
    }
  }
}
