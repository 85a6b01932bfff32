package dev.rowsh.expr.eval;

import dev.rowsh.data.Batch;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Vector;

/** A value, and another of the same type that is computed only where the first is NULL. */
public record Fallback(Node value, Node otherwise) implements Node {
  @Override
  public DataType type() {
    return value.type();
  }

  @Override
  public Vector evaluate(Frame frame) {
    Vector values = value.evaluate(frame);
    int[] missing = new int[frame.size()];
    int count = 0;
    for (int row = 0; row < missing.length; row++) {
      if (values.isNull(row)) {
        missing[count++] = row;
      }
    }
    if (count == 0) {
      return values;
    }
    Vector result = values.take(Batch.firstRows(missing.length), missing.length);
    Choice.fill(result, otherwise, frame, missing, count);
    return result;
  }

  @Override
  public boolean isConstant() {
    return value.isConstant() && otherwise.isConstant();
  }
}
