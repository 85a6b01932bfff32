package dev.rowsh.steps;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Schema;
import dev.rowsh.flow.Basis;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.SameColumns;
import java.util.List;

/**
 * The rows of {@code input} that a {@link Routing} gave one mark: a filter, or one output of a
 * split.
 *
 * @param marked the input's rows with their marks in a last column
 * @param inverted whether it has the rows with any other mark instead
 */
public record Branch(Flow input, Flow marked, int mark, boolean inverted) implements SameColumns {

  @Override
  public List<Schema> failedSchemas() {
    return marked.failedSchemas();
  }

  @Override
  public Basis basis() {
    return marked.basis();
  }

  @Override
  public BatchReader open(int batchRows) {
    return marked.open(batchRows).map(this::pick);
  }

  /** The input's rows that went elsewhere. */
  public Branch others() {
    return new Branch(input, marked, mark, !inverted);
  }

  private Batch pick(Batch batch) {
    int width = schema().size();
    LongVector marks = (LongVector) batch.column(width);
    int[] rows = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      if ((marks.getLong(row) == mark) != inverted) {
        rows[count++] = row;
      }
    }
    Batch unmarked = batch.withColumns(batch.columns().subList(0, width));
    return count == rows.length ? unmarked : unmarked.take(rows, count);
  }
}
