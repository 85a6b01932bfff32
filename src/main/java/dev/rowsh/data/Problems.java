package dev.rowsh.data;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Collects the problems met while computing one vector: for each row its first error and
 * truncation.
 */
public final class Problems {
  private final int size;
  private @Nullable Problem @Nullable [] errors;
  private @Nullable Problem @Nullable [] truncations;

  public Problems(int size) {
    this.size = size;
  }

  public void add(int row, Problem problem) {
    if (errors == null || truncations == null) {
      errors = new Problem[size];
      truncations = new Problem[size];
    }
    @Nullable Problem[] slots = problem.isTruncation() ? truncations : errors;
    if (slots[row] == null) {
      slots[row] = problem;
    }
  }

  /** Adds the problem that a test finds in each value, and gives the values with NULL for those. */
  public Vector refuse(Vector values, IntFunction<@Nullable Problem> test) {
    int[] rows = null;
    for (int row = 0; row < values.size(); row++) {
      Problem problem = values.isNull(row) ? null : test.apply(row);
      if (problem != null) {
        add(row, problem);
        rows = rows == null ? Batch.firstRows(values.size()) : rows;
        rows[row] = -1;
      }
    }
    return rows == null ? values : values.take(rows, rows.length);
  }

  public boolean isEmpty() {
    return errors == null;
  }

  public @Nullable Problem error(int row) {
    return errors == null ? null : errors[row];
  }

  public @Nullable Problem truncation(int row) {
    return truncations == null ? null : truncations[row];
  }

  /** The row's error or, failing that, its truncation. */
  public @Nullable Problem get(int row) {
    Problem error = error(row);
    return error != null ? error : truncation(row);
  }
}
