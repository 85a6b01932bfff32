package dev.rowsh.files.grid;

import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Spots a row of totals at the end of a table. */
final class Totals {
  private static final int ROWS_CHECKED = 3;
  private static final Pattern LABEL =
      Pattern.compile(
          "(?iu)((grand|sub|overall)[ -]?)?(totals?|sum|summe|gesamt(summe|ergebnis)?|totaal|totale"
              + "|totalt|total général|somme|suma|razem|toplam|итого|всего|合計|合计|总计)"
              + "( ?:.*| \\(.*| (for|of|all) .*| \\d{4})?|.{1,30} total:?");

  private static final Pattern PLAIN_NUMBER = Pattern.compile("-?\\d+([.,]\\d+)?");

  private Totals() {}

  /**
   * A note about these last rows, if one of them looks like totals.
   *
   * @param keyColumn the first column, if every row but one has a value in it; else -1
   */
  static @Nullable String note(DataRows last, int keyColumn, String label, int skipped) {
    RowBlock block = last.block();
    for (int fromEnd = 1; fromEnd <= Math.min(ROWS_CHECKED, last.count()); fromEnd++) {
      int row = last.rows()[last.count() - fromEnd];
      int[] cells = block.filledCells(row);
      int[] words = IntStream.of(cells).filter(block::isWord).toArray();
      boolean totals =
          words.length == 0
              ? fromEnd == 1
                  && keyColumn >= 0
                  && cells.length > 0
                  && block.columns[cells[0]] > keyColumn
                  && outweighsRowsAbove(last, cells[cells.length - 1])
              : words.length < cells.length
                  && LABEL.matcher(block.text(words[0]).strip()).matches();
      if (totals) {
        return label
            + ": row "
            + block.lines[row]
            + " looks like a totals row, and is read as data; {skipFooter: "
            + (skipped + fromEnd)
            + "} leaves it out";
      }
    }
    return null;
  }

  // Only the last block of rows is at hand, so a total is at least their sum.
  private static boolean outweighsRowsAbove(DataRows last, int total) {
    RowBlock block = last.block();
    double sum = 0;
    for (int i = 0; i < last.count() - 1; i++) {
      for (int cell = block.firstCells[last.rows()[i]];
          cell < block.firstCells[last.rows()[i] + 1];
          cell++) {
        sum += block.columns[cell] == block.columns[total] ? roughly(block.text(cell)) : 0;
      }
    }
    return sum != 0 && roughly(block.text(total)) / sum > 0.999;
  }

  private static double roughly(String number) {
    return PLAIN_NUMBER.matcher(number).matches()
        ? Double.parseDouble(number.replace(',', '.'))
        : 0;
  }
}
