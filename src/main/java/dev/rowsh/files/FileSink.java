package dev.rowsh.files;

import dev.rowsh.data.Batch;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.flow.FittedColumns;
import dev.rowsh.flow.LoadCounts;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.Sink;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Converts each batch for its format, sends back the rows that do not fit, and writes the rest. */
final class FileSink implements Sink {
  private final FileLoad load;
  private final FileColumns columns;
  private final FormatWriter writer;
  private final boolean keepsOtherParts;

  private final List<Conversion> conversions = new ArrayList<>();
  private long written;
  private long ignored;
  private long empty;

  /** Once it is made, it owns the load's output. */
  FileSink(FileLoad load, FileFormat format, FileColumns columns) throws IOException {
    this.load = load;
    this.columns = columns;

    keepsOtherParts = format.part() != null;
    writer = format.open(load);
    for (int column = 0; column < load.schema().size(); column++) {
      conversions.add(writer.conversion(column));
    }
  }

  @Override
  public FittedColumns convert(Batch batch) {
    return FittedColumns.of(
        conversions.size(),
        batch.size(),
        (column, problems) ->
            conversions.get(column).apply(columns.values(batch, column), problems));
  }

  @Override
  public void write(Batch batch, FittedColumns converted, Consumer<FailedRow> refused) {
    RowFailures failures =
        new RowFailures(load.options().step(), columns.flow(), batch.withFailed(List.of()));

    for (int column = 0; column < conversions.size(); column++) {
      Problems problems = converted.problems().get(column);
      if (!problems.isEmpty()) {
        failures.report(problems, columns.source(column));
      }
    }
    Batch good = failures.finish(converted.columns());
    good.failed().forEach(refused);
    try {
      writer.write(good.columns(), good.size());
    } catch (IOException e) {
      throw FileDestination.failure(load.label(), e);
    }
    written += good.size();
    ignored += failures.ignored();
    empty += emptyRows(good.columns(), good.size());
  }

  private int emptyRows(List<Vector> values, int rows) {
    int count = 0;
    Vector[] columns = values.toArray(new Vector[0]);
    for (int row = 0; row < rows && columns.length > 0; row++) {
      int column = 0;
      while (column < columns.length && writer.isBlank(columns[column], row)) {
        column++;
      }
      count += column == columns.length ? 1 : 0;
    }
    return count;
  }

  @Override
  public LoadCounts prepare(Consumer<FailedRow> refused) {
    try {
      finish();
    } catch (IOException e) {
      throw FileDestination.failure(load.label(), e);
    }
    return LoadCounts.written(written)
        .setIfAny(LoadCounts.Count.IGNORED, ignored)
        .setIfAny(LoadCounts.Count.EMPTY, empty);
  }

  private void finish() throws IOException {
    if (keepsOtherParts) {
      load.output().reserve();
      load.output().restart();
    }
    writer.finish();
    load.output().prepare();
  }

  @Override
  public void commit() {
    try {
      load.output().reserve();
      if (load.output().isOutdated()) {
        if (keepsOtherParts) {
          finish();
        } else if (load.options().mode() == LoadOptions.Mode.APPEND) {
          throw new RowshException(
              load.label()
                  + " was changed by another program during the load, so nothing was appended",
              "run the load again");
        }
      }
      load.output().commit();
    } catch (IOException e) {
      throw FileDestination.failure(load.label(), e);
    }
  }

  @Override
  public void close() {

    try (Output output = load.output()) {
      writer.close();
    } catch (IOException e) {
      throw FileDestination.failure(load.label(), e);
    }
  }
}
