package dev.rowsh.files.grid;

import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.TextVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The sums of the groups of rows that the next total may close, such as a town and its region. */
final class Groups {
  private static final int MOST_LEVELS = 10;

  /** The latest rows that have the same first cell. Not every group has a subtotal. */
  private final Sums run = new Sums();

  /** From the innermost group out, each without the rows of the run and the groups before it. */
  private final List<Sums> levels = new ArrayList<>(List.of(new Sums()));

  private Object key = "";
  private int fewestCells = Integer.MAX_VALUE;

  void add(RawBatch batch, int row, double[] amounts) {
    Object own = key(batch, row);
    if (!own.equals("") && !own.equals(key)) {
      key = own;
      move(run, levels.get(0));
    }
    Amounts.read(batch, row, amounts);
    run.add(amounts);
    int cells = 0;
    for (RawBatch.Layer layer : batch.layers()) {
      cells += LabelledRow.isFilled(layer, row) ? 1 : 0;
    }
    // A lone cell is the heading of a section.
    fewestCells = cells > 1 ? Math.min(fewestCells, cells) : fewestCells;
  }

  private static Object key(RawBatch batch, int row) {
    for (RawBatch.Layer layer : batch.layers()) {
      if (layer.column() > batch.layers().get(0).column() || layer.values().isNull(row)) {
        continue;
      }
      if (layer.values() instanceof TextVector texts) {
        return texts.getString(row).strip();
      } else if (layer.values() instanceof DoubleVector numbers) {
        return numbers.getDouble(row);
      } else if (layer.values() instanceof LongVector ticks) {
        return ticks.getLong(row);
      }
    }
    return "";
  }

  Groups copy() {
    Groups copy = new Groups();
    copy.run.add(run);
    copy.levels.clear();
    for (Sums level : levels) {
      Sums sums = new Sums();
      sums.add(level);
      copy.levels.add(sums);
    }
    copy.key = key;
    copy.fewestCells = fewestCells;
    return copy;
  }

  /** Whether a row starts as the latest ones do: {@code North,Total} below {@code North,Oslo}. */
  boolean continueIn(RawBatch batch, int row) {
    return run.rows() > 0 && !key.equals("") && key.equals(key(batch, row));
  }

  /** Whether a label names the latest rows, as {@code North Total} does. */
  boolean areNamedBy(String label) {
    return !key.equals("") && (label.startsWith(key + " ") || label.endsWith(" " + key));
  }

  /** Whether every row so far has more cells. */
  boolean areFullerThan(int cells) {
    return cells < fewestCells && fewestCells < Integer.MAX_VALUE;
  }

  /** A group's level, and its sums. */
  record Match(int level, Sums sums) {}

  /** The innermost group whose rows pass the test, or else the latest run if that does. */
  @Nullable Match find(Predicate<Sums> test) {
    Sums group = new Sums();
    group.add(run);
    for (int level = 0; level < levels.size(); level++) {
      group.add(levels.get(level));
      if (test.test(group)) {
        return new Match(level, group);
      }
    }
    return run.rows() > 0 && test.test(run) ? new Match(0, run) : null;
  }

  Sums run() {
    return run;
  }

  /** Ends a level's group and those within it, whose rows then count only in the groups around. */
  void close(int level) {
    if (level + 1 == levels.size() && levels.size() < MOST_LEVELS) {
      levels.add(new Sums());
    }
    int outer = Math.min(level + 1, levels.size() - 1);
    move(run, levels.get(outer));
    levels.subList(0, outer).forEach(inner -> move(inner, levels.get(outer)));
  }

  Sums all() {
    Sums all = new Sums();
    all.add(run);
    levels.forEach(all::add);
    return all;
  }

  private static void move(Sums from, Sums to) {
    to.add(from);
    from.clear();
  }
}
