package dev.rowsh.data;

import java.util.ArrayList;
import java.util.List;

/**
 * Some rows of a flow, column by column, with the rows that failed among them. A batch never
 * changes, and may have no good rows at all.
 *
 * @param positions each row's {@link Origin} position; its length is the batch's size
 * @param failed in order of {@link FailedRow#rowsBefore}
 */
public record Batch(List<Vector> columns, long[] positions, List<FailedRow> failed) {
  /** The size that sources aim for: large enough to spread overheads, small enough for a cache. */
  public static final int ROWS = 2048;

  /** A batch of long values ends early, once their {@link Vector#length}s come to this. */
  public static final int LENGTH = 1 << 19;

  public Batch(List<Vector> columns, long[] positions) {
    this(columns, positions, List.of());
  }

  /** The row numbers from 0 to {@code count - 1}. */
  public static int[] firstRows(int count) {
    int[] rows = new int[count];
    for (int row = 0; row < count; row++) {
      rows[row] = row;
    }
    return rows;
  }

  public int size() {
    return positions.length;
  }

  public Vector column(int index) {
    return columns.get(index);
  }

  public Batch withColumns(List<Vector> newColumns) {
    return new Batch(newColumns, positions, failed);
  }

  public Batch withFailed(List<FailedRow> newFailed) {
    return new Batch(columns, positions, newFailed);
  }

  /** The first {@code count} of these rows, which ascend. Failed rows all stay, in their places. */
  public Batch take(int[] rows, int count) {
    List<Vector> taken = new ArrayList<>(columns.size());
    for (Vector column : columns) {
      taken.add(column.take(rows, count));
    }
    long[] takenPositions = new long[count];
    for (int i = 0; i < count; i++) {
      takenPositions[i] = positions[rows[i]];
    }
    List<FailedRow> moved = new ArrayList<>(failed.size());
    int before = 0;
    for (FailedRow row : failed) {
      while (before < count && rows[before] < row.rowsBefore()) {
        before++;
      }
      moved.add(row.after(before));
    }
    return new Batch(taken, takenPositions, moved);
  }

  /** The batch up to and including its {@code count}th good row. */
  public Batch head(int count) {
    List<FailedRow> earlier = failed.stream().filter(row -> row.rowsBefore() < count).toList();
    return withFailed(earlier).take(firstRows(count), count);
  }
}
