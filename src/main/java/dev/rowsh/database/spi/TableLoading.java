package dev.rowsh.database.spi;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Vector;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How a database takes a load's values, and tells what became of its rows. */
public interface TableLoading {
  /**
   * The column that a new table gets for values of this type, allowing NULL.
   *
   * @param type already given room to spare, if it is text
   * @param key whether it will be part of the primary key
   */
  TableColumn newColumn(String name, DataType type, boolean key);

  /** The same for a column that another table declares with this type, whose length it keeps. */
  default TableColumn declaredColumn(String name, DataType type, boolean key) {
    return newColumn(name, type, key);
  }

  /** The columns of a table's primary key, in order, for a copy of it to have too. */
  default List<String> primaryKey(JdbcRunner jdbc, TableName table) throws SQLException {
    Map<Integer, String> columns = new TreeMap<>();
    try (ResultSet rows =
        jdbc.connection()
            .getMetaData()
            .getPrimaryKeys(table.catalog(), table.schema(), table.name())) {
      while (rows.next()) {
        String column = rows.getString("COLUMN_NAME");
        columns.put(rows.getInt("KEY_SEQ"), column);
      }
    }
    return List.copyOf(columns.values());
  }

  /**
   * The statement that indexes a temporary copy of a table by a key, if joining many rows to the
   * table itself would be slower than making that copy; else null.
   */
  default @Nullable String indexCopy(
      JdbcRunner jdbc, TableInfo table, List<String> key, TableName copy) throws SQLException {
    return null;
  }

  /** The SQL of each default that a table has, by column. */
  default Map<String, String> defaults(JdbcRunner jdbc, TableName table) throws SQLException {
    Map<String, String> defaults = new HashMap<>();
    try (ResultSet rows =
        jdbc.connection()
            .getMetaData()
            .getColumns(table.catalog(), table.schema(), table.name(), "%")) {
      while (rows.next()) {
        // The name is taken as a pattern, so it can match other tables.
        boolean isOwn = rows.getString("TABLE_NAME").equalsIgnoreCase(table.name());
        String column = rows.getString("COLUMN_NAME");
        String definition = rows.getString("COLUMN_DEF");
        if (isOwn && definition != null) {
          defaults.put(column, definition);
        }
      }
    }
    return defaults;
  }

  /** Whether CAST takes each of a column's types, and converts as an INSERT does. */
  default boolean castsAsItStores() {
    return false;
  }

  /** How a column spells dates or GUIDs, where the database compares them as text. */
  enum Spelling {
    /** As a load does; or they are compared by value. */
    OWN,
    /** Some of them in another way. */
    OTHER,
    /** It has none yet. */
    NONE
  }

  default Spelling spelling(JdbcRunner jdbc, TableName table, TableColumn column)
      throws SQLException {
    return Spelling.OWN;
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

  /** Runs an INSERT of rowsh's own, and returns how many rows the database says that it stored. */
  default long insert(JdbcRunner jdbc, String insert) throws SQLException {
    return jdbc.execute(insert);
  }

  /** Whether the count of an INSERT or an UPDATE is that of the rows it stored in its table. */
  default boolean countsStoredRows() {
    return true;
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

  default boolean hasTriggers() {
    return true;
  }

  /** Whether the rows are to blame for a failed write, and not the connection or the statement. */
  default boolean isRefusal(SQLException failure) {
    String state = Objects.requireNonNullElse(failure.getSQLState(), "");
    // 2200H: a sequence has run out.
    return (state.startsWith("22") && !state.equals("2200H")) || state.startsWith("23");
  }

  /** Fails the load if what looked like a refusal came from a sequence that outgrew its column. */
  default void requireNumbersLeft(JdbcRunner jdbc, TableName table, SQLException refusal)
      throws SQLException {}

  /** Makes an identity column go on numbering after the values that a load gave it. */
  default void reseed(JdbcRunner jdbc, TableName table, TableColumn identity) throws SQLException {}

  /** How many rows are gathered, in whole batches, for one call of a {@link Dialect#writer}. */
  default int chunkRows() {
    return 32_768;
  }

  /** How to make room for text that a column's code page lacks. */
  default String unicodeAdvice() {
    return "make the column nvarchar";
  }
}
