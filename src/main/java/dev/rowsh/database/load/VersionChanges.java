package dev.rowsh.database.load;

import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.database.spi.Triggers;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The changes of mode {@code scd2}. Each staged row is first judged against all the versions of its
 * key. Where the flow has several rows for a key, each later one is then compared with the one
 * before it.
 */
final class VersionChanges extends TableChanges {
  /** Whether a version in the table lacks the row's values for {@code overwrite}. */
  private static final String OVERWRITES = "rowsh_overwrites";

  /** Whether the row has the values of a current version for the columns that the flow lacks. */
  private static final String CARRIES = "rowsh_carries";

  private final Versioning history;
  private final boolean hidesWrites;
  private final TableName verdicts;
  private final List<String> overwritten;

  /** The columns in which a change makes a new version. */
  private final List<String> tracked = new ArrayList<>();

  /** Those, and any that holds the flow's {@code asOf}, which tells when and not what. */
  private final List<String> versioned = new ArrayList<>();

  private final List<TableColumn> carried;
  private final String from;

  /** The condition that {@code t} was overwritten after the moment of {@code s}, if it tells. */
  private String isOverwrittenLater = "1 = 0";

  private boolean takesTurns;

  VersionChanges(
      DatabaseHandle handle,
      LoadPlan plan,
      TableName target,
      Versioning history,
      Triggers triggers) {
    super(handle, plan, target);
    this.history = history;
    hidesWrites = !triggers.equals(Triggers.NONE);
    verdicts = Staging.newName(handle);
    overwritten = plan.overwritten();
    for (int i = 0; i < plan.columns().size(); i++) {
      String name = plan.columns().get(i).name();
      if (!plan.uniqueColumns().contains(name) && !overwritten.contains(name)) {
        versioned.add(name);
        if (plan.sources().get(i) != plan.history().asOf()) {
          tracked.add(name);
        }
      } else if (overwritten.contains(name) && plan.sources().get(i) == plan.history().asOf()) {
        isOverwrittenLater =
            sql.moment("s." + sql.quote(name)) + " < " + sql.moment("t." + sql.quote(name));
      }
    }
    carried = plan.table().columns().stream().filter(history::isCarriedOver).toList();
    from = plan.history().asOf() < 0 ? "" : sql.quote(String.valueOf(plan.history().from()));
  }

  @Override
  void create(JdbcRunner jdbc) throws SQLException {
    history.create(jdbc);
    createTable(jdbc, verdicts, List.of(), OVERWRITES);
    List<TableColumn> columns = Stream.concat(plan.columns().stream(), carried.stream()).toList();
    createTable(jdbc, changes, columns, OVERWRITES, CARRIES);
  }

  @Override
  List<TableColumn> comparedColumns() {
    return plan.table().columns().stream()
        .filter(column -> plan.fills(column.name()) || carried.contains(column))
        .toList();
  }

  /** The window over the rows of a key, oldest first. */
  private String inTurn(String direction) {
    return "OVER (PARTITION BY %s ORDER BY %s%s)"
        .formatted(sql.list(plan.key()), sql.moment(from) + direction, ", " + from + direction);
  }

  @Override
  List<ConstraintQueries.Query> judge(JdbcRunner jdbc, TableName staging, boolean isChunk)
      throws SQLException {
    takesTurns =
        !from.isEmpty()
            && jdbc.number(
                    "SELECT COUNT(*) FROM (SELECT 1 AS one FROM %s GROUP BY %s HAVING COUNT(*) > 1) r"
                        .formatted(sql.quote(staging), sql.list(plan.key())))
                > 0;
    fill(jdbc, verdicts, verdicts(staging, isChunk));
    String label = plan.label();
    List<ConstraintQueries.Query> tests =
        new ArrayList<>(
            List.of(
                test(
                    Action.AMBIGUOUS,
                    "ambiguous key: the table has several current rows",
                    values ->
                        "ambiguous key: %s has several current rows with %s; close all but one, or add columns to the key"
                            .formatted(label, values)),
                test(
                    Action.LATE,
                    "asOf before the latest version",
                    values ->
                        "asOf is before the latest version of %s in %s started or was closed; history is only added to, so load changes in the order of their dates"
                            .formatted(values, label)),
                test(Action.RECORDED, LoadTally.UNCHANGED, null)));
    // With missing, an older extract may change nothing at all.
    if (!isChunk && plan.options().missing() == null && overwritesFromThePast(jdbc, staging)) {
      tests.add(staleOverwrites(staging));
    }
    return tests;
  }

