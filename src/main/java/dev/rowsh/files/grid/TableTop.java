package dev.rowsh.files.grid;

import dev.rowsh.files.HeaderOption;
import dev.rowsh.files.SourceFile;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.BackgroundProducer;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * The columns of an existing table, as its header and first rows show them.
 *
 * @param names by their index, as reading names them; empty if there is no header to go by
 * @param fields how many fields each line of text has; 0 in a sheet, or if there are no lines
 */
public record TableTop(SortedMap<Integer, String> names, int fields) {
  public static TableTop read(GridFormat format, SourceFile file, HeaderOption header) {
    try (Grid grid = format.open(file);
        BackgroundProducer<RowBlock> blocks = GridParser.blocks(grid, file, header, share -> {})) {
      HeadingSearch search = new HeadingSearch(grid.layout(), header, List.of(), true);
      for (RowBlock block = blocks.next(); block != null; block = blocks.next()) {
        Heading heading = search.next(block);
        if (heading != null) {
          requireNames(heading, grid.layout(), header);
          return new TableTop(names(heading, block), heading.fields());
        }
      }
      return new TableTop(new TreeMap<>(), 0);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  private static void requireNames(Heading heading, Layout layout, HeaderOption header) {
    if (heading.doubt() != null) {
      throw heading.doubt();
    }
    if (header.present() && heading.titles().isEmpty()) {
      throw new RowshException(
          layout.label() + " starts with values, not with column names",
          "pass {header: false} to fill its columns by position, or {header: true} if those are the names");
    }
  }

  private static SortedMap<Integer, String> names(Heading heading, RowBlock block) {
    SortedMap<Integer, String> byIndex = new TreeMap<>();
    TreeSet<Integer> used = new TreeSet<>(heading.titles().keySet());
    if (used.isEmpty()) {
      return byIndex;
    }
    for (int row = 0; row < block.rows; row++) {
      if (block.numbers[row] >= heading.dataFrom()) {
        IntStream.of(block.filledCells(row)).forEach(cell -> used.add(block.columns[cell]));
      }
    }
    // A line of text has every field, even those in empty margins.
    IntStream all =
        heading.fields() > 0
            ? IntStream.range(0, heading.fields())
            : IntStream.rangeClosed(used.first(), used.last());
    List<Integer> columns = all.boxed().toList();
    Iterator<String> names = heading.names(used.first(), columns).iterator();
    columns.forEach(column -> byIndex.put(column, names.next()));
    return byIndex;
  }
}
