package dev.rowsh.database.load;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How one table marks its versions, as SQL in which the table is {@code t}. */
final class Versioning {
  /** An end from this day on stands for "never", as 9999-12-31 does. */
  private static final LocalDate FAR = LocalDate.of(2998, 12, 31);

  private static final LocalDate LAST_DAY = LocalDate.of(9999, 12, 31);
  private static final LocalDate LAST_SMALLDATETIME = LocalDate.of(2079, 6, 6);

  /** What a text flag may hold for a current version, and for an older one. */
  private static final List<List<String>> FLAGS =
      Stream.of("Y N", "Yes No", "T F", "True False", "1 0", "Current Expired")
          .flatMap(
              pair -> Stream.of(pair, pair.toUpperCase(Locale.ROOT), pair.toLowerCase(Locale.ROOT)))
          .map(pair -> List.of(pair.split(" ")))
          .toList();

  private final DatabaseHandle handle;
  private final SqlText sql;
  private final LoadPlan plan;
  private final HistoryColumns columns;
  private final TableName target;
  private final Constants constants;
  private final Map<String, String> defaults;

  /** The SQL of the one moment of all rows, for each of the columns {@code from} and {@code to}. */
  private final Map<String, String> moments = new HashMap<>();

  /** The same for the present. */
  private final Map<String, String> present = new HashMap<>();

  private String yes = "";
  private String no = "";
  private String far = "";
  private String open = "";
  private @Nullable String adoptOpenValue;

  /** {@code isThere} is false if the table is yet to be created, or a dry run only pretends to. */
  Versioning(DatabaseHandle handle, LoadPlan plan, TableName target, boolean isThere) {
    this.handle = handle;
    this.plan = plan;
    this.target = target;
    sql = handle.sql();
    columns = plan.history();
    constants = new Constants(handle);
    defaults = isThere ? ColumnDefaults.of(handle, plan.table()) : Map.of();
    if (columns.asOf() < 0) {
      addMoments(plan.options().asOf(), moments);
    }
    if (!plan.overwritten().isEmpty()) {
      addMoments(null, present);
    }
    LoadOptions.Marker current = plan.options().current();
    if (columns.current() != null && current != null) {
      TableColumn flag = plan.table().column(columns.current());
      List<Vector> values = current.values().isEmpty() ? flags(flag, isThere) : current.values();
      yes = constants.add(flag, values.get(0), "current");
      no = constants.add(flag, values.get(1), "current");
    }
    LoadOptions.Marker to = plan.options().to();
    if (columns.to() != null && to != null) {
      addOpenValue(plan.table().column(columns.to()), to.values());
    }
  }

  /**
   * The moment, by default now, is cut to what both columns hold, so a version ends just as the
   * next starts.
   */
  private void addMoments(@Nullable Vector given, Map<String, String> byColumn) {
    List<TableColumn> dates =
        Stream.of(columns.from(), columns.to())
            .filter(Objects::nonNull)
            .map(plan.table()::column)
            .toList();
    boolean hasZone =
        dates.stream().allMatch(date -> date.type().kind() == TypeKind.DBTIMESTAMPOFFSET);
    OffsetDateTime now = OffsetDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.MILLIS);

