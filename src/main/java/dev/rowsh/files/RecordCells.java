package dev.rowsh.files;

import dev.rowsh.data.Batch;
import dev.rowsh.data.DataType;
import dev.rowsh.data.TextVector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Gathers the values of some records as text, and turns them into a batch of columns. */
public final class RecordCells {
  private static final int BATCH_CELLS = 1 << 17;

  /** For each cell its row, its column, and the start and end of its characters. */
  private int[] cells = new int[4096];

  private int used;
  private char[] chars = new char[4096];
  private int length;
  private int rowStart;
  private final long[] positions = new long[Batch.ROWS];
  private int rows;

  public void add(int column, char[] source, int offset, int count) {
    if (used == cells.length) {
      cells = Arrays.copyOf(cells, used * 2);
    }
    if (length + count > chars.length) {
      chars = Arrays.copyOf(chars, Math.max(length + count, chars.length * 2));
    }
    System.arraycopy(source, offset, chars, length, count);
    cells[used++] = rows;
    cells[used++] = column;
    cells[used++] = length;
    length += count;
    cells[used++] = length;
  }

  /** The characters in the unfinished row. */
  public int rowLength() {
    return length - rowStart;
  }

  public void endRow(long position) {
    positions[rows++] = position;
    rowStart = length;
  }

  public boolean isFull(int columns) {
    return rows == Batch.ROWS || rows * columns >= BATCH_CELLS || length >= Batch.LENGTH;
  }

  /** Hands on the rows, in batches whose characters are reused once the call returns. */
  public void drain(int columns, Consumer<Batch> out) {
    // The last row may have brought thousands of new columns, so the batch is cut to keep it small.
    int step = Math.max(1, 2 * BATCH_CELLS / Math.max(1, columns));
    int cell = 0;
    for (int first = 0; first < rows; first += step) {
      int end = Math.min(rows, first + step);
      TextVector[] texts = new TextVector[columns];
      for (int column = 0; column < columns; column++) {
        texts[column] = TextVector.over(DataType.NTEXT, end - first, chars);
      }
      for (; cell < used && cells[cell] < end; cell += 4) {
        texts[cells[cell + 1]].setRange(cells[cell] - first, cells[cell + 2], cells[cell + 3]);
      }
      out.accept(new Batch(List.of(texts), Arrays.copyOfRange(positions, first, end)));
    }
    used = 0;
    length = 0;
    rowStart = 0;
    rows = 0;
  }
}
