package dev.rowsh.database;

import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Schema;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.BoundSql;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.flow.Disposition;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.Resource;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.flow.Writes;
import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.SqlTokens;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of a query, with the columns that it had when it was made. */
public final class Query implements Flow {
  private final DatabaseHandle handle;
  private final BoundSql sql;
  private final ResultColumns columns;
  private final StepOptions options;
  private final @Nullable TrialRun trial;
  private final long writes;
  private final long changes;
  private Flow original = this;
  private boolean lacksSkippedWrites;

  private Query(
      DatabaseHandle handle,
      BoundSql sql,
      @Nullable TableInfo table,
      String label,
      Disposition onError) {
    this.handle = handle;
    this.sql = sql;
    options = new StepOptions(label, onError, onError, null);
    trial =
        table == null && handle.syntax() == SqlTokens.Syntax.TSQL
            ? TrialRun.of(handle, sql, options)
            : null;
    columns = trial != null ? trial.columns() : ResultColumns.of(handle, sql, table);
    changes = changes();
    writes = Writes.of(handle.workspace()).countTo(reads());
  }

  /** A query that the user wrote. */
  public static Query of(DatabaseHandle handle, BoundSql sql) {
    return new Query(handle, sql, null, "query", Disposition.REDIRECT);
  }

  /** All of a table. */
  public static Query of(
      DatabaseHandle handle, TableInfo table, String label, Disposition onError) {
    String hint = handle.call(jdbc -> handle.dialect().catalog().readingHint(jdbc, table.name()));
    BoundSql sql =
        new BoundSql("SELECT * FROM " + handle.sql().quote(table.name()) + hint, List.of());
    return new Query(handle, sql, table, label, onError);
  }

  /** Finding the columns may run the query, so that is redone only after the script has written. */
  @Override
  public Flow current() {
    try {
      Query current =
          writes == Writes.of(handle.workspace()).countTo(reads()) ? this : of(handle, sql);
      current.original = original;
      return current;
    } catch (RowshException unreadable) {
      // A run reports it.
      return this;
    }
  }

  @Override
  public Flow original() {
    return original;
  }

  /** Of a database's tables, those that are linked to one whose name is a word of the query. */
  @Override
  public boolean mayRead(Resource written) {
    String table = written.part();
    return Flow.super.mayRead(written)
        && (table == null || isRead(table) || TableLinks.mayLink(handle, this::isRead, table));
  }

  private boolean isRead(String table) {
    return TableLinks.mentions(sql.sql(), table);
  }

  @Override
  public boolean lacksSkippedWrites() {
    return lacksSkippedWrites;
  }

  @Override
  public Schema schema() {
    return columns.schema();
  }

  @Override
  public BatchReader open(int batchRows) {
    lacksSkippedWrites = handle.skipsWrites() && SkippedCommands.mayHaveChanged(handle, this);
    BatchReader kept = trial == null ? null : trial.takeRows();
    return kept != null && changes == changes() && !handle.closed().get()
        ? kept
        : new Cursor(handle, sql, columns, options, batchRows);
  }

  /**
   * Grows whenever the script or its user may have changed the rows: with a write, which includes
   * running a program, and with each input at the prompt.
   */
  private long changes() {
    return Writes.of(handle.workspace())
            .countTo(Set.of(handle.resource(null), new Resource("", null)))
        + handle.workspace().inputs().get();
  }

  @Override
  public List<Schema> failedSchemas() {
    return columns.failedSchemas();
  }

  @Override
  public Set<Resource> reads() {
    return Set.of(handle.resource(null));
  }
}
