package dev.rowsh.database.spi;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells what tables a database has. It never changes anything, nor ends an open transaction. */
public interface Catalog {
  /** A table or view. */
  record Entry(TableName name, boolean isView) {}

  /** The user's tables and views, in order of name. */
  List<Entry> tables(JdbcRunner jdbc) throws SQLException;

  /** The table or view that the database would take this name for, or null if there is none. */
  @Nullable TableInfo describe(JdbcRunner jdbc, TableName name) throws SQLException;

  /**
   * A foreign key of {@code child}.
   *
   * @param cascades whether it has ON DELETE CASCADE, SET NULL or SET DEFAULT
   */
  record Dependent(TableName child, List<String> columns, boolean cascades) {}

  /** The tables, other than partitions, that inherit from this one and so lose rows with it. */
  default List<TableName> inheritors(JdbcRunner jdbc, TableName table) throws SQLException {
    return List.of();
  }

  /** The foreign keys to a table. */
  List<Dependent> dependents(JdbcRunner jdbc, TableName table) throws SQLException;
}
