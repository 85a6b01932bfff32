package dev.rowsh.data.infer;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Vector;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.stream.IntStream;

/**
 * Values in a column that was empty when the flow was built, as its source has since changed. The
 * source lets only text in, and a step that gave the column another type lets none in.
 */
public final class LateValues {
  private LateValues() {}

  /** For a source, which has {@code found} the type anew. As text, 10 would sort before 9. */
  public static void requireText(String name, DataType found) {
    if (!found.isText()) {
      throw stale(name, "but it now holds " + found);
    }
  }

  /** For a step: the column's NULLs, in the type that it was taken for. */
  public static Vector nulls(String name, Vector values, DataType assumed) {
    if (!IntStream.range(0, values.size()).allMatch(values::isNull)) {
      throw stale(name, "and was taken for " + assumed + ", but it now holds text");
    }
    return Vector.allocate(assumed, values.size());
  }

  private static RowshException stale(String name, String change) {
    return new RowshException(
        JsLiteral.quote(name) + " had no values when the flow was built, " + change,
        "build the flow again after its source changes, or give the column's type in the source's"
            + " {types: {...}}");
  }
}
