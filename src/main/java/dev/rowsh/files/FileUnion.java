package dev.rowsh.files;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.ChainedReader;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.CommonType;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.Resource;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.runtime.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files of a glob as one flow, for formats in which each file has types of its own. */
public final class FileUnion implements Flow {
  private final Workspace workspace;
  private final String path;
  private final GlobOptions options;
  private final Function<SourceFile, ? extends Flow> opener;
  private final Map<SourceFile, Flow> flows = new ConcurrentHashMap<>();
  private final List<String> names;
  private final Schema schema;

  private FileUnion(
      Workspace workspace,
      String path,
      GlobOptions options,
      Function<SourceFile, ? extends Flow> opener,
      List<SourceFile> files) {
    this.workspace = workspace;
    this.path = path;
    this.options = options;
    this.opener = opener;
    List<Schema> schemas = files.stream().map(file -> flow(file).schema()).toList();
    List<String> labels = files.stream().map(SourceFile::label).toList();
    names = options.columns(labels, schemas.stream().map(Schema::names).toList());
    List<Column> columns = new ArrayList<>();
    names.forEach(name -> columns.add(commonColumn(name, schemas)));
    columns.addAll(options.addedColumns(files));
    schema = new Schema(columns);
  }

  /** The flow of a path, which may be a glob or name one file. */
  public static Flow of(
      Workspace workspace,
      String path,
      GlobOptions options,
      Function<SourceFile, ? extends Flow> opener) {
    List<SourceFile> files = Glob.files(workspace, path);
    return files.get(0).label().equals(path) && options.fileColumn() == null
        ? opener.apply(files.get(0))
        : new FileUnion(workspace, path, options, opener, files);
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public BatchReader open(int batchRows) {
    return new ChainedReader<>(Glob.files(workspace, path), file -> open(file, batchRows));
  }

  @Override
  public List<Schema> failedSchemas() {
    return flows().flatMap(flow -> flow.failedSchemas().stream()).distinct().toList();
  }

  @Override
  public Set<Resource> reads() {
    return flows().flatMap(flow -> flow.reads().stream()).collect(Collectors.toSet());
  }

  private Stream<Flow> flows() {
    return Glob.files(workspace, path).stream().map(this::flow);
  }

  private Flow flow(SourceFile file) {
    return flows.computeIfAbsent(file, opener);
  }

  private Column commonColumn(String name, List<Schema> schemas) {
    return schemas.stream()
        .filter(file -> GlobOptions.find(file.names(), names, name) >= 0)
        .map(file -> file.column(file.indexOf(name)))
        .reduce(CommonType::of)
        .orElseThrow();
  }

  private BatchReader open(SourceFile file, int batchRows) {
    Flow flow = flow(file);
    Schema own = flow.schema();
    options.requireColumns(file, own.names(), names);
    int[] sources = GlobOptions.places(own.names(), names);
    return flow.open(batchRows).map(batch -> align(batch, own, sources, file));
  }

  private Batch align(Batch batch, Schema own, int[] sources, SourceFile file) {
    RowFailures failures = new RowFailures(StepOptions.named(file.label()), own, batch);
    List<Vector> columns = new ArrayList<>();
    for (int column = 0; column < schema.size(); column++) {
      DataType type = schema.type(column);
      if (column == sources.length) {
        columns.add(GlobOptions.fileNames(file, type, batch.size()));
      } else if (sources[column] < 0) {
        columns.add(Vector.allocate(type, batch.size()));
      } else {
        Vector values = batch.column(sources[column]);
        Problems problems = new Problems(batch.size());
        columns.add(Conversions.exact(values.type(), type).apply(values, problems));
        failures.report(problems, own.column(sources[column]));
      }
    }
    return failures.finish(columns);
  }
}
