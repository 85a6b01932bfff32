package dev.rowsh.flow;

import dev.rowsh.data.Problems;
import dev.rowsh.data.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** A batch's values as a destination stores them, with each column's problems. */
public record FittedColumns(List<Vector> columns, List<Problems> problems) {
  /** Makes each column by a function of its index that adds to its problems. */
  public static FittedColumns of(
      int width, int rows, BiFunction<Integer, Problems, Vector> column) {
    List<Vector> columns = new ArrayList<>(width);
    List<Problems> problems = new ArrayList<>(width);
    for (int index = 0; index < width; index++) {
      problems.add(new Problems(rows));
      columns.add(column.apply(index, problems.get(index)));
    }
    return new FittedColumns(columns, problems);
  }
}
