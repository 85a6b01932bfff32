package dev.rowsh.profile;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.ReadAhead;
import dev.rowsh.flow.Report;
import dev.rowsh.message.Plural;
import dev.rowsh.runtime.Progress;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.store.BatchStore;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** One row for each column of a flow: what it holds, what is wrong with it, and how to fix that. */
public final class Profile {
  private static final long MEMORY = 24L << 20;

  private static final long MOST_PER_COLUMN = 2L << 20;
  private static final int TEXT_WIDTH = 100;

  /** Each thread holds one part of a tally, so their number bounds the memory. */
  private static final int THREADS = 3;

  private Profile() {}

  public static Flow of(Flow input, Workspace workspace) {
    List<ColumnProfile> profiles = survey(input, workspace);
    ReportTable rows =
        new ReportTable(
            workspace,
            "column",
            "type",
            "#rows",
            "#nulls",
            "#blanks",
            "#distinct",
            "min",
            "max",
            "mean",
            "q1",
            "median",
            "q3",
            "#minLength",
            "#maxLength",
            "commonest",
            "histogram",
            "findings",
            "fix");
    for (ColumnProfile profile : profiles) {
      IntSummaryStatistics lengths = profile.lengths();
      List<String> findings =
          profile.findings().all().stream()
              .map(found -> Plural.count(found.rows(), "row") + " " + found.describe(TEXT_WIDTH))
              .toList();
      List<String> quartiles = profile.distribution().quartiles();
      rows.add(
          profile.column().name(),
          profile.column().type().toString(),
          profile.rows(),
          profile.nulls(),
          profile.blanks(),
          profile.values().values(),
          profile.least(),
          profile.greatest(),
          profile.distribution().mean(),
          quartiles.isEmpty() ? null : quartiles.get(0),
          quartiles.isEmpty() ? null : quartiles.get(1),
          quartiles.isEmpty() ? null : quartiles.get(2),
          lengths.getCount() == 0 ? null : lengths.getMin(),
          lengths.getCount() == 0 ? null : lengths.getMax(),
          profile.values().rows() == 0 ? null : profile.commonest(TEXT_WIDTH),
          profile.distribution().histogram(),
          findings.isEmpty() ? null : String.join("; ", findings),
          findings.isEmpty() ? null : profile.findings().fix());
    }
    return new Report(rows.toFlow(), new ProfileViews(profiles, workspace).all());
  }

  private static List<ColumnProfile> survey(Flow input, Workspace workspace) {
    Schema schema = input.schema();
    long budget = Math.min(MOST_PER_COLUMN, MEMORY / Math.max(1, schema.size()));
    FailedRowCount failed = new FailedRowCount();
    try (BatchStore store = new BatchStore();
        Progress.Task task = workspace.progress().start("profile()")) {
      List<ColumnProfiler> surveys =
          schema.columns().stream()
              .map(column -> new ColumnProfiler(column, store, budget, workspace.cancellation()))
              .toList();
      try (ReadAhead<Batch> reader = ReadAhead.open(input, workspace.cancellation())) {
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          workspace.cancellation().check();
          List<Vector> columns = batch.columns();
          inParallel(surveys.size(), column -> surveys.get(column).add(columns.get(column)));
          failed.add(batch);
          task.addRows(batch.size());
        }
      }
      surveys.forEach(ColumnProfiler::finish);
      failed.note("profile", workspace);
      boolean anyValues = surveys.stream().anyMatch(ColumnProfiler::hasValues);
      // Only the leftmost columns can be group labels to fill down; other gaps are missing values.
      long gapped = surveys.stream().takeWhile(ColumnProfiler::isGapped).count();
      long labels = gapped < surveys.size() ? gapped : 0;
      ColumnProfile[] profiles = new ColumnProfile[surveys.size()];
      // The longest job starts first, so that it does not end up running alone.
      List<Integer> order =
          IntStream.range(0, profiles.length)
              .boxed()
              .sorted(Comparator.comparingInt(column -> -surveys.get(column).effort()))
              .toList();
      inParallel(
          profiles.length,
          turn -> {
            int column = order.get(turn);
            profiles[column] = surveys.get(column).describe(anyValues, column < labels, input);
          });
      return List.of(profiles);
    }
  }

  private static void inParallel(int columns, IntConsumer work) {
    AtomicInteger next = new AtomicInteger();
    IntStream.range(0, THREADS)
        .parallel()
        .forEach(
            thread -> {
              for (int column = next.getAndIncrement();
                  column < columns;
                  column = next.getAndIncrement()) {
                work.accept(column);
              }
            });
  }
}
