package dev.rowsh.steps.sql;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Notation;
import dev.rowsh.data.Schema;
import dev.rowsh.data.convert.CommonType;
import dev.rowsh.flow.Flow;
import dev.rowsh.message.Names;
import dev.rowsh.steps.relational.FreshNames;
import dev.rowsh.store.Duck;
import dev.rowsh.store.DuckTypes;
import dev.rowsh.syntax.SqlEditor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A query that has been bound to its tables, without running it.
 *
 * @param flows the tables by name, whatever its case
 * @param traces where each column comes from, and then each tracked table's row id
 * @param origins the same, but also for columns that widen those values or mix them with others
 * @param rowByRow whether it only picks, computes from and orders the rows of one table
 */
record CheckedQuery(
    RowTracking tracking,
    Map<String, Flow> flows,
    Schema schema,
    List<Lineage.Trace> traces,
    List<Lineage.Trace> origins,
    boolean rowByRow) {
  private static final Set<String> ROW_BY_ROW =
      Set.of(
          "LOGICAL_GET",
          "LOGICAL_PROJECTION",
          "LOGICAL_FILTER",
          "LOGICAL_ORDER_BY",
          "LOGICAL_LIMIT");

  static CheckedQuery of(SqlEditor query, Function<String, Flow> tables, Duck duck) {
    ParsedQuery syntax = ParsedQuery.of(query.toString(), duck);
    Map<String, Flow> flows = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : syntax.tables()) {
      Flow flow = tables.apply(name);
      flows.put(name, flow);
      duck.create(name, flow.schema()).finish();
    }
    requireColumns(query, flows, duck);
    List<String> labels = duck.describe(query.toString()).stream().map(Duck.Output::name).toList();
    RowTracking tracking =
        RowTracking.of(
            DateShifts.rewrite(ExactDecimals.rewrite(query, duck), duck), syntax, flows, duck);
    List<Duck.Output> outputs = duck.describe(tracking.sql());
    JsonTree plan = JsonTree.planOf(tracking.sql(), duck);
    List<Lineage.Trace> traces = Lineage.of(tracking.sql(), plan, outputs.size());
    List<Lineage.Trace> origins = new ArrayList<>();
    for (Lineage.Trace trace : traces) {
      boolean ofInputs =
          trace.sources().stream()
              .allMatch(source -> flows.containsKey(source.table()) && source.column() >= 0);
      origins.add(ofInputs ? trace : Lineage.Trace.COMPUTED);
    }
    traces = new ArrayList<>(traces);
    FreshNames names = new FreshNames(List.of(), labels);
    List<Column> columns = new ArrayList<>();
    for (int index = 0; index < labels.size(); index++) {
      String sqlType = outputs.get(index).type();
      List<Column> repeated = repeated(traces.get(index), sqlType, flows);
      if (repeated.isEmpty()) {
        traces.set(index, Lineage.Trace.COMPUTED);
      }
      DataType type =
          repeated.stream()
              .map(Column::type)
              .reduce(CommonType::of)
              .orElse(DuckTypes.dataType(sqlType));
      // Rows that are not tracked have no position, so a source's name cannot point at a wrong
      // cell.
      boolean atPosition =
          tracking.tables().isEmpty()
              ? repeated.size() == 1
              : rowIdFor(traces, labels.size(), index) == labels.size();
      String source = atPosition ? repeated.get(0).sourceName() : null;
      Notation notation =
          repeated.stream()
              .map(column -> column.type().isText() ? column.notation() : Notation.PLAIN)
              .reduce(Notation::and)
              .orElse(Notation.PLAIN);
      columns.add(
          new Column(names.claim(labels.get(index)), type, source, null).withNotation(notation));
    }
    boolean rowByRow =
        tracking.tables().size() == 1
            && plan.all().stream()
                .map(JsonTree::type)
                .filter(type -> type.startsWith("LOGICAL_"))
                .allMatch(ROW_BY_ROW::contains);
    return new CheckedQuery(tracking, flows, new Schema(columns), traces, origins, rowByRow);
  }

  private static void requireColumns(SqlEditor query, Map<String, Flow> flows, Duck duck) {
    JsonTree binding = JsonTree.bindingOf(query.toString(), duck);
    String name = binding.text("name");
    List<String> known =
        flows.values().stream().flatMap(flow -> flow.schema().names().stream()).distinct().toList();
    if (binding.text("error_subtype").equals("COLUMN_NOT_FOUND")
        && known.stream().noneMatch(name::equalsIgnoreCase)) {
      throw Names.unknown("column", name, known);
    }
  }

  /** The table columns whose values a result's column repeats; none if it is computed. */
  private static List<Column> repeated(
      Lineage.Trace trace, String sqlType, Map<String, Flow> flows) {
    List<Column> columns = new ArrayList<>();
    for (Lineage.Source source : trace.sources()) {
      Flow flow = flows.get(source.table());
      if (flow == null
          || trace.computed()
          || source.column() < 0
          || !DuckTypes.sqlType(flow.schema().type(source.column())).equals(sqlType)) {
        return List.of();
      }
      columns.add(flow.schema().column(source.column()));
    }
    return columns;
  }

  /** The result's column that holds the id of the very row that a column's value is from, or -1. */
  int rowIdFor(int column) {
    return rowIdFor(traces, schema.size(), column);
  }

  private static int rowIdFor(List<Lineage.Trace> traces, int firstRowId, int column) {
    Set<Lineage.Source> sources = traces.get(column).sources();
    if (sources.size() == 1) {
      Lineage.Source source = sources.iterator().next();
      Lineage.Source rowId =
          new Lineage.Source(source.table(), Lineage.ROW_ID, source.scan(), false);
      for (int index = firstRowId; index < traces.size(); index++) {
        if (traces.get(index).sources().contains(rowId)) {
          return index;
        }
      }
    }
    return -1;
  }
}
