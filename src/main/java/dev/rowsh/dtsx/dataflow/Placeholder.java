package dev.rowsh.dtsx.dataflow;

import dev.rowsh.data.DataType;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Original;
import dev.rowsh.dtsx.PackageTypes;
import dev.rowsh.dtsx.Script;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Marks an untranslated component, and stands in for its outputs in later components. */
final class Placeholder {
  private Placeholder() {}

  static void write(Component component, String reason) {
    Script script = component.script();
    String mark = script.mark(component.title(), reason, details(component));
    List<Element> attached = component.attachedOutputs();
    if (attached.isEmpty()) {
      script.line(mark);
    }
    for (Element output : attached) {
      String name =
          script.define(
              attached.size() == 1 ? component.name() : component.name() + " " + output.name(),
              mark);
      Chain input =
          component.inputs().stream()
              .filter(each -> each.id().equals(output.get("synchronousInputId")))
              .map(component.flow()::arriving)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(new Chain(name));
      Chain chain = input.withHead(name).withOtherColumns().mayFail();
      Set<String> needed = component.needed();
      output.all("outputColumn").forEach(column -> chain.add(column, typeOf(column), needed));
      component.publish(output, chain);
    }
  }

  private static List<String> details(Component component) {
    List<String> lines = new ArrayList<>();
    for (Element input : component.inputs()) {
      Chain arriving = component.flow().arriving(input);
      String from = arriving == null ? "" : " is " + arriving.code();
      lines.add("input " + JsLiteral.quote(input.name()) + from);
      for (Element column : input.all("inputColumn")) {
        Chain.Field field = arriving == null ? null : arriving.fields().get(column.lineageId());
        String target = Component.external(input, column).name();
        lines.add(
            "  "
                + (field == null
                    ? column.first("cachedName", "name")
                    : field.name() + ": " + field.type())
                + (column.get("usageType").equals("readWrite") ? ", also written" : "")
                + (target.isEmpty() ? "" : ", to " + target)
                + settings(column));
      }
    }
    for (Element output : component.attachedOutputs()) {
      lines.add("output " + JsLiteral.quote(output.name()) + settings(output));
      for (Element column : output.all("outputColumn")) {
        lines.add("  " + column.name() + ": " + typeOf(column) + settings(column));
      }
    }
    for (Element use : component.element().all("connection")) {
      lines.add("connection: " + use.first("connectionManagerRefId", "connectionManagerID"));
    }
    lines.addAll(Original.ofProperties(component.element()));
    return lines;
  }

  private static String settings(Element holder) {
    return Original.ofProperties(holder).stream()
        .filter(line -> !line.contains("#{") && !line.startsWith("Expression:"))
        .map(line -> "; " + line)
        .collect(Collectors.joining());
  }

  private static DataType typeOf(Element column) {
    try {
      return PackageTypes.of(column);
    } catch (RowshException unknown) {
      return DataType.NTEXT;
    }
  }
}
