package dev.rowsh.dtsx.dataflow;

import dev.rowsh.data.DataType;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Js;
import dev.rowsh.dtsx.Script;
import dev.rowsh.flow.ErrorOutput;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Separates a step's good rows from those that it redirects. */
final class ErrorPath {

  private static final int CODE = 1;
  private static final int COLUMN = 2;

  private ErrorPath() {}

  /** As {@link #part}, and makes the good rows the component's output. */
  static void finish(Component component, Chain entering, Chain stepped, boolean redirects) {
    component.publish(component.output(), part(component, entering, stepped, redirects));
  }

  /**
   * Declares a component's constant, publishes its error output, and returns its good rows.
   *
   * @param entering the columns that a failed row has
   */
  static Chain part(Component component, Chain entering, Chain stepped, boolean redirects) {
    Script script = component.script();
    stepped.mayFail();
    if (!component.hasErrorPath()) {
      if (redirects) {
        script.comment(
            "The package redirects failed rows to an output that has no path, so they are lost.");
      }
      return (redirects ? stepped.clear("dropErrors") : stepped).define(script, component.name());
    }
    String name = stepped.cache().define(script, component.name()).code();
    Chain failed = entering.withHead(name);
    publish(
        component,
        redirects ? failed.clear("errors") : failed.then("stopOnErrors").clear("errors"),
        stepped);
    return redirects ? stepped.clear("dropErrors") : stepped;
  }

  /** Renames columns such as ErrorCode, as errors() does to make room for its own. */
  static Chain withCause(Chain failed) {
    for (Map.Entry<String, Chain.Field> entry : List.copyOf(failed.fields().entrySet())) {
      Chain.Field field = entry.getValue();
      if (ErrorOutput.isCauseColumn(field.name())) {
        failed.put(entry.getKey(), Chain.freeName(field.name(), failed.names()), field.type());
      }
    }
    return failed.withOtherColumns();
  }

  /** Publishes the error output; {@code blamed} has the columns that a failure can name. */
  static void publish(Component component, Chain failed, Chain blamed) {
    Set<String> needed = component.needed();
    Map<String, Chain.Field> columns = new LinkedHashMap<>(blamed.fields());
    withCause(failed);
    // A source's error output repeats its columns under other ids.
    for (Element column : component.errorOutput().all("outputColumn")) {
      String id = column.lineageId();
      int role = column.number("specialFlags", 0);
      if (role == CODE || role == COLUMN) {
        failed.put(id, role == CODE ? "ErrorCode" : "ErrorColumn", DataType.I4);
      } else {
        Element own =
            Element.find(component.outputColumns(), each -> each.name().equals(column.name()));
        Chain.Field field = own.exists() ? failed.fields().remove(own.lineageId()) : null;
        if (field != null) {
          failed.fields().put(id, field);
        }
      }
      if (role == COLUMN && needed.contains(id)) {
        numberColumns(component, failed, columns, id);
      }
    }
    failed.define(component.script(), component.name() + " errors");
    component.publish(component.errorOutput(), failed);
  }

  private static void numberColumns(
      Component component, Chain failed, Map<String, Chain.Field> columns, String id) {
    boolean hasNumbers = columns.keySet().stream().allMatch(key -> key.matches("[1-9]\\d{0,8}"));
    List<String> names = columns.values().stream().map(Chain.Field::name).toList();
    Map<String, String> numbers = new LinkedHashMap<>();
    columns.forEach((key, field) -> numbers.put(field.name(), key));
    String number = hasNumbers ? "lineage id." : "position.";
    component
        .script()
        .comment(
            "ErrorColumn is a name in rowsh and a number in SSIS: here the column's " + number);
    String rule =
        hasNumbers
            ? "row => (" + Js.object(numbers) + ")[row.ErrorColumn] ?? 0"
            : "row => " + Js.array(Js.strings(names)) + ".indexOf(row.ErrorColumn) + 1";
    failed
        .then("derive", Js.object(Map.of("ErrorColumn", rule)))
        .cast(Map.of(id, DataType.I4), Locale.US);
  }
}
