package dev.rowsh.files.grid;

import dev.rowsh.files.SourceFile;
import dev.rowsh.flow.Resource;
import dev.rowsh.message.RowshException;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One file's table, read and surveyed but not yet typed.
 *
 * @param columns where each named column is in the grid
 * @param rowsBelow see {@link Grid#rowsBelow}
 * @param said the notes that the user has been shown
 * @param doubt why the rows must not be read until the user says where the table starts or ends
 */
record ParsedGrid(
    SourceFile file,
    Layout layout,
    List<String> names,
    List<Integer> columns,
    List<ColumnSurvey> surveys,
    RawStore store,
    OptionalInt rowsBelow,
    List<String> notes,
    Set<String> said,
    @Nullable RowshException doubt) {

  /** Shows the notes, once, or refuses a table whose header or end is in doubt. */
  synchronized void report() {
    if (doubt != null) {
      throw doubt;
    }
    notes.forEach(this::noteOnce);
  }

  synchronized void noteOnce(String note) {
    if (said.add(note)) {
      file.workspace().note(note);
    }
  }

  /** The rows, in batches of a size that suits a flow of so many columns. */
  Iterator<RawBatch> batches(int width) {
    int most = Math.max(1, RawBatch.MOST_CELLS / Math.max(1, width));
    return IntStream.range(0, store.batches())
        .mapToObj(store::batch)
        .flatMap(
            batch ->
                IntStream.iterate(0, first -> first < batch.size(), first -> first + most)
                    .mapToObj(first -> batch.slice(first, most)))
        .iterator();
  }

  Resource resource() {
    return file.resource(layout instanceof Layout.Cells cells ? cells.sheet() : null);
  }
}
