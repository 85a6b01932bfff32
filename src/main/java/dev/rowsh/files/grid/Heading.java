package dev.rowsh.files.grid;

import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The top of a table.
 *
 * @param titles the names by column, without the blank ones
 * @param header the row that was found to hold the names; null if there is none, or it was given
 * @param dataFrom the first row of data, as Excel counts
 * @param fields how many fields each line of text must have; 0 in a sheet
 * @param quotesAll whether the header puts every field in quotes
 * @param doubt why the header may be another row, for which the table is measured but not read
 */
record Heading(
    Map<Integer, String> titles,
    @Nullable GridRow header,
    long dataFrom,
    int fields,
    boolean quotesAll,
    List<String> notes,
    @Nullable RowshException doubt) {

  static final Heading NONE = new Heading(Map.of(), null, 0, 0, false, List.of(), null);

  /** Tells the rows that spell the names again, as where pages or files were joined. */
  IntPredicate repeatsIn(RowBlock block) {
    if (header == null || header.cells().size() < 2) {
      return row -> false;
    }
    String lastName = header.cells().lastEntry().getValue().text();
    return row -> repeats(header, lastName, block, row);
  }

  private static boolean repeats(GridRow header, String lastName, RowBlock block, int row) {
    int last = block.firstCells[row + 1] - 1;
    int cells = last + 1 - block.firstCells[row];
    if (cells != header.cells().size()) {
      return false;
    }
    // Every row passes here, so one cell is compared in place before any becomes a string.
    return block.startsWith(last, lastName)
        && IntStream.rangeClosed(block.firstCells[row], last)
            .allMatch(
                cell -> {
                  GridRow.Cell name = header.cells().get(block.columns[cell]);
                  return name != null && name.text().equals(GridRow.trim(block.text(cell)));
                });
  }

  /**
   * A distinct name for each of these columns. Those without a title are {@code F1}, {@code F2}...
   */
  List<String> names(int firstColumn, List<Integer> columns) {
    Set<String> reserved = new HashSet<>(titles.values());
    Set<String> taken = new HashSet<>();
    Map<String, Integer> copies = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (int column : columns) {
      String title = titles.get(column);
      String base = title != null ? title : "F" + (column - firstColumn + 1);
      String name = base;
      while (taken.contains(name) || (!name.equals(title) && reserved.contains(name))) {
        name = base + "_" + (copies.merge(base, 1, Integer::sum) + 1);
      }
      taken.add(name);
      names.add(name);
    }
    return names;
  }
}
