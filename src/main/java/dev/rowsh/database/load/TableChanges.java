package dev.rowsh.database.load;

import dev.rowsh.data.DataType;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The staged rows that differ from the table, in a temporary table. One pass over the table finds
 * them, so that the statements that write have only these to deal with.
 */
abstract class TableChanges {
  /**
   * What is to be done with a staged row. SQL has it as a number, in the column {@link #ACTION}.
   */
  enum Action {
    NONE(0),
    INSERT(1),
    UPDATE(2),
    NEW_VERSION(3),
    /** Its key has several current versions. */
    AMBIGUOUS(4),
    /** It is older than what the table has, and would change that. */
    LATE(5),
    /** It is older than what the table has, and already part of its history. */
    RECORDED(6);

    final int code;

    Action(int code) {
      this.code = code;
    }

    @Override
    public String toString() {
      return Integer.toString(code);
    }
  }

  static final String ACTION = "rowsh_action";

  /** The column of a chunk that is 1 where the flow has a later row with the same key. */
  static final String FOLLOWED = "rowsh_followed";

  final DatabaseHandle handle;
  final SqlText sql;
  final LoadPlan plan;
  final TableName target;
  final TableName changes;

  /** The quoted names of the columns that number a staged row, and that hold its action. */
  final String number;

  final String action;

  /** The condition that {@code t} has the key of {@code s}. */
  final String sameKey;

  /** What the staged rows are compared with: the table, or for a while a copy of it. */
  TableName compared;

  private final Map<Integer, Long> counts = new HashMap<>();

  TableChanges(DatabaseHandle handle, LoadPlan plan, TableName target) {
    this.handle = handle;
    this.plan = plan;
    this.target = target;
    compared = target;
    sql = handle.sql();
    changes = Staging.newName(handle);
    number = sql.quote(SqlText.NUMBER);
    action = sql.quote(ACTION);
    sameKey = sql.equal(plan.key(), plan.key());
  }

  /** Makes the temporary tables: at the start, and again if the transaction is lost. */
  abstract void create(JdbcRunner jdbc) throws SQLException;

  /** The table's columns that {@link #judge} and {@link #find} read. */
  List<TableColumn> comparedColumns() {
    return plan.columns();
  }

  /** Has the next {@link #judge} and {@link #find} read an indexed copy, if that is faster. */
  final void preferCopy(JdbcRunner jdbc) throws SQLException {
    Staging copy = new Staging(handle, comparedColumns(), false);
    String index = handle.dialect().indexCopy(jdbc, plan.table(), plan.key(), copy.name());
    if (index != null) {
      copy.createEmpty(jdbc);
      String columns = sql.list(TableColumn.names(comparedColumns()));
      jdbc.execute(
          "INSERT INTO %s SELECT %s FROM %s"
              .formatted(sql.quote(copy.name()), columns, sql.quote(target)));
      jdbc.execute(index);
      compared = copy.name();
    }
  }

  /** Looks at staged rows before {@link #find}, and gives tests for those that must be left out. */
  List<ConstraintQueries.Query> judge(JdbcRunner jdbc, TableName staging, boolean isChunk)
      throws SQLException {
    return List.of();
  }

  /** The query of the staged rows to keep, with the columns of the temporary table. */
  abstract String select(TableName staging);

  /** The counts of a load of this many staged rows, if the table takes every change. */
  abstract TracedWrites.Counts expected(long rows);

  /** Writes what was found among this many staged rows. */
  abstract TracedWrites.Counts write(JdbcRunner jdbc, long rows, RowCountAudit audit)
      throws SQLException;

  /**
   * If a key has rows that must take turns, the query of each staged row's number, its turn, and
   * how many its key has.
   */
  @Nullable String turns(TableName staging) {
    return null;
  }

  /** The query of each loaded row's number, and these columns of its row in the table. */
  abstract String stored(TableName staging, List<String> columns);

  /**
   * The same for a load that wrote nothing. What the database would generate is NULL, and loaded
   * columns may be NULL or old. A last column has the number of the staged row that would add the
   * table's row, or -1 if that is there already.
   */
  abstract String predicted(TableName staging, List<String> columns);

  final void find(JdbcRunner jdbc, TableName staging) throws SQLException {
    fill(jdbc, changes, select(staging));
    compared = target;
    counts.clear();
    // A dry run may not have tested the key, which can then match several rows.
    String counted = handle.skipsWrites() ? "DISTINCT " + number : "*";
    jdbc.query(
            "SELECT %s, COUNT(%s) FROM %s GROUP BY %1$s"
                .formatted(action, counted, sql.quote(changes)),
            row -> Map.entry(row.getInt(1), row.getLong(2)))
        .forEach(count -> counts.put(count.getKey(), count.getValue()));
  }

  final void fill(JdbcRunner jdbc, TableName table, String query) throws SQLException {
    jdbc.execute("DELETE FROM " + sql.quote(table));
    jdbc.execute("INSERT INTO " + sql.quote(table) + " " + query);
    String analyze = sql.analyze(table, ACTION);
    if (analyze != null) {
      jdbc.execute(analyze);
    }
  }

  /** The query of the numbers of the rows that were found. */
  final String numbers() {
    return "SELECT " + number + " FROM " + sql.quote(changes);
  }

  final long count(Action which) {
    return counts.getOrDefault(which.code, 0L);
  }

  final long count() {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  /**
   * Makes a temporary table with these columns, a row's number, its action, and some more flags.
   */
  final void createTable(
      JdbcRunner jdbc, TableName name, List<TableColumn> columns, String... flags)
      throws SQLException {
    List<TableColumn> all = new ArrayList<>(columns);
    all.add(Staging.number(handle));
    Stream.concat(Stream.of(ACTION), Stream.of(flags))
        .forEach(flag -> all.add(handle.dialect().newColumn(flag, DataType.I4, false)));
    new Staging(handle, name, all, false).createEmpty(jdbc);
  }

  /** The condition that {@code t} and {@code s} differ in one of these columns. */
  final String differ(List<String> columns) {
    StringJoiner any = new StringJoiner(" OR ", "(", ")").setEmptyValue("1 = 0");
    for (String name : columns) {
      any.add(
          sql.differs(plan.table().column(name), "t." + sql.quote(name), "s." + sql.quote(name)));
    }
    return any.toString();
  }

  /** After an outer join, the condition that there is a row {@code t}. */
  final String isMatched() {
    return "t." + sql.quote(plan.key().get(0)) + " IS NOT NULL";
  }
}
