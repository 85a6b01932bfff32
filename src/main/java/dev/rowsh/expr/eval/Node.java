package dev.rowsh.expr.eval;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Vector;

/** A checked part of an expression. Nodes never change, so threads share them. */
public interface Node {
  DataType type();

  /** The value for each of the frame's rows. A row that fails is NULL, with a problem noted. */
  Vector evaluate(Frame frame);

  /** Whether the value is the same for every row and at every time. */
  boolean isConstant();

  /** The node to use when this one is the whole expression, so that its type is a column's. */
  default Node asResult() {
    return this;
  }
}
