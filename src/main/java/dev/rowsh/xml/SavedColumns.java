package dev.rowsh.xml;

import dev.rowsh.files.GivenTypes;
import dev.rowsh.files.GlobOptions;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * The columns that a saved script lists in its types; none for any other call. XML leaves out an
 * optional element that has no value, so a later file need not have them all.
 */
record SavedColumns(List<String> names) {
  static SavedColumns of(GivenTypes option, List<XmlColumn> found) {
    GivenTypes types = option.forColumns(found.stream().map(XmlColumn::name).toList());
    return new SavedColumns(types.complete() ? List.copyOf(types.specs().keySet()) : List.of());
  }

  boolean has(String name) {
    return Names.find(names, name) >= 0;
  }

  /** The saved columns in their order, with no source where the file lacks one; then new ones. */
  List<XmlColumn> arrange(List<XmlColumn> found, XmlNode record, XmlOptions options) {
    if (names.isEmpty()) {
      return found;
    }
    int given = options.columns().size();
    List<XmlColumn> all = new ArrayList<>(found.subList(0, given));
    List<String> foundNames = found.stream().map(XmlColumn::name).toList();
    found.stream()
        .skip(given)
        .filter(column -> !isEmptyGroup(column))
        .forEach(column -> all.add(withSavedName(column, foundNames)));
    List<String> present = all.stream().map(XmlColumn::name).toList();
    List<String> lists = Objects.requireNonNullElse(options.lists(), List.of());
    int[] places = GlobOptions.places(present, names);
    for (int at = 0; at < places.length; at++) {
      if (places[at] < 0) {
        all.add(new XmlColumn(names.get(at), record, null, lists.contains(names.get(at))));
      }
    }
    all.sort(
        Comparator.comparing(
            column -> has(column.name()) ? Names.find(names, column.name()) : names.size()));
    return all;
  }

  // An empty <home/> where the saved file had home.city.
  private boolean isEmptyGroup(XmlColumn column) {
    return column.source() != null
        && !column.source().hasText
        && !column.list()
        && !has(column.name())
        && names.stream().anyMatch(name -> name.startsWith(column.name() + "."));
  }

  // '@id' and 'dc:title' keep those names in a file without the <id> or <title> beside them.
  private XmlColumn withSavedName(XmlColumn column, List<String> taken) {
    XmlNode source = column.source();
    if (source == null || !column.name().endsWith(source.key())) {
      return column;
    }
    String path = column.name().substring(0, column.name().length() - source.key().length());
    String full = path + (source.isAttribute ? "@" : "") + source.prefixed();
    return names.contains(full) && !taken.contains(full)
        ? new XmlColumn(full, column.scope(), source, column.list())
        : column;
  }

  /** Notes the arranged columns that the file lacks, or stops if one may have been renamed. */
  void checkMissing(String label, List<XmlColumn> columns, XmlNode record, Workspace workspace) {
    List<String> missing =
        columns.stream().filter(column -> column.source() == null).map(XmlColumn::name).toList();
    if (missing.isEmpty()) {
      return;
    }
    // An element that was empty, and has children in this file, has not been renamed.
    List<XmlColumn> added =
        columns.stream()
            .filter(column -> !has(column.name()))
            .filter(
                column -> missing.stream().noneMatch(old -> column.name().startsWith(old + ".")))
            .toList();
    String lacks = label + " lacks " + Names.list(missing);
    if (!added.isEmpty()) {
      XmlColumn first = added.get(0);
      throw new RowshException(
          lacks
              + " and adds "
              + Names.list(added.stream().map(XmlColumn::name).toList())
              + ", so a column may have been renamed",
          "if so, give its path, as in {columns: {"
              + JsLiteral.key(
                  Objects.requireNonNullElse(Names.nearest(first.name(), missing), missing.get(0)))
              + ": "
              + JsLiteral.quote(XmlColumn.pathFrom(record, Objects.requireNonNull(first.source())))
              + "}}; if not, add each new column to types, as in "
              + JsLiteral.key(first.name())
              + ": 'text'");
    }
    workspace.note(lacks + ", which the saved session's file had; read as NULL");
  }
}
