package dev.rowsh.verbs;

import dev.rowsh.data.Schema;
import dev.rowsh.js.JsValue;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.steps.relational.Sort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the keys of {@code sort}, in each of the ways that people write them. */
final class SortArguments {
  private static final Pattern DIRECTED =
      Pattern.compile("(?is)(.*?)\\s*\\b(ASC|DESC)(?:ENDING)?\\s*");
  private static final String FORMS =
      "as in sort('State', 'Income DESC') or sort({State: 'asc', Income: 'desc'})";

  private final Schema schema;
  private final boolean descending;
  private final List<Sort.Key> keys = new ArrayList<>();

  private SortArguments(Schema schema, boolean descending) {
    this.schema = schema;
    this.descending = descending;
  }

  static List<Sort.Key> keys(JsValue given, boolean descending, Schema schema) {
    SortArguments arguments = new SortArguments(schema, descending);
    arguments.add(given);
    if (arguments.keys.isEmpty()) {
      throw RowshException.misuse("name the columns to sort by", FORMS);
    }
    return arguments.keys;
  }

  private void add(JsValue key) {
    if (key.isList()) {
      key.asList().forEach(this::add);
    } else if (key.isText()) {
      add(key.asText());
    } else if (key.isObject()) {
      key.asEntries().forEach(this::addDirected);
    } else {
      throw RowshException.misuse(
          "a key must be a column's name; derive a column to sort by anything else", FORMS);
    }
  }

  private void addDirected(String column, JsValue direction) {
    Matcher directed = DIRECTED.matcher(direction.isText() ? direction.asText() : "");
    if (!directed.matches() || !directed.group(1).isEmpty()) {
      throw RowshException.misuse(
          "the direction of " + JsLiteral.quote(column) + " must be 'asc' or 'desc'", FORMS);
    }
    keys.add(new Sort.Key(column, directed.group(2).equalsIgnoreCase("DESC")));
  }

  // A column's own name comes first, whatever it looks like.
  private void add(String text) {
    Matcher directed = DIRECTED.matcher(text);
    if (schema.find(text) >= 0) {
      keys.add(new Sort.Key(text, descending));
    } else if (text.replaceAll("\\[.*?]", "").contains(",")) {
      Arrays.stream(text.split(",(?![^\\[]*])", -1)).map(String::strip).forEach(this::add);
    } else if (directed.matches() && !(directed.group(1).isEmpty() && keys.isEmpty())) {
      String column =
          directed.group(1).isEmpty() ? keys.remove(keys.size() - 1).column() : directed.group(1);
      keys.add(new Sort.Key(unbracketed(column), directed.group(2).equalsIgnoreCase("DESC")));
    } else if (text.startsWith("-")) {
      keys.add(new Sort.Key(unbracketed(text.substring(1)), true));
    } else {
      keys.add(new Sort.Key(unbracketed(text), descending));
    }
  }

  private String unbracketed(String name) {
    return schema.find(name) >= 0 ? name : name.replaceFirst("(?s)^\\[(.*)]$", "$1");
  }
}
