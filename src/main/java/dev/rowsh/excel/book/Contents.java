package dev.rowsh.excel.book;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** What can be named in a file that is opened as a workbook. */
@FunctionalInterface
public interface Contents extends Closeable {
  List<Book.Sheet> sheets();

  default List<Book.Name> names() {
    return List.of();
  }

  default List<Book.Table> tables() throws IOException {
    return List.of();
  }

  @Override
  default void close() throws IOException {}
}
