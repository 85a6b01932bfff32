package dev.rowsh.files.grid;

import dev.rowsh.message.JsLiteral;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Spots the totals in a table, and the footnotes at its end. */
final class Footers {
  private static final int ROWS_CHECKED = 3;
  private static final int MOST_FOOTNOTES = 20;
  private static final int ROWS_SEARCHED = 500;
  private static final String TOTAL =
      "(?iu)((grand|sub|overall)[ -]?)?(totals?|sum|summe|gesamt(summe|ergebnis)?|totaal|totale"
          + "|totalt|total général|somme|suma|razem|toplam|итого|всего|合計|合计|总计)"
          + "( ?:.*| \\(.*| (for|of|all) .*| \\d{4})?";

  /** A label that only a total has, unlike {@code East Total} and {@code Colgate Total}. */
  static final Pattern PLAIN_LABEL = Pattern.compile(TOTAL);

  private static final Pattern LABEL = Pattern.compile(TOTAL + "|.{1,30} total:?");

  private static final Pattern PLAIN_NUMBER = Pattern.compile("-?\\d+([.,]\\d+)?");

  private Footers() {}

  /**
   * A note about these last rows, if one of them looks like no data.
   *
   * @param keyColumn the first column, if every row but one has a value in it; else -1
   */
  static @Nullable String note(DataRows last, int keyColumn, String label, int skipped) {
    RowBlock block = last.block();
    int footnotes = footnotes(last);
    for (int fromEnd = footnotes + 1;
        fromEnd <= Math.min(footnotes + ROWS_CHECKED, last.count());
        fromEnd++) {
      int[] cells = block.filledCells(last.rows()[last.count() - fromEnd]);
      int[] words = IntStream.of(cells).filter(block::isWord).toArray();
      boolean totals =
          words.length == 0
              ? fromEnd == 1
                  && keyColumn >= 0
                  && cells.length > 0
                  && block.columns[cells[0]] > keyColumn
                  && outweighsRowsAbove(last, cells[cells.length - 1])
              : words.length < cells.length
                  && (LABEL.matcher(block.text(words[0]).strip()).matches()
                      || labelsValues(last, fromEnd, cells));
      if (totals) {
        return note(last, fromEnd, "a totals row", label, skipped);
      }
    }
    return footnotes > 0 ? note(last, footnotes, "a footnote", label, skipped) : null;
  }

  /** A note about the first subtotal among these first rows, if there is one above their end. */
  static @Nullable String subtotalNote(DataRows first, String label) {
    RowBlock block = first.block();
    int end = Math.min(ROWS_SEARCHED, first.count() - footnotes(first) - ROWS_CHECKED);
    for (int at = 1; at < end; at++) {
      int row = first.rows()[at];
      int cell = block.firstCells[row];
      if (cell < block.firstCells[row + 1]
          && block.isText(cell)
          && LABEL.matcher(block.text(cell).strip()).matches()
          && !IntStream.of(block.filledCells(row)).allMatch(block::isWord)) {
        return label
            + ": row "
            + block.lines[row]
            + " ("
            + JsLiteral.quote(block.text(cell))
            + ") looks like a subtotal, and is read as data; filter leaves such rows out";
      }
    }
    return null;
  }

  private static String note(DataRows last, int fromEnd, String what, String label, int skipped) {
    return label
        + ": row "
        + last.block().lines[last.rows()[last.count() - fromEnd]]
        + " looks like "
        + what
        + ", and is read as data; {skipFooter: "
        + (skipped + fromEnd)
        + "} leaves it out";
  }

  // In any language: a shorter row that starts with a word, where the row above has a date or
  // number.
  private static boolean labelsValues(DataRows last, int fromEnd, int[] cells) {
    RowBlock block = last.block();
    if (fromEnd == last.count() || !block.isWord(cells[0])) {
      return false;
    }
    int[] above = block.filledCells(last.rows()[last.count() - fromEnd - 1]);
    return cells.length < above.length
        && block.columns[above[0]] == block.columns[cells[0]]
        && !block.isWord(above[0]);
  }

  // How many last rows are lone texts, set apart by an empty row from a wider table.
  private static int footnotes(DataRows last) {
    RowBlock block = last.block();
    for (int count = 0; count < Math.min(MOST_FOOTNOTES, last.count()); count++) {
      int at = last.count() - 1 - count;
      int[] cells = block.filledCells(last.rows()[at]);
      if (cells.length != 1 || !block.isWord(cells[0])) {
        boolean apart =
            count > 0 && block.numbers[last.rows()[at + 1]] > block.numbers[last.rows()[at]] + 1;
        return apart && cells.length > 1 ? count : 0;
      }
    }
    return 0;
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