  /**
   * Overwriting leaves no date. So if Friday's load shows in any key's versions, a value that
   * differs from Wednesday's may be Friday's.
   */
  private boolean overwritesFromThePast(JdbcRunner jdbc, TableName staging) throws SQLException {
    String count = "SELECT COUNT(*) FROM %s s";
    return !overwritten.isEmpty()
        && jdbc.number(count.formatted(overwriting(verdicts))) > 0
        && jdbc.number(count.formatted(history.keysWhere(history.isLaterAndPast(), staging))) > 0;
  }

  /**
   * All the rows of a key fail together, or an earlier one would overwrite in place of the last.
   */
  private ConstraintQueries.Query staleOverwrites(TableName staging) {
    String query =
        "SELECT s.%1$s FROM %2$s v JOIN %3$s t ON t.%1$s = v.%1$s JOIN %3$s s ON %4$s"
            .formatted(number, overwriting(verdicts), sql.quote(staging), sameKey);
    String message =
        "the flow is an older extract than %s holds, so it may undo a newer %s of %s; drop what is in overwrite to keep the table's values or, if the flow's are the newest, load them alone with asOf: now()";
    return new ConstraintQueries.Query(
        query,
        plan.key(),
        "overwrite from an older extract",
        values -> message.formatted(plan.label(), Names.list(overwritten), values),
        null);
  }

  private String overwriting(TableName rows) {
    return "(SELECT * FROM %s WHERE %s = 1)".formatted(sql.quote(rows), sql.quote(OVERWRITES));
  }

  private ConstraintQueries.Query test(
      Action verdict, String topic, @Nullable UnaryOperator<String> message) {
    String query =
        "SELECT %s FROM %s WHERE %s = %s".formatted(number, sql.quote(verdicts), action, verdict);
    return new ConstraintQueries.Query(query, plan.key(), topic, message, null);
  }

  /** The flags are worked out apart from their sums, as SQL Server sums nothing with a subquery. */
  private String verdicts(TableName staging, boolean isChunk) {
    String isLast =
        (isChunk ? "s." + sql.quote(FOLLOWED) + " = 0 AND " : "")
            + (takesTurns ? "s.rowsh_next IS NULL AND " : "");
    String rows =
        takesTurns
            ? "(SELECT s.*, LEAD(%s) %s AS rowsh_next FROM %s s)"
                .formatted(number, inTurn(""), sql.quote(staging))
            : sql.quote(staging);
    String pairs =
        """
        SELECT s.%s, %s AS is_current, %s AS differs, %s AS overwrites, %s AS is_late, \
        %s AS is_followed, %s AS held_then, %s AS revises FROM %s s LEFT JOIN %s t ON %s"""
            .formatted(
                number,
                flag(isMatched() + " AND " + history.isCurrent()),
                flag(differ(tracked)),
                flag(isLast + isMatched() + " AND " + differ(overwritten)),
                flag(history.isLater() + " OR " + isOverwrittenLater),
                takesTurns ? flag("s.rowsh_next IS NOT NULL") : "0",
                takesTurns ? flag(history.heldThen()) : "0",
                history.refusesEmptyVersions() ? flag(history.startsThen()) : "0",
                rows,
                sql.quote(compared),
                sameKey);
    String sums =
        """
        SELECT %1$s, SUM(is_current) AS currents, \
        MAX(CASE WHEN differs = 1 THEN is_current * (1 + revises) ELSE 0 END) AS differs, \
        MAX(overwrites) AS overwrites, MAX(is_late) AS is_late, MAX(is_followed) AS is_followed, \
        MAX(CASE WHEN held_then = 1 THEN 1 - differs ELSE 0 END) AS is_recorded \
        FROM (%2$s) pairs GROUP BY %1$s"""
            .formatted(number, pairs);
    String verdict =
        """
        CASE WHEN currents > 1 THEN %s \
        WHEN is_late = 1 AND is_followed = 1 AND is_recorded = 1 THEN %s WHEN is_late = 1 THEN %s \
        WHEN currents = 0 THEN %s WHEN differs = 2 THEN %s WHEN differs = 1 THEN %s ELSE %s END"""
            .formatted(
                Action.AMBIGUOUS,
                Action.RECORDED,
                Action.LATE,
                Action.INSERT,
                Action.UPDATE,
                Action.NEW_VERSION,
                Action.NONE);
    return """
        SELECT %s, %s, overwrites FROM (%s) sums \
        WHERE currents <> 1 OR differs > 0 OR overwrites = 1 OR is_late + is_followed = 2"""
        .formatted(number, verdict, sums);
  }

  private static String flag(String condition) {
    return "CASE WHEN " + condition + " THEN 1 ELSE 0 END";
  }

