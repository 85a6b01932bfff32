package dev.rowsh.files;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.ChainedReader;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.data.infer.LateValues;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.Resource;
import dev.rowsh.runtime.Drafts;
import dev.rowsh.runtime.Progress;
import dev.rowsh.runtime.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The typed rows of a file, or of a glob of files, in any {@link SourceFormat}. Its columns are
 * fixed when it is made. Each run reads the files as they are then, and parses only those that have
 * changed.
 */
public class FileFlow<T> implements Flow, Inferred {
  private final Workspace workspace;
  private final String path;
  private final SourceFormat<T> format;
  private final FileOptions options;
  private final List<ParsedFile<T>> surveyed;
  private final List<String> names;
  private final List<ColumnTypes.Choice> choices;
  private final Schema schema;

  // A glob may match more files than the session's cache keeps.
  private Map<SourceFile, List<ParseCache.Entry<T>>> latest = Map.of();

  private List<ParsedFile<T>> lastRead = List.of();
  private @Nullable List<AmbiguousNumbers> ambiguous;

  public FileFlow(Workspace workspace, String path, SourceFormat<T> format) {
    this.workspace = workspace;
    this.path = path;
    this.format = format;
    options = format.options();
    surveyed = files();
    List<SourceFile> files = surveyed.stream().map(ParsedFile::file).toList();
    names = format.columns(surveyed);
    choices = format.chooseTypes(surveyed, names);
    options.types().noteUnexpected(surveyed.get(0).label(), names, workspace);
    List<Column> columns =
        new ArrayList<>(choices.stream().map(ColumnTypes.Choice::column).toList());
    columns.addAll(options.glob().addedColumns(files));
    schema = new Schema(columns);
  }

  /** The files as they were when the types were chosen. */
  public List<ParsedFile<T>> surveyed() {
    return surveyed;
  }

  /** The files' own columns: those of the schema, without {@code fileColumn} and its like. */
  public List<String> names() {
    return names;
  }

  /** The type of each of the {@link #names}. */
  public List<ColumnTypes.Choice> choices() {
    return choices;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public BatchReader open(int batchRows) {
    List<ParsedFile<T>> files = files();
    if (schema.columns().stream().anyMatch(Column::untyped) && !files.equals(surveyed)) {
      List<ColumnTypes.Choice> now = format.chooseTypes(files, names);
      for (int i = 0; i < now.size(); i++) {
        if (schema.column(i).untyped()) {
          LateValues.requireText(names.get(i), now.get(i).column().type());
        }
      }
    }
    long rows = files.stream().mapToLong(ParsedFile::rows).sum();
    BatchReader batches = new ChainedReader<>(files, file -> format.read(file, this));
    Progress.Task task = workspace.progress().start("reading " + path);
    return new BatchReader() {
      private long done;

      @Override
      public @Nullable Batch next() {
        workspace.cancellation().check();
        Batch batch = batches.next();
        if (batch == null) {
          close();
        } else {
          done += batch.size() + batch.failed().size();
          task.setFraction((double) done / (double) rows);
        }
        return batch;
      }

      @Override
      public void close() {
        task.close();
      }
    };
  }

  @Override
  public boolean isSnapshot() {
    return true;
  }

  @Override
  public List<Schema> failedSchemas() {
    Set<String> misfits = new HashSet<>();
    files().forEach(file -> misfits.addAll(format.misfitColumns(file, this)));
    List<Column> columns =
        schema.columns().stream()
            .map(
                column ->
                    misfits.contains(column.name()) ? column.withType(DataType.NTEXT) : column)
            .toList();
    return misfits.isEmpty() ? List.of() : List.of(new Schema(columns));
  }

  @Override
  public Set<Resource> reads() {
    return files().stream().map(ParsedFile::resource).collect(Collectors.toSet());
  }

  @Override
  public PinnedOptions pinnedOptions() {
    return ColumnTypes.pin(choices, options.types());
  }

  /** Those of the files as they were last read, and as they were at first, for rows kept since. */
  @Override
  public synchronized List<AmbiguousNumbers> ambiguousNumbers() {
    if (ambiguous == null) {
      ambiguous =
          Stream.of(surveyed, lastRead)
              .distinct()
              .map(files -> format.ambiguousNumbers(files, this))
              .toList();
    }
    return ambiguous;
  }

  /** Where the content of a file that it reads is now. */
  Path content(Path file) {
    return Drafts.of(workspace).current(file);
  }

  private synchronized List<ParsedFile<T>> files() {
    Map<SourceFile, List<ParseCache.Entry<T>>> current = new LinkedHashMap<>();
    for (SourceFile file : Glob.files(workspace, path)) {
      List<ParseCache.Entry<T>> entries = latest.get(file);
      if (entries == null || !entries.stream().allMatch(ParseCache.Entry::isCurrent)) {
        entries = format.parts(file).stream().map(part -> ParseCache.entry(file, part)).toList();
      }
      current.put(file, entries);
    }
    latest = current;
    List<ParsedFile<T>> files =
        format.select(
            current.values().stream().flatMap(List::stream).map(ParseCache.Entry::parsed).toList());
    if (!files.equals(lastRead)) {
      lastRead = files;
      ambiguous = null;
    }
    return files;
  }
}
