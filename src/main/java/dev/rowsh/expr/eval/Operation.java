package dev.rowsh.expr.eval;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import java.util.List;

/** An operator or function that computes each row from that row's operands. */
public record Operation(
    DataType type, List<Node> operands, Style style, Kernel kernel, boolean isConstant)
    implements Node {

  /** Computes one row. */
  @FunctionalInterface
  public interface Kernel {
    void compute(Row row);
  }

  enum Style {
    PLAIN,
    SLICING,
    SEEING_NULLS
  }

  private Operation(DataType type, List<Node> operands, Style style, Kernel kernel) {
    this(type, List.copyOf(operands), style, kernel, operands.stream().allMatch(Node::isConstant));
  }

  /** An operation that is NULL where any operand is. */
  public static Operation of(DataType type, List<Node> operands, Kernel kernel) {
    return new Operation(type, operands, Style.PLAIN, kernel);
  }

  /** As {@link #of}, for a result that is a view of part of the first operand's text. */
  public static Operation slicing(DataType type, List<Node> operands, Kernel kernel) {
    return new Operation(type, operands, Style.SLICING, kernel);
  }

  /** An operation whose kernel is also called where operands are NULL. */
  public static Operation seeingNulls(DataType type, List<Node> operands, Kernel kernel) {
    return new Operation(type, operands, Style.SEEING_NULLS, kernel);
  }

  @Override
  public Vector evaluate(Frame frame) {
    Vector[] inputs = new Vector[operands.size()];
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = operands.get(i).evaluate(frame);
    }
    int size = frame.size();
    Vector result =
        style == Style.SLICING
            ? TextVector.over(type, size, ((TextVector) inputs[0]).chars())
            : Vector.allocate(type, size);
    Row row = new Row(inputs, result, frame);
    for (int index = 0; index < size; index++) {
      if (style == Style.SEEING_NULLS || !anyNull(inputs, index)) {
        row.index = index;
        kernel.compute(row);
      }
    }
    return result;
  }

  private static boolean anyNull(Vector[] inputs, int index) {
    for (Vector input : inputs) {
      if (input.isNull(index)) {
        return true;
      }
    }
    return false;
  }
}
