package dev.rowsh.store;

import org.jspecify.annotations.Nullable;

/**
 * How much memory a DuckDB may use. Many rows only make it spill, but very wide rows must fit in
 * memory a few thousand at a time, so a limit that the user did not set can be doubled a few times.
 */
final class MemoryLimit {
  private static final String PROPERTY = "rowsh.duckdb.memory";
  private static final long USUAL_BYTES = 384_000_000;
  private static final long MOST_BYTES = 8 * USUAL_BYTES;

  static final String HOW_TO_RAISE = "allow more: ROWSH_OPTS=-D" + PROPERTY + "=8GB";

  private final @Nullable String chosen = System.getProperty(PROPERTY);
  private long bytes = USUAL_BYTES;

  /** The limit as DuckDB's setting. */
  String setting() {
    return chosen != null ? chosen : bytes + "B";
  }

  boolean isBelow(long needed) {
    return bytes < needed;
  }

  /** Doubles it if it may be; returns whether it did. */
  boolean raise() {
    boolean may = chosen == null && bytes < MOST_BYTES;
    bytes *= may ? 2 : 1;
    return may;
  }
}
