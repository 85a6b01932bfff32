package dev.rowsh.dtsx.dataflow;

import dev.rowsh.data.DataType;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Js;
import dev.rowsh.dtsx.PackageTypes;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The components that unite or sort rows, into an output with columns of its own. */
final class SetTransforms {
  private SetTransforms() {}

  static void union(Component component) {
    List<Element> columns = component.outputColumns();
    Chain result = new Chain("");
    Map<String, String> unfilled = new LinkedHashMap<>();
    for (Element column : columns) {
      DataType type = PackageTypes.of(column);
      unfilled.put(result.add(column, type, result.fields().keySet()), "NULL(" + type + ")");
    }
    List<Chain> parts = new ArrayList<>();
    for (Element input : component.inputs()) {
      Map<String, String> sources = new HashMap<>();
      for (Element column : input.all("inputColumn")) {
        sources.put(column.columnId("OutputColumnLineageID"), column.lineageId());
      }
      Map<String, String> names = new LinkedHashMap<>();
      for (String id : result.fields().keySet()) {
        if (sources.containsKey(id)) {
          names.put(sources.get(id), result.name(id));
          unfilled.remove(result.name(id));
        }
      }
      parts.add(component.arriving(input).project(names));
    }
    if (parts.isEmpty()) {
      throw new RowshException("no path leads to it");
    }
    Chain chain = parts.get(0);
    boolean inOrder = chain.names().equals(result.names());
    if (parts.size() > 1) {
      List<String> others = parts.stream().skip(1).map(Chain::code).toList();
      String line = String.join(", ", others);
      chain.then(
          "union",
          line.length() > 60 ? "\n" + Js.indent(String.join(",\n", others)) + ",\n" : line);
    }
    if (!unfilled.isEmpty()) {
      chain.then("derive", Js.texts(unfilled));
    }
    chain.fields().clear();
    chain.fields().putAll(result.fields());
    if (component.kind() == Kind.MERGE) {
      SortKeys.sortBy(
          component, chain, SortKeys.keys(columns, "sortKeyPosition", "comparisonFlags"));
    }
    component.finish((inOrder ? chain : chain.withOtherColumns()).mayFail());
  }

  static void sort(Component component) {
    Chain chain = component.arriving();
    List<SortKeys.Key> keys =
        SortKeys.keys(component.inputColumns(), "NewSortKeyPosition", "NewComparisonFlags");
    if (component.element().flag("EliminateDuplicates")) {
      List<String> arguments =
          new ArrayList<>(Js.strings(keys.stream().map(key -> chain.name(key.id())).toList()));
      arguments.add(Js.object(SortKeys.comparison(chain, keys)));
      chain.then("distinct", arguments);
    }
    SortKeys.sortBy(component, chain, keys);
    Map<Element, String> sources = new LinkedHashMap<>();
    component
        .outputColumns()
        .forEach(column -> sources.put(column, column.columnId("SortColumnId")));
    component.finish(chain.become(sources));
  }
}
