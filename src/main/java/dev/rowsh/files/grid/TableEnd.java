package dev.rowsh.files.grid;

import dev.rowsh.files.FooterOption;
import dev.rowsh.files.grid.GridRow.Cell;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Passes a table's rows on, but for its end: the skipped footer, footnotes, a bare row of sums. */
final class TableEnd {
  /** Takes rows of data; {@code ends} says that no more follow. */
  interface Keeper {
    void keep(DataRows rows, boolean ends);
  }

  /** Starts a label such as {@code All regions}. */
  private static final Pattern EVERYTHING =
      Pattern.compile(
          "(?iU)^\\W*(all|both|combined|entire|whole|alle|tous|toutes|tod[oa]s|tutt[ie])\\b");

  private final FooterOption option;
  private final String label;
  private final int fields;
  private final Totals totals;
  private final Keeper keeper;
  private final HeldRows held;
  private final List<String> notes = new ArrayList<>();
  private @Nullable RowshException doubt;

  TableEnd(GridParser.Request request, String label, int fields, Totals totals, Keeper keeper) {
    option = request.footer();
    this.label = label;
    this.fields = fields;
    this.totals = totals;
    this.keeper = keeper;
    held = new HeldRows(request.nulls());
  }

  void add(DataRows rows) {
    held.add(rows);
    for (DataRows sure; (sure = held.release(option.skip())) != null; ) {
      keeper.keep(sure, false);
    }
  }

  void finish() {
    // Only a file of one column has empty rows. Those after its footer are not part of the count.
    int filled = held.size();
    while (filled > 0
        && option.skip() > 0
        && held.get(filled - 1).cells().isEmpty()
        && held.get(filled - 1).fields() == 1
        && fields == 1) {
      filled--;
    }
    int footer = Math.max(0, filled - option.skip());
    int end = option.keepsFootnotes() ? footer : belowData(footer);
    if (end > 2 && option.totals() != FooterOption.Totals.KEEP && outweighsRowsAbove(end - 1)) {
      held.pass(0, end - 1, false, keeper);
      lastRowOfSums(end - 1, footer);
    } else {
      held.pass(0, end, true, keeper);
    }
    if (end > 1 && !option.keepsFootnotes()) {
      int rest = belowTable(end);
      if (rest < end && totals.hasJudged(held.get(rest - 1).line())) {
        doubt =
            new RowshException(
                label
                    + ": "
                    + held.get(rest).shownByLine()
                    + " is below the total, and unlike the records",
                "pass {skipFooter: "
                    + (option.skip() + footer - rest)
                    + "} to end the table above it, or {skipFooter: 0} if it is data");
      } else if (rest < end) {
        note(rest, footer, "the start of a footer");
      } else if (notes.isEmpty()) {
        noteWhatMayBeAFooter(end, footer);
      }
    }
    if (footer < filled) {
      SkippedFooter skipped =
          new SkippedFooter(
              label, fields, held.subList(0, end), held.subList(footer, filled), totals);
      notes.add(skipped.note());
      doubt = option.force() || doubt != null ? doubt : skipped.doubt(option.skip());
    }
  }

  private int belowData(int footer) {
    boolean oneColumn = fields == 1 || (fields == 0 && held.isOneColumn());
    int end = Footnotes.start(held.subList(0, footer), oneColumn);
    if (end < footer) {
      long count = held.subList(end, footer).stream().filter(row -> !row.cells().isEmpty()).count();
      notes.add(
          label
              + ": skipped "
              + Plural.count(count, "footnote")
              + (count == 1 ? ", " : ", from ")
              + held.get(end).shownByLine()
              + "; {skipFooter: 0} reads footnotes as data");
      while (end > 0 && held.get(end - 1).cells().isEmpty() && fields == 1) {
        end--;
      }
    }
    return end;
  }

  /** Where numbered sentences, or rows unlike records below a total, start; or else {@code end}. */
  private int belowTable(int end) {
    List<GridRow> latest = above(end);
    int usual = latest.stream().limit(3).mapToInt(row -> row.cells().size()).max().orElse(0);
    int notesStart = end;
    for (int at = end - 1; at > end - latest.size(); at--) {
      GridRow row = held.get(at);
      if (row.cells().isEmpty()
          || TotalLabel.isIn(row)
          || (row.cells().size() >= usual && !Footnotes.isClosing(row.first().text()))) {
        break;
      } else if (option.totals() != FooterOption.Totals.KEEP && TotalLabel.isIn(held.get(at - 1))) {
        return at;
      } else if (notesStart == at + 1
          && Footnotes.isNumbered(row)
          && (row.texts().get(1).endsWith(".") || row.number() > held.get(at - 1).number() + 1)) {
        notesStart = at;
      }
    }
    return notesStart;
  }

