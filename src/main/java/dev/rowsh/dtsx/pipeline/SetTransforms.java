package dev.rowsh.dtsx.pipeline;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Names;
import dev.rowsh.data.RowshException;
import dev.rowsh.dtsx.script.Js;
import dev.rowsh.dtsx.xml.Element;
import dev.rowsh.dtsx.xml.PackageTypes;
import dev.rowsh.expr.syntax.Lexer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The components whose output has columns of its own: unions, joins, sorts and totals. */
final class SetTransforms {
  private static final int IGNORE_CASE = 1;
  private static final int FULL_JOIN = 0;
  private static final int LEFT_JOIN = 1;

  /** By AggregationType, of which 0 is a group's key. */
  private static final List<String> TOTALS =
      List.of(
          "",
          "COUNT(%s)",
          "COUNT(*)",
          "COUNT(DISTINCT %s)",
          "SUM(%s)",
          "AVG(%s)",
          "MIN(%s)",
          "MAX(%s)");

  /** A sort key; a negative position means descending. */
  private record Key(String id, int position, int flags) {}

  private SetTransforms() {}

  static void union(Component component) {
    List<Element> columns = component.outputColumns();
    Chain result = new Chain("");
    columns.forEach(
        column -> result.add(column, PackageTypes.of(column), result.fields().keySet()));
    Map<String, String> unfilled = new LinkedHashMap<>();
    result
        .fields()
        .values()
        .forEach(field -> unfilled.put(field.name(), "NULL(" + field.type() + ")"));
    List<Chain> parts = new ArrayList<>();
    for (Element input : component.inputs()) {
      Map<String, String> sources = new HashMap<>();
      input
          .all("inputColumn")
          .forEach(
              column ->
                  sources.put(column.columnId("OutputColumnLineageID"), column.get("lineageId")));
      Map<String, String> names = new LinkedHashMap<>();
      result
          .fields()
          .forEach(
              (id, field) -> {
                if (sources.containsKey(id)) {
                  names.put(sources.get(id), field.name());
                  unfilled.remove(field.name());
                }
              });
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
      sortBy(component, chain, keys(columns, "sortKeyPosition", "comparisonFlags"));
    }
    component.finish((inOrder ? chain : chain.withOtherColumns()).mayFail());
  }

  static void sort(Component component) {
    Chain chain = component.arriving();
    List<Key> keys = keys(component.inputColumns(), "NewSortKeyPosition", "NewComparisonFlags");
    if (component.element().flag("EliminateDuplicates")) {
      List<String> arguments =
          new ArrayList<>(Js.strings(keys.stream().map(key -> chain.name(key.id())).toList()));
      arguments.add(Js.object(comparison(chain, keys)));
      chain.then("distinct", arguments);
    }
    sortBy(component, chain, keys);
    Map<Element, String> sources = new LinkedHashMap<>();
    component
        .outputColumns()
        .forEach(column -> sources.put(column, column.columnId("SortColumnId")));
    component.finish(chain.become(sources));
  }

  private static List<Key> keys(List<Element> columns, String position, String flags) {
    List<Key> keys =
        columns.stream()
            .map(
                column ->
                    new Key(
                        column.get("lineageId"),
                        column.number(position, 0),
                        column.number(flags, 0)))
            .filter(key -> key.position() != 0)
            .sorted(Comparator.comparingInt(key -> Math.abs(key.position())))
            .toList();
    if (keys.isEmpty()) {
      throw new RowshException("it has no sort key");
    }
    return keys;
  }

  private static void sortBy(Component component, Chain chain, List<Key> keys) {
    List<String> arguments = new ArrayList<>();
    for (Key key : keys) {
      String name = chain.name(key.id());
      arguments.add(key.position() > 0 ? Js.string(name) : Js.string(name + " DESC"));
    }
    Map<String, String> options = comparison(chain, keys);
    if (keys.stream().anyMatch(key -> chain.field(key.id()).type().isText())) {
      options.put("locale", Js.string(component.locale().toLanguageTag()));
    }
    arguments.add(Js.object(options));
    chain.then("sort", arguments);
  }

  private static Map<String, String> comparison(Chain chain, List<Key> keys) {
    List<Integer> flags =
        keys.stream()
            .filter(key -> chain.field(key.id()).type().isText())
            .map(Key::flags)
            .distinct()
            .toList();
    if (flags.size() > 1 || flags.stream().anyMatch(flag -> flag != 0 && flag != IGNORE_CASE)) {
      throw new RowshException(
          "its keys are compared in ways other than all with or all without letter case");
    }
    return new LinkedHashMap<>(
        flags.contains(IGNORE_CASE) ? Map.of("ignoreCase", "true") : Map.of());
  }

