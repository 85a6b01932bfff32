package dev.rowsh.js.rows;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.flow.Disposition;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.GoodRows;
import dev.rowsh.flow.KeptFlow;
import dev.rowsh.flow.ReadAhead;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.Step;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.js.Engine;
import dev.rowsh.js.JsValue;
import dev.rowsh.js.rows.RowBridge.Result;
import dev.rowsh.message.Plural;
import dev.rowsh.runtime.Progress;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.steps.Computation;
import dev.rowsh.steps.Condition;
import dev.rowsh.steps.ScriptedRows;
import dev.rowsh.steps.ScriptedSource;
import dev.rowsh.store.BatchStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The steps that run a JavaScript function: at once, once for each row, and in order. */
public final class ScriptSteps {
  private final RowBridge bridge;
  private final Workspace workspace;
  private final StepOptions options;

  public ScriptSteps(Engine engine, StepOptions options) {
    bridge = new RowBridge(engine);
    workspace = engine.workspace();
    this.options = options;
  }

  /** Work on one batch; {@code first} is the index of its first row in the flow. */
  private interface BatchWork {
    void run(EncodedBatch encoded, long first);
  }

  public Flow rows(JsValue iterable, Map<String, TypeSpec> types) {
    Supplier<RowReport> batches = bridge.batchesOf(iterable);
    ScriptedSource source = new ScriptedSource(types, options);
    try (Progress.Task task = workspace.progress().start(options.name())) {
      RowReport report;
      do {
        report = batches.get();
        source.append(report.columns(), report.size());
        task.addRows(report.size());
      } while (report.size() == Batch.ROWS);
    }
    return source.finish(workspace);
  }

  public Flow script(Flow input, JsValue function, Map<String, TypeSpec> types) {
    Schema schema = input.schema();
    PreparedFunction prepared = bridge.prepare(schema, function, Result.CHANGES);
    ScriptedRows output = new ScriptedRows(types, input);
    schema.names().forEach(output::addColumn);
    eachBatch(
        input,
        List.of(prepared),
        (encoded, first) -> {
          Batch batch = encoded.rows();
          RowReport report = prepared.run(encoded, first);
          RowFailures failures = new RowFailures(options, schema, batch);
          report.thrown().forEach((row, problem) -> failures.report(row, problem, null));
          output.rewrite(schema, batch, report.columns(), byName(schema, batch), failures);
        });
    // The columns must not depend on whether today's rows reached an assignment.
    prepared.function().keptAssignments().forEach(output::expectColumn);
    return output.finishRewrite(input, workspace);
  }

  /**
   * Derives columns by rules of which at least one is a function.
   *
   * @param rules by column name: a {@link Computation}, or an {@link JsValue} that is a function
   */
  public Flow derive(Flow input, Map<String, Object> rules) {
    Schema schema = input.schema();
    ScriptedRows output = new ScriptedRows(Map.of(), null);
    Map<String, PreparedFunction> functions = new HashMap<>();
    Set<String> names = new LinkedHashSet<>(schema.names());
    names.addAll(rules.keySet());
    for (String name : names) {
      Object rule = rules.get(name);
      if (rule instanceof JsValue function) {
        PreparedFunction prepared = bridge.prepare(schema, function, Result.VALUE);
        functions.put(name, prepared);
        output.addComputedColumn(
            name,
            schema.names().contains(name) ? schema.type(schema.indexOf(name)) : null,
            Computation.sourceName(schema, prepared.given()));
      } else {
        output.addColumn(
            rule instanceof Computation computation
                ? computation.column()
                : schema.column(schema.indexOf(name)));
      }
      if (rule != null) {
        output.touch(name);
      }
    }
    eachBatch(
        input,
        List.copyOf(functions.values()),
        (encoded, first) -> {
          Batch batch = encoded.rows();
          RowFailures failures = new RowFailures(options, schema, batch);
          Map<String, Vector> ready = byName(schema, batch);
          Map<String, @Nullable Object[]> results = new HashMap<>();
          rules.forEach(
              (name, rule) -> {
                if (rule instanceof Computation computation) {
                  ready.put(name, computation.compute(batch, failures));
                  return;
                }
                PreparedFunction prepared = Objects.requireNonNull(functions.get(name));
                RowReport report = prepared.run(encoded, first);
                report.thrown().forEach((row, problem) -> report.results()[row] = problem);
                Vector replaced = ready.get(name);
                if (replaced != null && prepared.function().passesOn(name)) {
                  output.keepSpellings(name, report.results(), replaced);
                }
                results.put(name, report.results());
              });
          output.rewrite(schema, batch, results, ready, failures);
        });
    return output.finishRewrite(input, workspace);
  }

