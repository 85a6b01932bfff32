package dev.rowsh.database.load;

import dev.rowsh.data.Batch;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.ColumnReader;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.flow.StandIns;
import dev.rowsh.message.JsLiteral;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Puts a column's default in place of NULL, for a load with {@code keepNulls: false}. The database
 * computes it for each such row before the load's checks, which so see the value that is stored.
 */
final class NullDefaults {
  /** The most rows that SQL Server takes in one VALUES. */
  private static final int COMPUTED_TOGETHER = 1000;

  private static final Problem HIDDEN =
      Problem.invalid(
          "NULL stands for the column's default, which the database does not show",
          null,
          "drop the column from the flow to give every row the default, or derive a value; on SQL Server, load the table itself with VIEW DEFINITION permission");

  private final LoadRequest load;
  private final DatabaseHandle handle;
  private final LoadPlan plan;
  private final Map<String, String> definitions;

  private final StandInNumbers numbers;

  /** The columns whose default a check may not compute. */
  private final Set<String> unchecked = new HashSet<>();

  NullDefaults(LoadRequest load, LoadPlan plan) {
    this.load = load;
    this.plan = plan;
    handle = load.handle();
    numbers = new StandInNumbers(handle, plan);
    definitions =
        plan.columns().stream().anyMatch(column -> fills(plan, column))
            ? handle.call(jdbc -> handle.dialect().defaults(jdbc, plan.table().name()))
            : Map.of();
  }

  static boolean fills(LoadPlan plan, TableColumn column) {
    return !plan.options().keepNulls() && column.fill() == TableColumn.Fill.DEFAULT;
  }

  /** The converted values with a default for each NULL that was given, not for one that failed. */
  Vector fill(TableColumn target, Vector given, Vector converted, Problems problems) {
    int[] nulls = IntStream.range(0, given.size()).filter(given::isNull).toArray();
    String definition = definitions.get(target.name());
    if (nulls.length == 0 || (definition != null && ColumnDefaults.isNull(definition))) {
      return converted;
    }
    DataType type = handle.dialect().loadType(given.type(), target);
    List<Vector> defaults;
    Vector literal =
        Constants.value(
            DataType.NTEXT, definition == null ? null : ColumnDefaults.literal(definition));
    // Only the database reads a literal such as 'f' or 'tomorrow'.
    if (definition != null
        && ColumnDefaults.isVerbatim(definition)
        && new Constants(handle).fits(target, literal)) {
      defaults = List.of(literal);
    } else if (handle.dryRun().created(plan.table().name()) != null
        || (definition != null && !load.writes() && mayWrite(definition))) {
      defaults = standIns(target, type, nulls.length);
    } else if (definition != null) {
      defaults = compute(definition, target, nulls.length);
    } else {
      IntStream.of(nulls).forEach(row -> problems.add(row, HIDDEN));
      return converted;
    }
    // The conversion may have handed back the flow's own vector.
    Vector filled = converted.take(Batch.firstRows(given.size()), given.size());
    Vector value = filled;
    Problems own = new Problems(1);
    for (int i = 0; i < nulls.length; i++) {
      if (i < defaults.size()) {
        own = new Problems(1);
        value = stored(defaults.get(i), type, target, own);
      }
      filled.copy(nulls[i], value, 0);
      Problem problem = own.get(0);
      if (problem != null) {
        problems.add(nulls[i], problem);
      }
    }
    return filled;
  }

  /** The clock is cut to a date column, since rounding could give tomorrow. */
  private Vector stored(Vector value, DataType type, TableColumn target, Problems problems) {
    boolean isDate = type.family() == TypeKind.Family.DATE && !value.isNull(0);
    Vector held = isDate ? new Constants(handle).cut(value, List.of(target)) : value;
    Vector converted = Conversions.load(held.type(), type, true).apply(held, problems);
    return handle.dialect().fit(converted, target, true, problems);
  }

  /** No rollback gives back the number that a sequence gave, also to a user's function. */
  private boolean mayWrite(String definition) {
    String text = definition.toLowerCase(Locale.ROOT);
    return text.matches("(?s).*\\bnext ?val.*")
        || handle.call(handle.dialect().catalog()::indirectSources).stream()
            .anyMatch(name -> text.replace("\"", "").contains(name.toLowerCase(Locale.ROOT) + "("));
  }

  private List<Vector> standIns(TableColumn target, DataType type, int count) {
    if (unchecked.add(target.name())) {
      handle.note(
          "not checked in %s: the default of %s, which gets stand-in values"
              .formatted(plan.label(), JsLiteral.quote(target.name())));
    }
    List<Vector> values = new ArrayList<>();
    while (values.size() < count) {
      Vector value = Vector.allocate(type, 1);
      StandIns.set(value, 0, numbers.take(target, 1));
      values.add(value);
    }
    return values;
  }

  private List<Vector> compute(String definition, TableColumn target, int count) {
    boolean casts = handle.dialect().castsAsItStores();
    // A cast to varchar(n) would cut what an INSERT refuses.
    TableColumn result =
        RowConverter.holdsCharacters(target)
            ? handle.dialect().newColumn(target.name(), DataType.NTEXT, false)
            : target;
    String value = casts ? "CAST((%s) AS %s)".formatted(definition, result.sqlType()) : definition;
    List<Vector> values = new ArrayList<>();
    while (values.size() < count) {
      int rows = Math.min(COMPUTED_TOGETHER, count - values.size());
      String query =
          "SELECT %s FROM (VALUES %s) v%s"
              .formatted(
                  value, String.join(",", Collections.nCopies(rows, "(1)")), casts ? " (n)" : "");
      values.addAll(
          handle.call(
              jdbc -> jdbc.query(query, row -> casts ? typed(row, result) : loose(row, result))));
    }
    return values;
  }

  private Vector typed(ResultSet row, TableColumn column) throws SQLException {
    ColumnReader reader = handle.dialect().reader(row.getMetaData(), 1, column);
    Vector value = Vector.allocate(reader.type(), 1);
    return reader.fetch().into(value, 0, row, 1) == null ? value : loose(row, column);
  }

  private static Vector loose(ResultSet row, TableColumn column) throws SQLException {
    return column.type().family() == TypeKind.Family.BINARY
        ? Constants.value(DataType.IMAGE, row.getBytes(1))
        : Constants.value(DataType.NTEXT, row.getString(1));
  }
}
