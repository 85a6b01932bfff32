package dev.rowsh.files.grid;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tells the titles and preamble above a table from its header. In doubt it takes the upper row,
 * which loses nothing.
 */
final class Titles {
  private static final int MOST_TITLE_ROWS = 40;
  private static final int ROWS_COMPARED = 20;

  /** So many rows of one width below a row of names make a table, however wide a later row is. */
  private static final int ROWS_OF_A_TABLE = 10;

  private final List<Row> rows = new ArrayList<>();

  /**
   * A row that is not empty.
   *
   * @param width how many cells show something; a title merged across the table counts as one
   * @param words how many of them are no number or date
   * @param apart whether an empty row is above it
   */
  private record Row(int index, int firstColumn, int width, int words, int fields, boolean apart) {
    boolean isAllWords() {
      return words >= width;
    }
  }

  private Titles(RowBlock block) {
    long lastNumber = 0;
    for (int row = 0; row < block.rows && rows.size() < MOST_TITLE_ROWS + ROWS_COMPARED; row++) {
      int[] cells = block.filledCells(row);
      if (cells.length > 0) {
        int fields = block.fields[row];
        int words = (int) IntStream.of(cells).filter(block::isWord).count();
        boolean merged =
            fields == 0
                && words > 1
                && IntStream.of(cells).mapToObj(block::text).distinct().count() == 1;
        boolean apart = block.numbers[row] > lastNumber + 1;
        rows.add(
            new Row(row, block.columns[cells[0]], merged ? 1 : cells.length, words, fields, apart));
        lastNumber = block.numbers[row];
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
      if (titles.hasData(header, next)) {
        break;
      }
      if (titles.startsTable(next, widest)) {
        header = next;
      }
      widest = Math.max(widest, rows.get(next).width());
    }
    return rows.get(header).index();
  }

  // A preamble has a date or a number here and there, but not row after row of them.
  private boolean hasData(int header, int until) {
    Row names = rows.get(header);
    List<Row> between = rows.subList(header + 1, until);
    return between.stream().filter(row -> row.words() == 0).count() > 2
        || (names.width() > 1
            && names.isAllWords()
            && between.stream().filter(row -> row.width() == names.width()).count()
                >= ROWS_OF_A_TABLE);
  }

  private boolean startsTable(int at, int widestAbove) {
    Row row = rows.get(at);
    List<Row> below = rows.subList(at + 1, Math.min(rows.size(), at + 1 + ROWS_COMPARED));
    if (row.width() <= widestAbove) {
      // A title above a table of one column.
      return widestAbove == 1
          && row.apart()
          && row.isAllWords()
          && !below.isEmpty()
          && below.stream().allMatch(other -> other.words() == 0);
    }
    // A lone cell further right than the table's first column may be a header with blanks.
    boolean belowTitles = widestAbove == 1 && rows.get(0).firstColumn() <= row.firstColumn();
    boolean moreFields = row.fields() > rows.get(at - 1).fields();
    boolean muchWider = row.width() > 2 * widestAbove;
    boolean standsOut;
    if (row.isAllWords()) {
      boolean valuesBelow = !below.isEmpty() && below.stream().noneMatch(Row::isAllWords);
      standsOut =
          row.apart()
              || belowTitles
              || (moreFields && muchWider)
              || (valuesBelow && (moreFields || row.width() >= 2 * widestAbove));
    } else {
      // Years or months may be column names.
      standsOut =
          row.words() > 0 && (muchWider ? belowTitles || row.apart() : belowTitles && row.apart());
    }
    long following =
        below.stream().filter(other -> follows(other, row, widestAbove, moreFields)).count();
    return standsOut && (below.isEmpty() ? row.apart() : following * 3 >= below.size());
  }

  // Whether a row is shaped as the header is, give or take a trailing delimiter, and not as a
  // title.
  private static boolean follows(
      Row row, Row header, int widestTitle, boolean headerHasMoreFields) {
    return row.width() > widestTitle
        ? Math.abs(row.fields() - header.fields()) <= 1
        : headerHasMoreFields && row.fields() == header.fields();
  }
}
