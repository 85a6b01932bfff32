package dev.rowsh.shell;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Destination;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.KeptFlow;
import dev.rowsh.flow.Report;
import dev.rowsh.js.Globals;
import dev.rowsh.js.JsValue;
import dev.rowsh.message.Plural;
import dev.rowsh.shell.render.Cells;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jline.utils.AttributedString;

/** The table that {@code .vars} shows. It reads no file and runs no query. */
final class VariableList {
  private static final int LONGEST_VALUE = 50;

  private VariableList() {}

  static Flow of(Session session) {
    Globals globals = session.evaluator().globals();
    Map<String, String> values = new LinkedHashMap<>();
    globals.userNames().forEach(name -> values.put(name, describe(globals.get(name), globals)));
    JsValue variables = globals.get("vars");
    for (String name : globals.keys(variables)) {
      values.put("vars." + name, describe(globals.property(variables, name), globals));
    }
    Map<String, Vector> parameters = session.engine().variables().parameters();
    parameters.forEach(
        (name, value) -> values.put("@[" + name + "]", String.valueOf(ValueText.of(value, 0))));
    List<List<String>> rows = new ArrayList<>();
    values.forEach(
        (name, value) ->
            rows.add(List.of(name, shorten(session.passwords().mask().maskInspected(value)))));
    Schema schema =
        Schema.of(new Column("name", DataType.NTEXT), new Column("value", DataType.NTEXT));
    return new Report(KeptFlow.of(schema, rows, session.workspace()));
  }

  private static String describe(JsValue value, Globals globals) {
    if (value.is(Flow.class)) {
      // A file, a table or a query would have to be read to know its columns.
      Flow flow = value.asFlow();
      return flow instanceof Destination source
          ? source.label()
          : !flow.inputs().isEmpty() || flow.reads().isEmpty()
              ? "a flow of " + Plural.count(flow.schema().size(), "column")
              : "a query";
    }
    if (value.isList()) {
      return "an array of " + value.member("length").inspect();
    }
    return value.isObject()
        ? "{" + String.join(", ", globals.keys(value)) + "}"
        : value.inspect().replaceAll("\\n\\s*", " ");
  }

  private static String shorten(String text) {
    return Cells.cut(new AttributedString(text), LONGEST_VALUE).toString();
  }
}
