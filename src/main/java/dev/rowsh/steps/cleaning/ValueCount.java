package dev.rowsh.steps.cleaning;

import java.util.Collection;
import java.util.Comparator;

/** A value and how many rows have it. */
public record ValueCount(String value, long rows) {
  /** The commonest first, and equally common ones by character code. */
  public static final Comparator<ValueCount> COMMONEST =
      Comparator.comparingLong(ValueCount::rows).reversed().thenComparing(ValueCount::value);

  public static long total(Collection<ValueCount> values) {
    return values.stream().mapToLong(ValueCount::rows).sum();
  }
}
