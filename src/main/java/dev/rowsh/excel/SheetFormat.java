package dev.rowsh.excel;

import dev.rowsh.excel.book.Book;
import dev.rowsh.files.SourceFile;
import dev.rowsh.files.grid.Grid;
import dev.rowsh.files.grid.GridFormat;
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
    try (Book book = Books.open(file, options.password())) {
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
