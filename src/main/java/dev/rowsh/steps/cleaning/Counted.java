package dev.rowsh.steps.cleaning;

import java.util.Collection;
import java.util.Comparator;

/** A value and how many rows have it. */
public record Counted(String value, long rows) {
  /** The commonest first, and equally common ones by character code. */
  public static final Comparator<Counted> COMMONEST =
      Comparator.comparingLong(Counted::rows).reversed().thenComparing(Counted::value);

  public static long total(Collection<Counted> values) {
    return values.stream().mapToLong(Counted::rows).sum();
  }
}
