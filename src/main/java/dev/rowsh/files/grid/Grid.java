package dev.rowsh.files.grid;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.DoubleConsumer;

/** One open table of raw cells. */
public interface Grid extends AutoCloseable {
  Layout layout();

  /** Writes every row in order, and reports the share done, from 0 to 1, now and then. */
  void read(CellWriter out, DoubleConsumer progress) throws IOException;

  /** For each of these rows, the columns in which a merged area ends. Ask before reading. */
  default Map<Long, BitSet> mergeEnds(List<Long> rows) throws IOException {
    return Map.of();
  }

  /** How many rows of data may follow its range next time; none if it has no fixed last row. */
  default OptionalInt rowsBelow() {
    return OptionalInt.empty();
  }

  /** What the user should know about the rows, once they are read. */
  default List<String> notes() {
    return List.of();
  }

  @Override
  void close() throws IOException;
}
