package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Origin;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.flow.Findings;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.KeptFlow;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.SameColumns;
import dev.rowsh.flow.Step;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.Names;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Progress;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.store.BatchStore;
import dev.rowsh.store.Duck;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Fails the rows that break a check, or counts them in a note. Rows that failed earlier pass. */
public final class Expect implements SameColumns {
  /**
   * What is expected.
   *
   * @param unique keys, each of one or more columns
   * @param warn whether to give notes, and neither fail a row nor stop the run
   */
  public record Plan(
      List<RowCheck> checks,
      List<List<String>> unique,
      Matching matching,
      long leastRows,
      long mostRows,
      boolean warn) {}

  private final Flow input;
  private final Plan plan;
  private final List<Keys> unique = new ArrayList<>();
  private final StepOptions options;
  private final Workspace workspace;
  private final SpellingNote spellingNote;
  private final Set<String> warned = ConcurrentHashMap.newKeySet();

  private Expect(Flow input, Plan plan, StepOptions options, Workspace workspace) {
    this.input = input;
    this.plan = plan;
    this.options = options;
    this.workspace = workspace;
    spellingNote = new SpellingNote(options, workspace);
    for (List<String> key : plan.unique()) {
      unique.add(Keys.of(key.stream().map(input.schema()::indexOf).toList(), plan.matching()));
    }
  }

  /** The step. If a check runs user code, the rows are checked now, and kept. */
  public static Flow of(Flow input, Plan plan, StepOptions options, Workspace workspace) {
    Expect step = new Expect(input, plan, options, workspace);
    return plan.checks().stream().anyMatch(RowCheck::scripted)
        ? KeptFlow.keep(step, workspace)
        : step;
  }

  @Override
  public Flow input() {
    return input;
  }

  /** Stops the run, or warns, unless a schema has exactly these columns, in any order. */
  public static void columns(
      Schema schema, List<String> expected, boolean warn, String step, Workspace workspace) {
    List<String> missing = expected.stream().filter(name -> schema.find(name) < 0).toList();
    Set<Integer> found = expected.stream().map(schema::find).collect(Collectors.toSet());
    List<String> others =
        schema.names().stream().filter(name -> !found.contains(schema.find(name))).toList();
    if (missing.isEmpty() && others.isEmpty()) {
      return;
    }
    StringJoiner message = new StringJoiner("; ", step + ": the columns are not as expected: ", "");
    if (!missing.isEmpty()) {
      message.add("missing " + Names.list(missing));
    }
    if (!others.isEmpty()) {
      message.add("unexpected " + Names.list(others));
    }
    if (!warn) {
      throw RowshException.inData(
          message.toString(),
          "check the source; if it was meant to change, update {columns: [...]}");
    }
    workspace.note(message.toString());
  }

  @Override
  public List<Schema> failedSchemas() {
    boolean canFail = !plan.warn() && !(plan.checks().isEmpty() && unique.isEmpty());
    return canFail ? Step.failedSchemasAfter(input) : input.failedSchemas();
  }

  // Counts are taken before the first row is given, so a reader that stops early cannot skip them.
  @Override
  public BatchReader open(int batchRows) {
    if (!unique.isEmpty()) {
      return new DuckRun(workspace, options.name(), this::findRepeats);
    }
    if (plan.warn() || plan.leastRows() > 0 || plan.mostRows() < Long.MAX_VALUE) {
      return readAll(List.of());
    }
    return input.open(batchRows).map(batch -> apply(plan.checks(), batch));
  }

  private BatchReader findRepeats(Duck duck) {
    duck.useOneThread();
    List<UniqueCheck> keys = new ArrayList<>();
    for (Keys key : unique) {
      keys.add(new UniqueCheck(key, schema(), spellingNote, duck, "keys" + keys.size()));
    }
    return readAll(keys);
  }

  private BatchReader readAll(List<UniqueCheck> keys) {
    BatchStore rows = new BatchStore();
    return new BatchReader() {
      private @Nullable BatchReader checked;

      @Override
      public @Nullable Batch next() {
        workspace.cancellation().check();
        checked = checked == null ? check(rows, keys) : checked;
        return checked.next();
      }

      @Override
      public void close() {
        rows.close();
        keys.forEach(UniqueCheck::close);
      }
    };
  }

  private BatchReader check(BatchStore rows, List<UniqueCheck> keys) {
    try (Progress.Task task = workspace.progress().start(options.name())) {
      input.forEachBatch(
          batch -> {
            workspace.cancellation().check();
            rows.append(batch);
            keys.forEach(key -> key.add(batch));
            task.addRows(batch.size());
          });
    }
    checkCount(rows);
    List<RowCheck> checks = new ArrayList<>(plan.checks());
    keys.forEach(key -> checks.add(key.finish()));
    if (!plan.warn()) {
      return rows.read().map(batch -> apply(checks, batch));
    }
    checks.forEach(check -> count(check, rows));
    return rows.read();
  }

  private void checkCount(BatchStore rows) {
    boolean few = rows.rows() < plan.leastRows();
    if (!few && rows.rows() <= plan.mostRows()) {
      return;
    }
    String message =
        "%s: the flow has %s%s, but should have %s %s"
            .formatted(
                options.name(),
                Plural.count(rows.rows(), "row"),
                rows.failedRows() == 0
                    ? ""
                    : " (and " + Plural.count(rows.failedRows(), "failed row") + ")",
                few ? "at least" : "at most",
                Plural.count(few ? plan.leastRows() : plan.mostRows(), "row"));
    if (!plan.warn()) {
      throw RowshException.inData(
          message, "check the source; if the count is right, change {rows: {min, max}}");
    }
    warn(message);
  }

  private Batch apply(List<RowCheck> checks, Batch batch) {
    RowFailures failures = new RowFailures(options, schema(), batch);
    for (RowCheck check : checks) {
      Problems problems = new Problems(batch.size());
      check.test().accept(batch, problems);
      for (int row = 0; !problems.isEmpty() && row < batch.size(); row++) {
        Problem problem = problems.get(row);
        if (problem != null) {
          failures.report(row, problem, check.column());
        }
      }
    }
    return failures.finish(batch.columns());
  }

  private void count(RowCheck check, BatchStore rows) {
    long count = 0;
    String first = "";
    for (int index = 0; index < rows.batches(); index++) {
      workspace.cancellation().check();
      Batch batch = rows.batch(index);
      Problems problems = new Problems(batch.size());
      check.test().accept(batch, problems);
      for (int row = 0; !problems.isEmpty() && row < batch.size(); row++) {
        Problem problem = problems.get(row);
        if (problem != null && count++ == 0) {
          String source = check.column() == null ? null : check.column().sourceName();
          first =
              Findings.example(Origin.describe(batch.positions()[row], source), problem.message());
        }
      }
    }
    if (count > 0) {
      warn(
          "%s: %s failed %s; first, %s"
              .formatted(options.name(), Plural.count(count, "row"), check.label(), first));
    }
  }

  // A flow that is run again says only what is new.
  private void warn(String message) {
    if (warned.add(message)) {
      workspace.note(message);
    }
  }
}
