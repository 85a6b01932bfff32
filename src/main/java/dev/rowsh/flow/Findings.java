package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Schema;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.Vector;
import dev.rowsh.message.Plural;
import dev.rowsh.runtime.Progress;
import dev.rowsh.runtime.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a check found: each sort of problem once, with its number of rows and an example. */
public final class Findings {
  private static final Schema SCHEMA =
      Schema.of(
          new Column("column", DataType.NTEXT),
          new Column("target", DataType.NTEXT),
          new Column("problem", DataType.NTEXT),
          new Column("rows", DataType.I8),
          new Column("example", DataType.NTEXT),
          new Column("fix", DataType.NTEXT));

  /**
   * A sort of problem.
   *
   * @param column the flow's
   * @param target the destination's
   */
  public record Topic(@Nullable String column, @Nullable String target, String problem) {}

  private static final class Tally {
    final @Nullable String example;
    final @Nullable String fix;
    long rows;
    boolean everyRow;

    Tally(@Nullable String example, @Nullable String fix) {
      this.example = example;
      this.fix = fix;
    }

    List<@Nullable Object> row(Topic topic, long allRows) {
      long count = everyRow ? allRows : rows;
      return Arrays.asList(topic.column(), topic.target(), topic.problem(), count, example, fix);
    }
  }

  private final Map<Topic, Tally> tallies = new LinkedHashMap<>();

  private final List<String> untested = new ArrayList<>();

  private Findings() {}

  /** Tests every row of a flow against a destination, without writing. */
  public static Flow check(
      Flow flow, Destination destination, LoadOptions options, Workspace workspace) {
    Findings findings = new Findings();
    if (options.rejects() != null) {
      options.rejects().checkCreation();
    }
    long rows = 0;
    try (Progress.Task task = workspace.progress().start("checking " + destination.label());
        Sink sink =
            destination.category().blame(() -> destination.check(flow, options, findings))) {
      try (ReadAhead<Batch> reader = ReadAhead.open(flow, workspace.cancellation())) {
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          batch.failed().forEach(findings::addFailed);
          batch.failed().forEach(sink::failedEarlier);
          if (batch.size() > 0) {
            findings.write(batch.withFailed(List.of()), flow.schema(), sink);
          }
          rows += batch.size();
          task.addRows(batch.size());
        }
      }
      sink.prepare(findings::addFailed);
    }
    if (rows == 0 && options.needsRows()) {
      findings.addForAll(
          new Topic(null, null, "no rows to replace the old ones with"), "{allowEmpty: true}");
    }
    String untested = String.join("; ", findings.untested);
    if (findings.tallies.isEmpty()) {
      workspace.note(
          (untested.isEmpty() ? "no problems: " : "no problems in what could be tested: ")
              + Plural.count(rows, "row")
              + " checked against "
              + destination.label());
    }
    if (!untested.isEmpty()) {
      workspace.note("only a load can test " + untested);
    }
    return findings.toFlow(rows, workspace);
  }

  /** Writes a batch to a check's sink. A lost spelling, which stops a load, is one more finding. */
  private void write(Batch batch, Schema schema, Sink sink) {
    FittedColumns converted;
    try {
      converted = sink.convert(batch);
    } catch (SourceText.LostException e) {
      int column = schema.indexOf(e.column());
      Vector values = batch.column(column);
      for (int row = 0; row < batch.size(); row++) {
        if (SourceText.isLost(values, row)) {
          add(new Topic(e.column(), null, "merged spellings"), e::getMessage, e::fix);
        }
      }
      List<Vector> columns = new ArrayList<>(batch.columns());
      columns.set(column, values.withSpellings(SourceText.of(values)));
      write(batch.withColumns(columns), schema, sink);
      return;
    }
    sink.write(batch, converted, this::addFailed);
  }

  /** Counts one row; the example and the fix are asked for only if it is the topic's first. */
  public void add(Topic topic, Supplier<String> example, Supplier<@Nullable String> fix) {
    tallies.computeIfAbsent(topic, unseen -> new Tally(example.get(), fix.get())).rows++;
  }

  /** Adds a problem of a column as such, which every row has. */
  public void addForAll(Topic topic, String fix) {
    tallies.computeIfAbsent(topic, unseen -> new Tally(null, fix)).everyRow = true;
  }

  /** Names something that may refuse rows, and that no check can test. */
  public void addUntested(String what) {
    untested.add(what);
  }

  /** An example as {@code place: what}. */
  public static String example(@Nullable String source, String what) {
    return source == null ? what : source + ": " + what;
  }

  private void addFailed(FailedRow row) {
    Problem problem = row.problem();
    String sort =
        switch (problem.kind()) {
          case INVALID -> "invalid value";
          case OVERFLOW -> "overflow";
          case INEXACT, FRACTION_CUT -> "lost decimals";
          case MISSING -> "missing value";
          case TOO_LONG -> "truncation";
          case CODE_PAGE -> "Unicode text outside the code page";
        };
    add(
        new Topic(row.column(), null, sort + " in " + row.step()),
        () -> example(row.source(), problem.message()),
        problem::fix);
  }

  private Flow toFlow(long allRows, Workspace workspace) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    tallies.forEach((topic, tally) -> rows.add(tally.row(topic, allRows)));
    return new Report(KeptFlow.of(SCHEMA, rows, workspace));
  }
}
