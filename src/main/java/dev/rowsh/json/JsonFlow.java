package dev.rowsh.json;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.ChainedReader;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.data.infer.Inference;
import dev.rowsh.files.ColumnTypes;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.Glob;
import dev.rowsh.files.GlobOptions;
import dev.rowsh.files.Inferred;
import dev.rowsh.files.SourceFile;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.Resource;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.runtime.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The typed rows of a JSON file, or of a glob of them. Its columns are fixed when it is made; each
 * run sees the files as they then are.
 */
public final class JsonFlow implements Flow, Inferred {
  private final Workspace workspace;
  private final String path;
  private final JsonOptions json;
  private final FileOptions options;
  private final List<String> names;
  private final List<ColumnTypes.Choice> choices;
  private final Schema schema;
  private Map<SourceFile, JsonRows> latest = Map.of();

  public JsonFlow(Workspace workspace, String path, JsonOptions json, FileOptions options) {
    this.workspace = workspace;
    this.path = path;
    this.json = json;
    this.options = options;
    List<JsonRows> all = files();
    List<SourceFile> files = all.stream().map(JsonRows::file).toList();
    names = options.glob().columns(files, all.stream().map(JsonRows::names).toList());
    // An empty array has no keys for given types to miss.
    choices =
        names.isEmpty()
            ? List.of()
            : ColumnTypes.choose(
                path, names, names.stream().map(name -> survey(name, all)).toList(), options);
    options.types().noteUnexpected(path, names, workspace);
    List<Column> columns =
        new ArrayList<>(choices.stream().map(ColumnTypes.Choice::column).toList());
    columns.addAll(options.glob().addedColumns(files));
    schema = new Schema(columns);
  }

  private Evidence survey(String name, List<JsonRows> files) {
    JsonSurvey survey = new JsonSurvey(options.step().locale());
    for (JsonRows file : files) {
      int column = GlobOptions.find(file.names(), names, name);
      if (column >= 0) {
        survey.add(file.survey(column));
      }
    }
    return new Evidence(survey, () -> fitsFloat(name, files));
  }

  private record Evidence(JsonSurvey survey, BooleanSupplier fitsFloat)
      implements ColumnTypes.Evidence {
    @Override
    public Inference infer() {
      return survey.infer(fitsFloat);
    }

    @Override
    public boolean isEmpty() {
      return survey.isEmpty();
    }

    @Override
    public TypeSpec sized(TypeSpec given) {
      return survey.sized(given);
    }

    @Override
    public @Nullable Locale localeFor(TypeSpec given) {
      return survey.localeFor(given);
    }
  }

  private boolean fitsFloat(String name, List<JsonRows> files) {
    return files.stream()
        .allMatch(file -> fits(file, name, Conversions.exact(DataType.NTEXT, DataType.R8)));
  }

  private boolean fits(JsonRows file, String name, Conversion conversion) {
    int column = GlobOptions.find(file.names(), names, name);
    BatchReader batches = file.batches();
    for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
      Problems problems = new Problems(batch.size());
      conversion.apply(text(batch, column), problems);
      if (!problems.isEmpty()) {
        return false;
      }
    }
    return true;
  }

  private static Vector text(Batch batch, int column) {
    return column >= 0 && column < batch.columns().size()
        ? batch.column(column)
        : Vector.allocate(DataType.NTEXT, batch.size());
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public BatchReader open(int batchRows) {
    return new ChainedReader<>(files(), this::read);
  }

  private BatchReader read(JsonRows file) {
    List<String> own = file.names();
    // A key that no object has is a column of NULLs, so only new keys are a change.
    new GlobOptions(true, null).requireColumns(file.file(), own, names);
    int[] sources = GlobOptions.places(own, names);
    List<Conversion> conversions = choices.stream().map(JsonFlow::conversion).toList();
    return file.batches()
        .map(
            batch -> {
              List<Vector> texts =
                  IntStream.of(sources)
                      .mapToObj(source -> text(batch, source))
                      .collect(Collectors.toCollection(ArrayList::new));
              if (schema.size() > sources.length) {
                texts.add(
                    GlobOptions.fileNames(file.file(), schema.type(sources.length), batch.size()));
              }
              return convert(batch.withColumns(texts), conversions);
            });
  }

  private static Conversion conversion(ColumnTypes.Choice choice) {
    TypeSpec spec = choice.inference().spec();
    return Conversions.exact(
        DataType.NTEXT,
        spec.type(),
        spec.type().isText() ? ConversionOptions.NONE : spec.options());
  }

  private Batch convert(Batch texts, List<Conversion> conversions) {
    RowFailures failures = new RowFailures(options.step(), schema, texts);
    List<Vector> columns = new ArrayList<>(texts.columns());
    for (int column = 0; column < conversions.size(); column++) {
      Problems problems = new Problems(texts.size());
      TextVector raw = (TextVector) texts.column(column);
      Vector values = conversions.get(column).apply(raw, problems);
      columns.set(column, choices.get(column).spelt(values, raw, problems));
      failures.report(problems, schema.column(column));
    }
    return failures.finish(columns);
  }

  /** A failed row keeps its values as text in the columns where some value does not fit. */
  @Override
  public List<Schema> failedSchemas() {
    List<JsonRows> files = files();
    List<Column> columns = new ArrayList<>(schema.columns());
    boolean fails = false;
    for (int column = 0; column < choices.size(); column++) {
      ColumnTypes.Choice choice = choices.get(column);
      if (!files.stream().allMatch(file -> fits(file, choice.name(), conversion(choice)))) {
        columns.set(column, columns.get(column).withType(DataType.NTEXT));
        fails = true;
      }
    }
    return fails ? List.of(new Schema(columns)) : List.of();
  }

  @Override
  public Set<Resource> reads() {
    return Glob.files(workspace, path).stream()
        .map(file -> file.resource(null))
        .collect(Collectors.toSet());
  }

  @Override
  public Map<String, Object> pinnedOptions() {
    return ColumnTypes.pin(choices, options.types());
  }

  private synchronized List<JsonRows> files() {
    Map<SourceFile, JsonRows> current = new LinkedHashMap<>();
    for (SourceFile file : Glob.files(workspace, path)) {
      JsonRows rows = latest.get(file);
      current.put(
          file, rows != null && rows.isCurrent() ? rows : JsonRows.read(file, json.at(), options));
    }
    latest = current;
    List<JsonRows> all = List.copyOf(current.values());
    // An empty array has no keys to disagree with the other files'.
    List<JsonRows> filled = all.stream().filter(JsonRows::hasRows).toList();
    return filled.isEmpty() ? all : filled;
  }
}
