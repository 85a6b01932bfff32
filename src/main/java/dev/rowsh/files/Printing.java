package dev.rowsh.files;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.FailedRow;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.Sink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;

/** Prints a flow in a file format, as a result and not as a load. */
public final class Printing {
  private Printing() {}

  /** Writes every row, and fails at the first failed one. The stream is flushed and stays open. */
  public static void print(Flow flow, FileFormat format, OutputStream out, String verb) {
    LoadOptions options = LoadOptions.of(null, LoadOptions.Formulas.FAIL);
    FileColumns columns = FileColumns.match(flow.schema(), List.of(), options, "standard output");
    FileLoad load =
        new FileLoad(
            "standard output", columns.schema(), options, null, DirectOutput.of(out), flow);
    Consumer<FailedRow> stop =
        row -> {
          throw RowFailures.stop(
              row, verb + " prints as .into(csv('-')) does; call that to pass options");
        };
    try (Sink sink = new FileSink(load, format, columns);
        BatchReader reader = flow.open(Batch.ROWS)) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        sink.write(RowFailures.requireNone(batch, verb), stop);
      }
      sink.prepare(stop);
    } catch (IOException e) {
      throw FileDestination.failure(load.label(), e);
    }
  }
}
