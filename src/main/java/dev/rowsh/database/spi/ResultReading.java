package dev.rowsh.database.spi;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a database gives the rows of a query. */
public interface ResultReading {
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

  /** A table that a transaction has written, with a count that each further row changes. */
  record Written(String table, long rows) {}

  /** What the open transaction has written so far, if a function in a query can write. */
  default List<Written> uncommittedWrites(JdbcRunner jdbc) throws SQLException {
    return List.of();
  }

  /**
   * Readies a half-read query for closing, if the driver would read the rest. Other drivers must
   * not cancel it: on PostgreSQL a late cancel could hit the next statement.
   */
  default void abandon(Statement statement) throws SQLException {}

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

  /**
   * For a driver that does not describe queries: SQL that gives this one's columns without running
   * it, or null if it may do more than read.
   */
  default @Nullable String columnsOnly(String query) {
    return null;
  }
}