  public Flow flatMap(Flow input, JsValue function, Map<String, TypeSpec> types) {
    Schema schema = input.schema();
    PreparedFunction prepared = bridge.prepare(schema, function, Result.ROWS);
    ScriptedRows output = new ScriptedRows(types, input);
    eachBatch(
        input,
        List.of(prepared),
        (encoded, first) -> {
          RowReport report = prepared.run(encoded, first);
          Batch parents = encoded.rows().take(report.parents(), report.size());
          RowFailures failures = new RowFailures(options, schema, parents);
          report.thrown().forEach((row, problem) -> failures.report(row, problem, null));
          inInputOrder(report.columns().keySet(), schema).forEach(output::addColumn);
          output.expand(
              schema,
              parents,
              report.columns(),
              failures,
              row -> !report.thrown().containsKey(row));
        });
    if (prepared.function().copiesRow() && output.isEmpty()) {
      schema.names().forEach(output::expectColumn);
    }
    return output.finish(List.of(input), Step.failedSchemasAfter(input), workspace);
  }

  // JavaScript lists a key such as 2024 before all others, wherever it was put.
  private static List<String> inInputOrder(Set<String> names, Schema input) {
    List<String> ordered = new ArrayList<>(names);
    if (!ordered.isEmpty()
        && ordered.get(0).matches("\\d+")
        && input.names().contains(ordered.get(0))) {
      ordered.sort(
          Comparator.comparingInt(
              name -> input.names().contains(name) ? input.names().indexOf(name) : input.size()));
    }
    return ordered;
  }

  /** Calls a function for each row, and returns how many there were. A dry run only counts them. */
  public long forEach(Flow input, JsValue function) {
    PreparedFunction prepared = bridge.prepare(input.schema(), function, Result.NOTHING);
    // The function's work cannot be undone, so it is not called until every row is known good.
    try (BatchStore store = new BatchStore()) {
      GoodRows.read(input, "forEach()", workspace, store::append);
      if (workspace.isDryRun()) {
        workspace.note(
            "dry run: " + options.name() + " would run for " + Plural.count(store.rows(), "row"));
        return store.rows();
      }
      StepOptions stopping =
          new StepOptions(options.name(), Disposition.FAIL, Disposition.FAIL, null);
      eachBatch(
          new KeptFlow(input.schema(), store, List.of(), workspace),
          List.of(prepared),
          (encoded, first) -> {
            RowReport report = prepared.run(encoded, first);
            RowFailures failures = new RowFailures(stopping, input.schema(), encoded.rows());
            report.thrown().forEach((row, problem) -> failures.report(row, problem, null));
          });
      return store.rows();
    }
  }

  public Condition condition(Schema input, JsValue function) {
    PreparedFunction prepared = bridge.prepare(input, function, Result.CONDITION);
    return new Condition() {
      private long first;

      @Override
      public Vector test(Batch batch, int[] rows, int count, Problems problems) {
        Batch asked = count == batch.size() ? batch : batch.take(rows, count);
        long[] indexes = new long[count];
        Arrays.setAll(indexes, i -> first + rows[i]);
        RowReport report = prepared.run(EncodedBatch.of(asked, List.of()), indexes);
        first += batch.size();
        report.thrown().forEach(problems::add);
        return Vector.of(DataType.BOOL, Arrays.asList(report.results()));
      }

      @Override
      public boolean isScripted() {
        return true;
      }
    };
  }

  /**
   * JavaScript has one thread, so another reads the input and encodes the given columns; but not
   * where the function could change what is read, as in a database.
   */
  private void eachBatch(Flow input, List<PreparedFunction> functions, BatchWork work) {
    Function<Batch, EncodedBatch> encode =
        batch ->
            EncodedBatch.of(
                batch, functions.stream().flatMap(one -> one.toEncode().stream()).toList());
    if (input.isSnapshot()) {
      try (ReadAhead<EncodedBatch> reader =
          new ReadAhead<>(input, workspace.cancellation(), encode)) {
        runAll(reader::next, work);
      }
    } else {
      try (BatchReader reader = input.open(Batch.ROWS)) {
        runAll(() -> Optional.ofNullable(reader.next()).map(encode).orElse(null), work);
      }
    }
  }

  private void runAll(Supplier<@Nullable EncodedBatch> batches, BatchWork work) {
    try (Progress.Task task = workspace.progress().start(options.name())) {
      for (EncodedBatch batch = batches.get(); batch != null; batch = batches.get()) {
        work.run(batch, task.rows());
        task.addRows(batch.rows().size());
      }
    }
  }

  private static Map<String, Vector> byName(Schema schema, Batch batch) {
    Map<String, Vector> columns = new HashMap<>();
    for (int column = 0; column < schema.size(); column++) {
      columns.put(schema.column(column).name(), batch.column(column));
    }
    return columns;
  }
}
