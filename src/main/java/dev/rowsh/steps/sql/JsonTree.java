package dev.rowsh.steps.sql;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.rowsh.message.RowshException;
import dev.rowsh.store.Duck;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Part of a syntax tree or a plan, as DuckDB describes it in JSON. What is missing reads as empty.
 *
 * @param text the value, if it is neither an object nor an array
 */
record JsonTree(String text, Map<String, JsonTree> fields, List<JsonTree> items) {
  private static final JsonTree EMPTY = new JsonTree("", Map.of(), List.of());
  private static final Pattern LOCATION = Pattern.compile("(?<=\"query_location\":)\\d+");

  static JsonTree syntaxOf(String sql, Duck duck) {
    return parse(meaningOf(sql, duck));
  }

  /** A text that is equal for queries that differ only in spacing and in needless parentheses. */
  static String meaningOf(String sql, Duck duck) {
    String json =
        duck.value("SELECT json_serialize_sql(?::VARCHAR, skip_null := true)::VARCHAR", sql);
    return LOCATION.matcher(Objects.requireNonNull(json)).replaceAll("0");
  }

  /**
   * The plan with its names and types bound, and not yet optimised; empty if it cannot be bound.
   */
  static JsonTree planOf(String sql, Duck duck) {
    return bindingOf(sql, duck).get("plans").item(0);
  }

  /** The plan, or else what is wrong with the query. */
  static JsonTree bindingOf(String sql, Duck duck) {
    String plan = "json_serialize_plan(?::VARCHAR, skip_null := true, optimize := false)";
    return parse(duck.value("SELECT " + plan + "::VARCHAR", sql));
  }

  private static JsonTree parse(@Nullable String json) {
    try (JsonParser parser = new JsonFactory().createParser(Objects.requireNonNull(json))) {
      parser.nextToken();
      return read(parser);
    } catch (IOException e) {
      throw RowshException.misuse("the query is nested too deeply", "split it into steps");
    }
  }

  private static JsonTree read(JsonParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      Map<String, JsonTree> fields = new LinkedHashMap<>();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        fields.put(name, read(parser));
      }
      return new JsonTree("", fields, List.of());
    }
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      List<JsonTree> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(parser));
      }
      return new JsonTree("", Map.of(), items);
    }
    return new JsonTree(parser.getText(), Map.of(), List.of());
  }

  JsonTree get(String... path) {
    JsonTree node = this;
    for (String field : path) {
      node = node.fields.getOrDefault(field, EMPTY);
    }
    return node;
  }

  String text(String... path) {
    return get(path).text;
  }

  List<JsonTree> list(String... path) {
    return get(path).items;
  }

  JsonTree item(int index) {
    return index < items.size() ? items.get(index) : EMPTY;
  }

  String type() {
    return text("type");
  }

  boolean isEmpty() {
    return equals(EMPTY);
  }

  List<JsonTree> children() {
    return fields.isEmpty() ? items : List.copyOf(fields.values());
  }

  /** This node and all below it. */
  List<JsonTree> all() {
    List<JsonTree> all = new ArrayList<>(List.of(this));
    for (int i = 0; i < all.size(); i++) {
      all.addAll(all.get(i).children());
    }
    return all;
  }
}
