package dev.rowsh.database.load;

import dev.rowsh.data.TypeKind;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.TableColumn;
import java.util.HashMap;
import java.util.Map;

/**
 * Numbers for the stand-ins of a table's generated values. As from an identity column, they are
 * above those that the table holds, and those that earlier loads of the dry run got.
 */
final class StandInNumbers {
  private final DatabaseHandle handle;
  private final LoadPlan plan;
  private final Map<String, Long> last;

  StandInNumbers(DatabaseHandle handle, LoadPlan plan) {
    this.handle = handle;
    this.plan = plan;
    last = handle.skipsWrites() ? handle.dryRun().standIns(plan.table().name()) : new HashMap<>();
  }

  /** The last number that is taken. The first call for a column may ask the database. */
  long last(TableColumn column) {
    return last.computeIfAbsent(column.name(), name -> highest(column));
  }

  /** Takes some more numbers, and returns the last of them. */
  long take(TableColumn column, long count) {
    long taken = last(column) + count;
    last.put(column.name(), taken);
    return taken;
  }

  private long highest(TableColumn column) {
    boolean isThere = !plan.isNew() && handle.dryRun().created(plan.table().name()) == null;
    if (!isThere || !column.type().isNumber() || column.type().family() == TypeKind.Family.FLOAT) {
      return 0;
    }
    return handle.number(
        "SELECT COALESCE(MAX(%s), 0) FROM %s"
            .formatted(handle.sql().quote(column.name()), handle.sql().quote(plan.table().name())));
  }
}
