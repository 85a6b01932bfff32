package dev.rowsh.files.grid;

import java.util.HashMap;
import java.util.Map;

/**
 * What a table's labelled rows say about each other. One sum may be chance, so each batch is first
 * tried as a report, in which every labelled row that adds up is a total.
 */
final class TotalEvidence {
  private static final int MOST_LABELS = 10_000;

  private static final class Tally {
    int right;
    int wrong;
    boolean sumsSeveral;
    boolean conclusive;
  }

  private final Map<String, Tally> tallies = new HashMap<>();
  private int sums;
  private int sumsOfSeveral;
  private boolean anchored;
  private boolean anyProof;
  private boolean contradicted;

  /** Once several unlabelled sums are skipped, a record without a label must not end that. */
  private boolean gapsMarkTotals;

  private int gap = -1;

  /**
   * @param groups a copy of those above the batch
   */
  void gather(RawBatch batch, Map<Integer, LabelledRow> labelled, Groups groups) {
    double[] amounts = Amounts.sized(batch);
    for (int at = 0; at < batch.size(); at++) {
      LabelledRow row = labelled.get(at);
      if (row == null || !closesGroup(row, groups, groups.continueIn(batch, at))) {
        groups.add(batch, at, amounts);
      }
    }
  }

  private boolean closesGroup(LabelledRow row, Groups groups, boolean sameKey) {
    boolean missing = row.label() == TotalLabel.MISSING;
    boolean plain =
        row.label() == TotalLabel.CERTAIN
            || (row.label() == TotalLabel.BARE && (row.leads() || sameKey));
    boolean named = !missing && groups.areNamedBy(row.text());
    boolean gaps = row.leads() && groups.areFullerThan(row.cells());
    int fewest = plain || named || missing || gaps ? 1 : 2;
    Groups.Match match =
        missing && !row.leads() && !sameKey
            ? null
            : groups.find(
                group -> {
                  Sums.Check check = row.against(group);
                  return group.rows() >= fewest && check.addsUp() && (plain || check.sums() > 0);
                });
    Tally tally =
        tallies.size() < MOST_LABELS
            ? tallies.computeIfAbsent(row.name(), unused -> new Tally())
            : tallies.getOrDefault(row.name(), new Tally());
    if (match == null) {
      tally.wrong += missing && gapsMarkTotals ? 0 : 1;
      contradicted |= plain;
      return false;
    }
    tally.right++;
    gap = missing ? row.column() : gap;
    // Beside a gap, 1 below 0 and 1 is no more than a copy.
    boolean several =
        match.sums().rows() > 1 && (!missing || match.sums().mayBePartOf(row.amounts()));
    tally.sumsSeveral |= several;
    sums++;
    sumsOfSeveral += several ? 1 : 0;
    Sums.Check check = row.against(match.sums());
    anyProof |= check.proofs() > 0;
    tally.conclusive |= check.conclusive();
    boolean inSeveralColumns = check.conclusive() && check.provesSeveral();
    anchored |= plain || named || inSeveralColumns || (missing && !row.text().isEmpty());
    groups.close(match.level());
    return true;
  }

  /** Whether the label is an ordinary value of its column: it recurs, and mostly is no sum. */
  boolean isOrdinary(LabelledRow row) {
    Tally tally = tallies.get(row.name());
    return switch (row.label()) {
      case CERTAIN -> false;
      case MISSING -> hasOrdinaryGaps();
      case BARE -> tally != null && tally.wrong > Math.max(1, tally.right);
      case POSSIBLE -> tally != null && tally.right + tally.wrong > 1 && tally.wrong >= tally.right;
    };
  }

  /** Whether some row lacks a label and is no sum, so that a gap is no sign of a total. */
  boolean hasOrdinaryGaps() {
    Tally tally = tallies.get("");
    return tally != null && tally.wrong > 0;
  }

  /** The column in which rows have lacked a label, if each of them was a sum; or else -1. */
  int gapOfSums() {
    return hasOrdinaryGaps() ? -1 : gap;
  }

  void skipped(LabelledRow row) {
    gapsMarkTotals |= row.label() == TotalLabel.MISSING && gapOfSums() >= 0 && hasSeveralSums();
  }

  /** Whether other totals bear this one out. Small sums need a plain total among them. */
  boolean supports(LabelledRow row) {
    Tally tally = tallies.get(row.name());
    return tally != null
        && tally.right > 2 * tally.wrong
        // Without a label, a copy of the one row above is only a repeated amount.
        && (tally.sumsSeveral || row.label() != TotalLabel.MISSING)
        && sums > 1
        && (anchored || (sumsOfSeveral > 1 && tally.conclusive));
  }

  /** Whether any labelled row is more than a copy of one value above it. */
  boolean hasProof() {
    return anyProof;
  }

  boolean hasSeveralSums() {
    return sumsOfSeveral > 1;
  }

  /** Whether a plain total does not add up once the other sums are taken for subtotals. */
  boolean isContradicted() {
    return contradicted;
  }
}
