package dev.rowsh.expr.eval;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Vector;

/** A node that computes what another does, and adds something that the checker knows of it. */
public interface Annotated extends Node {
  Node node();

  @Override
  default DataType type() {
    return node().type();
  }

  @Override
  default Vector evaluate(Frame frame) {
    return node().evaluate(frame);
  }

  @Override
  default boolean isConstant() {
    return node().isConstant();
  }
}
