package dev.rowsh.database.load;

import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.Catalog;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.flow.Findings;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps {@code replace} from deleting the rows of other tables, or those that they refer to. */
final class Referrers {
  static final String FIX =
      "use mode 'upsert', or delete the rows that refer to them first with exec";

  private Referrers() {}

  static void refuse(
      DatabaseHandle handle, TableName table, String label, @Nullable Findings findings) {
    SqlText sql = handle.dialect().sql();
    boolean writes = findings == null && !handle.skipsWrites();
    for (TableName heir : handle.call(jdbc -> handle.dialect().catalog().inheritors(jdbc, table))) {
      long rows = handle.call(jdbc -> TableWrites.countRows(jdbc, sql, heir));
      if (rows > 0 && !handle.dryRun().isTouched(heir)) {
        report(
            "replacing the rows of "
                + label
                + " would also delete "
                + Plural.count(rows, "row")
                + " of "
                + JsLiteral.visible(heir.toString())
                + ", which inherits from it",
            "in transaction(), exec DELETE FROM ONLY "
                + JsLiteral.visible(sql.quote(table))
                + " (or without ONLY, to delete those too), and then append",
            findings);
      }
    }
    for (Catalog.Dependent dependent :
        handle.call(jdbc -> handle.dialect().catalog().dependents(jdbc, table))) {
      if (dependent.child().equals(table) || handle.dryRun().isTouched(dependent.child())) {
        continue;
      }
      // A real load leaves a plain foreign key to the database, where a trigger may clear the way.
      if (!dependent.cascades() && (writes || !isImmediate(handle, dependent.child(), table))) {
        continue;
      }
      String refers =
          dependent.columns().stream()
              .map(column -> sql.quote(column) + " IS NOT NULL")
              .collect(Collectors.joining(" AND "));
      long rows =
          handle.call(
              jdbc ->
                  jdbc.number(
                      "SELECT COUNT(*) FROM " + sql.quote(dependent.child()) + " WHERE " + refers));
      if (rows == 0) {
        continue;
      }
      String problem =
          "replacing the rows of "
              + label
              + (dependent.cascades() ? " would delete or change " : " would be refused for ")
              + Plural.count(rows, "row")
              + " of "
              + JsLiteral.visible(dependent.child().toString())
              + " through a foreign key";
      report(problem, FIX, findings);
    }
  }

  private static void report(String problem, String fix, @Nullable Findings findings) {
    if (findings == null) {
      throw new RowshException(problem, fix);
    }
    findings.addForAll(new Findings.Topic(null, null, problem), fix);
  }

  private static boolean isImmediate(DatabaseHandle handle, TableName child, TableName parent) {
    TableInfo table = handle.describe(child);
    return table != null
        && table.foreignKeys().stream()
            .anyMatch(
                key -> !key.deferred() && key.parent().name().equalsIgnoreCase(parent.name()));
  }
}
