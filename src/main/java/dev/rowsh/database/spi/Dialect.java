package dev.rowsh.database.spi;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.syntax.SqlTokens;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One kind of database. The defaults follow JDBC and standard SQL. */
public interface Dialect {
  Catalog catalog();

  SqlText sql();

  /**
   * The column that a new table gets for values of this type, allowing NULL.
   *
   * @param type already given room to spare, if it is text
   * @param key whether it will be part of the primary key
   */
  TableColumn newColumn(String name, DataType type, boolean key);

  default SqlTokens.Syntax syntax() {
    return SqlTokens.Syntax.STANDARD;
  }

  /** A name that the user typed, as this database takes it. */
  default TableName resolve(TableName typed) {
    return typed;
  }

  /** How many values a prepared statement takes. */
  default int parameterCount(PreparedStatement statement, String sql) throws SQLException {
    return (int) SqlTokens.of(sql, syntax()).stream().filter(token -> token.is("?")).count();
  }

  /**
   * Whether a prepared query tells its columns without being run; it must, if any are loosely
   * typed.
   */
  default boolean describesQueries() {
    return false;
  }

  /**
   * Called after a query's last row, for a driver that ends a failed result as if it were whole.
   */
  default void confirmEnd(JdbcRunner jdbc, BoundSql query) throws SQLException {}

  /** Readies a half-read query for closing, so that the driver does not read the rest. */
  default void abandon(Statement statement) throws SQLException {
    statement.cancel();
  }

  /** Runs a user's statement, and returns how many rows it changed. */
  default long execute(JdbcRunner jdbc, Statement statement, JdbcRunner.Call<Boolean> execution)
      throws SQLException {
    return jdbc.run(statement, () -> JdbcRunner.drain(statement, execution.run()));
  }

  /** How to read one column of a result; {@code declared} is given when a whole table is read. */
  ColumnReader reader(ResultSetMetaData result, int column, @Nullable TableColumn declared)
      throws SQLException;

  /** Whether only the values tell this column's type, so that {@link #reader} is a first guess. */
  default boolean isLooselyTyped(ResultSetMetaData result, int column) throws SQLException {
    return false;
  }

  /**
   * A condition that every value of a loosely typed column meets if this type might not hold it.
   *
   * @param column quoted
   */
  default String mayMisfit(String column, DataType type) {
    return column + " IS NOT NULL";
  }

  /** Whether a column read as this type can hold what the type cannot, such as an infinity. */
  default boolean storesValuesBeyond(DataType type) {
    return type.isTemporal()
        || type.family() == TypeKind.Family.FLOAT
        || type.family() == TypeKind.Family.DECIMAL;
  }

  /** Binds one value, or NULL, of the vector's type. */
  void bind(PreparedStatement statement, int parameter, Vector values, int row) throws SQLException;

  /** Binds the values of a user's statement. */
  interface Binder {
    void bind(PreparedStatement statement, int parameter, Vector values, int row)
        throws SQLException;
  }

  default Binder binder(JdbcRunner jdbc, String text) {
    return this::bind;
  }

  /** Refuses a key whose stored values would not equal the same values of a load. */
  default void requireComparableKey(JdbcRunner jdbc, TableName table, TableColumn key)
      throws SQLException {}

  /** The type that a flow's values are converted to, on their way to a column. */
  default DataType loadType(DataType from, TableColumn column) {
    return column.type();
  }

  /**
   * Applies the limits of a column that its SSIS type does not tell, such as a narrower range. It
   * is called from any thread, and leaves {@code values} alone.
   *
   * @param values of the {@link #loadType}
   * @param round whether the user allows rounding
   * @return the values to send; NULL where an error was added to {@code problems}
   */
  default Vector fit(Vector values, TableColumn column, boolean round, Problems problems) {
    return values;
  }

  /**
   * A writer to a table, or to a staging table. It is closed, and made anew, if the transaction is
   * lost.
   */
  default RowWriter writer(
      JdbcRunner jdbc, TableName table, List<TableColumn> columns, RowWriter.Options options)
      throws SQLException {
    return new BatchedInserts(jdbc, sql().insert(table, columns, 1), this);
  }

  /** Runs an INSERT of rowsh's own, and returns how many rows the database says that it stored. */
  default long insert(JdbcRunner jdbc, String insert) throws SQLException {
    return jdbc.execute(insert);
  }

  /** Whether the count of an INSERT or an UPDATE is that of the rows it stored in its table. */
  default boolean countsStoredRows() {
    return true;
  }

  /** What this table does to the rows of a load unseen, so that the load must look for itself. */
  default Triggers triggers(JdbcRunner jdbc, TableName table) throws SQLException {
    return Triggers.NONE;
  }

  /**
   * Starts noting which rows are inserted into a table, if the database can.
   *
   * @param notes a name for a temporary table, and for the trigger that fills it
   * @return a query that counts those of them that are still there, or null
   */
  default @Nullable String watchInserts(JdbcRunner jdbc, TableName table, TableName notes)
      throws SQLException {
    return null;
  }

  /** Whether a column's values can be compared, as INTERSECT does. */
  default boolean canCompare(TableColumn column) {
    return true;
  }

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

  default boolean hasTriggers() {
    return true;
  }

  /**
   * Rolls back a transaction that a script began and did not end; returns whether there was one.
   */
  default boolean rollBackLeftOpen(JdbcRunner jdbc) throws SQLException {
    return false;
  }

  /** Whether a limit on this query's rows leaves its columns as they are. */
  default boolean canLimitRows(String query) {
    return true;
  }

  /** Whether the rows are to blame for a failed write, and not the connection or the statement. */
  default boolean isRefusal(SQLException failure) {
    String state = Objects.requireNonNullElse(failure.getSQLState(), "");
    return state.startsWith("22") || state.startsWith("23");
  }

  /** What to try after a user's statement failed in this way. */
  default @Nullable String fix(SQLException failure, String sql) {
    return null;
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

  /** Holds a table for a load with {@code tableLock}, unless its {@link #writer} does that. */
  default void lock(JdbcRunner jdbc, TableName table) throws SQLException {}

  /** Makes an identity column go on numbering after the values that a load gave it. */
  default void reseed(JdbcRunner jdbc, TableName table, TableColumn identity) throws SQLException {}

  default boolean hasSavepoints() {
    return true;
  }

  /** How many rows are gathered, in whole batches, for one call of a {@link #writer}. */
  default int chunkRows() {
    return 32_768;
  }

  /** How to make room for text that a column's code page lacks. */
  default String unicodeAdvice() {
    return "make the column nvarchar";
  }
}
