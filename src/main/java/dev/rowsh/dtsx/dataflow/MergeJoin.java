package dev.rowsh.dtsx.dataflow;

import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Js;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The Merge Join component. */
final class MergeJoin {
  private static final int FULL_JOIN = 0;
  private static final int LEFT_JOIN = 1;

  private MergeJoin() {}

  static void translate(Component component) {
    List<Element> inputs = component.inputs();
    if (inputs.size() != 2) {
      throw new RowshException("it needs two inputs");
    }
    Chain left = component.arriving(inputs.get(0));
    Chain right = component.arriving(inputs.get(1));
    int type = component.element().number("JoinType", 2);
    List<SortKeys.Key> leftKeys = joinKeys(component, inputs.get(0));
    List<SortKeys.Key> rightKeys = joinKeys(component, inputs.get(1));
    if (leftKeys.size() != rightKeys.size()) {
      throw new RowshException("its inputs are sorted by different numbers of keys");
    }
    if (type == FULL_JOIN) {
      // A full join would merge two keys that have one name.
      Map<String, String> distinct = new LinkedHashMap<>();
      List<String> taken = new ArrayList<>(left.names());
      right.fields().forEach((id, field) -> distinct.put(id, Chain.claim(field.name(), taken)));
      right.project(distinct);
    }
    Map<String, String> on = new LinkedHashMap<>();
    for (int i = 0; i < leftKeys.size(); i++) {
      on.put(left.name(leftKeys.get(i).id()), right.name(rightKeys.get(i).id()));
    }
    Map<String, String> options = SortKeys.comparison(left, leftKeys);
    Map<String, String> added = new LinkedHashMap<>();
    Map<Element, String> sources = new LinkedHashMap<>();
    Map<String, String> known = new LinkedHashMap<>();
    left.fields().forEach((id, field) -> known.put(id, field.name()));
    left.project(known);
    for (Element column : component.outputColumns()) {
      Element fromRight = inputColumn(inputs.get(1), column);
      if (fromRight.exists()) {
        // Both inputs may come from one multicast, and so have the same lineage ids.
        Chain.Field field = right.field(fromRight.lineageId());
        added.put(left.add(column, field.type(), left.fields().keySet()), field.name());
      }
      sources.put(
          column, (fromRight.exists() ? column : inputColumn(inputs.get(0), column)).lineageId());
    }
    options.put("on", LookupTransform.pairs(on));
    if (type == FULL_JOIN || type == LEFT_JOIN) {
      options.put("type", type == FULL_JOIN ? "'full'" : "'left'");
    }
    options.put("add", LookupTransform.pairs(added));
    if (component.element().flag("TreatNullsAsEqual")) {
      options.put("matchNulls", "true");
    }
    component.finish(left.then("join", right.code(), Js.object(options)).become(sources));
  }

  private static Element inputColumn(Element input, Element outputColumn) {
    String id = outputColumn.columnId("InputColumnID");
    return Element.find(input.all("inputColumn"), column -> column.id().equals(id));
  }

  private static List<SortKeys.Key> joinKeys(Component component, Element input) {
    List<Element> origins =
        input.all("inputColumn").stream()
            .map(column -> component.flow().origin(column.lineageId()))
            .toList();
    return SortKeys.keys(origins, "sortKeyPosition", "comparisonFlags").stream()
        .limit(Math.max(1, component.element().number("NumKeyColumns", 1)))
        .toList();
  }
}
