package dev.rowsh.steps;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** A step that alters rows one for one, and can set what it gave beside what it was given. */
public interface Rewrite extends Flow {
  /** The schema of the rows as they enter the step. */
  default Schema schemaBefore() {
    return inputs().get(0).schema();
  }

  /**
   * Runs the flow without calling a user's function. With each batch come, by name and row for row,
   * the incoming values of the columns that the step may have replaced or removed in it.
   */
  void compare(BiConsumer<Map<String, Vector>, Batch> observer);

  /** Compares by running a lazy step that loses no rows but those that fail in it. */
  static void compare(
      Rewrite step, UnaryOperator<Batch> apply, BiConsumer<Map<String, Vector>, Batch> observer) {
    Schema schema = step.schemaBefore();
    Set<String> touched = step.touchedColumns();
    try (BatchReader reader = step.inputs().get(0).open(Batch.ROWS)) {
      for (Batch input = reader.next(); input != null; input = reader.next()) {
        Batch output = apply.apply(input);
        int[] survivors = survivors(input, output);
        Map<String, Vector> before = new HashMap<>();
        for (int column = 0; column < schema.size(); column++) {
          String name = schema.column(column).name();
          if (touched.contains(name)) {
            before.put(name, input.column(column).take(survivors, output.size()));
          }
        }
        observer.accept(before, output);
      }
    }
  }

  // Positions cannot pair rows, as several may share one. Failed rows keep their places, though, so
  // the input and the output are the same sequence of rows once those are counted in.
  private static int[] survivors(Batch input, Batch output) {
    BitSet failedBefore = failedPlaces(input);
    BitSet failedAfter = failedPlaces(output);
    int[] rows = new int[output.size()];
    int count = 0;
    for (int place = 0, row = 0; row < input.size(); place++) {
      if (!failedAfter.get(place)) {
        rows[count++] = row;
      }
      row += failedBefore.get(place) ? 0 : 1;
    }
    return rows;
  }

  private static BitSet failedPlaces(Batch batch) {
    BitSet places = new BitSet();
    int earlier = 0;
    for (FailedRow row : batch.failed()) {
      places.set(row.rowsBefore() + earlier++);
    }
    return places;
  }
}
