package dev.rowsh.database.spi;

import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/** A database's transactions, savepoints and locks. */
public interface TransactionControl {
  /** Readies a new transaction for writing, where that cannot wait until its first write. */
  default void beginWriting(JdbcRunner jdbc) throws SQLException {}

  /**
   * Waits for other loads that depend on this table's rows, or create it, and makes later ones wait
   * until the transaction ends.
   *
   * @param empties whether the load deletes all the rows
   * @param isFirst whether nothing has run in the transaction yet
   */
  default void lockForLoad(JdbcRunner jdbc, TableName table, boolean empties, boolean isFirst)
      throws SQLException {}

  /** Whether {@link #beginWriting} or {@link #lockForLoad} keeps out another creator of a table. */
  default boolean locksLoads() {
    return false;
  }

  /**
   * Changes the schema so that a refusal no longer ends the transaction, which must then be rolled
   * back; returns whether it could.
   */
  default boolean softenRollbacks(JdbcRunner jdbc) throws SQLException {
    return false;
  }

  /**
   * Rolls back a transaction that a script began and did not end; returns whether there was one.
   */
  default boolean rollBackLeftOpen(JdbcRunner jdbc) throws SQLException {
    return false;
  }

  /** A savepoint in the open transaction, or null if the database has none. */
  default @Nullable Savepoint mark(JdbcRunner jdbc) throws SQLException {
    return hasSavepoints() ? jdbc.connection().setSavepoint() : null;
  }

  /**
   * Undoes all since a savepoint.
   *
   * @return false, as does throwing, if the transaction has been ended or doomed. The caller then
   *     rolls it back, and starts again if it can
   */
  default boolean undo(JdbcRunner jdbc, Savepoint savepoint) throws SQLException {
    jdbc.connection().rollback(savepoint);
    return true;
  }

  /** Forgets a savepoint, keeping the work since. */
  default void release(JdbcRunner jdbc, Savepoint savepoint) throws SQLException {
    jdbc.connection().releaseSavepoint(savepoint);
  }

  /**
   * Whether a refused row in this table can end the transaction, so that a load keeps its rows to
   * send again.
   */
  default boolean refusalCanEndTransaction(JdbcRunner jdbc, TableInfo table) throws SQLException {
    return false;
  }

  /** Rolls back the open transaction, even if the database has already ended it. */
  default void rollback(JdbcRunner jdbc) throws SQLException {
    jdbc.connection().rollback();
  }

  /** Whether creating or dropping a table commits the open transaction. */
  default boolean commitsOnDdl() {
    return false;
  }

  /**
   * Holds a table for a load with {@code tableLock}, unless its {@link Dialect#writer} does that.
   */
  default void lock(JdbcRunner jdbc, TableName table) throws SQLException {}

  default boolean hasSavepoints() {
    return true;
  }
}
