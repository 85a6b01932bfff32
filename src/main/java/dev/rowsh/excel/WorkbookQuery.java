package dev.rowsh.excel;

import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.GivenTypes;
import dev.rowsh.files.Inferred;
import dev.rowsh.files.PinnedOptions;
import dev.rowsh.files.grid.GridFlow;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.steps.sql.SqlQuery;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** A query whose tables are a workbook's sheets and ranges. */
public final class WorkbookQuery implements Flow, Inferred {
  private final String path;
  private final Map<String, GridFlow> tables = new LinkedHashMap<>();
  private final Flow query;

  /**
   * Checks a query.
   *
   * @param types for some of its tables, what takes the place of the workbook's {@code types}
   * @param rowsBelow the same for its {@code rowsBelow}
   */
  public WorkbookQuery(
      Workbook book,
      String sql,
      List<Vector> parameters,
      Map<String, GivenTypes> types,
      Map<String, Integer> rowsBelow) {
    path = book.path();
    query =
        new SqlQuery(
            sql,
            null,
            name -> tables.computeIfAbsent(name, key -> table(book, name, types, rowsBelow)),
            parameters,
            StepOptions.named("query"),
            book.workspace());
    requireTables(types.keySet(), "types");
    requireTables(rowsBelow.keySet(), GridFlow.ROWS_BELOW);
  }

  private void requireTables(Set<String> given, String option) {
    List<String> names = List.copyOf(tables.keySet());
    for (String name : given) {
      if (Names.find(names, name) < 0) {
        throw Names.unknown("table", name, names).within("query: " + option);
      }
    }
  }

  private static GridFlow table(
      Workbook book, String name, Map<String, GivenTypes> types, Map<String, Integer> rowsBelow) {
    FileOptions options = book.fileOptions();
    WorkbookOptions cells = book.workbookOptions();
    return new GridFlow(
        book.workspace(),
        book.path(),
        SheetFormat.of(
            name, entry(rowsBelow, name).map(cells::withRowsBelow).orElse(cells), options),
        entry(types, name).map(options::withTypes).orElse(options));
  }

  private static <T> Optional<T> entry(Map<String, T> byTable, String name) {
    List<String> given = List.copyOf(byTable.keySet());
    int index = Names.find(given, name);
    return index < 0 ? Optional.empty() : Optional.ofNullable(byTable.get(given.get(index)));
  }

  /** The workbook's path. */
  public String label() {
    return path;
  }

  @Override
  public PinnedOptions pinnedOptions() {
    StringJoiner ranges = new StringJoiner(", ", "{ ", " }").setEmptyValue("");
    tables.forEach(
        (name, table) ->
            table.rowsBelow().ifPresent(rows -> ranges.add(JsLiteral.key(name) + ": " + rows)));
    PinnedOptions pins = PinnedOptions.ofTables(tables);
    return ranges.length() == 0 ? pins : pins.with(GridFlow.ROWS_BELOW, ranges.toString());
  }

  @Override
  public Schema schema() {
    return query.schema();
  }

  @Override
  public BatchReader open(int batchRows) {
    return query.open(batchRows);
  }

  @Override
  public List<Flow> inputs() {
    return query.inputs();
  }

  @Override
  public List<Schema> failedSchemas() {
    return query.failedSchemas();
  }
}
