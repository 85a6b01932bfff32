package dev.rowsh.database.load;

import dev.rowsh.data.Column;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.Rights;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.message.JsLiteral;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the tests that staged rows can be put to, as standard SQL in which the staging table is
 * {@code s}. The database runs them, so keys compare as its collations have it.
 */
final class ConstraintQueries {
  static final String POSITION = "rowsh_position";

  /**
   * One test.
   *
   * @param query gives the number of each row that fails it, and perhaps the position of the row
   *     that it repeats
   * @param message made from the columns' values; null if such rows are only counted, under the
   *     topic
   */
  record Query(
      String query,
      List<String> columns,
      String topic,
      @Nullable UnaryOperator<String> message,
      @Nullable String code) {}

  private final DatabaseHandle handle;
  private final LoadPlan plan;
  private final SqlText sql;
  private final TableName staging;
  private final String target;
  private final String number;
  private final List<Rights.Gap> gaps = new ArrayList<>();

  ConstraintQueries(DatabaseHandle handle, LoadPlan plan, TableName staging) {
    this.handle = handle;
    this.plan = plan;
    sql = handle.sql();
    this.staging = staging;
    target = sql.quote(plan.table().name());
    number = sql.quote(SqlText.NUMBER);
  }

  /** The condition that the table has a row with a staged row's key. */
  private String isMatched() {
    return sql.hasRow(plan.table().name(), plan.key(), plan.key());
  }

  /** For a row that would change several of the table's, where no unique key rules that out. */
  Optional<Query> ambiguousKey() {
    TableInfo table = plan.table();
    if ((plan.mode() != LoadOptions.Mode.UPSERT && plan.mode() != LoadOptions.Mode.UPDATE)
        || plan.isNew()
        || handle.dryRun().isTouched(table.name())
        || (table.keys().stream().anyMatch(key -> plan.key().containsAll(key.columns()))
            && handle.inheritors(table.name()).isEmpty())) {
      return Optional.empty();
    }
    String query =
        "SELECT s.%s FROM %s s JOIN %s t ON %s GROUP BY s.%1$s HAVING COUNT(*) > 1"
            .formatted(number, sql.quote(staging), target, sql.equal(plan.key(), plan.key()));
    String message =
        "ambiguous key: %s has several rows with %s; add columns to the key, or change them all with db.command";
    return Optional.of(
        new Query(
            query,
            plan.key(),
            "ambiguous key: matches several rows of the table",
            values -> message.formatted(plan.label(), values),
            null));
  }

  /** Removes the staged rows that fail a test. */
  String deleteFailing(Query test) {
    return "DELETE FROM %s WHERE %s IN (SELECT %<s FROM (%s) failing)"
        .formatted(sql.quote(staging), number, test.query());
  }

  /** For a key that the load was given. */
  Query repeatedKey() {
    LoadOptions.Duplicates choice = plan.options().duplicates();
    String query = repeats(plan.uniqueColumns(), true, choice == LoadOptions.Duplicates.LAST);
    return choice == LoadOptions.Duplicates.FAIL
        ? repeated(query, plan.uniqueColumns(), "{duplicates: 'last'}")
        : new Query(query, plan.key(), LoadTally.DUPLICATES, null, null);
  }

