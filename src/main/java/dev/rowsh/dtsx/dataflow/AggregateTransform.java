package dev.rowsh.dtsx.dataflow;

import dev.rowsh.data.DataType;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Js;
import dev.rowsh.dtsx.PackageTypes;
import dev.rowsh.expr.syntax.Lexer;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The Aggregate component. */
final class AggregateTransform {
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

  private AggregateTransform() {}

  static void translate(Component component) {
    List<Element> outputs =
        component.outputs().stream().filter(component.flow()::isAttached).toList();
    Chain input = component.arriving();
    if (outputs.size() > 1) {
      input.cache().define(component.script(), component.name() + " input");
    }
    for (Element output : outputs) {
      Chain chain = input.copy();
      aggregate(chain, output);
      String name = outputs.size() > 1 ? output.name() : component.name();
      component.publish(output, chain.define(component.script(), name));
    }
  }

  private static void aggregate(Chain chain, Element output) {
    List<Element> columns = output.all("outputColumn");
    List<SortKeys.Key> keys = new ArrayList<>();
    Chain result = new Chain("");
    for (Element column : columns) {
      if (column.number("AggregationType", 0) == 0) {
        String id = column.columnId("AggregationColumnId");
        keys.add(new SortKeys.Key(id, 1, column.number("AggregationComparisonFlags", 0)));
        result.put(id, chain.name(id), chain.field(id).type());
      }
    }
    List<String> by = result.names();
    Map<String, String> totals = new LinkedHashMap<>();
    Map<String, DataType> types = new LinkedHashMap<>();
    Map<Element, String> sources = new LinkedHashMap<>();
    for (Element column : columns) {
      int operation = column.number("AggregationType", 0);
      String source = column.columnId("AggregationColumnId");
      if (operation < 0 || operation >= TOTALS.size()) {
        throw new RowshException(
            "the column " + JsLiteral.quote(column.name()) + " has an unknown operation");
      }
      if (operation > 0) {
        String form = TOTALS.get(operation);
        String name = result.add(column, PackageTypes.of(column), result.fields().keySet());
        totals.put(
            name,
            form.contains("%s") ? form.replace("%s", Lexer.reference(chain.name(source))) : form);
        types.put(column.lineageId(), PackageTypes.of(column));
      }
      sources.put(column, operation > 0 ? column.lineageId() : source);
    }
    String options = Js.object(SortKeys.comparison(chain, keys));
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
