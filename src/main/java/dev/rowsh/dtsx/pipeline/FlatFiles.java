package dev.rowsh.dtsx.pipeline;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Names;
import dev.rowsh.data.RowshException;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.convert.CodePages;
import dev.rowsh.dtsx.script.Js;
import dev.rowsh.dtsx.script.Script;
import dev.rowsh.dtsx.xml.Element;
import dev.rowsh.dtsx.xml.PackageTypes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Flat file sources and destinations, which share a connection manager's description of the file.
 */
final class FlatFiles {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final String LINE_END = "\r\n|\n|\r";
  private static final int UTF_16 = 1200;

  /** Room for the text of any number or date. */
  private static final int LONGEST_VALUE = 50;

  private final Component component;
  private final Element file;
  private final List<Element> columns;
  private final boolean hasHeader;

  private FlatFiles(Component component) {
    this.component = component;
    if (!component.connection().isFound()) {
      throw new RowshException(component.connection().absence());
    }
    file = component.connection().settings();
    columns = file.all("FlatFileColumn");
    hasHeader = file.flag("ColumnNamesInFirstDataRow");
    if (columns.isEmpty()) {
      throw new RowshException("its connection manager has no columns");
    }
  }

  static void source(Component component) {
    if (component.connection().isFound()) {
      new FlatFiles(component).read();
    } else {
      guess(component);
    }
  }

  /** Without its connection manager, only a file's columns are known. */
  private static void guess(Component component) {
    Script script = component.script();
    script.line(
        script.mark(
            "File layout of " + component.title(),
            component.connection().absence() + "; check the delimiter, header and encoding",
            List.of()));
    Chain chain = new Chain("");
    Map<String, DataType> types = new LinkedHashMap<>();
    component
        .outputColumns()
        .forEach(
            column ->
                types.put(
                    chain.add(column, PackageTypes.of(column), chain.fields().keySet()),
                    PackageTypes.of(column)));
    Map<String, String> options = new LinkedHashMap<>(Map.of("likeSsis", "true"));
    options.put("retainNulls", String.valueOf(component.element().flag("RetainNulls")));
    Chain entering = withLine(component, chain, options);
    options.put("columns", Js.texts(types));
    Chain rows = chain.withHead(Js.call("csv", component.connection().path(), Js.object(options)));
    component
        .flow()
        .publish(
            component.output(),
            ErrorPath.part(
                component,
                entering,
                rows,
                Dispositions.redirects(component.outputColumns().stream())));
  }

  static void destination(Component component) {
    new FlatFiles(component).write();
  }

