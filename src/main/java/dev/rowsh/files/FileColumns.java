package dev.rowsh.files;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.ColumnMatch;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.message.RowshException;
import java.util.List;
import java.util.stream.IntStream;

/** The columns of a file being written, and which of the flow's columns fills each. */
record FileColumns(Schema flow, ColumnMatch match) {
  /** Fits a flow to the columns that the file already has, or to a new file if there are none. */
  static FileColumns match(Schema flow, List<String> existing, LoadOptions options, String label) {
    ColumnMatch match =
        existing.isEmpty()
            ? ColumnMatch.ofNew(flow, options)
            : ColumnMatch.of(flow, existing, options).requireAll(label);
    if (flow.size() > 0 && match.sources().stream().allMatch(source -> source < 0)) {
      throw new RowshException(
          "none of the flow's columns would be written to " + label,
          "check the map and extra options");
    }
    return new FileColumns(flow, match);
  }

  Schema schema() {
    return new Schema(
        IntStream.range(0, match.targets().size())
            .mapToObj(column -> source(column).withName(match.targets().get(column)))
            .toList());
  }

  /** The flow's column for one of the file's; one of NULLs if the flow has none. */
  Column source(int column) {
    int source = match.sources().get(column);
    return source < 0
        ? new Column(match.targets().get(column), DataType.NTEXT)
        : flow.column(source);
  }

  Vector values(Batch batch, int column) {
    int source = match.sources().get(column);
    return source < 0 ? Vector.allocate(DataType.NTEXT, batch.size()) : batch.column(source);
  }
}
