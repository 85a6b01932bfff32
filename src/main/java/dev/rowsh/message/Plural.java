package dev.rowsh.message;

import java.util.Locale;

/** Counts as messages write them. */
public final class Plural {
  private Plural() {}

  /** A count with its noun, such as {@code 1 row} or {@code 1,200 rows}. */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
