package dev.rowsh.database.load;

import dev.rowsh.data.Batch;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.session.DatabaseSession;
import dev.rowsh.database.spi.Catalog;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.Rights;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import dev.rowsh.store.BatchStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a table whose key the flow lacks, and deletes, marks or closes them. */
final class MissingRows {
  private static final String MARK = "mark them, as in {missing: {Deleted: true}}";
  private static final String KEEP =
      MARK + ", or first delete the rows that refer to them with exec";

  private final LoadRequest load;
  private final DatabaseHandle handle;
  private final SqlText sql;
  private final LoadPlan plan;
  private final TableName table;
  private final BatchStore rows;
  private final FailedKeys failed;
  private final @Nullable Versioning history;
  private final Constants constants;
  private final Map<String, String> marks = new LinkedHashMap<>();
  private final Staging present;
  private final Staging missing;
  private long count;

  /** {@code rows} are all the converted ones, also those that a test or the table will refuse. */
  MissingRows(
      LoadRequest load,
      LoadPlan plan,
      BatchStore rows,
      FailedKeys failed,
      @Nullable Versioning history) {
    this.load = load;
    this.plan = plan;
    this.rows = rows;
    this.failed = failed;
    this.history = history;
    handle = load.handle();
    sql = handle.sql();
    table = plan.table().name();
    constants = new Constants(handle);
    plan.marks()
        .forEach(
            (name, value) -> {
              TableColumn column = plan.table().column(name);
              boolean isDate =
                  value.type().family() == TypeKind.Family.DATE
                      && column.type().family() == TypeKind.Family.DATE;
              Vector mark = isDate ? constants.cut(value, List.of(column)) : value;
              marks.put(name, constants.add(column, mark, "missing"));
            });
    List<TableColumn> key = plan.key().stream().map(plan.table()::column).toList();
    boolean bulk = plan.options().bulk();
    present =
        new Staging(handle, plan.uniqueColumns().stream().map(plan.table()::column).toList(), bulk);
    missing = new Staging(handle, key, bulk);
  }

  long count() {
    return count;
  }

  /** Runs before the first write, and again if the transaction is lost. */
  void find(JdbcRunner jdbc) throws SQLException {
    constants.create(jdbc);
    present.create(jdbc);
    List<Integer> columns = plan.uniqueColumns().stream().map(plan.names()::indexOf).toList();
    present.addAll(rows, batch -> batch.withColumns(columns.stream().map(batch::column).toList()));
    present.addAll(failed.known(), this::withoutMoment);
    present.closeWriter();
    missing.createEmpty(jdbc);
    // A row with NULL in its key, such as an "unknown" member, can be in no flow.
    jdbc.execute(
        "INSERT INTO %s SELECT %s FROM (SELECT %2$s FROM %s t WHERE %s AND %s) s WHERE NOT %s"
            .formatted(
                sql.quote(missing.name()),
                sql.list(plan.key()),
                sql.quote(table),
                sql.notNull(plan.key()),
                isUnmarked(),
                isIn(present)));
    count = jdbc.number(sql.count(missing.name()));
  }

  private Batch withoutMoment(Batch key) {
    List<Vector> columns = new ArrayList<>(key.columns());
    for (String name : plan.uniqueColumns().subList(columns.size(), plan.uniqueColumns().size())) {
      columns.add(Vector.allocate(plan.table().column(name).type(), key.size()));
    }
    return key.withColumns(columns);
  }

  private String isIn(Staging keys) {
    return sql.hasRow(keys.name(), plan.key(), plan.key());
  }