  // Adding up the table takes a second pass, so the last rows must first show that it may pay.
  private boolean outweighsRowsAbove(int at) {
    GridRow row = held.get(at);
    if (row.cells().isEmpty()
        || row.texts().stream().anyMatch(text -> TotalLabel.of(text) != null)) {
      return false;
    }
    double[] own = Amounts.of(row);
    Sums latest = new Sums();
    above(at).stream()
        .filter(other -> !other.cells().isEmpty() && TotalLabel.of(other.first().text()) == null)
        .map(Amounts::of)
        .forEach(latest::add);
    return latest.mayBePartOf(own);
  }

  // Without a label, only a row that lacks the key of all the others is known to be no record.
  private void lastRowOfSums(int at, int footer) {
    GridRow row = held.get(at);
    Sums.Check check = totals.sums().check(Amounts.of(row), false);
    boolean addsUp = check.addsUp() && check.sums() > 0;
    boolean keyless =
        row.cells().values().stream().noneMatch(Cell::isWord)
            && above(at).stream()
                .allMatch(
                    other ->
                        !other.cells().isEmpty()
                            && other.cells().firstKey() < row.cells().firstKey());
    // A full record such as c,3,2024-01-03,33 is too often the sum of just two rows.
    boolean bare =
        row.cells().values().stream().skip(1).allMatch(cell -> cell.sort() == GridRow.Sort.NUMBER);
    boolean unlikely = check.telling() && (at > 2 || bare);
    boolean named =
        addsUp
            && ((unlikely && row.first().isWord())
                || row.texts().stream().anyMatch(text -> EVERYTHING.matcher(text).find()));
    if ((addsUp
            && keyless
            && (check.telling()
                || (at > 2 && held.get(at - 1).cells().size() > row.cells().size() + 1)))
        || (named && option.totals() == FooterOption.Totals.SKIP)) {
      totals.count(row.shownByLine());
      return;
    }
    held.pass(at, at + 1, true, keeper);
    if (totals.hasJudged(row.line())) {
      return;
    }
    if (named) {
      totals.ask(row.shownByLine() + " is the sum of the rows above it, but may be a record");
    } else if (addsUp && keyless && at > 2) {
      note(at, footer, "a totals row");
    }
  }

  private void noteWhatMayBeAFooter(int end, int footer) {
    GridRow last = held.get(end - 1);
    GridRow above = held.get(end - 2);
    if (fields == 1
        || last.cells().isEmpty()
        || above.cells().isEmpty()
        || !last.first().isWord()
        || TotalLabel.of(last.first().text()) != null) {
      return;
    }
    int texts = Footnotes.firstText(held.subList(0, end), false);
    boolean shorter = last.cells().size() < above.cells().size();
    if (texts > 0 && texts < end && held.get(texts).number() > held.get(texts - 1).number() + 1) {
      note(texts, footer, "a footnote");
    } else if (shorter
        && last.cells().size() == 1
        && last.cells().firstKey().equals(above.cells().firstKey())
        && Footnotes.isRemark(
            last.first(), GridRow.column(above(end - 1), last.cells().firstKey()), 2)) {
      note(end - 1, footer, "a footnote");
    } else if (last.cells().size() > 1
        && option.totals() != FooterOption.Totals.KEEP
        && ((shorter
                && !above.first().isWord()
                && above.cells().firstKey().equals(last.cells().firstKey()))
            || (Footnotes.isClosing(last.first().text())
                && (shorter || last.cells().size() == 2)))) {
      note(end - 1, footer, "a totals row");
    }
  }

  private void note(int at, int footer, String what) {
    notes.add(
        label
            + ": "
            + held.get(at).shownByLine()
            + " looks like "
            + what
            + ", and is read as data; {skipFooter: "
            + (option.skip() + footer - at)
            + "} leaves it out");
  }

  private List<GridRow> above(int at) {
    return held.subList(Math.max(0, at - Footnotes.ROWS_COMPARED), at);
  }

  List<String> notes() {
    return notes;
  }

  /** Why the table must not be read like this, or null. */
  @Nullable RowshException doubt() {
    return doubt;
  }
}
