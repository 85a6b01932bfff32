package dev.rowsh.database.load;

import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.flow.LoadOptions;
import java.sql.SQLException;
import java.util.List;

/** The changes of the modes that keep one row for each key: upsert, update and insertMissing. */
final class RowChanges extends TableChanges {
  private final SqlText.Merge merge;
  private final boolean updates;
  private final boolean inserts;

  RowChanges(DatabaseHandle handle, LoadPlan plan, TableName target) {
    super(handle, plan, target);
    merge = new SqlText.Merge(target, changes, plan.columns(), plan.key());
    updates = plan.mode() != LoadOptions.Mode.INSERT_MISSING;
    inserts = plan.mode() != LoadOptions.Mode.UPDATE;
  }

  @Override
  void create(JdbcRunner jdbc) throws SQLException {
    createTable(jdbc, changes, plan.columns());
  }

  @Override
  String select(TableName staging) {
    return """
        SELECT %s, s.%s, CASE WHEN %s THEN %s ELSE %s END FROM %s s LEFT JOIN %s t ON %s \
        WHERE NOT (%3$s) OR %s"""
        .formatted(
            sql.list("s", plan.names()),
            number,
            isMatched(),
            Action.UPDATE,
            Action.INSERT,
            sql.quote(staging),
            sql.quote(compared),
            sameKey,
            differ(updates ? merge.updated() : List.of()));
  }

  @Override
  TracedWrites.Counts expected(long rows) {
    return counts(rows, inserts ? count(Action.INSERT) : 0, count(Action.UPDATE));
  }

  private TracedWrites.Counts counts(long rows, long inserted, long updated) {
    return new TracedWrites.Counts(
        rows, rows - count(Action.INSERT), inserted, updated, updates ? rows - count() : 0, 0);
  }

  @Override
  TracedWrites.Counts write(JdbcRunner jdbc, long rows, RowCountAudit audit) throws SQLException {
    long changed = count(Action.UPDATE);
    long updated = changed > 0 ? audit.update(jdbc, merge, changed) : 0;
    long added = inserts ? count(Action.INSERT) : 0;
    if (added > 0) {
      long stored = handle.dialect().insert(jdbc, sql.insertMissingFromStaging(merge));
      added = handle.dialect().countsStoredRows() && !audit.measuresInserts() ? stored : added;
    }
    return counts(rows, added, updated);
  }

  @Override
  String stored(TableName staging, List<String> columns) {
    return "SELECT s.%s, %s FROM %s s JOIN %s t ON %s"
        .formatted(number, sql.list("t", columns), sql.quote(staging), sql.quote(target), sameKey);
  }

  @Override
  String predicted(TableName staging, List<String> columns) {
    return "SELECT s.%s, %s, CASE WHEN %s THEN -1 ELSE s.%1$s END FROM %s s %s JOIN %s t ON %s"
        .formatted(
            number,
            sql.list("t", columns),
            isMatched(),
            sql.quote(staging),
            inserts ? "LEFT" : "INNER",
            sql.quote(target),
            sameKey);
  }
}