  private static String decode(String stored) {
    return ESCAPE
        .matcher(stored)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(match.group(1), 16))));
  }

  private String rowEnd() {
    String last = decode(columns.get(columns.size() - 1).get("ColumnDelimiter"));
    return last.isEmpty() ? decode(file.get("RowDelimiter")) : last;
  }

  /** The options that say how the text is laid out. */
  private Map<String, String> layout() {
    Map<String, String> options = new LinkedHashMap<>(Map.of("likeSsis", "true"));
    if (!rowEnd().matches(LINE_END)) {
      throw new RowshException("its rows do not end with a line break alone");
    }
    if (file.get("Format").matches("FixedWidth|RaggedRight")) {
      options.put(
          "widths",
          Js.array(
              columns.stream()
                  .map(
                      column ->
                          Integer.toString(
                              Math.max(
                                  1,
                                  column.number("ColumnWidth", 0) > 0
                                      ? column.number("ColumnWidth", 0)
                                      : column.number("MaximumWidth", 0))))
                  .toList()));
    } else {
      List<String> delimiters =
          columns.subList(0, columns.size() - 1).stream()
              .map(column -> decode(column.get("ColumnDelimiter")))
              .distinct()
              .toList();
      String quote = decode(file.get("TextQualifier")).replace("<none>", "");
      if (delimiters.size() > 1
          || quote.length() > 1
          || delimiters.stream()
              .anyMatch(delimiter -> delimiter.isEmpty() || delimiter.matches(LINE_END))) {
        throw new RowshException(
            "its columns do not share one delimiter and a text qualifier of one character");
      }
      // The one column of a file takes its whole line, whatever the delimiter.
      options.put("delimiter", Js.string(delimiters.isEmpty() ? "," : delimiters.get(0)));
      if (!quote.equals("\"")) {
        options.put("quote", quote.isEmpty() ? "false" : Js.string(quote));
      }
    }
    options.put(
        "encoding",
        Integer.toString(
            file.flag("Unicode") ? UTF_16 : file.number("CodePage", CodePages.WESTERN)));
    return options;
  }

  private void read() {
    Map<String, String> options = layout();
    int above = Math.max(0, file.number("HeaderRowsToSkip", 0)) + (hasHeader ? 1 : 0);
    above += Math.max(0, file.number("DataRowsToSkip", 0));
    if (above != 1) {
      options.put("header", above == 0 ? "false" : Integer.toString(above));
    }
    if (component.element().flag("RetainNulls")) {
      options.put("retainNulls", "true");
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
    for (Element field : columns) {
      Element column = unplaced.remove(field.name());
      String name =
          Chain.freeName(
              Chain.usable(column == null ? field.name() : column.name()), types.keySet());
      types.put(name, column == null ? "'text'" : type(column));
      if (column == null) {
        chain.withOtherColumns();
      } else {
        chain.put(column.get("lineageId"), name, PackageTypes.of(column));
        holders.put(name, column);
      }
    }
    if (!unplaced.isEmpty()) {
      throw new RowshException(
          "its connection manager has no column " + Names.list(unplaced.keySet()));
    }
    Dispositions dispositions = new Dispositions(holders);
    options.putAll(
        component.options(
            dispositions,
            !holders.values().stream().map(PackageTypes::of).allMatch(DataType::isText)));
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
    component
        .flow()
        .publish(
            component.output(),
            ErrorPath.part(component, entering, rows, dispositions.redirects()));
  }

  /** The columns of the error output, which has the whole line in place of its fields. */
  private static Chain withLine(Component component, Chain chain, Map<String, String> options) {
    Chain failed = new Chain("");
    Set<String> needed = component.needed();
    for (Element column : component.errorOutput().all("outputColumn")) {
      if (column.number("specialFlags", 0) == 0 && needed.contains(column.get("lineageId"))) {
        String name = Chain.freeName(Chain.usable(column.name()), chain.names());
        options.put("lineColumn", Js.string(name));
        failed.put(column.get("lineageId"), name, DataType.NTEXT);
        chain.withOtherColumns();
      }
    }
    return failed;
  }

  private static String type(Element column) {
    DataType type = PackageTypes.of(column);
    String name = Js.string(type.toString());
    if (column.flag("FastParse") && type.isTemporal()) {
      throw new RowshException(
          "the column "
              + Names.quote(column.name())
              + " is a date read with FastParse; give it a format");
    }
    return name;
  }

  private void write() {
    if (!component.element().get("Header").isEmpty()) {
      throw new RowshException("it writes text of its own above the rows");
    }
    Chain chain = component.arriving();
    Map<String, String> mapped = new HashMap<>();
    component
        .inputColumns()
        .forEach(
            column ->
                mapped.put(
                    Component.external(component.input(), column).name(), column.get("lineageId")));
    Map<String, String> names = new LinkedHashMap<>();
    Map<String, String> empty = new LinkedHashMap<>();
    Map<String, DataType> spelt = new LinkedHashMap<>();
    for (Element field : columns) {
      String id = mapped.get(field.name());
      if (id == null) {
        id = "empty " + field.name();
        String name = Chain.freeName(field.name(), chain.names());
        empty.put(name, "NULL(DT_WSTR,1)");
        chain.put(id, name, DataType.wstr(1));
      }
      DataType type = chain.field(id).type();
      if (!type.isText()
          && type.family() != TypeKind.Family.INTEGER
          && type.family() != TypeKind.Family.BINARY) {
        spelt.put(id, DataType.wstr(LONGEST_VALUE));
      }
      names.put(id, field.name());
    }
    if (!empty.isEmpty()) {
      chain.then("derive", Js.texts(empty)).withOtherColumns();
    }
    chain.project(names).cast(spelt, component.locale());
    Map<String, String> options = layout();
    if (!hasHeader) {
      options.put("header", "false");
    }
    if (rowEnd().equals("\r\n")) {
      options.put("lineEnd", "'crlf'");
    }
    Map<String, String> load = new LinkedHashMap<>(Map.of("formulas", "'keep'"));
    if (!component.element().flag("Overwrite")) {
      load.put("mode", "'append'");
    }
    component
        .script()
        .line(
            chain
                .then(
                    "into",
                    Js.call("csv", component.connection().path(), Js.object(options)),
                    Js.object(load))
                .code());
  }
}
