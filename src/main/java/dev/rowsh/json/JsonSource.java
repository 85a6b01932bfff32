package dev.rowsh.json;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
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
import dev.rowsh.files.FileFlow;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.GlobOptions;
import dev.rowsh.files.ParsedFile;
import dev.rowsh.files.SourceFile;
import dev.rowsh.files.SourceFormat;
import dev.rowsh.flow.ErrorOutput;
import dev.rowsh.flow.RowFailures;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads JSON files: a row for each object, and a column for each key. */
public record JsonSource(JsonOptions json, FileOptions options) implements SourceFormat<JsonRows> {
  private record Key(
      SourceFile file, @Nullable String at, List<String> nulls, @Nullable Locale locale) {}

  @Override
  public Object cacheKey(SourceFile file) {
    return new Key(file, json.at(), options.nulls(), options.step().locale());
  }

  @Override
  public ParsedFile<JsonRows> parse(SourceFile file) {
    JsonRows rows = JsonRows.read(file, json.at(), options);
    return new ParsedFile<>(
        file, JsonInput.label(file), file.resource(null), rows.names(), rows.size(), rows);
  }

  @Override
  public List<ParsedFile<JsonRows>> select(List<ParsedFile<JsonRows>> all) {
    // A file that is just [] has no keys, which must not count as having other columns.
    List<ParsedFile<JsonRows>> filled = all.stream().filter(file -> file.rows() > 0).toList();
    return filled.isEmpty() ? all : filled;
  }

  @Override
  public List<ColumnTypes.Choice> chooseTypes(
      List<ParsedFile<JsonRows>> files, List<String> names) {
    if (names.isEmpty()) {
      // With no objects, a column named in types is not an unknown column.
      return List.of();
    }
    List<Evidence> columns = names.stream().map(name -> survey(name, files, names)).toList();
    return ColumnTypes.choose(files.get(0).label(), names, columns, options);
  }

  private Evidence survey(String name, List<ParsedFile<JsonRows>> files, List<String> names) {
    JsonSurvey survey = new JsonSurvey(options.step().locale());
    for (ParsedFile<JsonRows> file : files) {
      int column = GlobOptions.find(file.names(), names, name);
      if (column >= 0) {
        survey.add(file.content().survey(column));
      }
    }
    Conversion toFloat = Conversions.exact(DataType.NTEXT, DataType.R8);
    return new Evidence(
        survey,
        () -> files.stream().allMatch(file -> fits(file, names, name, toFloat)),
        ErrorOutput.hasCauseColumns(names));
  }

  private record Evidence(JsonSurvey survey, BooleanSupplier fitsFloat, boolean untyped)
      implements ColumnTypes.Evidence {
    @Override
    public Inference infer() {
      return survey.infer(fitsFloat, untyped);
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

  private static boolean fits(
      ParsedFile<JsonRows> file, List<String> names, String name, Conversion conversion) {
    int column = GlobOptions.find(file.names(), names, name);
    BatchReader batches = file.content().batches();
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
  public BatchReader read(ParsedFile<JsonRows> file, FileFlow<JsonRows> flow) {
    // A key that no object has is a column of NULLs, so only new keys are a change.
    new GlobOptions(true, null).requireColumns(file.file(), file.names(), flow.names());
    int[] sources = GlobOptions.places(file.names(), flow.names());
    Schema schema = flow.schema();
    List<Conversion> conversions = flow.choices().stream().map(JsonSource::conversion).toList();
    return file.content()
        .batches()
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
              return convert(batch.withColumns(texts), conversions, flow);
            });
  }

  private static Conversion conversion(ColumnTypes.Choice choice) {
    TypeSpec spec = choice.inference().spec();
    return Conversions.exact(
        DataType.NTEXT,
        spec.type(),
        spec.type().isText() ? ConversionOptions.NONE : spec.options());
  }

  private Batch convert(Batch texts, List<Conversion> conversions, FileFlow<JsonRows> flow) {
    Schema schema = flow.schema();
    RowFailures failures = new RowFailures(options.step(), schema, texts);
    List<Vector> columns = new ArrayList<>(texts.columns());
    for (int column = 0; column < conversions.size(); column++) {
      Problems problems = new Problems(texts.size());
      TextVector raw = (TextVector) texts.column(column);
      Vector values = conversions.get(column).apply(raw, problems);
      columns.set(column, flow.choices().get(column).spelt(values, raw, problems));
      failures.report(problems, schema.column(column));
    }
    return failures.finish(columns);
  }

  @Override
  public Set<String> misfitColumns(ParsedFile<JsonRows> file, FileFlow<JsonRows> flow) {
    return flow.choices().stream()
        .filter(choice -> !fits(file, flow.names(), choice.name(), conversion(choice)))
        .map(ColumnTypes.Choice::name)
        .collect(Collectors.toSet());
  }
}
