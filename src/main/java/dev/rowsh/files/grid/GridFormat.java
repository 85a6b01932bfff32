package dev.rowsh.files.grid;

import dev.rowsh.files.SourceFile;
import java.io.IOException;
import java.util.List;

/** A way to read files. Equal formats give the same cells, so that a parse can be kept. */
public interface GridFormat {
  Grid open(SourceFile file) throws IOException;

  /** The formats to open, one or more: a pattern of sheets gives one for each sheet. */
  default List<? extends GridFormat> parts(SourceFile file) {
    return List.of(this);
  }
}
