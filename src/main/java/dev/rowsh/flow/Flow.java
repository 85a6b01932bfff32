package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.Schema;
import dev.rowsh.data.convert.AmbiguousNumbers;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Typed rows, and the rows that failed on the way. A flow never changes, and can be run again. */
public interface Flow extends AmbiguousNumbers.Sources {
  Schema schema();

  /**
   * Starts a run. Reading never writes and never calls a user's function.
   *
   * @param batchRows how many rows the reader wants at a time: {@link Batch#ROWS}, or fewer for a
   *     preview. It is a hint for sources that pay by the row; batches of any size may come
   */
  BatchReader open(int batchRows);

  /** Runs the flow to its end. */
  default void forEachBatch(Consumer<Batch> action) {
    try (BatchReader reader = open(Batch.ROWS)) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        action.accept(batch);
      }
    }
  }

  /** Whether an open run's rows are fixed and at hand, so that they can be read at any time. */
  default boolean isSnapshot() {
    return false;
  }

  /**
   * This flow with the columns that its table or file has by now. Each use of a script's flow
   * starts here, so that an earlier look does not decide the columns; a step keeps those that it
   * was given.
   */
  default Flow current() {
    return this;
  }

  /** The flow that the script holds, if this one came from its {@link #current}. */
  default Flow original() {
    return this;
  }

  /** The {@link Basis#nextMoment} at which {@link #current} gave this file to a step. */
  default long builtAt() {
    return Long.MAX_VALUE;
  }

  /** Whether a write to this file, sheet, table or database is likely to change a source's rows. */
  default boolean mayRead(Resource written) {
    return reads().stream().anyMatch(written::overlaps);
  }

  default Basis basis() {
    return inputs().isEmpty() ? Basis.reading(reads()) : Basis.of(inputs());
  }

  /** The flows that this one is made from, the main one first. */
  default List<Flow> inputs() {
    return List.of();
  }

  /** The columns that failed rows can have: one schema for each step that can fail. */
  default List<Schema> failedSchemas() {
    return inputs().stream().flatMap(input -> input.failedSchemas().stream()).distinct().toList();
  }

  /** A failed row that {@code dropErrors()} took out of these rows when they were last read. */
  default @Nullable FailedRow droppedRow() {
    return inputs().stream()
        .map(Flow::droppedRow)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Whether these rows, when last read, may have lacked a change that a dry run left out. */
  default boolean lacksSkippedWrites() {
    return inputs().stream().anyMatch(Flow::lacksSkippedWrites);
  }

  /** The columns that this flow's own step added or replaced. */
  default Set<String> touchedColumns() {
    return Set.of();
  }

  /** How this flow's step makes a column from an input with this schema; null if it cannot say. */
  default @Nullable Formula formula(Schema input, String column) {
    int index = input.find(column);
    return index < 0 || touchedColumns().contains(column) ? null : Formula.copyOf(index);
  }

  /** The files, sheets and databases that the rows come from, even if they are already kept. */
  default Set<Resource> reads() {
    Set<Resource> all = new HashSet<>();
    inputs().forEach(input -> all.addAll(input.reads()));
    return all;
  }

  @Override
  default List<AmbiguousNumbers> ambiguousNumbers() {
    return inputs().stream()
        .flatMap(input -> input.ambiguousNumbers().stream())
        .distinct()
        .toList();
  }
}
