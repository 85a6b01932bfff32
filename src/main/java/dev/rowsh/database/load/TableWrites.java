package dev.rowsh.database.load;

import dev.rowsh.data.Batch;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.RowWriter;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.database.spi.Triggers;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The statements of a load: inserts, or for a mode with a key a merge of each chunk from a staging
 * table.
 */
final class TableWrites implements TracedWrites.Target {
  private final DatabaseHandle handle;
  private final LoadPlan plan;
  private final RowConverter converter;
  private final Dialect dialect;
  private final TableName table;
  private final @Nullable Staging staging;
  private final RowCountAudit audit;
  private @Nullable RowWriter writer;
  private long deleted;

  TableWrites(DatabaseHandle handle, LoadPlan plan, RowConverter converter, Triggers triggers) {
    this.handle = handle;
    this.plan = plan;
    this.converter = converter;
    dialect = handle.dialect();
    table = plan.table().name();
    audit = new RowCountAudit(handle, plan, triggers);
    staging =
        plan.key().isEmpty() ? null : new Staging(handle, plan.columns(), plan.options().bulk());
  }

  /** The rows that {@code replace} removed. */
  long deleted() {
    return deleted;
  }

  @Override
  public void start(JdbcRunner jdbc) throws SQLException {
    LoadOptions options = plan.options();
    if (options.tableLock()) {
      dialect.lock(jdbc, table);
    }
    if (plan.empties()) {
      deleteOldRows(jdbc);
    }
    audit.start(jdbc);
    if (staging != null) {
      staging.create(jdbc);
    } else if (!plan.columns().isEmpty()) {
      writer =
          dialect.writer(
              jdbc,
              table,
              plan.columns(),
              new RowWriter.Options(options.bulk(), options.tableLock()));
    }
  }

  private void deleteOldRows(JdbcRunner jdbc) throws SQLException {
    String problem = "mode 'replace' cannot delete the rows of " + plan.label() + ": ";
    deleted = jdbc.number(dialect.sql().count(table));
    try {
      // Not TRUNCATE, which skips triggers, restarts identities, and on some databases commits.
      jdbc.execute("DELETE FROM " + dialect.sql().quote(table));
    } catch (SQLException e) {
      if (!dialect.isRefusal(e)) {
        throw e;
      }
      throw new RowshException(problem + handle.session().reason(e), Referrers.FIX);
    }
    long left = deleted == 0 ? 0 : jdbc.number(dialect.sql().count(table));
    if (left > 0) {
      throw new RowshException(
          problem
              + "a trigger, a rule or row security keeps "
              + Plural.count(left, "row")
              + " in it",
          "use mode 'upsert', or remove what keeps them");
    }
  }

  @Override
  public TracedWrites.Counts write(JdbcRunner jdbc, List<Batch> rows) throws SQLException {
    List<Batch> loaded = rows.stream().map(converter::loaded).toList();
    long count = rows.stream().mapToInt(Batch::size).sum();
    if (staging == null) {
      long stored = Objects.requireNonNull(writer).write(loaded);
      return new TracedWrites.Counts(count, 0, inserted(count, stored), 0);
    }
    SqlText sql = dialect.sql();
    jdbc.execute("DELETE FROM " + sql.quote(staging.name()));
    staging.add(loaded);
    long matched = jdbc.number(sql.countMatched(table, staging.name(), plan.key()));
    SqlText.Merge merge = new SqlText.Merge(table, staging.name(), plan.columns(), plan.key());
    long updated = plan.mode() == LoadOptions.Mode.INSERT_MISSING ? 0 : matched;
    if (updated > 0 && !merge.updated().isEmpty()) {
      updated = audit.update(jdbc, merge, matched);
    }
    long inserted = 0;
    if (matched < count && plan.mode() != LoadOptions.Mode.UPDATE) {
      inserted =
          inserted(count - matched, dialect.insert(jdbc, sql.insertMissingFromStaging(merge)));
    }
    return new TracedWrites.Counts(count, matched, inserted, updated);
  }

  private long inserted(long sent, long counted) {
    return dialect.countsStoredRows() && !audit.measuresInserts() ? counted : sent;
  }

  /** What is left to do after the last row. */
  RowCountAudit.Inserts finish(JdbcRunner jdbc, long inserted) throws SQLException {
    for (TableColumn column : plan.columns()) {
      if (column.isIdentity() && plan.mode() != LoadOptions.Mode.UPDATE) {
        dialect.reseed(jdbc, table, column);
      }
    }
    return audit.finish(jdbc, inserted);
  }

  @Override
  public void stop() throws SQLException {
    if (staging != null) {
      staging.closeWriter();
    }
    if (writer != null) {
      writer.close();
    }
  }
}
