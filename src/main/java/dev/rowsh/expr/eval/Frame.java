package dev.rowsh.expr.eval;

import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Vector;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a node is computed for: a batch, or those of its rows that take a branch. Rows are
 * numbered from 0 within the frame.
 *
 * @param now one reading of the clock for the whole batch
 */
public record Frame(
    List<Vector> columns, int @Nullable [] batchRows, int size, Problems problems, Instant now) {

  public Frame(List<Vector> columns, int size, Problems problems) {
    this(columns, null, size, problems, Instant.now());
  }

  Vector column(int index) {
    Vector column = columns.get(index);
    return batchRows == null ? column : column.take(batchRows, size);
  }

  /** The frame of the first {@code count} of these rows, which ascend. */
  Frame select(int[] rows, int count) {
    if (count == size) {
      return this;
    }
    int[] selected = new int[count];
    for (int i = 0; i < count; i++) {
      selected[i] = batchRows == null ? rows[i] : batchRows[rows[i]];
    }
    return new Frame(columns, selected, count, problems, now);
  }

  void fail(int row, Problem problem) {
    problems.add(batchRows == null ? row : batchRows[row], problem);
  }

  /** Takes over the problems of a vector computed for this frame's rows. */
  public void failAll(Problems found) {
    for (int row = 0; row < size && !found.isEmpty(); row++) {
      Problem problem = found.get(row);
      if (problem != null) {
        fail(row, problem);
      }
    }
  }
}
