package dev.rowsh.expr.eval;

import dev.rowsh.data.DataType;

/**
 * An integer whose values are known to lie in a range. It lets {@code REPLICATE("0", 5 - LEN(x))}
 * have a length.
 */
public record Bounded(Node node, long least, long most) implements Annotated {
  /** The range of any integer, cut to that of {@code DT_I4} so that sums cannot overflow. */
  public static Bounded of(Node node) {
    if (node instanceof Bounded bounded) {
      return bounded;
    }
    if (node instanceof Constant && Constant.valueOf(node) == null) {
      return new Bounded(node, 0, 0);
    }
    if (Constant.valueOf(node) instanceof Long value && value == value.intValue()) {
      return new Bounded(node, value, value);
    }
    return new Bounded(node, Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  /** The sum or difference of two integers, with its range if that is known. */
  static Node sum(Node result, Node left, Node right, boolean subtract) {
    if (!result.type().equals(DataType.I4)) {
      return result;
    }
    Bounded a = of(left);
    Bounded b = of(right);
    long least = subtract ? a.least - b.most : a.least + b.least;
    long most = subtract ? a.most - b.least : a.most + b.most;
    return new Bounded(
        result, Math.max(least, Integer.MIN_VALUE), Math.min(most, Integer.MAX_VALUE));
  }
}
