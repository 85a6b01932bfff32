package dev.rowsh.steps.sql;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Origin;
import dev.rowsh.data.Schema;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.GoodRows;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.Diagnosis.Category;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.steps.relational.DuckRun;
import dev.rowsh.steps.relational.ResultRows;
import dev.rowsh.store.BatchStore;
import dev.rowsh.store.Duck;
import dev.rowsh.store.ResultReader;
import dev.rowsh.syntax.SqlEditor;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of a query over flows. A column that only repeats a table's values keeps its SSIS
 * type; a computed one takes the type nearest to DuckDB's.
 */
public final class SqlQuery implements Flow {
  private static final int DOUBLE_DIGITS = 15;

  private final CheckedQuery query;
  private final List<Vector> parameters;
  private final List<Flow> inputs;
  private final boolean passesFailedRows;
  private final StepOptions options;
  private final Workspace workspace;

  /**
   * Checks a query.
   *
   * @param input the flow that it is a step of; null if it is a source, as a workbook's query is
   * @param tables finds the flow for a table's name, or throws
   * @param parameters a vector of one row for each {@code ?}
   */
  public SqlQuery(
      String sql,
      @Nullable Flow input,
      Function<String, Flow> tables,
      List<Vector> parameters,
      StepOptions options,
      Workspace workspace) {
    this.parameters = parameters;
    this.options = options;
    this.workspace = workspace;
    SqlEditor tokens = Translation.of(sql, parameters);
    query =
        DuckRun.once(
            workspace,
            options.name(),
            duck -> {
              prepare(duck, parameters);
              return CheckedQuery.of(tokens, tables, duck);
            });
    inputs =
        Stream.concat(Stream.ofNullable(input), query.flows().values().stream())
            .distinct()
            .toList();
    passesFailedRows = input == null && query.rowByRow();
    noteComputedOffsets();
  }

  private static void prepare(Duck duck, List<Vector> parameters) {
    for (int index = 0; index < parameters.size(); index++) {
      duck.setVariable(Translation.variable(index), asLiteral(parameters.get(index)));
    }
    ExactDecimals.prepare(duck);
    DateShifts.prepare(duck);
    duck.seal();
  }

  // In SQL 1.1 is a decimal, so as a parameter it must not make a product of decimals a float.
  private static Vector asLiteral(Vector parameter) {
    if (!(parameter instanceof DoubleVector numbers) || numbers.isNull(0)) {
      return parameter;
    }
    BigDecimal number = BigDecimal.valueOf(numbers.getDouble(0));
    int digits = Math.max(number.precision(), number.scale() + 1);
    return number.scale() < 0 || digits > DOUBLE_DIGITS
        ? parameter
        : Vector.of(DataType.numeric(digits, number.scale()), List.of(number));
  }

  private void noteComputedOffsets() {
    Predicate<Column> hasOffset = column -> column.type().kind() == TypeKind.DBTIMESTAMPOFFSET;
    if (query.flows().values().stream()
        .noneMatch(flow -> flow.schema().columns().stream().anyMatch(hasOffset))) {
      return;
    }
    for (int index = 0; index < schema().size(); index++) {
      Column column = schema().column(index);
      if (hasOffset.test(column) && query.traces().get(index).computed()) {
        String name = JsLiteral.quote(column.name());
        workspace.note(
            options.name() + ": " + name + " is computed, so it is in UTC, to the microsecond");
      }
    }
  }

  @Override
  public Schema schema() {
    return query.schema();
  }

  @Override
  public List<Flow> inputs() {
    return inputs;
  }

  @Override
  public List<Schema> failedSchemas() {
    Stream<Schema> passed =
        passesFailedRows ? inputs.get(0).failedSchemas().stream() : Stream.empty();
    return Stream.concat(passed, Stream.of(schema())).distinct().toList();
  }

  @Override
  public BatchReader open(int batchRows) {
    return BatchReader.blaming(
        Category.SQL, () -> new DuckRun(workspace, options.name(), this::start));
  }

  private BatchReader start(Duck duck) {
    prepare(duck, parameters);
    BatchStore failed = new BatchStore();
    boolean widens =
        query.origins().stream()
            .anyMatch(origin -> origin.computed() && !origin.sources().isEmpty());
    Map<String, InputTable> tables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Map.Entry<String, Flow> input : query.flows().entrySet()) {
      String name = input.getKey();
      Flow flow = input.getValue();
      InputTable table = new InputTable(name, flow.schema(), repeated(name), widens);
      tables.put(name, table);
      Flow good = passesFailedRows ? new FailedRowsAside(flow, failed) : flow;
      table.load(duck, writer -> GoodRows.read(good, options.name(), workspace, writer));
    }
    String select = ResultQuery.run(query, tables, duck);
    ResultReader result = duck.stream(select, duck.count(ResultQuery.TABLE));
    List<Integer> spelt = ResultQuery.columnsWhere(query, tables, InputTable::isSpelt);
    List<Integer> unusual =
        ResultQuery.columnsWhere(query, tables, InputTable::hasUnusualSpellings);
    BatchReader failures = failed.read();
    return () -> {
      Batch batch = failures.next();
      if (batch != null) {
        return batch.withColumns(
            schema().columns().stream().map(column -> Vector.allocate(column.type(), 0)).toList());
      }
      ResultReader.Rows rows = result.next();
      return rows == null ? null : typed(rows, spelt, unusual);
    };
  }

  private List<Integer> repeated(String table) {
    return query.origins().subList(0, schema().size()).stream()
        .flatMap(trace -> trace.sources().stream())
        .filter(source -> source.table().equalsIgnoreCase(table))
        .map(Lineage.Source::column)
        .distinct()
        .toList();
  }

  private Batch typed(ResultReader.Rows rows, List<Integer> spelt, List<Integer> unusual) {
    LongVector sources = (LongVector) rows.columns().get(schema().size());
    long[] positions = new long[rows.size()];
    Arrays.setAll(positions, row -> sources.isNull(row) ? Origin.NOWHERE : sources.getLong(row));
    return ResultRows.toBatch(
        rows,
        schema(),
        positions,
        options,
        (values, column) -> {
          int index = unusual.indexOf(column);
          Vector spellings = index < 0 ? null : rows.columns().get(schema().size() + 1 + index);
          return spelt.contains(column) ? respelt(values, column, spellings) : values;
        });
  }

  /** The values with their source text, which is their usual text except in {@code unusual}. */
  private Vector respelt(Vector values, int column, @Nullable Vector unusual) {
    TextVector texts = ValueText.of(values);
    for (int row = 0; unusual != null && row < texts.size(); row++) {
      if (!unusual.isNull(row)) {
        texts.copy(row, unusual, row);
      }
    }
    Vector spelt = values.withSpellings(texts);
    return values.type().isText()
        ? SourceText.of(SourceText.requireKept(schema().column(column), spelt))
        : spelt;
  }

  /** A flow's good rows; its failed ones go to a store. */
  private record FailedRowsAside(Flow flow, BatchStore failed) implements Flow {
    @Override
    public Schema schema() {
      return flow.schema();
    }

    @Override
    public BatchReader open(int batchRows) {
      return flow.open(batchRows)
          .map(
              batch -> {
                if (!batch.failed().isEmpty()) {
                  failed.append(batch.take(new int[0], 0));
                }
                return batch.withFailed(List.of());
              });
    }
  }
}
