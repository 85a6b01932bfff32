package dev.rowsh.files.grid;

import dev.rowsh.files.FooterOption;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Cancellation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes the totals and subtotals out of a table's rows as they pass. Nothing is added up until a
 * row has a total's label; the rows that were kept before it are then read back.
 */
final class Totals {
  /** Past so many rows, labels are looked for only where subtotals usually have them. */
  private static final int LONGEST_REPORT = 10_000;

  private final FooterOption.Totals mode;
  private final String table;
  private final RawStore kept;
  private final Cancellation cancellation;
  private final Groups groups = new Groups();
  private int batchesAdded;
  private boolean anyRow;

  private long skipped;
  private String firstSkipped = "";
  private String lastVerified = "";
  private long wrong;
  private String firstWrong = "";

  /** A total that does not add up, until another row follows it. */
  private @Nullable LabelledRow last;

  /** The first row, if it may be the total of those below it. */
  private @Nullable LabelledRow top;

  Totals(FooterOption.Totals mode, String table, RawStore kept, Cancellation cancellation) {
    this.mode = mode;
    this.table = table;
    this.kept = kept;
    this.cancellation = cancellation;
  }

  /**
   * The rows that are data. The caller keeps them, if there are any, before it passes more.
   *
   * @param ends whether the batch ends the table
   */
  RawBatch filter(RawBatch batch, boolean ends) {
    Map<Integer, LabelledRow> labelled =
        mode == FooterOption.Totals.KEEP
            ? Map.of()
            : LabelledRow.find(batch, !ends && kept.rows() > LONGEST_REPORT);
    if (labelled.isEmpty()) {
      last = null;
      anyRow = true;
      return batch;
    }
    addKeptRows();
    double[] amounts = Amounts.sized(batch);
    int[] data = new int[batch.size()];
    int count = 0;
    for (int at = 0; at < batch.size(); at++) {
      LabelledRow row = labelled.get(at);
      last = null;
      Finding finding =
          row == null
              ? Finding.DATA
              : examine(row, groups.continueIn(batch, at), ends && at + 1 == batch.size());
      if (finding == Finding.DATA) {
        groups.add(batch, at, amounts);
      }
      if (row == null || !skips(row, finding)) {
        data[count++] = at;
      }
      anyRow = true;
    }
    batchesAdded += count > 0 ? 1 : 0;
    return count == batch.size() ? batch : batch.take(Arrays.copyOf(data, count));
  }

  private enum Finding {
    DATA,
    ADDS_UP,
    DOES_NOT_ADD_UP
  }

  private Finding examine(LabelledRow row, boolean sameKey, boolean ends) {
    boolean bare = row.label() == TotalLabel.BARE;
    boolean gaps = groups.areFullerThan(row.cells());
    boolean sure =
        row.label() == TotalLabel.CERTAIN
            || (row.onlyNumbers() && (groups.areNamedBy(row.text()) || (gaps && row.leads())))
            || row.text().equals(lastVerified);
    // Other rows may be records, so a zero or the value of the one row above proves nothing.
    boolean likely = sure || gaps || (bare && row.onlyNumbers() && (row.leads() || sameKey));
    Predicate<Sums> addsUp =
        sums -> {
          Sums.Check check = sums.check(row.amounts(), row.misfit());
          return check.addsUp()
              && (likely
                  ? sums.rows() > 0 || (ends && !anyRow)
                  : check.sums() > 0
                      && sums.rows() > 1
                      && (row.onlyNumbers() || check.others() == 0));
        };
    int level = groups.find(addsUp);
    if (level >= 0 || ((sure || groups.run().rows() > 1) && addsUp.test(groups.run()))) {
      groups.close(Math.max(0, level));
      lastVerified = row.text();
      return Finding.ADDS_UP;
    }
    boolean alone = bare && row.leads();
    top = anyRow || !alone ? top : row;
    if (sure
        || (ends && row.leads() && row.onlyNumbers() && groups.all().areAllBelow(row.amounts()))
        || (alone && (ends || (!anyRow && mode == FooterOption.Totals.SKIP)))
        || (likely
            && groups.find(
                    sums -> sums.rows() > 1 && sums.check(row.amounts(), row.misfit()).near())
                >= 0)) {
      groups.close(0);
      return Finding.DOES_NOT_ADD_UP;
    }
    return Finding.DATA;
  }

  private boolean skips(LabelledRow row, Finding finding) {
    if (finding == Finding.DOES_NOT_ADD_UP) {
      firstWrong = wrong++ == 0 ? row.shown() : firstWrong;
      top = anyRow ? top : null;
      if (mode != FooterOption.Totals.SKIP) {
        last = row;
        return false;
      }
    }
    if (finding != Finding.DATA) {
      count(row.shown());
    }
    return finding != Finding.DATA;
  }

  /** Counts a total that is skipped. */
  void count(String row) {
    firstSkipped = skipped++ == 0 ? row : firstSkipped;
  }

  /** The sums of all the data that has passed. */
  Sums sums() {
    addKeptRows();
    return groups.all();
  }

  private void addKeptRows() {
    for (; batchesAdded < kept.batches(); batchesAdded++) {
      cancellation.check();
      RawBatch batch = kept.batch(batchesAdded);
      double[] amounts = Amounts.sized(batch);
      for (int row = 0; row < batch.size(); row++) {
        groups.add(batch, row, amounts);
      }
    }
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    String notSums =
        (wrong == 1
                ? firstWrong + " does"
                : Plural.count(wrong, "row") + ", first " + firstWrong + ", do")
            + " not add up";
    if (skipped > 0) {
      notes.add(
          table
              + ": skipped "
              + Plural.count(skipped, "totals row")
              + (skipped == 1 ? ", " : ", first ")
              + firstSkipped
              + (wrong > 0 && mode == FooterOption.Totals.SKIP
                  ? "; " + notSums
                  : "; {totals: 'keep'} reads totals as data"));
    }
    if (wrong > 0 && mode != FooterOption.Totals.SKIP) {
      notes.add(
          table
              + ": though labelled as a total, "
              + notSums
              + "; that is read as data, and {totals: 'skip'} leaves it out");
    }
    // The first row is in the sums too, so the total of the rest is half of them.
    if (top != null
        && sums().check(Arrays.stream(top.amounts()).map(half -> 2 * half).toArray(), false).sums()
            > 0) {
      notes.add(
          table
              + ": "
              + top.shown()
              + " is the total of the rows below it, and is read as data; {totals: 'skip'} leaves it out");
    }
    return notes;
  }

  /** Why the table must not be read until the user says what its last row is. */
  @Nullable RowshException doubt() {
    return last == null
        ? null
        : new RowshException(
            table
                + ": "
                + last.shown()
                + " is labelled as a total, but is not the sum of the rows above it",
            "check that no rows are missing; then pass {totals: 'skip'} to leave it out, or {totals: 'keep'} if it is data");
  }
}
