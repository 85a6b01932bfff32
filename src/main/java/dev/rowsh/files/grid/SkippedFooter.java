package dev.rowsh.files.grid;

import dev.rowsh.files.grid.GridRow.Cell;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows that {@code skipFooter} leaves out. Each must show that it is not data. */
final class SkippedFooter {
  static final int ROWS_COMPARED = 100;

  /** With fewer rows above it, a sum may be chance: 100, 200, 300. */
  private static final int ADDENDS_THAT_PROVE = 3;

  private static final Pattern TRAILER_TYPE = Pattern.compile("(?i)t|tr|tlr|f|z|9+");
  private static final Pattern ALL = Pattern.compile("(?i)\\b(total|alle?)\\b");

  private final String label;
  private final int fields;
  private final List<GridRow> above;
  private final List<GridRow> skipped;
  private final Totals totals;

  SkippedFooter(
      String label, int fields, List<GridRow> data, List<GridRow> skipped, Totals totals) {
    this.label = label;
    this.fields = fields;
    above = List.copyOf(data.subList(Math.max(0, data.size() - ROWS_COMPARED), data.size()));
    this.skipped = skipped;
    this.totals = totals;
  }

  String note() {
    return label
        + ": skipped "
        + Plural.count(skipped.size(), "footer row")
        + (skipped.size() == 1 ? ", " : ", from ")
        + skipped.get(0).shownByLine();
  }

  /** Why the file must not be read like this; null if every skipped row is a footer. */
  @Nullable RowshException doubt(int option) {
    // An empty row sets a footer apart, unless the data has such gaps too.
    boolean gapless =
        !above.isEmpty()
            && above.get(above.size() - 1).number() - above.get(0).number() == above.size() - 1;
    for (int at = 0; at < skipped.size(); at++) {
      GridRow row = skipped.get(at);
      boolean apart =
          at > 0
              || (!above.isEmpty()
                  && TotalLabel.isIn(above.get(above.size() - 1))
                  && row.cells().size() < fullest())
              || (gapless && row.number() > above.get(above.size() - 1).number() + 1);
      if (!isFooter(row, apart)) {
        return new RowshException(
            label
                + ": {skipFooter: "
                + option
                + "} would leave out "
                + row.shownByLine()
                + ", which looks like data",
            "if it is data, "
                + (option == 1 ? "remove" : "lower")
                + " skipFooter for this file; if it is not, add {forceFooter: true}");
      }
    }
    return null;
  }

  private int fullest() {
    return above.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
  }

  private boolean isFooter(GridRow row, boolean apart) {
    if (row.cells().isEmpty()) {
      return true;
    }
    TreeSet<Integer> columns = new TreeSet<>(row.cells().keySet());
    above.forEach(other -> columns.addAll(other.cells().keySet()));
    int alike = 0;
    int unlike = 0;
    int missing = 0;
    for (int column : columns) {
      if (!row.cells().containsKey(column)) {
        missing += fits(row, column) ? 0 : 1;
      } else if (fits(row, column)) {
        alike++;
      } else {
        unlike++;
      }
    }
    int signs = unlike + missing;
    Cell first = row.first();
    // Real rows have gaps, an odd n/a or a stray delimiter too, but they start as the others do.
    boolean startsAlike = fits(row, columns.first());
    if (isLabelled(row, signs) || isRemark(row, missing)) {
      return true;
    } else if (hasOtherFields(row)) {
      return !startsAlike
          || isTrailer(row)
          || (row.fields() < fields && unlike > 0)
          || (apart && first.isWord());
    }
    boolean totalOfSome = ALL.matcher(first.text()).find();
    if (startsAlike) {
      return unlike > alike
          || (signs > 0 && (totalOfSome || (apart && first.isWord())))
          || ((signs > 0 || first.isWord())
              && (totalOfSome ? addsUp(row) : provesItself(row, signs)));
    }
    return signs > alike || (unlike > 0 && missing > 0) || apart || totalOfSome || addsUp(row);
  }

  /** Whether a row above has this sort of value in the column, or is empty there too. */
  private boolean fits(GridRow row, int column) {
    Cell own = row.cells().get(column);
    if (own == null) {
      return above.stream().anyMatch(other -> !other.cells().containsKey(column));
    }
    List<Cell> others = GridRow.column(above, column);
    return others.isEmpty()
        || others.stream()
            .anyMatch(cell -> cell.sort() == own.sort() || (cell.isWord() && own.isWord()));
  }

  private boolean isLabelled(GridRow row, int signs) {
    String text = row.first().text();
    List<String> others =
        GridRow.column(above, row.cells().firstKey()).stream().map(Cell::text).toList();
    // As in H, D, D, T: every row above has one record type, and this has a trailer's.
    boolean trailer =
        TRAILER_TYPE.matcher(text).matches()
            && !others.isEmpty()
            && others.stream()
                .allMatch(
                    other -> other.equals(others.get(0)) && other.matches("(?i)d.{0,5}|0?[1-6]"))
            && (others.size() > 1 || !Character.isDigit(text.charAt(0)));
    // In a row as full as any other, with a name beside it, SUM or END may be a ticker.
    boolean record = signs == 0 && row.cells().values().stream().filter(Cell::isWord).count() > 1;
    TotalLabel total = TotalLabel.of(text);
    boolean oneWord = row.first().words() == 1;
    return trailer
        || total == TotalLabel.CERTAIN
        || total == TotalLabel.BARE
        || (!record && total != null && oneWord)
        || (!(record && oneWord) && Footnotes.isClosing(text) && !others.contains(text));
  }

  private boolean hasOtherFields(GridRow row) {
    return fields > 0
        && row.fields() != fields
        && above.stream().noneMatch(other -> other.fields() == row.fields());
  }

  // As T,250 or a bare count of the rows.
  private boolean isTrailer(GridRow row) {
    return row.fields() < fields
        && (row.first().isWord() || row.cells().size() == 1)
        && (TRAILER_TYPE.matcher(row.first().text()).matches()
            || row.texts().contains(Long.toString(totals.sums().rows())));
  }

  private boolean isRemark(GridRow row, int missing) {
    boolean oneText =
        row.cells().size() == 1
            || (hasOtherFields(row) && row.cells().values().stream().allMatch(Cell::isWord));
    List<Cell> others = GridRow.column(above, row.cells().firstKey());
    int slack = missing > 1 || hasOtherFields(row) ? 0 : 1;
    return row.first().isWord()
        && (oneText || hasOtherFields(row))
        && (Footnotes.isMarked(row.first(), others)
            || (oneText
                && (missing > 0 || above.isEmpty())
                && Footnotes.isRemark(row.first(), others, slack)));
  }

  private boolean addsUp(GridRow row) {
    Sums.Check check = totals.sums().check(Amounts.of(row), false);
    return check.addsUp() && check.sums() > 0;
  }

  // A row that otherwise looks like data needs sums that cannot be chance.
  private boolean provesItself(GridRow row, int signs) {
    Sums sums = totals.sums();
    Sums.Check check = sums.check(Amounts.of(row), false);
    return check.addsUp()
        && check.exact() > 0
        && (signs > 0 || (check.telling() && check.others() < check.exact()))
        && sums.rows() >= ADDENDS_THAT_PROVE;
  }
}
