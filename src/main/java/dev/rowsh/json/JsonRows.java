package dev.rowsh.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter;
import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Origin;
import dev.rowsh.data.TextVector;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.RecordCells;
import dev.rowsh.files.SourceFile;
import dev.rowsh.files.grid.CellWriter;
import dev.rowsh.message.Excerpt;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Progress;
import dev.rowsh.store.BatchStore;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one file, read once and kept as text: a row for each, and a column for each key.
 */
final class JsonRows {
  private final SourceFile file;
  private final List<String> nulls;
  private final @Nullable Locale locale;
  private final Origin origin;
  private final BatchStore store = new BatchStore();
  private final Map<String, Key> keys = new LinkedHashMap<>();
  private final List<JsonSurvey> surveys = new ArrayList<>();
  private final RecordCells cells = new RecordCells();
  private long rows;

  /** The first key whose value is a list of objects. */
  private @Nullable String listKey;

  private static final class Key {
    final int column;

    long lastRow = -1;

    Key(int column) {
      this.column = column;
    }
  }

  private JsonRows(SourceFile file, FileOptions options) {
    this.file = file;
    nulls = options.nulls();
    locale = options.step().locale();
    origin = Origin.lines(JsonInput.label(file));
  }

  static JsonRows read(SourceFile file, @Nullable String at, FileOptions options) {
    JsonRows rows = new JsonRows(file, options);
    try (Progress.Task task = file.workspace().progress().start("reading " + file.label())) {
      return JsonInput.parse(
          file, json -> rows.readAll(at == null ? json : narrow(json, at), at, task));
    } catch (RuntimeException e) {
      rows.store.close();
      throw e;
    }
  }

  private static JsonParser narrow(JsonParser json, String at) {
    return new FilteringParserDelegate(
        json,
        new JsonPointerBasedFilter(JsonPointer.compile(at)),
        TokenFilter.Inclusion.ONLY_INCLUDE_ALL,
        true);
  }

  List<String> names() {
    return List.copyOf(keys.keySet());
  }

  JsonSurvey survey(int column) {
    return surveys.get(column);
  }

  long size() {
    return rows;
  }

  BatchReader batches() {
    return store.read();
  }

  private void keep(Batch batch) {
    for (int column = 0; column < surveys.size(); column++) {
      surveys.get(column).add((TextVector) batch.column(column));
    }
    store.append(batch);
  }

  private JsonRows readAll(JsonParser json, @Nullable String at, Progress.Task task)
      throws IOException {
    JsonToken first = json.nextToken();
    if (first == null && at != null) {
      throw new RowshException(
          JsonInput.label(file) + " has nothing at " + JsLiteral.quote(at), "check the at option");
    }
    for (JsonToken token = first; token != null; token = json.nextToken()) {
      if (token != JsonToken.START_ARRAY) {
        readObject(json, task);
      }
      while (token == JsonToken.START_ARRAY && json.nextToken() != JsonToken.END_ARRAY) {
        readObject(json, task);
      }
    }
    cells.drain(keys.size(), this::keep);
    if (rows == 1 && first == JsonToken.START_OBJECT && listKey != null) {
      file.workspace()
          .note(
              JsonInput.label(file) + " is one object, so it is one row; " + atOption(at, listKey));
    }
    return this;
  }

  private static String atOption(@Nullable String at, String key) {
    String pointer = JsonPointer.compile(Objects.toString(at, "")).appendProperty(key).toString();
    return "{at: " + JsLiteral.quote(pointer) + "} reads the objects inside it";
  }

  private void readObject(JsonParser json, Progress.Task task) throws IOException {
    if (json.currentToken() != JsonToken.START_OBJECT) {
      throw new RowshException(
          JsonInput.place(file, json)
              + ": each row must be an object, but here is "
              + Excerpt.quoted(json.getText()),
          "the file must hold an array of objects, or one object on each line");
    }
    long position = origin.position(json.currentTokenLocation().getLineNr());
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      String name = json.currentName();
      readValue(json, name, key(name, json));
      checkLength(cells.rowLength(), json);
    }
    cells.endRow(position);
    rows++;
    if (cells.isFull(keys.size())) {
      file.workspace().cancellation().check();
      cells.drain(keys.size(), this::keep);
      task.addRows(rows - task.rows());
    }
  }

  private Key key(String name, JsonParser json) {
    Key key = keys.get(name);
    if (key == null) {
      if (keys.size() == CellWriter.MAX_COLUMNS) {
        throw new RowshException(
            JsonInput.place(file, json)
                + ": the objects have more than "
                + Plural.count(keys.size(), "key")
                + ", the limit");
      }
      key = new Key(keys.size());
      keys.put(name, key);
      surveys.add(new JsonSurvey(locale));
    }
    if (key.lastRow == rows) {
      throw new RowshException(
          JsonInput.place(file, json)
              + ": an object has the key "
              + JsLiteral.quote(name)
              + " twice",
          "remove or rename one of them, since a column has one value in each row");
    }
    key.lastRow = rows;
    return key;
  }

  private void readValue(JsonParser json, String name, Key key) throws IOException {
    JsonToken token = json.nextToken();
    if (token.isStructStart()) {
      char[] text = nestedText(json, name);
      survey(key.column).count(token);
      cells.add(key.column, text, 0, text.length);
    } else if (token != JsonToken.VALUE_NULL
        && (nulls.isEmpty() || !nulls.contains(json.getText()))) {
      char[] text = json.getTextCharacters();
      survey(key.column).count(token);
      cells.add(key.column, text, json.getTextOffset(), json.getTextLength());
    }
  }

  /** An array or object without its spacing, and with each number spelt as it was. */
  private char[] nestedText(JsonParser json, String name) throws IOException {
    CharArrayWriter text = new CharArrayWriter();
    boolean list = json.currentToken() == JsonToken.START_ARRAY;
    try (JsonGenerator copy = JsonInput.FACTORY.createGenerator(text)) {
      int depth = 0;
      do {
        JsonToken token = depth == 0 ? json.currentToken() : json.nextToken();
        if (list && depth == 1 && token == JsonToken.START_OBJECT && listKey == null) {
          listKey = name;
        }
        if (token.isNumeric()) {
          copy.writeNumber(json.getText());
        } else {
          copy.copyCurrentEvent(json);
        }
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        checkLength(text.size(), json);
      } while (depth > 0);
    }
    return text.toCharArray();
  }

  private void checkLength(int length, JsonParser json) {
    if (length > CellWriter.MAX_ROW_CHARS) {
      throw new RowshException(
          JsonInput.place(file, json)
              + ": a row has more than "
              + Plural.count(CellWriter.MAX_ROW_CHARS, "character")
              + ", the limit",
          listKey == null ? null : atOption(null, listKey));
    }
  }
}
