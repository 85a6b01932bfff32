package dev.rowsh.expr;

import dev.rowsh.data.Vector;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The variables that an expression can read, by qualified name such as {@code User::Rate}. */
public interface Variables {
  Variables NONE = of(Map.of());

  Set<String> names();

  /** The value of one of {@link #names}, as a vector of one row. */
  Vector value(String name);

  static Variables of(Map<String, Vector> values) {
    return new Variables() {
      @Override
      public Set<String> names() {
        return values.keySet();
      }

      @Override
      public Vector value(String name) {
        return Objects.requireNonNull(values.get(name));
      }
    };
  }
}
