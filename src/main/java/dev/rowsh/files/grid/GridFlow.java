package dev.rowsh.files.grid;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.ChainedReader;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.files.ColumnTypes;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.Glob;
import dev.rowsh.files.GlobOptions;
import dev.rowsh.files.Inferred;
import dev.rowsh.files.SourceFile;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.Resource;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Progress;
import dev.rowsh.runtime.Workspace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The typed rows of a sheet or text file, or of a glob of them. Its columns are fixed when it is
 * made; each run sees the files as they then are.
 */
public final class GridFlow implements Flow, Inferred {
  private final Workspace workspace;
  private final String path;
  private final GridFormat format;
  private final FileOptions options;
  private final List<String> names;
  private final List<ColumnTypes.Choice> choices;
  private final Schema schema;
  private final List<ParsedGrid> surveyed;
  private Map<SourceFile, ParsedGrid> latest = Map.of();

  public GridFlow(Workspace workspace, String path, GridFormat format, FileOptions options) {
    this.workspace = workspace;
    this.path = path;
    this.format = format;
    this.options = options;
    surveyed = grids();
    List<SourceFile> files = surveyed.stream().map(ParsedGrid::file).toList();
    names = options.glob().columns(files, surveyed.stream().map(ParsedGrid::names).toList());
    options.step().requireColumns(names);
    choices =
        ColumnTypes.choose(
            surveyed.get(0).layout().label(),
            names,
            GridEvidence.of(surveyed, names, options),
            options);
    options.types().noteUnexpected(surveyed.get(0).layout().label(), names, workspace);
    List<Column> columns =
        new ArrayList<>(choices.stream().map(ColumnTypes.Choice::column).toList());
    columns.addAll(options.glob().addedColumns(files));
    schema = new Schema(columns);
  }

  /** How many rows, good or failed, and how many columns a table has. */
  public record Size(long rows, int columns) {}

  /** Measures a file's table, and leaves its notes for whoever reads it. */
  public static Size measure(SourceFile file, GridFormat format, FileOptions options) {
    ParsedGrid grid = ParseCache.get(request(file, format, options));
    return new Size(grid.store().rows(), grid.names().size());
  }

  @Override
  public Schema schema() {
    return schema;
  }

  /** How each column is read, by its name and in order. */
  public Map<String, TypeSpec> specs() {
    Map<String, TypeSpec> specs = new LinkedHashMap<>();
    choices.forEach(choice -> specs.put(choice.name(), choice.inference().spec()));
    return specs;
  }

  /** Whether a column is text only because its numbers may have decimal commas. */
  public boolean mayHaveDecimalCommas() {
    return surveyed.stream()
        .flatMap(grid -> grid.surveys().stream())
        .anyMatch(survey -> survey.texts().mayHaveDecimalCommas());
  }

  @Override
  public BatchReader open(int batchRows) {
    List<ParsedGrid> grids = grids();
    long rows = grids.stream().mapToLong(grid -> grid.store().rows()).sum();
    BatchReader files = new ChainedReader<>(grids, this::read);
    Progress.Task task = workspace.progress().start("reading " + path);
    return new BatchReader() {
      private long done;

      @Override
      public @Nullable Batch next() {
        workspace.cancellation().check();
        Batch batch = files.next();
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
    List<ParsedGrid> grids = grids();
    boolean anyColumn = grids.stream().anyMatch(grid -> grid.store().misfits() > 0);
    Set<String> misfits = new HashSet<>();
    for (ParsedGrid grid : grids) {
      if (!anyColumn && canFail(grid)) {
        GridTyping typing = typing(grid);
        for (Iterator<RawBatch> batches = grid.batches(schema.size()); batches.hasNext(); ) {
          workspace.cancellation().check();
          misfits.addAll(typing.misfitColumns(batches.next()));
        }
      }
    }
    if (!anyColumn && misfits.isEmpty()) {
      return List.of();
    }
    return List.of(
        new Schema(
            schema.columns().stream()
                .map(
                    column ->
                        anyColumn || misfits.contains(column.name())
                            ? column.withType(DataType.NTEXT)
                            : column)
                .toList()));
  }

  @Override
  public Set<Resource> reads() {
    return grids().stream().map(ParsedGrid::resource).collect(Collectors.toSet());
  }

  @Override
  public Map<String, Object> pinnedOptions() {
    return ColumnTypes.pin(choices, options.types());
  }

  // Inferred types hold every value of the files that they were inferred from.
  private boolean canFail(ParsedGrid grid) {
    return !surveyed.contains(grid)
        || choices.stream().anyMatch(ColumnTypes.Choice::given)
        || grid.surveys().stream().anyMatch(ColumnSurvey::hasFaults);
  }

  private BatchReader read(ParsedGrid grid) {
    GridTyping typing = typing(grid);
    Iterator<RawBatch> batches = grid.batches(schema.size());
    return () -> batches.hasNext() ? typing.apply(batches.next()) : null;
  }

  private GridTyping typing(ParsedGrid grid) {
    options.glob().requireColumns(grid.file(), grid.names(), names);
    if (!surveyed.contains(grid)) {
      refuseNewCodes(grid);
    }
    return new GridTyping(grid, schema, choices, options);
  }

  private void refuseNewCodes(ParsedGrid changed) {
    int[] places = GlobOptions.places(changed.names(), names);
    for (int column = 0; column < places.length; column++) {
      if (places[column] >= 0 && !choices.get(column).given()) {
        try {
          changed.surveys().get(places[column]).texts().refuseCodes(schema.type(column));
        } catch (RowshException e) {
          throw e.within(
              changed.layout().label() + ", column " + JsLiteral.quote(names.get(column)));
        }
      }
    }
  }

  // The session's cache holds few files, so a flow holds on to those of its own glob.
  private synchronized List<ParsedGrid> grids() {
    Map<SourceFile, ParsedGrid> current = new LinkedHashMap<>();
    for (SourceFile file : Glob.files(workspace, path)) {
      ParsedGrid grid = latest.get(file);
      if (grid == null || !grid.version().equals(file.version())) {
        grid = ParseCache.get(request(file, format, options));
      }
      current.put(file, grid);
    }
    latest = current;
    List<ParsedGrid> all = List.copyOf(current.values());
    List<ParsedGrid> filled = all.stream().filter(grid -> !grid.names().isEmpty()).toList();
    if (filled.isEmpty() && all.get(0).layout() instanceof Layout.Lines lines) {
      throw new RowshException(
          lines.label() + " is empty",
          all.get(0).file().isStandardInput()
              ? "it can be read only once, so keep its flow in a variable"
              : null);
    }
    all.forEach(ParsedGrid::report);
    return filled.isEmpty() ? all : filled;
  }

  private static GridParser.Request request(
      SourceFile file, GridFormat format, FileOptions options) {
    return new GridParser.Request(
        file,
        format,
        options.header(),
        options.skipFooter(),
        options.forceFooter(),
        options.nulls(),
        options.step().locale());
  }
}
