package dev.rowsh.database.spi;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells what tables a database has. It never changes anything, nor ends an open transaction. */
public interface Catalog {
  /** A table or view. */
  record Entry(TableName name, boolean isView) {
    /** From a row of a schema, a name and whether it is a view. */
    public static Entry in(ResultSet row) throws SQLException {
      return new Entry(new TableName(null, row.getString(1), row.getString(2)), row.getBoolean(3));
    }
  }

  /** The user's tables and views, in order of name. */
  List<Entry> tables(JdbcRunner jdbc) throws SQLException;

  /** The table or view that the database would take this name for, or null if there is none. */
  @Nullable TableInfo describe(JdbcRunner jdbc, TableName name) throws SQLException;

  /** The SQL of one of the views that {@link #tables} gives; empty if it cannot be seen. */
  default String viewDefinition(JdbcRunner jdbc, TableName view) throws SQLException {
    return "";
  }

  /**
   * What a write to a table of this name, in any schema, sets off: the SQL of each trigger and
   * rule, empty if it cannot be seen, and the name of each table that a cascade or inheritance
   * reaches.
   */
  default List<String> reactions(JdbcRunner jdbc, String table) throws SQLException {
    return List.of("");
  }

  /**
   * The functions, synonyms and the like through which a view may show a table it does not name.
   */
  default List<String> indirectSources(JdbcRunner jdbc) throws SQLException {
    return List.of();
  }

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

  /** What a table's triggers and rules do to a load's rows that statement counts do not show. */
  default Triggers triggers(JdbcRunner jdbc, TableName table) throws SQLException {
    return Triggers.NONE;
  }

  default Rights rights() {
    return Rights.ALL;
  }

  default Storage storage(JdbcRunner jdbc, TableName table) throws SQLException {
    return Storage.PLAIN;
  }

  /** What must follow a table's name in a query that reads it. */
  default String readingHint(JdbcRunner jdbc, TableName table) throws SQLException {
    return "";
  }

  /** The foreign keys to a table. */
  List<Dependent> dependents(JdbcRunner jdbc, TableName table) throws SQLException;
}
