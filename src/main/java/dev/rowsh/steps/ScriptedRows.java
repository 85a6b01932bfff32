package dev.rowsh.steps;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.flow.Basis;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.Step;
import dev.rowsh.message.Names;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.store.BatchStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the output of user code batch by batch, and gives it as a typed flow. */
public final class ScriptedRows {
  private final List<ScriptedColumn> columns = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final Map<String, TypeSpec> undeclared;
  private final @Nullable Schema typeHints;
  private final AmbiguousNumbers.Sources sources;
  private final BatchStore store = new BatchStore();
  private final ReplacedValues replaced = new ReplacedValues();

  /**
   * Starts with no columns.
   *
   * @param types the columns whose types the user gave
   * @param input the flow whose types a column of the same name keeps while its values fit
   */
  public ScriptedRows(Map<String, TypeSpec> types, @Nullable Flow input) {
    undeclared = new LinkedHashMap<>(types);
    typeHints = input == null ? null : input.schema();
    sources = input == null ? AmbiguousNumbers.Sources.NONE : input;
  }

  /** Adds a column at the end unless it is there already. */
  public void addColumn(String name) {
    if (names.contains(name)) {
      return;
    }
    if (typeHints != null && typeHints.names().contains(name)) {
      addColumn(typeHints.column(typeHints.indexOf(name)));
    } else {
      addComputedColumn(name, null, null);
    }
  }

  /** Adds a column that keeps its type while its values fit. */
  public void addColumn(Column original) {
    add(new ScriptedColumn(original, true));
  }

  /** Adds a column that takes the type of its values, or {@code typeIfEmpty} if there are none. */
  public void addComputedColumn(
      String name, @Nullable DataType typeIfEmpty, @Nullable String sourceName) {
    DataType type = Objects.requireNonNullElse(typeIfEmpty, DataType.inferredText(0));
    add(new ScriptedColumn(new Column(name, type, sourceName, null), false));
  }

  /** Adds a column that no row may have set, unless the name matches one already there. */
  public void expectColumn(String name) {
    if (Names.find(names, name) < 0) {
      addColumn(name);
    }
  }

  private void add(ScriptedColumn column) {
    String name = column.name();
    List<String> typed = List.copyOf(undeclared.keySet());
    int index = Names.find(typed, name);
    if (index >= 0) {
      column.declare(Objects.requireNonNull(undeclared.remove(typed.get(index))), sources);
    }
    columns.add(column);
    names.add(name);
  }

  /** Marks a column as one that the step sets. */
  public void touch(String name) {
    columns.get(names.indexOf(name)).touch();
  }

  /**
   * Keeps one batch.
   *
   * @param results by column: for each row null, a {@link Cell}, a {@link Problem} or a value that
   *     {@link ValueSurvey#add} takes
   * @param ready by column: the values of the rows and columns that {@code results} leaves alone
   * @param keep which of the rows that did not fail are part of the output
   */
  public void append(
      Map<String, @Nullable Object[]> results,
      Map<String, Vector> ready,
      int size,
      RowFailures failures,
      IntPredicate keep) {
    results.keySet().forEach(this::addColumn);
    for (ScriptedColumn column : columns) {
      @Nullable Object[] values = results.get(column.name());
      if (values != null) {
        column.reportProblems(values, failures);
      }
    }
    List<Vector> output = new ArrayList<>();
    for (ScriptedColumn column : columns) {
      output.add(
          column.accept(results.get(column.name()), ready.get(column.name()), size, failures));
    }
    store.append(failures.finish(output, keep));
  }

  /**
   * As {@link #append}, for new rows. A value that equals the one of that name in the row that it
   * was made from is taken to be that value, and so keeps its spelling.
   */
  public void expand(
      Schema schema,
      Batch parents,
      Map<String, @Nullable Object[]> results,
      RowFailures failures,
      IntPredicate keep) {
    Map<String, Vector> ready = new HashMap<>();
    for (int column = 0; column < schema.size(); column++) {
      String name = schema.column(column).name();
      @Nullable Object[] values = results.get(name);
      if (values != null) {
        keepSpellings(name, values, parents.column(column));
        ready.put(name, parents.column(column));
      }
    }
    append(results, ready, parents.size(), failures, keep);
  }

  /** Takes each result that equals the incoming value to be that value, with its spelling. */
  public void keepSpellings(String name, @Nullable Object[] results, Vector incoming) {
    if (incoming.spellings() != null && !isDeclared(name)) {
      LooseValues.markUnchanged(results, incoming);
    }
  }

  /** As {@link #append}, for a step that gives one row for each of the input's. */
  public void rewrite(
      Schema schema,
      Batch input,
      Map<String, @Nullable Object[]> results,
      Map<String, Vector> ready,
      RowFailures failures) {
    append(results, ready, input.size(), failures, row -> true);
    // Such a step starts with the input's columns, in their order.
    List<Integer> touched =
        IntStream.range(0, schema.size())
            .filter(index -> columns.get(index).isTouched())
            .boxed()
            .toList();
    replaced.append(
        touched.stream().map(names::get).toList(),
        failures.finish(touched.stream().map(input::column).toList()));
  }

  /** As {@link #finish}, for batches kept by {@link #rewrite}. */
  public Flow finishRewrite(Flow input, Workspace workspace) {
    return new ScriptedRewrite(
        finish(List.of(input), Step.failedSchemasAfter(input), workspace), replaced);
  }

  /**
   * The rows as a flow. A typed column that no row set is all NULL, and one that every row deleted
   * is gone.
   */
  public Flow finish(List<Flow> inputs, List<Schema> failedSchemas, Workspace workspace) {
    for (String name : List.copyOf(undeclared.keySet())) {
      String nearest = Names.nearest(name, names);
      if (nearest != null && store.rows() > 0 && !isDeclared(nearest)) {
        throw Names.unknown("column", name, names).within("types");
      }
      addColumn(name);
    }
    List<Integer> kept =
        IntStream.range(0, columns.size())
            .boxed()
            .filter(index -> columns.get(index).deletedRows() < Math.max(1, store.rows()))
            .toList();
    Schema schema =
        new Schema(kept.stream().map(index -> columns.get(index).column(stored(index))).toList());
    Set<String> touched =
        columns.stream()
            .filter(ScriptedColumn::isTouched)
            .map(ScriptedColumn::name)
            .collect(Collectors.toSet());
    Basis basis = Basis.of(inputs).kept();
    return new ScriptedFlow(schema, store, kept, inputs, failedSchemas, touched, basis, workspace);
  }

  private Stream<Vector> stored(int column) {
    return IntStream.range(0, store.batches())
        .mapToObj(index -> store.batch(index).columns())
        .filter(batch -> column < batch.size())
        .map(batch -> batch.get(column));
  }

  private boolean isDeclared(String name) {
    return columns.get(names.indexOf(name)).isDeclared();
  }

  /** Whether no row has set any column. */
  public boolean isEmpty() {
    return columns.isEmpty();
  }

  public long failedRows() {
    return store.failedRows();
  }
}