  /** A date that an earlier load set is kept, or {@code {DeletedAt: now()}} would never settle. */
  private String isUnmarked() {
    if (history != null) {
      return history.isCurrent();
    }
    StringJoiner any = new StringJoiner(" OR ", "(", ")").setEmptyValue("1 = 1");
    plan.marks()
        .forEach(
            (name, value) -> {
              TableColumn column = plan.table().column(name);
              String own = "t." + sql.quote(name);
              String mark = Objects.requireNonNull(marks.get(name));
              boolean isDate =
                  column.type().family() == TypeKind.Family.DATE
                      || value.type().family() == TypeKind.Family.DATE;
              any.add(
                  isDate && !value.isNull(0)
                      ? "%s IS NULL OR %s > %s".formatted(own, sql.moment(own), sql.moment(mark))
                      : sql.differs(column, own, mark));
            });
    return any.toString();
  }

  /** Refuses to deal with too many rows, or with rows that may not be missing at all. */
  void check() {
    if (count == 0) {
      return;
    }
    String rowsOf = Plural.count(count, "row") + " of " + plan.label();
    String unknown = failed.keyless();
    if (unknown != null) {
      load.refuseRows(
          "the flow lacks %s, but a row failed whose key is not known and may be among them\nthe row: %s"
              .formatted(rowsOf, unknown),
          "correct that row, compute the key before the step that fails it or, if it stands for none of the table's, filter it out before it fails");
    }
    FailedRow dropped = load.flow().droppedRow();
    if (dropped != null) {
      load.refuseRows(
          "the flow lacks %s, but dropErrors() left out a failed row that may be among them\nthe row: %s"
              .formatted(rowsOf, dropped.describe()),
          "take dropErrors() out and give the load {rejects: csv('rejects.csv')}, which keeps that row's record;"
              + " or correct the row, or filter it out before it fails");
    }
    long most = plan.options().maxMissing();
    if (count > most) {
      load.refuseRows(
          "the flow lacks %s, which is more than maxMissing (%s), such as %s"
              .formatted(rowsOf, most, example(sql.quote(missing.name()))),
          "check that the source is complete; if it is, raise maxMissing");
    }
    if (history != null) {
      checkMoment();
    } else if (marks.isEmpty() && !(goesLast() && load.writes())) {
      checkReferrers();
    }
  }

  private void checkMoment() {
    if (plan.history().asOf() >= 0 && rows.rows() == 0) {
      load.refuseRows(
          "the flow has no rows, so its asOf column gives no date to close the missing ones at",
          "give asOf as a date");
    }
  }

  /**
   * A full extract confirms every key, also those that it leaves as they are. So after Friday's,
   * Wednesday's may change nothing: it would close, add or overwrite what Friday's has settled.
   */
  void requireLatest() {
    if (history == null) {
      return;
    }
    boolean hasOwn = plan.history().asOf() >= 0;
    String keyed = history.keysWhere(history.isLater(), present.name());
    if (handle.number("SELECT COUNT(*) FROM " + keyed + " s") > 0) {
      load.refuseRows(
          "the flow is an older extract than %s holds: a version of %s started or was closed after %s"
              .formatted(plan.label(), example(keyed), hasOwn ? "the flow's latest asOf" : "asOf"),
          "load full extracts in the order of their dates; if the flow has only some late changes, leave out missing");
    }
  }

  private String example(String keys) {
    String query = "SELECT " + sql.list(plan.key()) + " FROM " + keys + " s";
    return handle.call(
        jdbc -> {
          try (Statement statement = jdbc.connection().createStatement()) {
            ResultSet first = jdbc.run(statement, () -> statement.executeQuery(query));
            StringJoiner values = new StringJoiner(", ");
            for (int i = 0; i < plan.key().size() && (i > 0 || first.next()); i++) {
              String name = plan.key().get(i);
              String text = first.getString(i + 1);
              boolean isText = plan.table().column(name).type().isText();
              values.add(JsLiteral.visible(name) + " = " + (isText ? JsLiteral.quote(text) : text));
            }
            return values.toString();
          }
        });
  }

