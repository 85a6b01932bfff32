package dev.rowsh.files;

import dev.rowsh.data.BatchReader;
import dev.rowsh.data.ChainedReader;
import dev.rowsh.data.convert.AmbiguousNumbers;
import java.util.List;
import java.util.Set;

/**
 * How one kind of file is read when its types must be inferred. {@link FileFlow} does the rest.
 *
 * @param <T> a parsed file's content
 */
public interface SourceFormat<T> {
  FileOptions options();

  /** A way to parse each table that is read from a file: one, or one for each of its sheets. */
  default List<? extends SourceFormat<T>> parts(SourceFile file) {
    return List.of(this);
  }

  /** A value that is equal whenever {@link #parse} would give the same for an unchanged file. */
  Object cacheKey(SourceFile file);

  ParsedFile<T> parse(SourceFile file);

  /** The files that count, out of all that a glob matches. Called each time that they are used. */
  List<ParsedFile<T>> select(List<ParsedFile<T>> all);

  /** The names of the flow's columns, given those of all the files. */
  default List<String> columns(List<ParsedFile<T>> files) {
    List<String> labels = files.stream().map(ParsedFile::label).toList();
    return options().glob().columns(labels, files.stream().map(ParsedFile::names).toList());
  }

  /** The type of each named column, given the values of all the files. */
  List<ColumnTypes.Choice> chooseTypes(List<ParsedFile<T>> files, List<String> names);

  /** A file's rows, with the flow's columns and types. */
  BatchReader read(ParsedFile<T> file, FileFlow<T> flow);

  /** The names of the columns in which a failed row of this file keeps a value as text. */
  Set<String> misfitColumns(ParsedFile<T> file, FileFlow<T> flow);

  /** The texts such as 1.200 in these files whose point may mark thousands. */
  default AmbiguousNumbers ambiguousNumbers(List<ParsedFile<T>> files, FileFlow<T> flow) {
    return RecordNumbers.of(
        new ChainedReader<>(files, file -> read(file, flow)),
        flow.choices(),
        options().step().locale());
  }
}