  /** Every other test that the table's definition calls for, in the order to run them. */
  List<Query> constraints(boolean withDeferred) {
    List<Query> queries = new ArrayList<>();
    boolean knowsRows = !handle.dryRun().isTouched(plan.table().name());
    if (knowsRows && !plan.key().isEmpty()) {
      addForMode(queries);
    }
    plan.table().checks().forEach(check -> addCheck(check, queries));
    queries.addAll(foreignKeys(key -> withDeferred || !key.deferred()));
    for (TableInfo.UniqueKey key : plan.table().keys()) {
      List<String> columns = key.columns();
      String what = "the unique key (" + quoted(columns) + ")";
      if ((!plan.key().isEmpty() && columns.containsAll(plan.key()))
          || columns.stream().anyMatch(this::isNumbered)
          || !loadsAll(columns, what)) {
        continue;
      }
      if (knowsRows
          && plan.mode() != LoadOptions.Mode.REPLACE
          && seesRows(plan.table().name(), what)) {
        String ofAnother =
            plan.key().isEmpty() ? "" : " AND NOT (" + sql.equal(plan.key(), plan.key()) + ")";
        if (plan.deletesMissing()) {
          // A row that is about to be deleted is in nobody's way.
          ofAnother +=
              " AND EXISTS (SELECT 1 FROM %s s WHERE %s)"
                  .formatted(sql.quote(staging), sql.equal(plan.key(), plan.key()));
        }
        queries.add(
            new Query(
                where(exists(target, sameKey(key) + ofAnother)),
                columns,
                "duplicate key: already in the table",
                values -> "duplicate key: " + plan.label() + " already has a row with " + values,
                plan.key().isEmpty() ? "{mode: 'upsert', key: [" + quoted(columns) + "]}" : null));
      }

      queries.add(
          repeated(repeats(columns, key.nullsEqual(), false), columns, withoutRepeats(columns)));
    }
    return queries;
  }

  /** The constraints that {@link #constraints} cannot test. */
  List<Rights.Gap> untested() {
    constraints(true);
    return gaps.stream().distinct().toList();
  }

  private boolean isNumbered(String column) {
    return !plan.names().contains(column)
        && plan.table().columns().stream()
            .anyMatch(other -> other.name().equals(column) && other.isIdentity());
  }

  /** A constraint on none of the loaded columns has nothing to do with the flow's values. */
  private boolean loadsAll(List<String> columns, String constraint) {
    boolean all = plan.names().containsAll(columns);
    if (!all && columns.stream().anyMatch(plan.names()::contains)) {
      gaps.add(new Rights.Gap(constraint + ", which has a column that is not loaded", null));
    }
    return all;
  }

  private boolean seesRows(TableName table, String constraint) {
    Optional<Rights.Gap> hidden =
        handle.call(
            jdbc ->
                Optional.ofNullable(handle.dialect().catalog().rights().hiddenRows(jdbc, table)));
    hidden.ifPresent(gap -> gaps.add(new Rights.Gap(constraint + ", as " + gap.what(), gap.fix())));
    return hidden.isEmpty();
  }

  /** Texts that differ, such as 'a' and 'A' or '1' and '01', can be one key to the database. */
  private @Nullable String withoutRepeats(List<String> key) {
    List<Column> sources = key.stream().map(plan::sourceOf).toList();
    if (sources.stream().noneMatch(source -> source.type().isText())) {
      return ".distinct(" + quoted(sources.stream().map(Column::name).toList()) + ")";
    }
    return plan.mode() == LoadOptions.Mode.APPEND
        ? "{mode: 'insertMissing', key: [" + quoted(key) + "], duplicates: 'first'}"
        : null;
  }

  private void addForMode(List<Query> queries) {
    if (plan.skips()) {
      String skipped = where((plan.mode() == LoadOptions.Mode.UPDATE ? "NOT " : "") + isMatched());
      queries.add(new Query(skipped, plan.key(), LoadTally.SKIPPED, null, null));
    }
    for (TableColumn column : plan.table().columns()) {
      if (plan.mode() != LoadOptions.Mode.UPDATE
          && column.isRequired()
          && !plan.fills(column.name())) {
        String name = JsLiteral.quote(column.name());
        queries.add(
            new Query(
                where("NOT " + isMatched()),
                plan.key(),
                "missing required column " + column.name() + " in a new row",
                values -> "the row with " + values + " is new, and needs a value for " + name,
                "{mode: 'update'}"));
      }
    }
  }

