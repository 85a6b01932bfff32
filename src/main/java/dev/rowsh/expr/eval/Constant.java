package dev.rowsh.expr.eval;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A literal, a variable's value, or a part that was computed once because no row changes it. */
public final class Constant implements Node {
  private final Vector value;
  private volatile Vector repeated;

  /** The constant with the value of this one-row vector. */
  public Constant(Vector value) {
    this.value = value;
    repeated = value;
  }

  /** Computes a constant node now. One that fails is kept, to fail only rows that reach it. */
  public static Node fold(Node node) {
    if (!node.isConstant() || node instanceof Constant) {
      return node;
    }
    Problems problems = new Problems(1);
    Vector value = node.evaluate(new Frame(List.of(), 1, problems));
    return problems.isEmpty() ? new Constant(value) : node;
  }

  /** The node's value, boxed, if it is a constant that is not NULL. */
  public static @Nullable Object valueOf(Node node) {
    return node instanceof Constant constant ? constant.value.get(0) : null;
  }

  @Override
  public DataType type() {
    return value.type();
  }

  @Override
  public Vector evaluate(Frame frame) {
    Vector vector = repeated;
    if (vector.size() != frame.size()) {
      vector = value.take(new int[frame.size()], frame.size());
      repeated = vector;
    }
    return vector;
  }

  @Override
  public boolean isConstant() {
    return true;
  }
}
