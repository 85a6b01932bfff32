package dev.rowsh.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Origin;
import dev.rowsh.data.Schema;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/**
 * A flow of boxed values in batches of a few rows: the plain model that steps are tested against.
 */
public record Table(Schema schema, List<List<Object>> rows) implements Flow {
  /** Every type, with decimals of each size that DuckDB stores in its own way. */
  public static final List<DataType> TYPES =
      Stream.concat(
              Values.TYPES.stream(), Stream.of(DataType.numeric(4, 1), DataType.numeric(18, 0)))
          .toList();

  private static final Origin ORIGIN = Origin.rows("table");
  private static final int BATCH_ROWS = 7;

  /** Tables of these columns, named {@code A}, {@code B}..., in which values often repeat. */
  public static Arbitrary<Table> of(List<DataType> types) {
    List<Column> columns = new ArrayList<>();
    for (DataType type : types) {
      String name = Character.toString('A' + columns.size() % 26).repeat(1 + columns.size() / 26);
      columns.add(new Column(name, type, name, null));
    }
    return Combinators.combine(
            types.stream().map(type -> Values.of(type).list().ofMinSize(1).ofMaxSize(5)).toList())
        .flatAs(
            pools ->
                Combinators.combine(
                        pools.stream()
                            .map(pool -> Arbitraries.<Object>of(pool.toArray()).injectNull(0.15))
                            .toList())
                    .as(row -> (List<Object>) new ArrayList<>(row))
                    .list()
                    .ofMaxSize(30))
        .map(rows -> new Table(new Schema(columns), rows));
  }

  /** Tables with this many columns of any types. */
  public static Arbitrary<Table> any(int columns) {
    return Arbitraries.of(TYPES).list().ofSize(columns).flatMap(Table::of);
  }

  /** Each row of a flow as the exact texts of its values, and then where it is from. */
  public static List<List<String>> read(Flow flow) {
    List<List<String>> rows = new ArrayList<>();
    try (BatchReader reader = flow.open(Batch.ROWS)) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        assertThat(batch.failed()).isEmpty();
        for (int row = 0; row < batch.size(); row++) {
          List<String> texts = new ArrayList<>();
          for (Vector column : batch.columns()) {
            assertThat(column.type()).isEqualTo(flow.schema().type(texts.size()));
            texts.add(ValueText.of(column, row));
          }
          texts.add(Origin.describe(batch.positions()[row], null));
          rows.add(texts);
        }
      }
    }
    return rows;
  }

  public Object value(int row, int column) {
    return rows.get(row).get(column);
  }

  @Override
  public BatchReader open(int batchRows) {
    List<Batch> batches = new ArrayList<>();
    for (int first = 0; first < rows.size(); first += BATCH_ROWS) {
      List<List<Object>> some = rows.subList(first, Math.min(rows.size(), first + BATCH_ROWS));
      IntFunction<Vector> vector =
          column ->
              Vector.of(schema.type(column), some.stream().map(row -> row.get(column)).toList());
      batches.add(
          new Batch(
              IntStream.range(0, schema.size()).mapToObj(vector).toList(),
              ORIGIN.positions(first + 1, some.size())));
    }
    return BatchReader.of(batches);
  }
}
