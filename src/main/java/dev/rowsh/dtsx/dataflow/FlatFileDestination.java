package dev.rowsh.dtsx.dataflow;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Js;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The Flat File Destination. */
final class FlatFileDestination {
  /** Room for the text of any number or date. */
  private static final int LONGEST_VALUE = 50;

  private FlatFileDestination() {}

  static void translate(Component component) {
    FlatFileLayout layout = new FlatFileLayout(component.connection());
    if (!component.element().get("Header").isEmpty()) {
      throw new RowshException("it writes text of its own above the rows");
    }
    Chain chain = component.arriving();
    Map<String, String> mapped = new HashMap<>();
    for (Element column : component.inputColumns()) {
      mapped.put(Component.external(component.input(), column).name(), column.lineageId());
    }
    Map<String, String> names = new LinkedHashMap<>();
    Map<String, String> empty = new LinkedHashMap<>();
    Map<String, DataType> spelt = new LinkedHashMap<>();
    for (Element field : layout.columns()) {
      String id = mapped.remove(field.name());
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
    mapped.remove("");
    if (!mapped.isEmpty()) {
      throw new RowshException(
          "its connection manager has no column " + Names.list(mapped.keySet()));
    }
    if (empty.size() == layout.columns().size()) {
      throw new RowshException("none of its columns is mapped");
    }
    if (!empty.isEmpty()) {
      chain.then("derive", Js.texts(empty)).withOtherColumns();
    }
    chain.project(names).cast(spelt, component.locale());
    Map<String, String> options = layout.options();
    if (!layout.hasHeader()) {
      options.put("header", "false");
    }
    if (layout.rowEnd().equals("\r\n")) {
      options.put("lineEnd", "'crlf'");
    }
    Map<String, String> load = new LinkedHashMap<>(Map.of("formulas", "'keep'"));
    if (!component.element().flag("Overwrite")) {
      load.put("mode", "'append'");
    }
    String file = Js.call("csv", component.connection().path(), Js.object(options));
    component.script().line(chain.then("into", file, Js.object(load)).code());
  }
}
