package dev.rowsh.dtsx.dataflow;

import dev.rowsh.dtsx.Context;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Overrides;
import dev.rowsh.dtsx.Script;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a data flow: first every step that only reads, then the loads, so that no step sees what
 * the flow itself has written.
 */
public final class DataFlow {
  private final Context context;
  private final List<Component> components = new ArrayList<>();
  private final Map<String, String> outputOfInput = new HashMap<>();
  private final Map<String, Chain> flows = new HashMap<>();
  private final List<String> closing = new ArrayList<>();
  private boolean readsSheet;

  private DataFlow(Context context, Overrides overrides) {
    this.context = context;
    Element pipeline = context.owner().child("ObjectData").child("pipeline");
    pipeline.all("path").forEach(path -> outputOfInput.put(path.get("endId"), path.get("startId")));
    for (Element component : pipeline.all("component")) {
      components.add(Component.of(component, overrides, this));
    }
  }

  public static void translate(Context context, Overrides overrides) {
    DataFlow flow = new DataFlow(context, overrides);
    Script script = context.script();
    String reason = script.attempt(overrides::requireAllTaken);
    if (reason != null) {
      script.todo(
          "Data Flow " + JsLiteral.quote(context.owner().name()),
          reason,
          context.owner().all("PropertyExpression").stream()
              .map(expression -> expression.name() + ": " + expression.text())
              .toList());
    }
    flow.write();
  }

  /** Whether a source written so far is a sheet. */
  boolean readsSheet() {
    return readsSheet;
  }

  private void write() {
    List<Component> waiting = new ArrayList<>(components);
    List<Component> preferred = List.of();
    while (!waiting.isEmpty()) {
      Component next =
          Stream.concat(preferred.stream(), waiting.stream())
              .filter(
                  component ->
                      waiting.contains(component)
                          && waiting.stream().noneMatch(other -> other.feeds(component)))
              .min(Comparator.comparing(component -> component.kind().writes()))
              .orElse(waiting.get(0));
      waiting.remove(next);
      preferred = Stream.concat(waiting.stream().filter(next::feeds), preferred.stream()).toList();
      write(next);
    }
    closing.forEach(context.script()::line);
  }

  private void write(Component component) {
    if (component.kind().isPassive()
        && downstream(component).stream().allMatch(other -> other.kind().isPassive())) {
      context.script().note(component.title() + " leads to no destination, and is left out.");
      return;
    }
    Runnable translation =
        () -> {
          translate(component);
          component.overrides().requireAllTaken();
        };
    String reason = context.script().attempt(translation);
    if (reason != null) {
      Placeholder.write(component, reason);
    }
  }

  private static void translate(Component component) {
    switch (component.kind()) {
      case OLE_DB_SOURCE, ADO_NET_SOURCE, ODBC_SOURCE, EXCEL_SOURCE -> {
        if (component.connection().isExcel() || component.kind() == Kind.EXCEL_SOURCE) {
          component.flow().readsSheet = true;
          ExcelSource.translate(component);
        } else {
          DatabaseSource.translate(component);
        }
      }
      case FLAT_FILE_SOURCE -> FlatFileSource.translate(component);
      case DERIVED_COLUMN -> RowTransforms.derive(component);
      case DATA_CONVERSION -> RowTransforms.convert(component);
      case COPY_COLUMN -> RowTransforms.copy(component);
      case CONDITIONAL_SPLIT -> RowTransforms.split(component);
      case MULTICAST -> RowTransforms.multicast(component);
      case ROW_COUNT -> RowTransforms.count(component);
      case LOOKUP -> LookupTransform.translate(component);
      case UNION_ALL, MERGE -> SetTransforms.union(component);
      case MERGE_JOIN -> MergeJoin.translate(component);
      case SORT -> SetTransforms.sort(component);
      case AGGREGATE -> AggregateTransform.translate(component);
      case XML_SOURCE -> XmlOutputs.translate(component);
      case PIVOT -> PivotTransform.translate(component);
      case UNPIVOT -> UnpivotTransform.translate(component);
      case CHANGING_DIMENSION -> ChangingDimension.translate(component);
      case CACHE -> CacheTransform.translate(component);
      case OLE_DB_COMMAND -> Destinations.command(component);
      case OLE_DB_DESTINATION,
          ADO_NET_DESTINATION,
          ODBC_DESTINATION,
          SQL_SERVER_DESTINATION,
          EXCEL_DESTINATION ->
          Destinations.table(component);
      case FLAT_FILE_DESTINATION -> FlatFileDestination.translate(component);
      case RECORDSET_DESTINATION -> Destinations.recordset(component);
      case SCRIPT ->
          throw new RowshException(
              "its code must be rewritten in JavaScript, with script(), flatMap(), rows() or forEach()");
      case ROW_SAMPLING -> throw new RowshException("sample() would pick other rows");
      case OTHER ->
          throw new RowshException("rowsh has nothing for " + Kind.classOf(component.element()));
    }
  }

  Context context() {
    return context;
  }

  /** The id of the output that feeds an input, or null. */
  @Nullable String feederOf(Element input) {
    return outputOfInput.get(input.id());
  }

  boolean isAttached(Element output) {
    return output.exists() && outputOfInput.containsValue(output.id());
  }

  /** The flow that arrives at an input, or null. */
  @Nullable Chain arriving(Element input) {
    Chain chain = flows.get(feederOf(input));
    return chain == null ? null : chain.copy();
  }

  void publish(Element output, Chain chain) {
    flows.put(output.id(), chain);
  }

  /** Adds a statement for when every row has passed, which is when SSIS sets variables. */
  void atEnd(String statement) {
    closing.add(statement);
  }

  /** The components that a component's rows reach. */
  List<Component> downstream(Component start) {
    List<Component> reached = new ArrayList<>(List.of(start));
    for (int i = 0; i < reached.size(); i++) {
      Component from = reached.get(i);
      reached.addAll(
          components.stream()
              .filter(other -> from.feeds(other) && !reached.contains(other))
              .toList());
    }
    return reached.subList(1, reached.size());
  }

  /** The output column that a lineage id stands for. */
  Element origin(String id) {
    return components.stream()
        .flatMap(component -> component.element().tree("outputColumn"))
        .filter(column -> column.lineageId().equals(id))
        .findFirst()
        .orElse(Element.MISSING);
  }

  /** Whether one of several loads may change the table that this SQL or table name reads. */
  boolean mayChange(String read) {
    List<Component> writers =
        components.stream().filter(component -> component.kind().writes()).toList();
    return writers.size() > 1 && writers.stream().anyMatch(writer -> isNamedIn(read, writer));
  }

  private static boolean isNamedIn(String sql, Component writer) {
    String table = writer.tableName().replaceAll("[\\[\\]\"]", "").replaceFirst("(?s).*\\.", "");
    Pattern word = Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(table) + "(?!\\w)");
    return writer.kind() != Kind.FLAT_FILE_DESTINATION && word.matcher(sql + " ").find();
  }
}
