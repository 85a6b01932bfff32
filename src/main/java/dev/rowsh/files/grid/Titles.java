package dev.rowsh.files.grid;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Tells the titles and preamble above a table from its header. */
final class Titles {
  private static final int MOST_TITLE_ROWS = 40;
  private static final int ROWS_COMPARED = 20;

  private final RowBlock block;
  private final List<Row> rows = new ArrayList<>();

  /**
   * A row that is not empty.
   *
   * @param width how many cells show something; a title merged across the table counts as one
   */
  private record Row(int index, int[] cells, int width, int words) {
    boolean isAllWords() {
      return words == cells.length;
    }
  }

  private Titles(RowBlock block) {
    this.block = block;
    for (int row = 0; row < block.rows && rows.size() < MOST_TITLE_ROWS + ROWS_COMPARED; row++) {
      int[] cells = block.filledCells(row);
      if (cells.length > 0) {
        boolean merged =
            block.fields[row] == 0
                && IntStream.of(cells).mapToObj(block::text).distinct().count() == 1;
        int words = (int) IntStream.of(cells).filter(block::isWord).count();
        rows.add(new Row(row, cells, merged ? 1 : cells.length, words));
      }
    }
  }

  /** The header's index in a block that starts the table and has a row that is not empty. */
  static int findHeader(RowBlock block) {
    Titles titles = new Titles(block);
    List<Row> rows = titles.rows;
    int header = 0;
    int widest = rows.get(0).width();
    for (int next = 1; next < Math.min(rows.size(), MOST_TITLE_ROWS); next++) {
      if (titles.startsTable(next, widest) && !titles.headsTable(header, next)) {
        header = next;
      }
      widest = Math.max(widest, rows.get(next).width());
    }
    return rows.get(header).index();
  }

  // A header stands out from all above it, and the rows below it follow its shape.
  private boolean startsTable(int at, int widestAbove) {
    Row row = rows.get(at);
    List<Row> below = rows.subList(at + 1, Math.min(rows.size(), at + 1 + ROWS_COMPARED));
    boolean apart = block.numbers[row.index()] > block.numbers[rows.get(at - 1).index()] + 1;
    if (row.width() <= widestAbove) {
      return widestAbove == 1
          && apart
          && row.isAllWords()
          && !below.isEmpty()
          && below.stream().allMatch(other -> other.words() == 0);
    }
    // Years or months may be column names, but only below plain titles.
    boolean named =
        row.isAllWords()
            || (widestAbove == 1
                && row.words() > 0
                && isFirstColumn(rows.get(0), row)
                && row.width() > 2)
            || (apart && row.words() > 0 && row.width() > 2 * widestAbove);
    boolean otherFields = block.fields[row.index()] > block.fields[rows.get(at - 1).index()];
    boolean standsOut =
        apart
            || row.width() > 2 * widestAbove
            || (widestAbove == 1 && isFirstColumn(rows.get(0), row))
            || ((otherFields || row.width() == 2 * widestAbove) && hasValuesBelow(row, below));
    long following =
        below.stream()
            .filter(
                other ->
                    (other.width() > widestAbove || otherFields)
                        && block.fields[other.index()] >= block.fields[row.index()] - 1)
            .count();
    return named && standsOut && (below.isEmpty() ? apart : following * 3 >= below.size());
  }

  // Whether a header already has rows of its own, so that a wider row further down is data.
  private boolean headsTable(int header, int until) {
    Row row = rows.get(header);
    return row.width() > 1
        && row.isAllWords()
        && rows.subList(header + 1, until).stream()
                .filter(other -> other.width() == row.width())
                .count()
            > ROWS_COMPARED / 2;
  }

  private boolean hasValuesBelow(Row row, List<Row> below) {
    return row.isAllWords() && !below.isEmpty() && below.stream().noneMatch(Row::isAllWords);
  }

  // In the table's first column, or left of it; further right it may be a header with blanks.
  private boolean isFirstColumn(Row title, Row header) {
    return block.columns[title.cells()[0]] <= block.columns[header.cells()[0]];
  }
}
