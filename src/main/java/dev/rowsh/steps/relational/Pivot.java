package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.BytesVector;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Origin;
import dev.rowsh.data.OwnDecimals;
import dev.rowsh.data.Schema;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.steps.Project;
import dev.rowsh.store.Duck;
import dev.rowsh.store.TableWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Spreads one column's values over new columns that another column names. */
public final class Pivot extends WholeInputStep {
  private static final int MOST_COLUMNS = 4096;
  private static final int CELLS_PER_BATCH = 1 << 18;
  private static final String NULL_NAME = "NULL";

  /**
   * What to spread.
   *
   * @param by the columns that tell one output row from another; null for all the others
   * @param combine how several values for one cell become one; without it they are an error
   * @param columns the new columns; null to read the flow now and take the names that it has
   * @param sort whether those come in the order of {@link Sort}, and not as they first appear
   */
  public record Plan(
      String nameColumn,
      String valueColumn,
      @Nullable List<String> by,
      Measure.@Nullable Kind combine,
      @Nullable List<String> columns,
      boolean sort) {}

  /** Rows of the {@code by} columns, then the name, then the value. */
  private final Flow cells;

  private final Keys keys;
  private final int width;
  private final Map<String, Integer> places = new LinkedHashMap<>();
  private final Schema schema;

  public Pivot(Flow input, Plan plan, StepOptions options, Workspace workspace) {
    super(List.of(input), options, workspace);
    Schema source = input.schema();
    String name = source.column(source.indexOf(plan.nameColumn())).name();
    String value = source.column(source.indexOf(plan.valueColumn())).name();
    List<String> others =
        source.names().stream()
            .filter(other -> !other.equals(name) && !other.equals(value))
            .toList();
    List<String> picked = new ArrayList<>(Objects.requireNonNullElse(plan.by(), others));
    width = picked.size();
    picked.add(name);
    Flow named = NumbersAsText.of(input, name, name);
    if (plan.combine() == null) {
      picked.add(value);
      cells = Project.select(named, picked);
    } else {
      Measure total = new Measure(plan.combine() + "(" + value + ")", plan.combine(), value);
      cells = new Aggregate(named, picked, List.of(total), Matching.EXACT, options, workspace);
    }
    keys = Keys.of(IntStream.range(0, width).boxed().toList(), Matching.EXACT);
    List<String> names =
        plan.columns() == null ? findNames(input, name, plan.sort()) : plan.columns();
    names.forEach(column -> places.putIfAbsent(column, width + places.size()));
    List<Column> columns = new ArrayList<>(cells.schema().columns().subList(0, width));
    Column cell = cells.schema().column(width + 1);
    places
        .keySet()
        .forEach(
            column ->
                columns.add(
                    new Column(column, cell.type())
                        .writtenLike(cell)
                        .knownToBeEmpty(cell.untyped())));
    if (columns.isEmpty()) {
      throw RowshException.misuse(
          "there are no rows, so no columns would be left", "list them in {columns: [...]}");
    }
    schema = new Schema(columns);
  }

  private List<String> findNames(Flow input, String column, boolean sort) {
    int index = input.schema().indexOf(column);
    Keys order =
        new Keys(List.of(new Keys.Part(index, false, false)), Matching.EXACT, options.locale());
    Map<String, byte[]> found = new LinkedHashMap<>();
    read(
        input,
        batch -> {
          Vector names = OwnDecimals.of(batch.column(index));
          for (int row = 0; row < batch.size(); row++) {
            String name = nameAt(names, row);
            if (!found.containsKey(name)) {
              found.put(name, order.encode(batch.take(new int[] {row}, 1)).getBytes(0));
            }
          }
          if (found.size() > MOST_COLUMNS) {
            throw RowshException.misuse(
                JsLiteral.quote(column)
                    + " would make more than "
                    + Plural.count(MOST_COLUMNS, "column"),
                "the column that holds the names comes first: pivot(names, values)");
          }
        });
    List<String> names = new ArrayList<>(found.keySet());
    if (sort) {
      names.sort(Comparator.comparing(found::get, Arrays::compareUnsigned));
    }
    return names;
  }

