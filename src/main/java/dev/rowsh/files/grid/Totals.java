package dev.rowsh.files.grid;

import dev.rowsh.files.FooterOption;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Cancellation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the totals and subtotals out of a table's rows as they pass. Nothing is added up until a
 * row has a total's label; the rows that were kept before it are then read back.
 */
final class Totals {
  /** Past so many rows, labels are looked for only where subtotals usually have them. */
  private static final int LONGEST_REPORT = 10_000;

  private static final String CHOICE =
      "pass {totals: 'skip'} to leave it out, or {totals: 'keep'} if it is data";

  private final FooterOption.Totals mode;
  private final String table;
  private final RawStore kept;
  private final Cancellation cancellation;
  private final Groups groups = new Groups();
  private final TotalEvidence evidence = new TotalEvidence();
  private int batchesAdded;
  private boolean anyRow;

  /** Whether a record had a name such as {@code Total users}. */
  private boolean anyNamesake;

  private long skipped;
  private String firstSkipped = "";
  private String lastVerified = "";
  private long judgedLine = -1;
  private long doubtful;
  private String firstDoubt = "";

  /** What is doubtful about the latest row, until another follows it. */
  private @Nullable RowshException last;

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
    // Far down, the evidence is in, and more would only cost time, unless gaps have marked sums.
    boolean weighing = kept.rows() <= LONGEST_REPORT || evidence.gapOfSums() >= 0;
    Map<Integer, LabelledRow> labelled =
        mode == FooterOption.Totals.KEEP
            ? Map.of()
            : LabelledRow.find(
                batch,
                !ends && kept.rows() > LONGEST_REPORT,
                weighing && !evidence.hasOrdinaryGaps(),
                evidence.gapOfSums());
    if (labelled.values().stream().allMatch(this::isName)) {
      last = null;
      anyRow = true;
      return batch;
    }
    addKeptRows();
    if (weighing || ends) {
      evidence.gather(batch, labelled, groups.copy());
    }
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
    /** It adds up, but a record might by chance. */
    MAY_BE_CHANCE,
    DOES_NOT_ADD_UP,
    /** It has a name such as {@code Total Recall} and the largest number, far below the sum. */
    ONLY_LARGEST,
    /** It is half of the sum, so the rows above hold subtotals that were not recognised. */
    HALF
  }

  private boolean isName(LabelledRow row) {
    return row.label() != TotalLabel.BARE && evidence.isOrdinary(row);
  }

  private Finding examine(LabelledRow row, boolean sameKey, boolean ends) {
    boolean missing = row.label() == TotalLabel.MISSING;
    boolean bare = row.label() == TotalLabel.BARE;
    boolean keyless = row.leads() || sameKey;
    boolean gaps = !missing && (keyless || bare) && groups.areFullerThan(row.cells());
    boolean outweighs =
        ends && row.leads() && row.onlyNumbers() && groups.all().exceededBy(row.amounts()) > 0;
    if (isName(row) || (evidence.isOrdinary(row) && !gaps && !outweighs)) {
      anyNamesake |= !missing;
      return Finding.DATA;
    }
    boolean supported = evidence.supports(row);
    boolean named =
        !missing
            && row.onlyNumbers()
            && groups.areNamedBy(row.text())
            && (groups.run().rows() > 1 || supported);
    boolean repeated = !missing && keyless && row.text().equals(lastVerified);
    boolean sure =
        row.label() == TotalLabel.CERTAIN
            || named
            || (row.onlyNumbers()
                && gaps
                && row.leads()
                && (bare || supported || groups.all().rows() > 1))
            || repeated;
    boolean oneWord = bare || TotalLabel.isSum(row.text());
    boolean likely = sure || (gaps && bare) || (oneWord && row.onlyNumbers() && keyless);
    // Other rows may be records, so a zero or the value of the one row above proves nothing.
    boolean anySum =
        row.label() == TotalLabel.CERTAIN
            || named
            || (bare && likely)
            || ((missing || sure) && supported);
    Groups.Match match =
        groups.find(
            sums -> {
              Sums.Check check = row.against(sums);
              return check.addsUp()
                  && !row.uncalculated()
                  && (anySum
                      ? sums.rows() > 0 || (ends && !anyRow)
                      : check.sums() > 0 && sums.rows() > 1);
            });
    if (match != null) {
      Sums.Check check = row.against(match.sums());
      boolean certain = row.label() == TotalLabel.CERTAIN;
      boolean whole = ends && match.sums().rows() == groups.all().rows();
      boolean borneOut = supported && evidence.hasProof();
      // A zero, or a copy of one value above, verifies nothing, so all else must say total.
      boolean vouched =
          check.proofs() > 0
              || repeated
              || (borneOut && (keyless || certain))
              || (keyless && (certain || named || (sure && !ends) || (bare && whole)));
      boolean proven =
          sure
              || (likely
                  && (borneOut
                      || check.conclusive()
                      || check.provesSeveral()
                      || (keyless && ((bare && gaps) || ends))));
      Finding finding;
      if (vouched) {
        finding = proven ? Finding.ADDS_UP : weigh(row, match.sums(), keyless, ends);
      } else {
        boolean open = sure || (keyless && !missing && (supported || (bare && ends)));
        finding = open ? Finding.MAY_BE_CHANCE : Finding.DATA;
      }
      if (finding != Finding.DATA) {
        groups.close(match.level());
        lastVerified = finding == Finding.ADDS_UP ? row.text() : lastVerified;
      }
      return finding;
    } else if (missing) {
      return Finding.DATA;
    }
    boolean alone = bare && row.leads();
    top = anyRow || !alone ? top : row;
    boolean largest = outweighs && !anyNamesake;
    if (sure
        || (outweighs && bare)
        || (largest && mayBeTotalOf(row, groups.all()))
        || (alone && (ends || row.uncalculated() || (!anyRow && mode == FooterOption.Totals.SKIP)))
        || (likely && groups.find(sums -> sums.rows() > 1 && row.against(sums).near()) != null)) {
      boolean half = groups.all().rows() > 3 && isHalfOf(row, groups.all());
      groups.close(0);
      return half ? Finding.HALF : Finding.DOES_NOT_ADD_UP;
    }
    anyNamesake |= !bare;
    return largest ? Finding.ONLY_LARGEST : Finding.DATA;
  }

  // One record in a few has the largest number, but hardly in three columns or near their sum.
  private static boolean mayBeTotalOf(LabelledRow row, Sums sums) {
    return sums.mayBePartOf(row.amounts())
        || row.against(sums).near()
        || isHalfOf(row, sums)
        || sums.exceededBy(row.amounts()) > 2;
  }

  /** Judges a row that adds up, but whose label and shape a record could have too. */
  private Finding weigh(LabelledRow row, Sums sums, boolean keyless, boolean ends) {
    Sums.Check check = row.against(sums);
    boolean supported = evidence.supports(row);
    boolean shaped = row.onlyNumbers() && (keyless || row.label() == TotalLabel.BARE);
    boolean strong =
        (supported && keyless)
            || (check.conclusive()
                && check.others() == 0
                && (supported || check.provesSeveral() || (ends && keyless && sums.rows() > 2)));
    if (shaped && strong) {
      return Finding.ADDS_UP;
    }
    // One small sum beside an empty cell, as in a,1 b,2 ,3, is too common to speak of.
    boolean slight =
        row.label() == TotalLabel.MISSING
            && !check.telling()
            && !evidence.hasSeveralSums()
            && (row.text().isEmpty() || !sums.mayBePartOf(row.amounts()));
    boolean plain = row.label() == TotalLabel.BARE && row.leads();
    return (shaped || strong || plain) && !slight && sums.rows() > 1 && !evidence.isContradicted()
        ? Finding.MAY_BE_CHANCE
        : Finding.DATA;
  }

  private static boolean isHalfOf(LabelledRow row, Sums sums) {
    return sums.check(Arrays.stream(row.amounts()).map(half -> 2 * half).toArray(), false).sums()
        > 0;
  }

  private boolean skips(LabelledRow row, Finding finding) {
    if (finding == Finding.DATA) {
      return false;
    }
    judgedLine = row.line();
    if (finding != Finding.ADDS_UP) {
      String doubt =
          row.shown()
              + switch (finding) {
                case MAY_BE_CHANCE -> " is the sum of rows above it, but may be a record";
                case HALF -> " is half the sum of the rows above it, so they hold subtotals too";
                default ->
                    row.uncalculated()
                        ? " is labelled as a total, but its formulas have no values"
                        : " is labelled as a total, but does not add up";
              };
      firstDoubt = doubtful++ == 0 ? doubt : firstDoubt;
      top = anyRow ? top : null;
      if (mode != FooterOption.Totals.SKIP) {
        last = finding == Finding.ONLY_LARGEST ? null : question(row, finding, doubt);
        return false;
      }
    }
    evidence.skipped(row);
    count(row.shown());
    return true;
  }

  private RowshException question(LabelledRow row, Finding finding, String doubt) {
    if (finding == Finding.HALF) {
      return new RowshException(
          table + ": " + doubt,
          "pass {totals: 'keep'} and filter out the total and the subtotals, or export the table without them");
    } else if (finding == Finding.MAY_BE_CHANCE || row.uncalculated()) {
      return new RowshException(table + ": " + doubt + others(), CHOICE);
    }
    return new RowshException(
        table
            + ": "
            + row.shown()
            + " is labelled as a total, but is not the sum of the rows above it"
            + others(),
        "check that no rows are missing; then " + CHOICE);
  }

  private String others() {
    return doubtful > 1 ? " (one of " + Plural.count(doubtful, "doubtful total") + ")" : "";
  }

  /** Whether this line was the latest to be skipped or doubted. */
  boolean hasJudged(long line) {
    return line == judgedLine;
  }

  /** Stops the read at a row that adds up, but might be a record. */
  void ask(String doubt) {
    last = new RowshException(table + ": " + doubt, CHOICE);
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

  /**
   * Looks for subtotals above their items, once every row has passed.
   *
   * @return those that are to be left out, or null
   */
  @Nullable Outline finish() {
    long rows = kept.rows() - (last == null ? 0 : 1);
    Outline outline =
        mode == FooterOption.Totals.KEEP ? null : Outline.find(kept, rows, cancellation);
    if (outline != null && (mode != FooterOption.Totals.SKIP || !outline.isWhole())) {
      last = outline.question(table);
      return null;
    }
    // The first row is in the sums too, so the total of the rest is half of them.
    if (outline == null && top != null && isHalfOf(top, sums())) {
      ask(top.shown() + " is the total of the rows below it");
    }
    return outline;
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (skipped > 0) {
      notes.add(
          table
              + ": skipped "
              + Plural.count(skipped, "totals row")
              + (skipped == 1 ? ", " : ", first ")
              + firstSkipped
              + (doubtful > 0 && mode == FooterOption.Totals.SKIP
                  ? "; " + firstDoubt + others()
                  : "; {totals: 'keep'} reads totals as data"));
    }
    if (doubtful > 0 && mode != FooterOption.Totals.SKIP) {
      notes.add(
          table
              + ": "
              + firstDoubt
              + others()
              + "; that is read as data, and {totals: 'skip'} leaves it out");
    }
    return notes;
  }

  /** Why the table must not be read until the user says which rows are totals. */
  @Nullable RowshException doubt() {
    return last;
  }
}
