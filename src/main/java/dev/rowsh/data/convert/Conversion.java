package dev.rowsh.data.convert;

import dev.rowsh.data.Problems;
import dev.rowsh.data.Vector;

/** Turns values of one type into another. A conversion is safe to share between threads. */
@FunctionalInterface
public interface Conversion {
  /**
   * Converts every row that is not NULL. An error leaves NULL, a truncation the shortened value.
   */
  Vector apply(Vector input, Problems problems);

  /** This conversion, and then another of its result. */
  default Conversion then(Conversion next) {
    return (input, problems) -> next.apply(apply(input, problems), problems);
  }
}