  /** The name of the column that a value makes. */
  public static String nameAt(Vector names, int row) {
    return Objects.requireNonNullElse(ValueText.of(names, row), NULL_NAME);
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public Set<String> touchedColumns() {
    return places.keySet();
  }

  @Override
  protected BatchReader start(Duck duck) {
    TableWriter table = PackedRows.createTable(duck, "cells");
    read(cells, batch -> table.append(PackedRows.withKeys(keys, batch)));
    table.finish();
    duck.execute("CREATE TABLE firsts AS SELECT key, min(rowid) AS number FROM cells GROUP BY key");
    String grouped =
        "SELECT packed FROM cells JOIN firsts USING (key) ORDER BY number, cells.rowid";
    return new Spreader(PackedRows.read(duck.stream(grouped, table.rows()), cells.schema()));
  }

  /** Makes one row of each run of cells with the same key. */
  private final class Spreader implements BatchReader {
    private final BatchReader grouped;
    private final BitSet filled = new BitSet();
    private Batch batch = new Batch(List.of(), new long[0]);
    private BytesVector batchKeys = new BytesVector(DataType.IMAGE, 0);
    private int cell;
    private boolean metNull;
    private boolean metNullText;

    Spreader(BatchReader grouped) {
      this.grouped = grouped;
    }

    @Override
    public @Nullable Batch next() {
      int capacity = Math.max(1, Math.min(Batch.ROWS, CELLS_PER_BATCH / schema.size()));
      List<Vector> columns =
          schema.columns().stream()
              .map(column -> Vector.allocate(column.type(), capacity))
              .toList();
      long[] positions = new long[capacity];
      int rows = 0;
      for (; rows < capacity && hasCell(); rows++) {
        positions[rows] = batch.positions()[cell];
        for (int column = 0; column < width; column++) {
          columns.get(column).copy(rows, batch.column(column), cell);
        }
        filled.clear();
        byte[] key = batchKeys.getBytes(cell);
        for (; hasCell() && Arrays.equals(key, batchKeys.getBytes(cell)); cell++) {
          for (int column = 0; column < width; column++) {
            if (!spellingNote.isGiven()) {
              spellingNote.compare(
                  schema.column(column),
                  SourceText.at(columns.get(column), rows),
                  SourceText.at(batch.column(column), cell));
            }
            SourceText.merge(columns.get(column), rows, batch.column(column), cell);
          }
          columns.get(claimPlace()).copy(rows, batch.column(width + 1), cell);
        }
      }
      return rows == 0 ? null : new Batch(columns, positions).head(rows);
    }

    private boolean hasCell() {
      if (cell == batch.size()) {
        Batch more = grouped.next();
        if (more == null) {
          return false;
        }
        batch = more;
        batchKeys = keys.encode(more);
        cell = 0;
      }
      return true;
    }

    private int claimPlace() {
      String name = nameAt(batch.column(width), cell);
      Integer place = places.get(name);
      if (place == null) {
        throw failure(
            "there is no column for " + JsLiteral.quote(name),
            "add it to {columns: [...]}, or filter such rows out first");
      }
      if (name.equals(NULL_NAME)) {
        keepNullsApart();
      }
      if (filled.get(place)) {
        throw failure(
            "a second value for column "
                + JsLiteral.quote(name)
                + (width == 0 ? "" : " of " + keys.describe(batch, cell)),
            "say how to combine them: {aggregate: 'sum'}, or 'count', 'avg', 'min', 'max', 'first' or 'last'");
      }
      filled.set(place);
      return place;
    }

    private void keepNullsApart() {
      metNull |= batch.column(width).isNull(cell);
      metNullText |= !batch.column(width).isNull(cell);
      if (metNull && metNullText) {
        String names = JsLiteral.quote(cells.schema().column(width).name());
        throw failure(
            names + " holds both NULL and the text 'NULL', which would share one column",
            "name the NULLs first, with .script(row => { row[%s] ??= '(none)' }); or, if both mean NULL, use .clean(%s, {nulls: ['NULL']})"
                .formatted(names, names));
      }
    }

    private RowshException failure(String message, String fix) {
      RowshException failure = RowshException.inData(message, fix).within(options.name());
      String source =
          Origin.describe(batch.positions()[cell], cells.schema().column(width).sourceName());
      return source == null ? failure : failure.within(source);
    }
  }
}
