package dev.rowsh.files;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Schema;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How the files of a glob, or the sheets of a pattern, become one flow.
 *
 * @param union whether their columns may differ; a file's missing columns are then NULL
 * @param fileColumn the name of a column to add, which holds each row's file name
 * @param sheetColumn likewise for its sheet's name
 * @param rowColumn likewise for its number in its sheet, or its line in its text file
 */
public record GlobOptions(
    boolean union,
    @Nullable String fileColumn,
    @Nullable String sheetColumn,
    @Nullable String rowColumn) {
  public static final GlobOptions NONE = new GlobOptions(false, null);

  public GlobOptions(boolean union, @Nullable String fileColumn) {
    this(union, fileColumn, null, null);
  }

  /** The names of the columns to add, in order, by the option that asks for each. */
  public Map<String, String> added() {
    Map<String, String> added = new LinkedHashMap<>();
    added.compute("fileColumn", (option, none) -> fileColumn);
    added.compute("sheetColumn", (option, none) -> sheetColumn);
    added.compute("rowColumn", (option, none) -> rowColumn);
    return added;
  }

  /** The columns of all the files or sheets, in order of first appearance. */
  public List<String> columns(List<String> labels, List<List<String>> namesByFile) {
    List<String> all = new ArrayList<>(namesByFile.get(0));
    for (int file = 1; file < labels.size(); file++) {
      List<String> names = namesByFile.get(file);
      List<String> added = unmatched(names, all);
      List<String> missing = unmatched(all, names);
      if (!union && !(added.isEmpty() && missing.isEmpty())) {
        throw new RowshException(
            labels.get(file)
                + " has other columns than "
                + labels.get(0)
                + ": it "
                + difference(missing, added),
            "pass {union: true} to read them all, with NULL where one lacks a column");
      }
      all.addAll(added);
    }
    Set<String> taken = new HashSet<>(all);
    added()
        .forEach(
            (option, name) -> {
              if (!taken.add(name)) {
                throw new RowshException(
                    labels.get(0) + " already has a column " + JsLiteral.quote(name),
                    "choose another name for " + option);
              }
            });
    return all;
  }

  /** Refuses a file whose columns are no longer those that its flow was built on. */
  public void requireColumns(SourceFile file, List<String> names, List<String> expected) {
    requireColumns(file.label(), names, expected);
  }

  /** Likewise for a file or sheet with this label. */
  public void requireColumns(String label, List<String> names, List<String> expected) {
    List<String> added = unmatched(names, expected);
    List<String> missing = union ? List.of() : unmatched(expected, names);
    if (!added.isEmpty() || !missing.isEmpty()) {
      throw new RowshException(
          label + " has changed since it was opened: it " + difference(missing, added),
          "open it again, and rebuild the steps on the new flow");
    }
  }

  /** Where one of {@code all} the columns is among a file's {@code names}, or -1. */
  public static int find(List<String> names, List<String> all, String column) {
    int found = Names.find(names, column);
    return found >= 0 && all.get(Math.max(0, Names.find(all, names.get(found)))).equals(column)
        ? found
        : -1;
  }

  /** As {@link #find}, for each of {@code all} the columns. */
  public static int[] places(List<String> names, List<String> all) {
    return names.equals(all)
        ? IntStream.range(0, all.size()).toArray()
        : all.stream().mapToInt(column -> find(names, all, column)).toArray();
  }

  /** The values of {@code fileColumn} for some rows of one file. */
  public static Vector fileNames(SourceFile file, DataType type, int size) {
    return repeated(file.name(), type, size);
  }

  /**
   * The values of the {@link #addedColumns}, which end the schema, for some rows of one table.
   *
   * @param sheet null if the file has no sheets
   */
  public List<Vector> addedValues(
      Schema schema, SourceFile file, @Nullable String sheet, long[] rows) {
    List<Vector> values = new ArrayList<>();
    if (fileColumn != null) {
      values.add(fileNames(file, schema.type(schema.indexOf(fileColumn)), rows.length));
    }
    if (sheetColumn != null) {
      DataType type = schema.type(schema.indexOf(sheetColumn));
      values.add(
          sheet == null ? Vector.allocate(type, rows.length) : repeated(sheet, type, rows.length));
    }
    if (rowColumn != null) {
      LongVector numbers = (LongVector) Vector.allocate(DataType.I8, rows.length);
      for (int row = 0; row < rows.length; row++) {
        numbers.setLong(row, rows[row]);
      }
      values.add(numbers);
    }
    return values;
  }

  /** The columns that say where each row is from. */
  public List<Column> addedColumns(List<SourceFile> files) {
    List<Column> columns = new ArrayList<>();
    if (fileColumn != null) {
      int longest = files.stream().mapToInt(file -> file.name().length()).max().orElse(0);
      columns.add(new Column(fileColumn, DataType.inferredText(longest), null, "the file's name"));
    }
    if (sheetColumn != null) {
      columns.add(new Column(sheetColumn, DataType.inferredText(0), null, "the sheet's name"));
    }
    if (rowColumn != null) {
      columns.add(new Column(rowColumn, DataType.I8, null, "the row's number"));
    }
    return columns;
  }

  private static Vector repeated(String text, DataType type, int size) {
    TextVector texts = TextVector.over(type, size, text.toCharArray());
    for (int row = 0; row < size; row++) {
      texts.setRange(row, 0, text.length());
    }
    return texts;
  }

  private static List<String> unmatched(List<String> names, List<String> others) {
    return names.equals(others)
        ? List.of()
        : names.stream().filter(name -> find(others, names, name) < 0).toList();
  }

  private static String difference(List<String> missing, List<String> added) {
    return (missing.isEmpty() ? "" : "lacks " + Names.list(missing))
        + (missing.isEmpty() || added.isEmpty() ? "" : " and ")
        + (added.isEmpty() ? "" : "adds " + Names.list(added));
  }
}
