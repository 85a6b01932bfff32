package dev.rowsh.database.spi;

import dev.rowsh.data.Batch;
import java.sql.SQLException;
import java.util.List;

/** Inserts rows into one table, in the connection's open transaction. */
public interface RowWriter extends AutoCloseable {
  /**
   * Sends all these rows before it returns, so the connection is free between calls. After a
   * failure the caller undoes the call, and may go on to call again with fewer rows.
   *
   * @param rows none empty; one vector for each of the writer's columns, already converted
   * @return how many rows the database says that it stored
   */
  long write(List<Batch> rows) throws SQLException;

  @Override
  default void close() throws SQLException {}

  /**
   * How to write.
   *
   * @param bulk whether to use the database's bulk protocol, if it has one
   */
  record Options(boolean bulk, boolean tableLock) {}
}