  /** A CHECK can be tested only if all the columns that it mentions are loaded. */
  private void addCheck(String condition, List<Query> queries) {
    List<String> columns = plan.table().columnsIn(condition, handle.syntax());
    String shown = JsLiteral.visible(condition.strip().replaceAll("\\s+", " "));
    if (!columns.isEmpty() && loadsAll(columns, "CHECK " + shown)) {
      queries.add(
          new Query(
              where("NOT (" + condition + ")"),
              columns,
              "breaks CHECK " + shown,
              values -> values + " breaks CHECK " + shown,
              null));
    }
  }

  List<Query> foreignKeys(Predicate<TableInfo.ForeignKey> wanted) {
    List<Query> queries = new ArrayList<>();
    for (TableInfo.ForeignKey key : plan.table().foreignKeys()) {
      boolean toItself = key.parent().equals(plan.table().name());
      String what = "the foreign key (" + quoted(key.columns()) + ")";
      if (!wanted.test(key)
          || !loadsAll(key.columns(), what)
          || handle.dryRun().isTouched(key.parent())
          || (toItself
              && !loadsAll(
                  Stream.concat(key.columns().stream(), key.parentColumns().stream()).toList(),
                  what))
          || !seesRows(key.parent(), what)) {
        continue;
      }
      if (handle.dryRun().skippedProcedure()) {
        gaps.add(new Rights.Gap(what + ", as a procedure that was not run may add its rows", null));
        continue;
      }
      StringJoiner orphan = new StringJoiner(" AND ");
      key.columns().forEach(column -> orphan.add("s." + sql.quote(column) + " IS NOT NULL"));
      if (!toItself || plan.mode() != LoadOptions.Mode.REPLACE) {
        orphan.add(
            "NOT "
                + exists(sql.quote(key.parent()), sql.equal(key.parentColumns(), key.columns())));
      }
      if (toItself) {
        orphan.add("NOT " + sql.hasRow(staging, key.parentColumns(), key.columns()));
      }
      String parent = JsLiteral.visible(key.parent().toString());
      queries.add(
          new Query(
              where(orphan.toString()),
              key.columns(),
              "foreign key: no such row in " + parent,
              values -> "foreign key: " + parent + " has no row for " + values,
              null));
    }
    return queries;
  }

  private static Query repeated(String query, List<String> key, @Nullable String code) {
    return new Query(
        query,
        key,
        "duplicate key in the flow",
        values -> "duplicate key: " + values + " is in the flow more than once",
        code);
  }

  private String where(String condition) {
    return "SELECT s." + number + " FROM " + sql.quote(staging) + " s WHERE " + condition;
  }

  private String repeats(List<String> columns, boolean nullsEqual, boolean keepLast) {
    String window =
        "PARTITION BY " + sql.list(columns) + " ORDER BY " + number + (keepLast ? " DESC" : "");
    String rows = sql.quote(staging) + (nullsEqual ? "" : " WHERE " + sql.notNull(columns));
    return """
        SELECT %1$s, kept_position FROM (SELECT %1$s, ROW_NUMBER() OVER (%2$s) AS turn, \
        FIRST_VALUE(%3$s) OVER (%2$s) AS kept_position FROM %4$s) ranked WHERE turn > 1"""
        .formatted(number, window, sql.quote(POSITION), rows);
  }

  private static String exists(String table, String condition) {
    return "EXISTS (SELECT 1 FROM " + table + " t WHERE " + condition + ")";
  }

  private String sameKey(TableInfo.UniqueKey key) {
    StringJoiner all = new StringJoiner(" AND ");
    for (String column : key.columns()) {
      String name = sql.quote(column);
      all.add(
          key.nullsEqual() && plan.columns().get(plan.names().indexOf(column)).nullable()
              ? "(t.%s = s.%<s OR t.%<s IS NULL AND s.%<s IS NULL)".formatted(name)
              : "t.%s = s.%<s".formatted(name));
    }
    return all.toString();
  }

  private static String quoted(List<String> names) {
    return names.stream().map(JsLiteral::quote).collect(Collectors.joining(", "));
  }
}
