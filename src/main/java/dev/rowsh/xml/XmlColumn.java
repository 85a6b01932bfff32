package dev.rowsh.xml;

import dev.rowsh.files.grid.CellWriter;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where one column's values are.
 *
 * @param scope the record, or the ancestor of it in which to look
 * @param source null if this file has nothing at the column's path
 * @param list whether the values are gathered in a JSON array
 */
record XmlColumn(String name, XmlNode scope, @Nullable XmlNode source, boolean list) {
  /** The columns that the options name, and then the rest of the record's own. */
  static List<XmlColumn> of(String label, XmlNode record, XmlOptions options) {
    List<String> lists = Objects.requireNonNullElse(options.lists(), List.of());
    List<XmlColumn> given =
        options.columns().stream().map(column -> given(column, record, lists)).toList();
    List<XmlColumn> all = new ArrayList<>(given);
    if ((record.hasText || record.isLeaf()) && claim(given, record) == null) {
      all.add(new XmlColumn(record.name, record, record, false));
    }
    addParts(record, "", record, lists, given, all);
    if (all.size() > CellWriter.MAX_COLUMNS) {
      throw new RowshException(
          label
              + ": the records have more than "
              + Plural.count(CellWriter.MAX_COLUMNS, "column")
              + ", the limit",
          "name an element further in with the at option");
    }
    Set<String> names = new HashSet<>();
    for (XmlColumn column : all) {
      if (!names.add(column.name)) {
        throw new RowshException(
            label + ": two columns would be named " + JsLiteral.quote(column.name),
            "give one another name, by adding "
                + JsLiteral.key(column.name + "_2")
                + ": "
                + JsLiteral.quote(pathFrom(record, Objects.requireNonNull(column.source)))
                + " to the columns option");
      }
      if (column.list && options.lists() != null && !lists.contains(column.name)) {
        throw new RowshException(
            label + ": a record has several values for " + JsLiteral.quote(column.name),
            "add it to the lists option, which makes each of its values a JSON array");
      }
    }
    return all;
  }

  private static void addParts(
      XmlNode node,
      String prefix,
      XmlNode record,
      List<String> lists,
      List<XmlColumn> given,
      List<XmlColumn> all) {
    for (XmlNode part : node.parts()) {
      // A mixed element's own column has its children, as markup.
      if (node.mixed && !part.isAttribute && !node.equals(record)) {
        continue;
      }
      String name = prefix + part.key();
      boolean list = part.repeats || lists.contains(name);
      XmlColumn claim = claim(given, part);
      if (claim == null && (list || part.hasText || part.isLeaf())) {
        all.add(new XmlColumn(name, record, part, list));
      }
      if (claim == null ? !list : !claim.list && part.hasText) {
        addParts(part, name + ".", record, lists, given, all);
      }
    }
  }

  private static @Nullable XmlColumn claim(List<XmlColumn> given, XmlNode node) {
    return given.stream().filter(column -> node.equals(column.source)).findFirst().orElse(null);
  }

  private static XmlColumn given(
      Map.Entry<String, String> column, XmlNode record, List<String> lists) {
    XmlNode scope = record;
    XmlNode node = record;
    while (column.getValue().startsWith("/") && node.parent != null) {
      node = node.parent;
    }
    for (String step : column.getValue().split("/", -1)) {
      if (node != null && !step.isEmpty() && !step.equals(".")) {
        node = step.equals("..") ? node.parent : node.find(step);
      }
    }
    if (node == null || node.parent == null) {
      return new XmlColumn(column.getKey(), record, null, lists.contains(column.getKey()));
    }
    while (!node.isWithin(scope)) {
      scope = Objects.requireNonNull(scope.parent);
    }
    boolean list = lists.contains(column.getKey());
    for (XmlNode step = node; step != null && !step.equals(scope); step = step.parent) {
      list |= step.repeats;
    }
    return new XmlColumn(column.getKey(), scope, node, list);
  }

  /** The path from a record to another node, such as {@code ../@id}. */
  static String pathFrom(XmlNode record, XmlNode node) {
    if (record.equals(node)) {
      return ".";
    }
    return node.isWithin(record)
        ? node.path().substring(record.path().length() + 1)
        : ("../" + pathFrom(Objects.requireNonNull(record.parent), node)).replaceFirst("/\\.$", "");
  }

  /** The refusal of a path in the columns option that leads nowhere. */
  static RowshException unknownPath(String label, String path, XmlNode outline, XmlNode record) {
    List<String> known =
        outline.tree().filter(node -> node.hasText).map(node -> pathFrom(record, node)).toList();
    return new RowshException(
        label + " has nothing at " + JsLiteral.quote(path) + ", seen from " + record.path(),
        Names.suggest(path, known));
  }
}
