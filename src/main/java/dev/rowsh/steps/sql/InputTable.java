package dev.rowsh.steps.sql;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Schema;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.store.BatchStore;
import dev.rowsh.store.Duck;
import dev.rowsh.store.FineTimestamps;
import dev.rowsh.store.TableWriter;
import dev.rowsh.syntax.SqlNames;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A flow as a table. Beside it, row for row, a ledger holds what the table cannot: each row's
 * source position, unusual spellings, and the exact text of offsets and of seven-digit timestamps
 * that DuckDB would cut.
 */
final class InputTable {
  private final String name;
  private final Schema schema;
  private final Map<Integer, FineTimestamps> timestamps;

  private final List<Integer> repeated;
  private final boolean keepsAll;
  private final BitSet spelt = new BitSet();
  private final BitSet unusual = new BitSet();

  /**
   * @param repeated the columns whose values reach the query's result
   * @param keepsAll whether usual spellings are kept too: 250.1 is usual only until it is widened
   */
  InputTable(String name, Schema schema, List<Integer> repeated, boolean keepsAll) {
    this.keepsAll = keepsAll;
    this.repeated = repeated.stream().filter(column -> !schema.type(column).isText()).toList();
    this.name = name;
    this.schema = schema;
    timestamps = FineTimestamps.forColumns(schema);
  }

  private static String ledgerOf(String table) {
    return "rowsh_ledger_" + table;
  }

  /** Fills the table and its ledger with the batches that {@code source} passes on. */
  void load(Duck duck, Consumer<Consumer<Batch>> source) {
    if (timestamps.isEmpty()) {
      write(duck, source);
      return;
    }
    // Which type holds such a column best depends on all of its values.
    try (BatchStore kept = new BatchStore()) {
      source.accept(
          batch -> {
            timestamps.forEach((column, seen) -> seen.observe(batch.column(column)));
            kept.append(batch);
          });
      write(
          duck, writer -> IntStream.range(0, kept.batches()).mapToObj(kept::batch).forEach(writer));
    }
  }

  private void write(Duck duck, Consumer<Consumer<Batch>> source) {
    List<Column> stored = new ArrayList<>(schema.columns());
    List<Column> entries = new ArrayList<>(List.of(new Column("position", DataType.I8)));
    timestamps.forEach(
        (column, seen) -> {
          DataType type = seen.nearest(schema.type(column));
          stored.set(column, schema.column(column).withType(type));
          entries.add(new Column("stored" + column, type));
          entries.add(new Column(exactColumn(column), DataType.NTEXT));
        });
    repeated.forEach(column -> entries.add(new Column(spellingColumn(column), DataType.NTEXT)));
    TableWriter table = duck.create(name, new Schema(stored));
    TableWriter ledger = duck.create(ledgerOf(name), new Schema(entries));
    source.accept(
        batch -> {
          table.append(batch.columns());
          ledger.append(entries(batch));
        });
    table.finish();
    ledger.finish();
  }

  private List<Vector> entries(Batch batch) {
    LongVector positions = new LongVector(DataType.I8, batch.size());
    for (int row = 0; row < batch.size(); row++) {
      positions.setLong(row, batch.positions()[row]);
    }
    List<Vector> entries = new ArrayList<>(List.of(positions));
    for (int column : timestamps.keySet()) {
      entries.add(batch.column(column));
      entries.add(ValueText.of(batch.column(column)));
    }
    for (int column : repeated) {
      Vector values = batch.column(column);
      TextVector all = values.spellings();
      TextVector spellings = keepsAll && all != null ? all : SourceText.unusual(values);
      entries.add(spellings);
      if (values.spellings() != null) {
        spelt.set(column);
      }
      if (IntStream.range(0, batch.size()).anyMatch(row -> !spellings.isNull(row))) {
        unusual.set(column);
      }
    }
    return entries;
  }

  /** Whether a column's values came with their source text. */
  boolean isSpelt(int column) {
    return spelt.get(column);
  }

  /** Whether the ledger has a spelling for some value in this column. */
  boolean hasUnusualSpellings(int column) {
    return unusual.get(column);
  }

  static String spellingColumn(int column) {
    return "spelling" + column;
  }

  /** The SQL for a column's value, where the table is {@code t}. */
  String value(int column) {
    return "t." + SqlNames.quote(schema.column(column).name());
  }

  /** The SQL for its spelling, where the ledger is {@code ledger}. */
  String spelling(int column) {
    return schema.type(column).isText() ? value(column) : "ledger." + spellingColumn(column);
  }

  /** Whether the table holds less than all of some value in this column. */
  boolean alters(int column) {
    FineTimestamps seen = timestamps.get(column);
    return seen != null && seen.losesSomething();
  }

  String ledger() {
    return SqlNames.quote(ledgerOf(name));
  }

  static String exactColumn(int column) {
    return "exact" + column;
  }

  /** A query for each value of a column: as it is {@code stored}, and its {@code exact} text. */
  String valuesOf(int column) {
    return "SELECT stored%s AS stored, %s AS exact FROM %s"
        .formatted(column, exactColumn(column), ledger());
  }
}