  /** As for {@code replace}, no row that refers to a deleted one may be changed or left behind. */
  private void checkReferrers() {
    Rights rights = handle.dialect().catalog().rights();
    if (isBlind(jdbc -> Optional.ofNullable(rights.hiddenDependents(jdbc, table)))) {
      return;
    }
    for (Catalog.Dependent dependent :
        handle.call(jdbc -> handle.dialect().catalog().dependents(jdbc, table))) {
      boolean isOwn = dependent.child().equals(table);
      DatabaseSession.Work<Optional<Rights.Gap>> hidden =
          jdbc -> Optional.ofNullable(rights.hiddenRows(jdbc, dependent.child()));
      if (dependent.cascades() ? isBlind(hidden) : handle.call(hidden).isPresent()) {
        continue;
      }
      TableInfo child = handle.describe(dependent.child());
      if (child == null || handle.dryRun().isTouched(child.name()) || (isOwn && !load.writes())) {
        continue;
      }
      for (TableInfo.ForeignKey key : child.foreignKeys()) {
        // A real load leaves a plain foreign key to the database, where a trigger may clear the
        // way.
        if (key.columns().equals(dependent.columns())
            && key.parent().name().equalsIgnoreCase(table.name())
            && (dependent.cascades() || !(load.writes() || key.deferred()))) {
          refuseReferrers(child.name(), key, isOwn);
        }
      }
    }
  }

  private boolean isBlind(DatabaseSession.Work<Optional<Rights.Gap>> hidden) {
    Rights.Gap gap = handle.call(hidden).orElse(null);
    if (gap != null) {
      load.refuse(
          "deleting the rows of %s that the flow lacks may delete or change rows of another table: %s"
              .formatted(plan.label(), gap.what()),
          MARK + (gap.fix() == null ? "" : ", or " + gap.fix()));
    }
    return gap != null;
  }

  private void refuseReferrers(TableName child, TableInfo.ForeignKey key, boolean isOwn) {
    long referring =
        handle.number(
            "SELECT COUNT(*) FROM %s s JOIN (SELECT * FROM %s s WHERE %s) t ON %s%s"
                .formatted(
                    sql.quote(child),
                    sql.quote(table),
                    isIn(missing),
                    sql.equal(key.parentColumns(), key.columns()),
                    isOwn ? " WHERE NOT " + isIn(missing) : ""));
    if (referring > 0) {
      load.refuse(
          "the rows of %s that the flow lacks cannot be deleted: %s of %s would lose what it refers to"
              .formatted(
                  plan.label(),
                  Plural.count(referring, "row"),
                  JsLiteral.visible(child.toString())),
          KEEP);
    }
  }

  /**
   * Missing rows go first, as a new row may need a unique value that one holds. But where rows
   * refer to each other, the load may first have to point them elsewhere.
   */
  boolean goesLast() {
    return history == null && marks.isEmpty() && plan.table().refersToItself();
  }

  void apply(JdbcRunner jdbc) throws SQLException {
    if (count == 0) {
      return;
    }
    if (goesLast()) {
      checkReferrers();
    }
    Map<String, String> values = history == null ? marks : history.closing();
    String isMissing = sql.equal(plan.key(), plan.key()) + " AND " + isUnmarked();
    try {
      jdbc.execute(
          values.isEmpty()
              ? sql.delete(table, isIn(missing))
              : sql.update(table, missingKeys(), values, isMissing));
    } catch (SQLException e) {
      if (!handle.dialect().isRefusal(e)) {
        throw e;
      }
      throw new RowshException(
          "%s refused to %s the rows that the flow lacks: %s"
              .formatted(
                  plan.label(), values.isEmpty() ? "delete" : "change", handle.session().reason(e)),
          values.isEmpty() ? KEEP : null);
    }
  }

  /** Each missing key once, with the flow's latest moment if its rows have their own. */
  private String missingKeys() {
    return "(SELECT DISTINCT %s%s FROM %s)"
        .formatted(
            sql.list(plan.key()),
            history == null || plan.history().asOf() < 0
                ? ""
                : ", " + history.latestMoment(present.name()),
            sql.quote(missing.name()));
  }
}