  @Override
  String select(TableName staging) {
    String staged = sql.quote(staging);
    String overwrites = sql.quote(OVERWRITES);
    StringJoiner values = new StringJoiner(", ");
    for (String name : plan.names()) {
      values.add((takesTurns && overwritten.contains(name) ? "latest." : "s.") + sql.quote(name));
    }
    carried.forEach(column -> values.add("t." + sql.quote(column.name())));
    StringJoiner tables = new StringJoiner(" ");
    tables.add(takesTurns ? "(" + verdictsInTurn(staged) + ")" : sql.quote(verdicts));
    tables.add("v JOIN %s s ON s.%s = v.%<s".formatted(staged, number));
    if (takesTurns) {
      tables.add("JOIN %s latest ON latest.%s = v.rowsh_last".formatted(staged, number));
    }
    if (!carried.isEmpty()) {
      tables.add("LEFT JOIN " + currentRows() + " t ON " + sameKey);
    }
    return "SELECT %s, s.%s, v.%s, v.%s, %s FROM %s WHERE v.%3$s IN (%s, %s, %s) OR v.%3$s = %s AND v.%4$s = 1"
        .formatted(
            values,
            number,
            action,
            overwrites,
            carried.isEmpty() ? "0" : flag(isMatched()),
            tables,
            Action.INSERT,
            Action.UPDATE,
            Action.NEW_VERSION,
            Action.NONE);
  }

  private String currentRows() {
    return "(SELECT * FROM %s t WHERE %s)".formatted(sql.quote(compared), history.isCurrent());
  }

  /** Only a key's first row keeps its verdict, and only its last one overwrites. */
  private String verdictsInTurn(String staged) {
    return """
        SELECT s.%1$s, s.rowsh_last, \
        CASE WHEN s.rowsh_previous IS NULL THEN COALESCE(v.%2$s, %3$s) WHEN %4$s THEN %5$s ELSE %3$s END AS %2$s, \
        CASE WHEN s.rowsh_last = s.%1$s THEN COALESCE(v.%6$s, 0) ELSE 0 END AS %6$s \
        FROM (SELECT s.*, LAG(%1$s) %7$s AS rowsh_previous, FIRST_VALUE(%1$s) %8$s AS rowsh_last FROM %9$s s) s \
        LEFT JOIN %10$s v ON v.%1$s = s.%1$s LEFT JOIN %9$s t ON t.%1$s = s.rowsh_previous"""
        .formatted(
            number,
            action,
            Action.NONE,
            differ(tracked),
            Action.NEW_VERSION,
            sql.quote(OVERWRITES),
            inTurn(""),
            inTurn(" DESC"),
            staged,
            sql.quote(verdicts));
  }

  @Override
  @Nullable String turns(TableName staging) {
    return takesTurns
        ? "SELECT %s, ROW_NUMBER() %s, COUNT(*) OVER (PARTITION BY %s) FROM %s"
            .formatted(number, inTurn(""), sql.list(plan.key()), sql.quote(staging))
        : null;
  }

  @Override
  TracedWrites.Counts expected(long rows) {
    long inserted = count(Action.INSERT);
    return new TracedWrites.Counts(
        rows,
        rows - inserted,
        inserted,
        count() - inserted,
        rows - count(),
        count(Action.NEW_VERSION));
  }

  @Override
  TracedWrites.Counts write(JdbcRunner jdbc, long rows, RowCountAudit audit) throws SQLException {
    String changed = sql.quote(changes);
    String isCurrent = sameKey + " AND " + history.isCurrent();
    if (count(Action.UPDATE) > 0) {
      jdbc.execute(
          sql.update(
              target,
              changed,
              sql.staged(versioned),
              isCurrent + " AND s." + action + " = " + Action.UPDATE));
    }
    boolean closedFewer = false;
    if (count(Action.NEW_VERSION) > 0) {
      String newVersions = "%s WHERE %s = %s".formatted(changed, action, Action.NEW_VERSION);
      // MIN would go by the text where a database stores dates so, and miss their offsets.
      String firstChanges =
          takesTurns
              ? "(SELECT * FROM (SELECT %s, %s, ROW_NUMBER() %s AS rowsh_turn FROM %s) s WHERE rowsh_turn = 1)"
                  .formatted(sql.list(plan.key()), from, inTurn(""), newVersions)
              : "(SELECT * FROM " + newVersions + ")";
      long closed = jdbc.execute(sql.update(target, firstChanges, history.closing(), isCurrent));
      closedFewer = closed != count(Action.NEW_VERSION);
    }
    String overwriting = overwriting(changes);
    if (!overwritten.isEmpty() && jdbc.number("SELECT COUNT(*) FROM " + overwriting + " s") > 0) {
      jdbc.execute(
          sql.update(
              target,
              overwriting,
              sql.staged(overwritten),
              sameKey + " AND " + differ(overwritten)));
    }
    long versions = count(Action.INSERT) + count(Action.NEW_VERSION);
    if (versions > 0) {
      long stored = insert(jdbc, false) + (carried.isEmpty() ? 0 : insert(jdbc, true));
      boolean isShort =
          handle.dialect().countsStoredRows() && !audit.measuresInserts() && stored < versions;
      if (isShort || ((hidesWrites || closedFewer) && lacksOneCurrent(jdbc))) {
        throw new RowshException(
            "a trigger or a conflict rule of %s kept a version from being closed or added, so nothing was loaded"
                .formatted(plan.label()),
            "filter out the rows that it cancels, or have it raise an error so that rejects can take them");
      }
    }
    return expected(rows);
  }

