package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.data.FailedRow;
import dev.rowsh.flow.LoadCounts.Count;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Journal;
import dev.rowsh.runtime.Progress;
import dev.rowsh.runtime.Workspace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs a flow into a destination: all of it but the rejects, or nothing. */
public final class Load {
  private final Flow flow;
  private final Destination destination;
  private final LoadOptions options;
  private final Workspace workspace;
  private final Rejects rejects;
  private long goodRows;
  private long failedUpstream;
  private long batchStart;

  private record Ready(Batch batch, FittedColumns converted) {}

  private Load(Flow flow, Destination destination, LoadOptions options, Workspace workspace) {
    this.flow = flow;
    this.destination = destination;
    this.options = options;
    this.workspace = workspace;
    rejects = new Rejects(flow, options, workspace);
  }

  /** Loads, and says so in one line. */
  public static LoadCounts run(
      Flow flow, Destination destination, LoadOptions options, Workspace workspace) {
    Destination rejects = options.rejects();
    boolean createsRejects = rejects != null && rejects.checkCreation();
    Resource place = rejects == null ? null : rejects.writes();
    Load own = new Load(flow, destination, options, workspace);
    boolean appends = options.mode() == LoadOptions.Mode.APPEND;
    LoadCounts counts =
        Writes.of(workspace).load(flow, destination, appends, place, own::runJournalled);
    String load = Plural.count(counts.of(Count.WRITTEN), "row") + " into " + destination.label();
    String summary =
        (workspace.isDryRun() ? "dry run: would load " : "loaded ") + load + counts.details();

    Map<String, Object> facts = new LinkedHashMap<>(Map.of("destination", destination.label()));
    facts.putAll(counts.byName());
    destination.reported(Journal.of(workspace).loaded(load, facts, own.rejects.withdrawal()));
    long rejected = counts.of(Count.REJECTED);
    if (rejects != null && (rejected > 0 || createsRejects)) {
      String setAside = Plural.count(rejected, "row") + " rejected to " + rejects.label();
      summary += "; " + setAside + (createsRejects ? " (new table)" : "");
      rejects.reported(Journal.Entry.aside(setAside));
    }
    workspace.note(summary);
    return counts;
  }

  private LoadCounts runJournalled() {
    try {
      return execute();
    } catch (RuntimeException e) {
      Journal.of(workspace).loadFailed(destination.label());
      throw e;
    }
  }

  static LoadCounts runQuietly(
      Flow flow, Destination destination, LoadOptions options, Workspace workspace) {
    return new Load(flow, destination, options, workspace).execute();
  }

  private LoadCounts execute() {
    try (rejects) {
      rejects.checkPlace(destination);
      checkOptions(options);
      try {
        return transfer();
      } catch (RowshException e) {
        throw rejects.saveAfter(e.blame(destination.category()));
      }
    }
  }

  private static void checkOptions(LoadOptions options) {
    if (options.rejects() == null && options.maxRejects() != null) {
      throw new RowshException(
          "maxRejects needs somewhere to put the failed rows", "add {rejects: csv('rejects.csv')}");
    }
    if (options.mode() == LoadOptions.Mode.REPLACE
        && options.rejects() != null
        && options.maxRejects() == null) {
      throw new RowshException(
          "mode 'replace' with rejects needs maxRejects, or a bad file could replace all the rows with a few",
          "say how many rows may fail, as in {maxRejects: 10}");
    }
  }

  private LoadCounts transfer() {
    try (Progress.Task task = workspace.progress().start("loading " + destination.label());
        Sink sink = destination.begin(flow, options)) {
      rejects.clearEarlierRun();
      try (ReadAhead<Ready> reader =
          new ReadAhead<>(
              flow, workspace.cancellation(), batch -> new Ready(batch, sink.convert(batch)))) {
        for (Ready ready = reader.next(); ready != null; ready = reader.next()) {
          write(ready.batch(), ready.converted(), sink);
          task.addRows(ready.batch().size() + ready.batch().failed().size());
        }
      }
      long read = goodRows + failedUpstream;
      if (read == 0 && options.needsRows()) {
        throw RowshException.inData(
            options.missing() == null
                ? "the flow has no rows, so mode 'replace' would empty " + destination.label()
                : "the flow has no rows, so every row of " + destination.label() + " is missing",
            "check the source, or pass {allowEmpty: true} if that is what you want");
      }
      LoadCounts counts = sink.prepare(this::refuse);
      rejects.requireFewerThan(read);
      // The rejects go first, so that no committed load lacks them.
      rejects.save();
      workspace.cancellation().check();
      sink.commit();
      rejects.share();
      return counts.set(Count.READ, read).set(Count.REJECTED, rejects.count());
    }
  }

  private void write(Batch batch, FittedColumns converted, Sink sink) {
    batchStart = goodRows;
    goodRows += batch.size();
    failedUpstream += batch.failed().size();
    batch.failed().forEach(row -> rejects.add(row, batchStart + row.rowsBefore()));
    batch.failed().forEach(sink::failedEarlier);
    if (batch.size() > 0) {
      sink.write(batch.withFailed(List.of()), converted, this::refuse);
    }
  }

  private void refuse(FailedRow row) {
    if (options.step().onError() == Disposition.FAIL && !row.problem().isTruncation()) {
      throw RowFailures.stop(row, null);
    }
    rejects.add(row, batchStart + row.rowsBefore());
  }
}
