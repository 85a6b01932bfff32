package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Schema;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the groups whose equal keys were spelt in several ways, such as {@code 250.1} and {@code
 * 250.10}. DuckDB is sent a hash of each spelling, since it cannot spill a group's least text.
 *
 * @param columns the key's columns that are not text
 */
record MergedSpellings(List<Integer> columns) {
  static MergedSpellings of(Keys keys, Schema schema) {
    return new MergedSpellings(
        keys.columns().stream().filter(column -> !schema.type(column).isText()).toList());
  }

  /** The table's columns that {@link #send} fills. */
  List<Column> sent() {
    return IntStream.range(0, columns.size())
        .mapToObj(index -> new Column("spelling" + index, DataType.I8))
        .toList();
  }

  List<Vector> send(Batch batch) {
    return columns.stream().map(column -> hashes(batch.column(column))).toList();
  }

  /** SQL that selects, for each of these columns, whether a group's spellings differ. */
  String sql() {
    return sent().stream()
        .map(Column::name)
        .map(name -> ", min(" + name + ") <> max(" + name + ") AS merged_" + name)
        .collect(Collectors.joining());
  }

  static boolean differ(Vector answers, int row) {
    return !answers.isNull(row) && ((LongVector) answers).getLong(row) != 0;
  }

  // Plain digits all get 0: equal numbers that are both plain are spelt alike.
  private static Vector hashes(Vector values) {
    LongVector hashes = new LongVector(DataType.I8, values.size());
    TextVector spellings = values.spellings();
    for (int row = 0; spellings != null && row < values.size(); row++) {
      if (SourceText.isSpelt(values, row)) {
        long hash = 0xCBF29CE484222325L; // FNV-1a
        for (int at = spellings.start(row); at < spellings.end(row); at++) {
          hash = (hash ^ spellings.chars()[at]) * 0x100000001B3L;
        }
        boolean plain =
            SourceText.isPlain(spellings.chars(), spellings.start(row), spellings.end(row));
        hashes.setLong(row, plain ? 0 : hash);
      }
    }
    return hashes;
  }
}
