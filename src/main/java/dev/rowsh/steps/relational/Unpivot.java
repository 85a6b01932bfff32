package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.Notation;
import dev.rowsh.data.Origin;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.CommonType;
import dev.rowsh.flow.Flow;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns each of some columns into a row of its name and its value, beside the other columns. */
public final class Unpivot implements Flow {
  public static final String FORM = "as in unpivot(['Jan', 'Feb'], 'Month', 'Sales')";

  private final Flow input;
  private final List<Integer> folded;
  private final List<Integer> kept;
  private final boolean dropNulls;
  private final Vector names;
  private final DataType valueType;
  private final Schema schema;

  /** The source name of the values, which stands for another column's cell in each row. */
  private final String alias;

  private final Map<Origin, List<Origin>> originsByColumn = new ConcurrentHashMap<>();

  public Unpivot(
      Flow input, List<String> columns, String nameColumn, String valueColumn, boolean dropNulls) {
    this.input = input;
    this.dropNulls = dropNulls;
    Schema source = input.schema();
    folded = columns.stream().map(source::indexOf).distinct().toList();
    kept = new ArrayList<>(IntStream.range(0, source.size()).boxed().toList());
    kept.removeAll(folded);
    valueType =
        folded.stream()
            .map(source::column)
            .reduce(CommonType::of)
            .map(Column::type)
            .orElseThrow(() -> RowshException.misuse("name the columns to turn into rows", FORM));
    List<String> labels = folded.stream().map(source.names()::get).toList();
    names =
        Vector.of(
            DataType.inferredText(labels.stream().mapToInt(String::length).max().orElse(0)),
            labels);
    for (String name : List.of(nameColumn, valueColumn)) {
      if (kept.contains(source.names().indexOf(name))) {
        throw RowshException.misuse(
            "there is already a column " + JsLiteral.quote(name),
            "list the columns to turn, then name the two new ones, " + FORM);
      }
    }
    List<Column> output = new ArrayList<>(kept.stream().map(source::column).toList());
    output.add(new Column(nameColumn, names.type()));
    alias = Column.SEVERAL_SOURCES + labels;
    Notation notation =
        folded.stream()
            .map(index -> source.column(index).notation())
            .reduce(Notation::and)
            .orElseThrow();
    boolean empty = folded.stream().allMatch(index -> source.column(index).untyped());
    output.add(
        new Column(valueColumn, valueType, alias, null)
            .withNotation(notation)
            .knownToBeEmpty(empty));
    schema = new Schema(output);
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public List<Flow> inputs() {
    return List.of(input);
  }

  @Override
  public Set<String> touchedColumns() {
    return Set.copyOf(schema.names().subList(kept.size(), schema.size()));
  }

  @Override
  public BatchReader open(int batchRows) {
    BatchReader reader = input.open(batchRows);
    int sliceRows = Math.max(1, Batch.ROWS / folded.size());
    return new BatchReader() {
      private @Nullable Batch batch;
      private List<Vector> values = List.of();
      private int from;

      @Override
      public @Nullable Batch next() {
        if (batch == null || from >= batch.size()) {
          batch = reader.next();
          if (batch == null) {
            return null;
          }
          Batch read = batch;
          values =
              folded.stream()
                  .map(i -> Union.widen(input.schema().column(i), read.column(i), valueType))
                  .toList();
          from = 0;
        }
        int start = from;
        from = Math.min(batch.size(), start + sliceRows);
        return fold(batch, values, start, from);
      }

      @Override
      public void close() {
        reader.close();
      }
    };
  }

  private Batch fold(Batch batch, List<Vector> values, int from, int to) {
    int[] rows = new int[(to - from) * values.size()];
    int[] labels = new int[rows.length];
    Vector value = Vector.allocate(valueType, rows.length);
    int count = 0;
    for (int row = from; row < to; row++) {
      for (int column = 0; column < values.size(); column++) {
        if (!dropNulls || !values.get(column).isNull(row)) {
          rows[count] = row;
          labels[count] = column;
          value.copy(count++, values.get(column), row);
        }
      }
    }
    List<FailedRow> failed =
        batch.failed().stream()
            .filter(
                row -> row.rowsBefore() >= from && (row.rowsBefore() < to || to == batch.size()))
            .toList();
    Batch repeated =
        new Batch(kept.stream().map(batch::column).toList(), batch.positions(), failed)
            .take(rows, count);
    List<Vector> columns = new ArrayList<>(repeated.columns());
    columns.add(names.take(labels, count));
    columns.add(value.head(count));
    long[] positions = new long[count];
    Arrays.setAll(positions, row -> positionOfCell(repeated.positions()[row], labels[row]));
    return new Batch(columns, positions, repeated.failed());
  }

  private long positionOfCell(long position, int column) {
    return position == Origin.NOWHERE
        ? position
        : originsByColumn
            .computeIfAbsent(Origin.of(position), this::aliased)
            .get(column)
            .position(Origin.number(position));
  }

  private List<Origin> aliased(Origin origin) {
    return folded.stream()
        .map(index -> origin.withAlias(alias, input.schema().column(index).sourceName()))
        .toList();
  }
}
