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
import java.util.List;
import java.util.Set;

/** The rows of a query, with the columns that it had when it was made. */
public final class Query implements Flow {
  private final DatabaseHandle link;
  private final BoundSql sql;
  private final ResultColumns columns;
  private final String label;
  private final Disposition onError;
  private final long writes;

  private Query(
      DatabaseHandle link, BoundSql sql, ResultColumns columns, String label, Disposition onError) {
    this.link = link;
    this.sql = sql;
    this.columns = columns;
    this.label = label;
    this.onError = onError;
    writes = Writes.of(link.workspace()).countTo(Set.of(link.resource(null)));
  }

  /** A query that the user wrote. */
  public static Query of(DatabaseHandle link, BoundSql sql) {
    return new Query(link, sql, ResultColumns.of(link, sql, null), "query", Disposition.REDIRECT);
  }

  /** All of a table. */
  public static Query of(DatabaseHandle link, TableInfo table, String label, Disposition onError) {
    BoundSql sql =
        new BoundSql("SELECT * FROM " + link.dialect().sql().quote(table.name()), List.of());
    return new Query(link, sql, ResultColumns.of(link, sql, table), label, onError);
  }

  /** Asking may run the query, so it is asked again only once the script has written. */
  @Override
  public Flow current() {
    try {
      return writes == Writes.of(link.workspace()).countTo(reads()) ? this : of(link, sql);
    } catch (RowshException unreadable) {
      // A run reports it.
      return this;
    }
  }

  @Override
  public Schema schema() {
    return columns.schema();
  }

  @Override
  public BatchReader open(int batchRows) {
    return new Cursor(
        link, sql, columns, new StepOptions(label, onError, onError, null), batchRows);
  }

  @Override
  public List<Schema> failedSchemas() {
    return columns.failedSchemas();
  }

  @Override
  public Set<Resource> reads() {
    return Set.of(link.resource(null));
  }
}
