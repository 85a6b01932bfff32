package dev.rowsh.profile;

import dev.rowsh.flow.Flow;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.steps.cleaning.ReportText;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A profile as a few tables that fit 80 columns, with the findings last, next to the prompt. */
final class ProfileViews {
  private static final int WIDTH = 80;
  private static final int GAP = 2;
  private static final int LONGEST_NAME = 24;

  private final List<ColumnProfile> profiles;
  private final Workspace workspace;

  /** The room on a line after the column's name. */
  private final int room;

  ProfileViews(List<ColumnProfile> profiles, Workspace workspace) {
    this.profiles = profiles;
    this.workspace = workspace;
    IntStream lengths = profiles.stream().mapToInt(profile -> name(profile).length());
    room = WIDTH - GAP - lengths.reduce("column".length(), Math::max);
  }

  List<Flow> all() {
    long rows = profiles.stream().mapToLong(ColumnProfile::rows).max().orElse(0);
    int findings = profiles.stream().mapToInt(profile -> profile.findings().all().size()).sum();
    ReportTable totals = new ReportTable(workspace, "#rows", "#columns", "#findings");
    totals.add(rows, profiles.size(), findings);
    return Stream.of(totals, counts(), ranges(), commonest(), findings(rows))
        .filter(table -> !table.isEmpty())
        .map(ReportTable::toFlow)
        .toList();
  }

  private ReportTable counts() {
    ReportTable table =
        new ReportTable(workspace, "column", "type", "#nulls", "#blanks", "#distinct", "length");
    for (ColumnProfile profile : profiles) {
      IntSummaryStatistics lengths = profile.lengths();
      String length =
          lengths.getCount() == 0
              ? null
              : lengths.getMin()
                  + (lengths.getMin() == lengths.getMax() ? "" : "-" + lengths.getMax());
      table.add(
          name(profile),
          profile.column().type().toString(),
          unlessZero(profile.nulls()),
          unlessZero(profile.blanks()),
          profile.values().values(),
          length);
    }
    return table;
  }

  private ReportTable ranges() {
    int longest = Math.min(26, (room - Histogram.BINS - 2 * GAP) / 2);
    ReportTable table = new ReportTable(workspace, "column", "min", "max", "histogram");
    for (ColumnProfile profile : profiles) {
      if (profile.least() != null) {
        table.add(
            name(profile),
            ReportText.cut(ReportText.shown(profile.least()), longest),
            ReportText.cut(ReportText.shown(profile.greatest()), longest),
            profile.histogram());
      }
    }
    return table;
  }

  private ReportTable commonest() {
    ReportTable table = new ReportTable(workspace, "column", "commonest");
    for (ColumnProfile profile : profiles) {
      if (profile.values().rows() > profile.values().values()) {
        table.add(name(profile), profile.commonest(room));
      }
    }
    return table;
  }

  private ReportTable findings(long rows) {
    int width = room - GAP - Math.max("rows".length(), Long.toString(rows).length());
    ReportTable table = new ReportTable(workspace, "column", "#rows", "finding", "fix");
    for (ColumnProfile profile : profiles) {
      for (Finding finding : profile.findings().all()) {
        table.add(name(profile), finding.rows(), finding.describe(width), finding.fix());
      }
    }
    return table;
  }

  private static String name(ColumnProfile profile) {
    return ReportText.cut(ReportText.shown(profile.column().name()), LONGEST_NAME);
  }

  private static @Nullable Long unlessZero(long count) {
    return count == 0 ? null : count;
  }
}
