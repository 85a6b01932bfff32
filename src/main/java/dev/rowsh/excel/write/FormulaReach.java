package dev.rowsh.excel.write;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whether a formula could read a row that is appended to its sheet. */
final class FormulaReach {
  private static final Pattern HARMLESS =
      Pattern.compile(
          "\"[^\"]*+\"|\\b(?:TRUE|FALSE)\\b|(?<![\\w.])(?!INDIRECT|OFFSET)[A-Za-z_][\\w.]*+\\(");
  private static final Pattern CELL =
      Pattern.compile("(?<![\\w.])\\$?[A-Z]{1,3}\\$?(\\d{1,7})(?![\\w.])");
  private static final Pattern OTHER_REFERENCE = Pattern.compile("[\\p{L}\\[]|\\d:\\$?\\d");

  private FormulaReach() {}

  /**
   * The lowest row that it names; past any row if it has a whole column, a name, a table or a
   * sheet.
   */
  static int lowestRow(String formula) {
    Matcher cells = CELL.matcher(HARMLESS.matcher(formula).replaceAll(" "));
    int lowest = cells.results().mapToInt(cell -> Integer.parseInt(cell.group(1))).max().orElse(0);
    return OTHER_REFERENCE.matcher(cells.replaceAll(" ")).find() ? Integer.MAX_VALUE : lowest;
  }
}
