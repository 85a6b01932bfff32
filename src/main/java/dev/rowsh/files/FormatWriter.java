package dev.rowsh.files;

import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversion;
import java.io.IOException;
import java.util.List;

/** Writes the rows of one load in one format. */
public interface FormatWriter extends AutoCloseable {
  /** Turns a column into what {@link #write} takes; a value that the format cannot hold fails. */
  default Conversion conversion(int column) {
    return (input, problems) -> input;
  }

  /** Whether a converted value leaves no mark, so that a row of such values is not read back. */
  default boolean isBlank(Vector values, int row) {
    return false;
  }

  /** Takes converted rows, all of them good. */
  void write(List<Vector> columns, int rows) throws IOException;

  /** Completes the output. */
  void finish() throws IOException;

  /** Frees what it holds, finished or not. The output is not its to close. */
  @Override
  default void close() {}
}
