package dev.rowsh.files.grid;

import dev.rowsh.files.SourceFile;
import java.io.IOException;

/** A way to read files. Equal formats give the same cells, so that a parse can be kept. */
public interface GridFormat {
  Grid open(SourceFile file) throws IOException;
}