    Vector exact =
        given != null
            ? given
            : hasZone
                ? Constants.value(DataType.temporal(TypeKind.DBTIMESTAMPOFFSET, 3), now)
                : Constants.value(Constants.TIMESTAMP, now.toLocalDateTime());
    Vector moment = constants.cut(exact, dates);
    dates.forEach(date -> byColumn.put(date.name(), constants.add(date, moment, "asOf")));
  }

  /** The two values of a flag, which must account for all that the table holds in it. */
  private List<Vector> flags(TableColumn flag, boolean isThere) {
    String query = "SELECT DISTINCT " + sql.quote(flag.name()) + " FROM " + sql.quote(target);
    List<String> held = new ArrayList<>();
    if (isThere) {
      held.addAll(
          handle.call(
              jdbc ->
                  jdbc.query(
                      query, row -> Objects.requireNonNullElse(row.getString(1), "NULL").strip())));
    }
    if (!flag.type().isText()) {
      if (held.stream().allMatch(value -> value.matches("[01](\\.0*)?|(?i)t|f|true|false"))) {
        return List.of(Constants.value(DataType.I4, 1L), Constants.value(DataType.I4, 0L));
      }
    } else {
      String usual = defaults.getOrDefault(flag.name(), "null");
      if (held.isEmpty() && !usual.equalsIgnoreCase("null")) {
        held.add(usual);
      }
      for (List<String> pair : FLAGS) {
        if (pair.containsAll(held)) {
          return pair.stream().map(text -> Constants.value(DataType.NTEXT, text)).toList();
        }
      }
    }
    String name = JsLiteral.quote(flag.name());
    throw new RowshException(
        "cannot tell which rows of %s are current: %s holds %s"
            .formatted(plan.label(), name, Names.list(held.stream().sorted().limit(5).toList())),
        "give its value in a current row and in an older one, as in {current: {%s: %s}}%s"
            .formatted(
                name,
                flag.type().isText() ? "['Y', 'N']" : "[1, 0]",
                held.contains("NULL") ? "; if the rows with NULL are current, set it there" : ""));
  }

  /** An open version ends as the option says, else as those in the table do, else by default. */
  private void addOpenValue(TableColumn to, List<Vector> given) {
    far = constants.add(to, dayFor(to, FAR), "to");
    if (!given.isEmpty()) {
      open = constants.add(to, given.get(0), "to");
      return;
    }
    Vector usual = Constants.value(DataType.NTEXT, defaults.get(to.name()));
    if (usual.isNull(0)
        || !String.valueOf(usual.get(0)).matches("\\d.*")
        || !constants.fits(to, usual)) {
      usual = to.nullable() ? Constants.value(DataType.DBDATE, null) : dayFor(to, LAST_DAY);
    }
    String end = "t." + sql.quote(to.name());
    String query =
        "SELECT MAX(%s) FROM %s t WHERE %1$s >= %s".formatted(end, sql.quote(target), far);
    if (columns.current() != null) {
      // Beside a flag, any future day that all current rows share stands for "never".
      LocalDate tomorrow = LocalDate.now(ZoneId.systemDefault()).plusDays(1);
      query =
          """
          SELECT latest FROM (SELECT MIN(%1$s) AS earliest, MAX(%1$s) AS latest FROM %2$s t \
          WHERE %3$s AND %1$s > %4$s) ends WHERE earliest = latest OR latest >= %5$s"""
              .formatted(
                  end,
                  sql.quote(target),
                  isCurrent(),
                  constants.add(to, dayFor(to, tomorrow), "to"),
                  far);
    }
    open = constants.add(to, usual, "to");
    adoptOpenValue = constants.overrule(query);
  }

  private Vector dayFor(TableColumn column, LocalDate day) {
    Vector value = Constants.value(DataType.DBDATE, day);
    return constants.fits(column, value)
        ? value
        : Constants.value(DataType.DBDATE, LAST_SMALLDATETIME);
  }

  /** Runs before any of this SQL, and again if the transaction is lost. */
  void create(JdbcRunner jdbc) throws SQLException {
    constants.create(jdbc);
    if (adoptOpenValue != null) {
      jdbc.execute(adoptOpenValue);
    }
  }

  /** Whether a new version takes over this column, which the flow lacks, from the one it closes. */
  boolean isCarriedOver(TableColumn column) {
    return !plan.fills(column.name())
        && (column.fill() == TableColumn.Fill.NULL || defaults.containsKey(column.name()));
  }

  /** Whether a constraint may rule out a version that ends as it starts. */
  boolean refusesEmptyVersions() {
    TableInfo table = plan.table();
    List<String> dates = Stream.of(columns.from(), columns.to()).filter(Objects::nonNull).toList();
    return columns.from() != null
        && (table.keys().stream().anyMatch(key -> !Collections.disjoint(key.columns(), dates))
            || table.checks().stream()
                .anyMatch(
                    check ->
                        dates.size() == 2
                            && table.columnsIn(check, handle.syntax()).containsAll(dates)
                            && check.matches("(?s).*[<>](?!=).*")));
  }

  String isCurrent() {
    return columns.current() == null ? isOpen() : own(columns.current()) + " = " + yes;
  }

  private String isOpen() {
    String end = own(Objects.requireNonNull(columns.to()));
    return "(%s IS NULL OR %1$s >= %s OR %s = %s)"
        .formatted(end, far, sql.moment(end), sql.moment(open));
  }

  /** When the staged row {@code s} takes effect, as a value for {@code from} or {@code to}. */
  private String asOf(String column) {
    return moments.getOrDefault(column, "s." + sql.quote(String.valueOf(columns.from())));
  }

  /** The condition that the moment of {@code s} compares in this way with a date of {@code t}. */
  private String asOfIs(String operator, String column) {
    return sql.moment(asOf(column)) + " " + operator + " " + sql.moment(own(column));
  }

  /** Whether {@code t} starts, or was closed, after the moment of {@code s}. */
  String isLater() {
    return hasDate(column -> asOfIs("<", column));
  }

  /** The same, but not by a date that is still to come, which shows nothing about past loads. */
  String isLaterAndPast() {
    return hasDate(
        column ->
            "%s AND %s <= %s"
                .formatted(
                    asOfIs("<", column),
                    sql.moment(own(column)),
                    sql.moment(Objects.requireNonNull(present.get(column)))));
  }

  /** Whether the start of {@code t}, or the date at which it was closed, passes a test. */
  private String hasDate(UnaryOperator<String> test) {
    StringJoiner either = new StringJoiner(" OR ", "(", ")").setEmptyValue("1 = 0");
    if (columns.from() != null) {
      either.add(test.apply(columns.from()));
    }
    if (columns.to() != null) {
      either.add(
          "CASE WHEN %s OR %s THEN 0 WHEN %s THEN 1 ELSE 0 END = 1"
              .formatted(isCurrent(), isOpen(), test.apply(columns.to())));
    }
    return either.toString();
  }

  /**
   * The keys of the versions that meet a condition, as of the latest moment of some staged rows.
   */
  String keysWhere(String condition, TableName staged) {
    return "(SELECT * FROM (SELECT %s FROM %s t%s WHERE %s) t WHERE %s)"
        .formatted(
            sql.list("t", plan.key()),
            sql.quote(target),
            columns.asOf() < 0 ? "" : " CROSS JOIN (SELECT %s) s".formatted(latestMoment(staged)),
            condition,
            sql.notNull(plan.key()));
  }

  /** As a column named like {@code from}. A plain MAX would miss the offsets of dates in text. */
  String latestMoment(TableName staged) {
    String from = sql.quote(String.valueOf(columns.from()));
    return "(SELECT MAX(%1$s) FROM %2$s WHERE %3$s = (SELECT MAX(%3$s) FROM %2$s)) AS %1$s"
        .formatted(from, sql.quote(staged), sql.moment(from));
  }

  /** Whether {@code t} held at the moment of {@code s}. It needs {@code from}. */
  String heldThen() {
    return asOfIs(">=", Objects.requireNonNull(columns.from()))
        + (columns.to() == null
            ? ""
            : " AND (%s OR %s)".formatted(isOpen(), asOfIs("<", columns.to())));
  }

  /** Whether {@code t} starts at the moment of {@code s}. It needs {@code from}. */
  String startsThen() {
    return asOfIs("=", Objects.requireNonNull(columns.from()));
  }

  /** The values that close a version at the moment of {@code s}. */
  Map<String, String> closing() {
    Map<String, String> values = new LinkedHashMap<>();
    if (columns.to() != null) {
      values.put(columns.to(), asOf(columns.to()));
    }
    if (columns.current() != null) {
      values.put(columns.current(), no);
    }
    return values;
  }

  /** The values of a version made from {@code s}, which lasts {@code until} if that is not NULL. */
  Map<String, String> opening(@Nullable String until) {
    Map<String, String> values = new LinkedHashMap<>();
    if (columns.from() != null) {
      values.put(columns.from(), asOf(columns.from()));
    }
    if (columns.to() != null) {
      values.put(columns.to(), until == null ? open : "COALESCE(" + until + ", " + open + ")");
    }
    if (columns.current() != null) {
      values.put(
          columns.current(),
          until == null
              ? yes
              : "CASE WHEN %s IS NULL THEN %s ELSE %s END".formatted(until, yes, no));
    }
    return values;
  }

  private String own(String column) {
    return "t." + sql.quote(column);
  }
}
