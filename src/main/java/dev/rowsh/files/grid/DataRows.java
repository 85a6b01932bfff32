package dev.rowsh.files.grid;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** The rows of a block that are data: not the heading, the footer or an empty row. */
record DataRows(RowBlock block, int[] rows, int count) {
  static DataRows of(RowBlock block, Heading heading, IntPredicate leftOut) {
    int[] rows = new int[block.rows];
    int count = 0;
    for (int row = 0; row < block.rows; row++) {
      // In a text file of one column, an empty line is a NULL.
      if (block.numbers[row] >= heading.dataFrom()
          && (heading.fields() == 1 || !isEmpty(block, row, heading.quotesAll()))
          && !leftOut.test(row)) {
        rows[count++] = row;
      }
    }
    return new DataRows(block, rows, count);
  }

  DataRows slice(int first, int end) {
    return new DataRows(block, Arrays.copyOfRange(rows, first, end), end - first);
  }

  // "" is a value, unless the file quotes everything and the row has nothing else.
  private static boolean isEmpty(RowBlock block, int row, boolean quotesAll) {
    int first = block.firstCells[row];
    int end = block.firstCells[row + 1];
    for (int cell = first; cell < end; cell++) {
      if (!block.isBlank(cell)
          || (block.kind(cell) == CellKind.QUOTED
              && !(quotesAll && end - first == block.fields[row]))) {
        return false;
      }
    }
    return true;
  }
}
