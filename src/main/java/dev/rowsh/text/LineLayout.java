package dev.rowsh.text;

import dev.rowsh.data.TextVector;
import dev.rowsh.data.convert.Conversion;

/** How the fields of a row make a line. */
interface LineLayout {
  /** Fails the values of a column that a line cannot hold. */
  Conversion fit(int column, boolean isText);

  /** Adds a row, without its line end. */
  void write(TextVector[] columns, int row, Chars out);
}
