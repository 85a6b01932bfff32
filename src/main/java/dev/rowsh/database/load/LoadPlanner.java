package dev.rowsh.database.load;

import dev.rowsh.data.Schema;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.flow.ColumnMatch;
import dev.rowsh.flow.Findings;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans a load against the database as it is, and refuses one that its table rules out. */
final class LoadPlanner {
  private LoadPlanner() {}

  static LoadPlan plan(
      DatabaseHandle handle,
      @Nullable TableInfo stored,
      TableName name,
      String label,
      Schema schema,
      LoadOptions options,
      @Nullable Findings findings) {
    TableInfo table = stored;
    boolean isStored = table != null;
    if (table != null
        && options.mode() == LoadOptions.Mode.REPLACE
        && !(handle.skipsWrites() && handle.dryRun().isTouched(name))) {
      Referrers.refuse(handle, table.name(), label, findings);
    }
    if (table == null) {
      table = handle.dryRun().created(name);
    }
    if (table == null && options.mode() == LoadOptions.Mode.UPDATE) {
      throw new RowshException(
          "there is no table " + JsLiteral.quote(label) + " to update in " + handle.label(),
          "check its name; mode 'upsert' would create it");
    }
    Dialect dialect = handle.dialect();
    LoadPlan plan =
        table == null
            ? LoadPlan.forNew(dialect, name, label, schema, options)
            : LoadPlan.forExisting(dialect, table, label, schema, options, findings);
    for (TableColumn column : plan.columns()) {
      if (isStored && plan.key().contains(column.name())) {
        handle.run(jdbc -> dialect.requireComparableKey(jdbc, plan.table().name(), column));
      }
    }
    if (table != null && options.ignoreExtra() && schema.size() > 0) {
      List<TableColumn> columns = table.columns();
      Set<TableColumn.Fill> generated =
          Set.of(TableColumn.Fill.IDENTITY, TableColumn.Fill.COMPUTED);
      ColumnMatch.of(schema, table.columnNames(), options)
          .noteUnfilled(
              label, options, i -> !generated.contains(columns.get(i).fill()), handle.workspace());
    }
    if (table == null && findings != null && !Boolean.FALSE.equals(options.create())) {
      handle.workspace().note("there is no table " + label + " yet: a load would create it");
    }
    return plan;
  }
}
