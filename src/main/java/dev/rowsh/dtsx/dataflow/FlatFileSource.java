package dev.rowsh.dtsx.dataflow;

import dev.rowsh.data.DataType;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Js;
import dev.rowsh.dtsx.PackageTypes;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The Flat File Source. */
final class FlatFileSource {
  private FlatFileSource() {}

  static void translate(Component component) {
    if (component.connection().isFound()) {
      read(component, new FlatFileLayout(component.connection()));
    } else {
      readByHeader(component);
    }
  }

  private static void read(Component component, FlatFileLayout layout) {
    Map<String, String> options = layout.options();
    int above = layout.rowsAbove();
    if (above != 1) {
      options.put("header", above == 0 ? "false" : Integer.toString(above));
    }
    Chain chain = new Chain("");
    Map<String, String> types = new LinkedHashMap<>();
    Map<String, Element> holders = new LinkedHashMap<>();
    Element fileName = Element.MISSING;
    Map<String, Element> unplaced = new LinkedHashMap<>();
    for (Element column : component.outputColumns()) {
      if (column.name().equals(component.element().get("FileNameColumnName"))) {
        fileName = column;
      } else {
        Element external = Component.external(component.output(), column);
        unplaced.put(external.exists() ? external.name() : column.name(), column);
      }
    }
    for (Element field : layout.columns()) {
      Element column = unplaced.remove(field.name());
      String name =
          Chain.freeName(
              Chain.usable(column == null ? field.name() : column.name()), types.keySet());
      types.put(name, column == null ? "'text'" : type(column));
      if (column == null) {
        chain.withOtherColumns();
      } else {
        chain.put(column.lineageId(), name, PackageTypes.of(column));
        holders.put(name, column);
      }
    }
    if (!unplaced.isEmpty()) {
      throw new RowshException(
          "its connection manager has no column " + Names.list(unplaced.keySet()));
    }
    Dispositions dispositions = addOptions(component, holders, options);
    Chain entering = withLine(component, chain, options);
    // JavaScript puts the keys that are numbers first.
    if (types.keySet().stream().anyMatch(name -> name.matches("0|[1-9]\\d*"))) {
      options.put("columns", Js.array(Js.strings(types.keySet())));
      options.put("types", Js.object(types));
    } else {
      options.put("columns", Js.object(types));
    }
    String path = component.connection().path();
    Chain rows = chain.withHead(Js.call("csv", path, Js.object(options)));
    if (fileName.exists()) {
      String name =
          rows.add(fileName, DataType.wstr(DataType.MAX_WSTR_LENGTH), rows.fields().keySet());
      rows.then("derive", Js.object(Map.of(name, "ssis`${" + path + "}`")));
    }
    ErrorPath.finish(component, entering, rows, dispositions.redirects());
  }

  /** Without a connection manager the layout is unknown, so the header must name the columns. */
  private static void readByHeader(Component component) {
    Chain chain = new Chain("");
    Map<String, String> types = new LinkedHashMap<>();
    Map<String, Element> holders = new LinkedHashMap<>();
    for (Element column : component.outputColumns()) {
      String name = chain.add(column, PackageTypes.of(column), chain.fields().keySet());
      types.put(name, type(column));
      holders.put(name, column);
    }
    Map<String, String> options = new LinkedHashMap<>(Map.of("likeSsis", "true"));
    Chain entering = withLine(component, chain, options);
    if (options.containsKey("lineColumn")
        || !component.element().get("FileNameColumnName").isEmpty()
        || types.keySet().stream().anyMatch(name -> name.matches("\\p{L}+ 0"))) {
      throw new RowshException(component.connection().absence());
    }
    component
        .script()
        .note(
            component.title()
                + " has no file layout, so it finds its columns by the file's header. If that has none, add header: false and write columns for types.");
    holders.values().stream()
        .map(column -> PackageTypes.of(column).codePage())
        .filter(page -> page != 0)
        .findFirst()
        .ifPresent(page -> options.put("encoding", page.toString()));
    Dispositions dispositions = addOptions(component, holders, options);
    options.put("types", Js.object(types));
    Chain rows = chain.withHead(Js.call("csv", component.connection().path(), Js.object(options)));
    ErrorPath.finish(component, entering, rows.withOtherColumns(), dispositions.redirects());
  }

  /** Adds the options that are the component's own, and returns its dispositions. */
  private static Dispositions addOptions(
      Component component, Map<String, Element> holders, Map<String, String> options) {
    if (component.element().flag("RetainNulls")) {
      options.put("retainNulls", "true");
    }
    Dispositions dispositions = new Dispositions(holders);
    boolean onlyText = holders.values().stream().map(PackageTypes::of).allMatch(DataType::isText);
    options.putAll(component.options(dispositions, !onlyText));
    return dispositions;
  }

  /** The columns of the error output, which has the whole line in place of its fields. */
  private static Chain withLine(Component component, Chain chain, Map<String, String> options) {
    Chain failed = new Chain("");
    Set<String> needed = component.needed();
    for (Element column : component.errorOutput().all("outputColumn")) {
      if (column.number("specialFlags", 0) == 0 && needed.contains(column.lineageId())) {
        String name = Chain.freeName(Chain.usable(column.name()), chain.names());
        options.put("lineColumn", Js.string(name));
        failed.put(column.lineageId(), name, DataType.NTEXT);
        chain.withOtherColumns();
      }
    }
    return failed;
  }

  private static String type(Element column) {
    return Js.string(PackageTypes.parsed(column).toString());
  }
}
