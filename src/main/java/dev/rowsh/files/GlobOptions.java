package dev.rowsh.files;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How the files of a glob become one flow.
 *
 * @param union whether their columns may differ; a file's missing columns are then NULL
 * @param fileColumn the name of a column to add, which holds each row's file name
 */
public record GlobOptions(boolean union, @Nullable String fileColumn) {
  public static final GlobOptions NONE = new GlobOptions(false, null);

  /** The columns of all the files, in order of first appearance. */
  public List<String> columns(List<SourceFile> files, List<List<String>> namesByFile) {
    List<String> all = new ArrayList<>(namesByFile.get(0));
    for (int file = 1; file < files.size(); file++) {
      List<String> names = namesByFile.get(file);
      List<String> added = unmatched(names, all);
      List<String> missing = unmatched(all, names);
      if (!union && !(added.isEmpty() && missing.isEmpty())) {
        throw new RowshException(
            files.get(file).label()
                + " has other columns than "
                + files.get(0).label()
                + ": it "
                + difference(missing, added),
            "pass {union: true} to read them all, with NULL where a file lacks a column");
      }
      all.addAll(added);
    }
    if (fileColumn != null && all.contains(fileColumn)) {
      throw new RowshException(
          files.get(0).label() + " already has a column " + JsLiteral.quote(fileColumn),
          "choose another name for fileColumn");
    }
    return all;
  }

  /** Refuses a file whose columns are no longer those that its flow was built on. */
  public void requireColumns(SourceFile file, List<String> names, List<String> expected) {
    List<String> added = unmatched(names, expected);
    List<String> missing = union ? List.of() : unmatched(expected, names);
    if (!added.isEmpty() || !missing.isEmpty()) {
      throw new RowshException(
          file.label() + " has changed since it was opened: it " + difference(missing, added),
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
    TextVector names = TextVector.over(type, size, file.name().toCharArray());
    for (int row = 0; row < size; row++) {
      names.setRange(row, 0, file.name().length());
    }
    return names;
  }

  /** The column that {@code fileColumn} adds, if any. */
  public List<Column> addedColumns(List<SourceFile> files) {
    int longest = files.stream().mapToInt(file -> file.name().length()).max().orElse(0);
    return fileColumn == null
        ? List.of()
        : List.of(new Column(fileColumn, DataType.inferredText(longest), null, "the file's name"));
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
