package dev.rowsh.steps.cleaning;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.SameColumns;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.RowshException;
import dev.rowsh.steps.Rewrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Gives each NULL or blank the last value above it. */
public final class FillDown implements Rewrite, SameColumns {
  private final Flow input;
  private final List<Integer> columns;
  private final StepOptions options;

  public FillDown(Flow input, List<String> names, StepOptions options) {
    if (names.isEmpty()) {
      throw RowshException.misuse(
          "no column is named", "name the columns to fill, as in fillDown('Region')");
    }
    this.input = input;
    this.options = options;
    columns = names.stream().map(input.schema()::indexOf).distinct().toList();
  }

  @Override
  public Flow input() {
    return input;
  }

  @Override
  public List<Schema> failedSchemas() {
    return List.of();
  }

  @Override
  public Set<String> touchedColumns() {
    return columns.stream().map(schema().names()::get).collect(Collectors.toSet());
  }

  @Override
  public BatchReader open(int batchRows) {
    return input.open(batchRows).map(filler());
  }

  @Override
  public void compare(BiConsumer<Map<String, Vector>, Batch> observer) {
    Rewrite.compare(this, filler(), observer);
  }

  private UnaryOperator<Batch> filler() {
    List<Vector> carried = new ArrayList<>();
    columns.forEach(column -> carried.add(Vector.allocate(schema().type(column), 1)));
    return batch -> {
      // The row that failed may be the one that starts a new group.
      RowFailures.requireNone(batch, options.name() + "()");
      List<Vector> output = new ArrayList<>(batch.columns());
      for (int i = 0; i < columns.size() && batch.size() > 0; i++) {
        Vector filled = fill(batch.column(columns.get(i)), carried.get(i));
        output.set(columns.get(i), filled);
        carried.set(i, filled);
      }
      return batch.withColumns(output);
    };
  }

  /** Fills a batch's column, given the filled column of the batch before. */
  private static Vector fill(Vector values, Vector earlier) {
    int[] sources = new int[values.size()];
    int last = -1;
    for (int row = 0; row < sources.length; row++) {
      last = CleanText.isBlank(values, row) ? last : row;
      sources[row] = last;
    }
    Vector filled = values.take(sources, sources.length);
    int above = earlier.size() - 1;
    for (int row = 0; row < sources.length && sources[row] < 0; row++) {
      if (CleanText.isBlank(earlier, above)) {
        filled.copy(row, values, row);
      } else {
        filled.copy(row, earlier, above);
      }
    }
    return filled;
  }
}
