package dev.rowsh.json;

import dev.rowsh.data.BatchReader;
import dev.rowsh.data.DataType;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.data.infer.Inference;
import dev.rowsh.files.ColumnTypes;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.GlobOptions;
import dev.rowsh.files.ParsedFile;
import dev.rowsh.files.RecordFormat;
import dev.rowsh.files.SourceFile;
import dev.rowsh.flow.ErrorOutput;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Reads JSON files: a row for each object, and a column for each key. */
public record JsonSource(JsonOptions json, FileOptions options) implements RecordFormat<JsonRows> {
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
  public BatchReader texts(JsonRows content) {
    return content.batches();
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
}
