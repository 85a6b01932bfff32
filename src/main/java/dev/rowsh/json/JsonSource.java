package dev.rowsh.json;

import dev.rowsh.data.BatchReader;
import dev.rowsh.data.DataType;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.data.infer.Inference;
import dev.rowsh.files.ColumnTypes;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.GivenTypes;
import dev.rowsh.files.GlobOptions;
import dev.rowsh.files.ParsedFile;
import dev.rowsh.files.RecordFormat;
import dev.rowsh.files.SourceFile;
import dev.rowsh.flow.ErrorOutput;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import java.util.ArrayList;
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

  /** JSON leaves out optional keys, so a later file need not have all of a saved script's. */
  @Override
  public List<String> columns(List<ParsedFile<JsonRows>> files) {
    GivenTypes types = options.types().forColumns(files.get(0).names());
    if (!types.complete()) {
      return RecordFormat.super.columns(files);
    }
    List<String> found =
        new GlobOptions(true, options.glob().fileColumn())
            .columns(
                files.stream().map(ParsedFile::label).toList(),
                files.stream().map(ParsedFile::names).toList());
    return withSavedKeys(
        found, options.types(), files.get(0).label(), files.get(0).file().workspace());
  }

  /** The columns of a saved script's types, whether or not they were found, and then the others. */
  static List<String> withSavedKeys(
      List<String> found, GivenTypes option, String label, Workspace workspace) {
    GivenTypes types = option.forColumns(found);
    if (!types.complete() && !found.isEmpty()) {
      return found;
    }
    List<String> saved = List.copyOf(types.specs().keySet());
    List<String> all = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    for (String name : saved) {
      int place = GlobOptions.find(found, saved, name);
      all.add(place < 0 ? name : found.get(place));
      if (place < 0) {
        missing.add(name);
      }
    }
    List<String> added = found.stream().filter(name -> !all.contains(name)).toList();
    if (!missing.isEmpty() && !found.isEmpty()) {
      String lacks = label + " lacks " + Names.list(missing);
      if (!added.isEmpty()) {
        throw new RowshException(
            lacks + " and adds " + Names.list(added) + ", so a column may have been renamed",
            "if so, change its name in types, and rename it back in the next step; if not, add each"
                + " new column to types, as in "
                + JsLiteral.key(added.get(0))
                + ": 'text'");
      }
      workspace.note(lacks + ", which the saved session's file had; read as NULL");
    }
    all.addAll(added);
    return all;
  }

  @Override
  public List<ColumnTypes.Choice> chooseTypes(
      List<ParsedFile<JsonRows>> files, List<String> names) {
    if (names.isEmpty()) {
      // With no objects, a column named in types is not an unknown column.
      return List.of();
    }
    List<Evidence> columns = names.stream().map(name -> survey(name, files, names)).toList();
    return ColumnTypes.choose(files.get(0).label(), names, Evidence.together(columns), options);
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

  record Evidence(
      JsonSurvey survey, BooleanSupplier fitsFloat, boolean untyped, boolean besideCommas)
      implements ColumnTypes.Evidence {
    Evidence(JsonSurvey survey, BooleanSupplier fitsFloat, boolean untyped) {
      this(survey, fitsFloat, untyped, false);
    }

    /** The columns of one table, where a string "1,5" puts a string "1.200" in doubt. */
    static List<Evidence> together(List<Evidence> columns) {
      boolean commas = columns.stream().anyMatch(column -> column.survey.showsDecimalComma());
      return columns.stream()
          .map(column -> new Evidence(column.survey, column.fitsFloat, column.untyped, commas))
          .toList();
    }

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
      return survey.localeFor(given, besideCommas);
    }
  }
}
