package dev.rowsh.database.load;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.data.ValueText;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.flow.ColumnMatch;
import dev.rowsh.flow.Findings;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What goes where in one load, and how.
 *
 * @param table as it is or, if it {@code isNew}, as it will be created
 * @param columns the table's columns that are loaded
 * @param sources for each of them the index of its flow column
 * @param key named as in the table; empty unless the mode matches rows
 */
public record LoadPlan(
    String label,
    TableInfo table,
    boolean isNew,
    Schema flow,
    List<TableColumn> columns,
    List<Integer> sources,
    List<String> key,
    LoadOptions options) {
  /**
   * The lengths that a new text column can get: the first that is twice what its flow column holds.
   */
  private static final List<Integer> ROOMY_LENGTHS = List.of(255, 1000, DataType.MAX_WSTR_LENGTH);

  /** The statement that creates a missing table. */
  public static String ddl(Dialect dialect, TableName name, Schema flow, LoadOptions options) {
    LoadPlan plan = forNew(dialect, name, name.toString(), flow, options);
    return dialect.sql().createTable(name, plan.columns(), plan.key());
  }

  static LoadPlan forNew(
      Dialect dialect, TableName name, String label, Schema flow, LoadOptions options) {
    ColumnMatch match = ColumnMatch.ofNew(flow, options);
    if (match.targets().isEmpty()) {
      throw new RowshException(
          "the flow has no columns to create " + label + " with",
          "create the table first, or give the source its types");
    }
    List<String> key = key(match, flow, options);
    List<TableColumn> columns = new ArrayList<>();
    for (int i = 0; i < match.targets().size(); i++) {
      String target = match.targets().get(i);
      TableColumn column =
          dialect.newColumn(target, roomy(flow.type(match.sources().get(i))), key.contains(target));
      columns.add(
          new TableColumn(
              target,
              column.sqlType(),
              column.type(),
              column.collation(),
              !key.contains(target),
              column.fill()));
    }
    TableInfo table = new TableInfo(name, columns, List.of(), List.of(), List.of());
    return new LoadPlan(label, table, true, flow, columns, match.sources(), key, options);
  }

  private static DataType roomy(DataType type) {
    if (!type.isText()) {
      return type;
    }
    int length =
        ROOMY_LENGTHS.stream()
            .filter(room -> room >= 2L * ValueText.longest(type))
            .findFirst()
            .orElse(Integer.MAX_VALUE);
    if (type.codePage() == 0) {
      return DataType.wstr(length);
    }
    return length > DataType.MAX_BYTE_LENGTH
        ? DataType.text(type.codePage())
        : DataType.str(length, type.codePage());
  }

  /**
   * The plan for a table that exists. With {@code findings}, a column that cannot be loaded is
   * reported and left out.
   */
  static LoadPlan forExisting(
      Dialect dialect,
      TableInfo table,
      String label,
      Schema flow,
      LoadOptions options,
      @Nullable Findings findings) {
    if (flow.size() == 0) {
      // An empty array has no columns either.
      return new LoadPlan(label, table, false, flow, List.of(), List.of(), List.of(), options);
    }
    ColumnMatch match = ColumnMatch.of(flow, table.columnNames(), options);
    ColumnFaults faults = new ColumnFaults(dialect, label, flow, options, findings);
    faults.checkUnmatched(match);
    List<String> key = key(match, flow, options);
    List<TableColumn> columns = new ArrayList<>();
    List<Integer> sources = new ArrayList<>();
    for (int i = 0; i < table.columns().size(); i++) {
      TableColumn column = table.columns().get(i);
      int source = match.sources().get(i);
      if (source < 0) {
        faults.checkLeftOut(column, match);
      } else if (faults.canLoad(flow.column(source), column, key.contains(column.name()))) {
        columns.add(column);
        sources.add(source);
      }
    }
    if (columns.isEmpty() && findings == null) {
      throw new RowshException(
          "none of the flow's columns goes into " + label,
          "its columns are " + Names.list(table.columnNames()) + "; match them with map");
    }
    LoadPlan plan = new LoadPlan(label, table, false, flow, columns, sources, key, options);
    if (plan.mode() == LoadOptions.Mode.UPDATE
        && findings == null
        && columns.size() == key.size()) {
      throw new RowshException(
          "there is nothing to update: the flow has only the key",
          "add the columns that are to change");
    }
    return plan;
  }

  /** The key's columns, each named in the option as in the table or as in the flow. */
  private static List<String> key(ColumnMatch match, Schema flow, LoadOptions options) {
    LoadOptions.Mode mode = Objects.requireNonNullElse(options.mode(), LoadOptions.Mode.APPEND);
    boolean keyed = mode != LoadOptions.Mode.APPEND && mode != LoadOptions.Mode.REPLACE;
    if (keyed && options.key().isEmpty()) {
      throw new RowshException(
          "this mode matches rows by a key",
          "name its columns, as in {key: " + JsLiteral.quote(match.targets().get(0)) + "}");
    }
    if (!keyed && (!options.key().isEmpty() || options.isGiven(LoadOptions.DUPLICATES))) {
      throw new RowshException(
          "key and duplicates are for the modes 'upsert', 'update' and 'insertMissing'",
          "add one of them, as in {mode: 'upsert'}; distinct() leaves out repeated rows");
    }
    Set<String> key = new LinkedHashSet<>();
    for (String name : options.key()) {
      int target = Names.find(match.targets(), name);
      if (target < 0 && flow.find(name) >= 0) {
        target = match.sources().indexOf(flow.find(name));
      }
      if (target < 0) {
        throw Names.unknown("column", name, match.targets()).within("key");
      }
      if (match.sources().get(target) < 0) {
        throw new RowshException(
            "the flow has no column for the key " + JsLiteral.quote(name),
            "add it, or give its source with map");
      }
      key.add(match.targets().get(target));
    }
    return List.copyOf(key);
  }

  LoadOptions.Mode mode() {
    return Objects.requireNonNullElse(options.mode(), LoadOptions.Mode.APPEND);
  }

  /** Whether the load first deletes the rows that are there. */
  boolean empties() {
    return mode() == LoadOptions.Mode.REPLACE && !isNew;
  }

  List<String> names() {
    return columns.stream().map(TableColumn::name).toList();
  }

  /** The flow column that feeds a loaded column. */
  Column sourceOf(String target) {
    return flow.column(sources.get(names().indexOf(target)));
  }
}