  static void join(Component component) {
    List<Element> inputs = component.inputs();
    if (inputs.size() != 2) {
      throw new RowshException("it needs two inputs");
    }
    Chain left = component.arriving(inputs.get(0));
    Chain right = component.arriving(inputs.get(1));
    int type = component.element().number("JoinType", 2);
    List<Key> leftKeys = joinKeys(component, inputs.get(0));
    List<Key> rightKeys = joinKeys(component, inputs.get(1));
    if (leftKeys.size() != rightKeys.size()) {
      throw new RowshException("its inputs are sorted by different numbers of keys");
    }
    if (type == FULL_JOIN) {
      // A full join would merge two keys that have one name.
      Map<String, String> distinct = new LinkedHashMap<>();
      right
          .fields()
          .forEach(
              (id, field) ->
                  distinct.put(
                      id,
                      Chain.freeName(
                          field.name(),
                          Stream.concat(left.names().stream(), distinct.values().stream())
                              .toList())));
      right.project(distinct);
    }
    Map<String, String> on = new LinkedHashMap<>();
    for (int i = 0; i < leftKeys.size(); i++) {
      on.put(left.name(leftKeys.get(i).id()), right.name(rightKeys.get(i).id()));
    }
    Map<String, String> options = comparison(left, leftKeys);
    Map<String, String> added = new LinkedHashMap<>();
    Map<Element, String> sources = new LinkedHashMap<>();
    Map<String, String> known = new LinkedHashMap<>();
    left.fields().forEach((id, field) -> known.put(id, field.name()));
    left.project(known);
    for (Element column : component.outputColumns()) {
      Element fromRight = inputColumn(inputs.get(1), column);
      if (fromRight.exists()) {
        // Both inputs may come from one multicast, and so have the same lineage ids.
        Chain.Field field = right.field(fromRight.get("lineageId"));
        added.put(left.add(column, field.type(), left.fields().keySet()), field.name());
      }
      sources.put(
          column,
          (fromRight.exists() ? column : inputColumn(inputs.get(0), column)).get("lineageId"));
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
    return input.all("inputColumn").stream()
        .filter(column -> column.id().equals(id))
        .findFirst()
        .orElse(Element.MISSING);
  }

  private static List<Key> joinKeys(Component component, Element input) {
    List<Element> origins =
        input.all("inputColumn").stream()
            .map(column -> component.flow().origin(column.get("lineageId")))
            .toList();
    return keys(origins, "sortKeyPosition", "comparisonFlags").stream()
        .limit(Math.max(1, component.element().number("NumKeyColumns", 1)))
        .toList();
  }

  static void aggregate(Component component) {
    List<Element> outputs =
        component.outputs().stream().filter(component.flow()::isAttached).toList();
    Chain input = component.arriving();
    if (outputs.size() > 1) {
      input.cache().define(component.script(), component.name() + " input");
    }
    for (Element output : outputs) {
      Chain chain = input.copy();
      aggregate(chain, output);
      component
          .flow()
          .publish(
              output,
              chain.define(
                  component.script(), outputs.size() > 1 ? output.name() : component.name()));
    }
  }

  private static void aggregate(Chain chain, Element output) {
    List<Element> columns = output.all("outputColumn");
    List<Key> keys =
        columns.stream()
            .filter(column -> column.number("AggregationType", 0) == 0)
            .map(
                column ->
                    new Key(
                        column.columnId("AggregationColumnId"),
                        1,
                        column.number("AggregationComparisonFlags", 0)))
            .toList();
    Chain result = new Chain("");
    keys.forEach(key -> result.put(key.id(), chain.name(key.id()), chain.field(key.id()).type()));
    List<String> by = result.names();
    Map<String, String> totals = new LinkedHashMap<>();
    Map<String, DataType> types = new LinkedHashMap<>();
    Map<Element, String> sources = new LinkedHashMap<>();
    for (Element column : columns) {
      int operation = column.number("AggregationType", 0);
      String source = column.columnId("AggregationColumnId");
      if (operation < 0 || operation >= TOTALS.size()) {
        throw new RowshException(
            "the column " + Names.quote(column.name()) + " has an unknown operation");
      }
      if (operation > 0) {
        String form = TOTALS.get(operation);
        String name = result.add(column, PackageTypes.of(column), result.fields().keySet());
        totals.put(
            name,
            form.contains("%s") ? form.replace("%s", Lexer.reference(chain.name(source))) : form);
        types.put(column.get("lineageId"), PackageTypes.of(column));
      }
      sources.put(column, operation > 0 ? column.get("lineageId") : source);
    }
    String options = Js.object(comparison(chain, keys));
    if (totals.isEmpty()) {
      chain.then("select", Js.strings(by)).then("distinct", options);
    } else {
      chain.then(
          "aggregate", by.isEmpty() ? "{}" : Js.array(Js.strings(by)), Js.texts(totals), options);
    }
    chain.fields().clear();
    chain.fields().putAll(result.fields());
    chain.cast(types, Locale.US).become(sources);
  }
}
