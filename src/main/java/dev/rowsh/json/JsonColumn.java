package dev.rowsh.json;

import dev.rowsh.data.Batch;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.files.ColumnTypes;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.RecordFormat;
import dev.rowsh.files.TypedColumns;
import dev.rowsh.flow.Flow;
import dev.rowsh.runtime.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A column that is made of values inside JSON cells, and is typed as a JSON file's key would be.
 */
final class JsonColumn {
  private static final Conversion TO_FLOAT = Conversions.exact(DataType.NTEXT, DataType.R8);

  private final JsonSurvey survey;
  private final List<String> nulls;
  private final List<String> waiting = new ArrayList<>();
  private boolean fitsFloat = true;

  JsonColumn(FileOptions options) {
    survey = new JsonSurvey(options.step().locale());
    nulls = options.nulls();
  }

  /** Passes on the cells of one column that are neither NULL nor blank. */
  static void forEachCell(Vector values, Consumer<String> action) {
    TextVector texts = SourceText.of(values);
    for (int row = 0; row < texts.size(); row++) {
      if (!texts.isNull(row) && !TextSurvey.isBlank(texts, row)) {
        action.accept(texts.getString(row));
      }
    }
  }

  /** Types these columns of a flow, which hold the texts of the values that were added. */
  static Flow typed(
      Flow texts,
      List<String> names,
      List<JsonColumn> columns,
      FileOptions options,
      Workspace workspace) {
    columns.forEach(JsonColumn::flush);
    List<JsonSource.Evidence> evidence =
        columns.stream()
            .map(column -> new JsonSource.Evidence(column.survey, () -> column.fitsFloat, false))
            .toList();
    return TypedColumns.of(
        texts,
        names,
        JsonSource.Evidence.together(evidence),
        JsonColumn::reading,
        options,
        workspace);
  }

  private static Conversion reading(ColumnTypes.Choice choice) {
    Conversion conversion = RecordFormat.conversion(choice);
    return (texts, problems) ->
        choice.spelt(conversion.apply(texts, problems), (TextVector) texts, problems);
  }

  @Nullable String textOf(JsonValue value) {
    return value.text() == null || nulls.contains(value.text()) ? null : value.text();
  }

  void add(JsonValue value) {
    String text = textOf(value);
    if (text != null) {
      survey.count(value.token());
      waiting.add(text);
      fitsFloat &= value.token().isNumeric();
      if (waiting.size() == Batch.ROWS) {
        flush();
      }
    }
  }

  /** Surveys the values that were added, which frees them. */
  void flush() {
    if (waiting.isEmpty()) {
      return;
    }
    TextVector texts = (TextVector) Vector.of(DataType.NTEXT, waiting);
    waiting.clear();
    survey.add(texts);
    if (fitsFloat) {
      Problems problems = new Problems(texts.size());
      TO_FLOAT.apply(texts, problems);
      fitsFloat = problems.isEmpty();
    }
  }
}
