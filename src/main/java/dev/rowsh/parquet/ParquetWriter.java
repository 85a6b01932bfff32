package dev.rowsh.parquet;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.convert.ThousandsCheck;
import dev.rowsh.files.FileLoad;
import dev.rowsh.files.FormatWriter;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.steps.relational.DuckRun;
import dev.rowsh.store.BatchStore;
import dev.rowsh.store.Duck;
import dev.rowsh.store.FineTimestamps;
import dev.rowsh.store.TableWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the rows of a load, and writes them once it is known which types hold them all. */
final class ParquetWriter implements FormatWriter {
  /** DuckDB holds a whole row group in memory on each thread. */
  private static final int CELLS_PER_ROW_GROUP = 1_228_800;

  private final FileLoad load;
  private final Schema schema;
  private final Workspace workspace;
  private final @Nullable Path target;
  private final BatchStore rows = new BatchStore();
  private final Map<Integer, FineTimestamps> timestamps;

  ParquetWriter(FileLoad load, Schema schema, Workspace workspace) {
    this.load = load;
    this.schema = schema;
    this.workspace = workspace;
    target = load.output().path();
    TableWriter.requireDistinctNames(schema);
    timestamps = FineTimestamps.forColumns(schema);
  }

  @Override
  public Conversion conversion(int column) {
    return ThousandsCheck.forLoad(load.sources(), load.schema().column(column), schema.type(column))
        .then(Conversions.load(load.schema().type(column), schema.type(column), false));
  }

  @Override
  public void write(List<Vector> columns, int size) {
    if (target != null) {
      timestamps.forEach((column, seen) -> seen.observe(columns.get(column)));
      rows.append(new Batch(columns, new long[size]));
    }
  }

  @Override
  public void finish() {
    if (target != null) {
      String file = target.toString();
      DuckRun.once(workspace, "cannot write " + load.label(), duck -> copy(duck, file));
    }
  }

  private long copy(Duck duck, String file) {
    List<Column> stored = new ArrayList<>(schema.columns());
    timestamps.forEach(
        (index, seen) -> {
          DataType type = seen.losesSomething() ? DataType.NTEXT : seen.nearest(schema.type(index));
          stored.set(index, schema.column(index).withType(type));
        });
    TableWriter table = duck.create("written", new Schema(stored));
    for (int index = 0; index < rows.batches(); index++) {
      workspace.cancellation().check();
      List<Vector> columns = new ArrayList<>(rows.batch(index).columns());
      for (int column : timestamps.keySet()) {
        if (stored.get(column).type().isText()) {
          columns.set(column, ValueText.of(columns.get(column)));
        }
      }
      table.append(columns);
    }
    table.finish();
    duck.execute("SET VARIABLE file = ?", file);
    duck.execute("SET VARIABLE types = ?", StoredTypes.write(schema));
    duck.execute(
        String.format(
            Locale.ROOT,
            "COPY written TO (getvariable('file')) (FORMAT parquet, USE_TMP_FILE false, ROW_GROUP_SIZE %d,"
                + " KV_METADATA {%s: getvariable('types')})",
            Math.max(Batch.ROWS, CELLS_PER_ROW_GROUP / Math.max(10, schema.size())),
            StoredTypes.KEY));
    return table.rows();
  }

  @Override
  public void close() {
    rows.close();
  }
}
