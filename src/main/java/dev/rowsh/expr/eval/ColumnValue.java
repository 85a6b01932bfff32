package dev.rowsh.expr.eval;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Vector;

/** A column of the incoming batch. */
public record ColumnValue(DataType type, int index) implements Node {
  @Override
  public Vector evaluate(Frame frame) {
    return frame.column(index);
  }

  @Override
  public boolean isConstant() {
    return false;
  }
}
