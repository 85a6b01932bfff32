package dev.rowsh.js;

import dev.rowsh.flow.Flow;

/** Where a script's output goes. */
public interface Display {
  /** Shows the first rows of a flow. */
  void table(Flow flow, int rows);

  void line(String text);
}