  /** Adds the versions that take over values from an older one, or those that do not. */
  private long insert(JdbcRunner jdbc, boolean carrying) throws SQLException {
    Map<String, String> values = sql.staged(plan.names());
    values.putAll(sql.staged(carrying ? TableColumn.names(carried) : List.of()));
    values.putAll(history.opening(takesTurns ? "s.rowsh_until" : null));
    return handle
        .dialect()
        .insert(
            jdbc,
            """
            INSERT INTO %s (%s) SELECT %s FROM (SELECT s.*%s FROM %s s WHERE %s IN (%s, %s) AND %s = %s) s \
            ORDER BY %ss.%s"""
                .formatted(
                    sql.quote(target),
                    sql.list(List.copyOf(values.keySet())),
                    String.join(", ", values.values()),
                    takesTurns ? ", LEAD(%s) %s AS rowsh_until".formatted(from, inTurn("")) : "",
                    sql.quote(changes),
                    action,
                    Action.INSERT,
                    Action.NEW_VERSION,
                    sql.quote(CARRIES),
                    carrying ? "1" : "0",
                    takesTurns ? sql.moment("s." + from) + ", " : "",
                    number));
  }

  /** Whether a key that got a version has no current one, or several. */
  private boolean lacksOneCurrent(JdbcRunner jdbc) throws SQLException {
    String keys = sql.list(plan.key());
    String versionedKeys =
        "(SELECT DISTINCT %s FROM %s WHERE %s IN (%s, %s))"
            .formatted(keys, sql.quote(changes), action, Action.INSERT, Action.NEW_VERSION);
    return jdbc.number(
            "SELECT COUNT(*) FROM (SELECT 1 AS one FROM %s s JOIN %s t ON %s WHERE %s GROUP BY %s HAVING COUNT(*) = 1) r"
                .formatted(
                    versionedKeys,
                    sql.quote(target),
                    sameKey,
                    history.isCurrent(),
                    sql.list("s", plan.key())))
        != jdbc.number("SELECT COUNT(*) FROM " + versionedKeys + " s");
  }

  @Override
  String stored(TableName staging, List<String> columns) {
    return "SELECT s.%s, %s FROM %s s JOIN %s t ON %s WHERE %s"
        .formatted(
            number,
            sql.list("t", columns),
            sql.quote(staging),
            sql.quote(target),
            sameKey,
            isItsVersion());
  }

  /** The condition that {@code t} is the version that {@code s} belongs to. */
  private String isItsVersion() {
    return from.isEmpty() || plan.history().to() == null ? history.isCurrent() : history.heldThen();
  }

  @Override
  String predicted(TableName staging, List<String> columns) {
    Map<String, String> added = sql.staged(plan.key());
    added.putAll(sql.staged(TableColumn.names(carried)));
    added.putAll(history.opening(takesTurns ? "s.rowsh_until" : null));
    StringJoiner own = new StringJoiner(", ");
    added.forEach((name, value) -> own.add(value + " AS " + sql.quote(name)));
    StringJoiner values = new StringJoiner(", ");
    for (String name : columns) {
      String quoted = sql.quote(name);
      values.add(
          "CASE WHEN v.rowsh_adds IS NULL THEN t.%s%s END"
              .formatted(quoted, added.containsKey(name) ? " ELSE v." + quoted : ""));
    }
    String versions =
        "SELECT s.%s AS rowsh_adds, %s FROM (SELECT s.*%s FROM %s s WHERE %s IN (%s, %s)) s"
            .formatted(
                number,
                own,
                takesTurns ? ", LEAD(%s) %s AS rowsh_until".formatted(from, inTurn("")) : "",
                sql.quote(changes),
                action,
                Action.INSERT,
                Action.NEW_VERSION);
    return """
        SELECT s.%1$s, %2$s, COALESCE(v.rowsh_adds, CASE WHEN %3$s THEN -1 ELSE s.%1$s END) \
        FROM %4$s s LEFT JOIN %5$s t ON %6$s AND %7$s \
        LEFT JOIN (SELECT s.%1$s, t.* FROM %4$s s JOIN (%8$s) t ON %6$s AND %7$s) v ON v.%1$s = s.%1$s"""
        .formatted(
            number,
            values,
            isMatched(),
            sql.quote(staging),
            sql.quote(target),
            sameKey,
            isItsVersion(),
            versions);
  }
}
