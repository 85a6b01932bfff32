package dev.rowsh.expr.eval;

import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Vector;

/**
 * {@code &&} or {@code ||} in three-valued logic. The right side is computed only for the rows that
 * the left does not decide.
 *
 * @param decisive the value that settles the result: false for {@code &&}, true for {@code ||}
 */
public record Logical(boolean decisive, Node left, Node right, boolean isConstant) implements Node {
  public Logical(boolean decisive, Node left, Node right) {
    this(decisive, left, right, left.isConstant() && right.isConstant());
  }

  @Override
  public DataType type() {
    return DataType.BOOL;
  }

  @Override
  public Vector evaluate(Frame frame) {
    long settled = decisive ? 1 : 0;
    LongVector first = (LongVector) left.evaluate(frame);
    LongVector result = new LongVector(DataType.BOOL, frame.size());
    int[] open = new int[frame.size()];
    int count = 0;
    for (int row = 0; row < open.length; row++) {
      if (!first.isNull(row) && first.getLong(row) == settled) {
        result.setLong(row, settled);
      } else {
        open[count++] = row;
      }
    }
    if (count > 0) {
      LongVector second = (LongVector) right.evaluate(frame.select(open, count));
      for (int i = 0; i < count; i++) {
        if (!second.isNull(i) && (second.getLong(i) == settled || !first.isNull(open[i]))) {
          result.setLong(open[i], second.getLong(i));
        }
      }
    }
    return result;
  }
}
