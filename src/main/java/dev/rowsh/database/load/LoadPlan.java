package dev.rowsh.database.load;

import dev.rowsh.data.Column;
import dev.rowsh.data.Schema;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.flow.LoadOptions;
import java.util.List;
import java.util.Objects;

/**
 * What goes where in one load, and how.
 *
 * @param table as it is or, if it {@code isNew}, as it will be created
 * @param columns the table's columns that are loaded
 * @param sources for each of them the index of its flow column
 * @param key named as in the table; empty unless the mode matches rows
 */
record LoadPlan(
    String label,
    TableInfo table,
    boolean isNew,
    Schema flow,
    List<TableColumn> columns,
    List<Integer> sources,
    List<String> key,
    LoadOptions options) {
  LoadOptions.Mode mode() {
    return Objects.requireNonNullElse(options.mode(), LoadOptions.Mode.APPEND);
  }

  /** Whether the load first deletes the rows that are there. */
  boolean empties() {
    return mode() == LoadOptions.Mode.REPLACE && !isNew;
  }

  String createTable(SqlText sql) {
    return sql.createTable(table.name(), columns, key);
  }

  List<String> names() {
    return TableColumn.names(columns);
  }

  /** The flow column that feeds a loaded column. */
  Column sourceOf(String target) {
    return flow.column(sources.get(names().indexOf(target)));
  }
}
