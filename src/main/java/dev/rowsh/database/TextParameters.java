package dev.rowsh.database;

import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.session.Transaction;
import dev.rowsh.database.spi.ParameterPlaces;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.syntax.SqlEditor;
import dev.rowsh.syntax.SqlInsert;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the parameters of a statement that are stored in a text column, compared with one, or
 * passed to a procedure as text. There a number from a file must be sent as the file spelt it,
 * unless the statement compares their order. It also finds where text would be read as a number.
 */
final class TextParameters {
  private static final Pattern TEXT = Pattern.compile("(?i)char|text|clob");

  /** A column of a table that the statement names. */
  record Place(TableName table, TableColumn column) {}

  /**
   * How one parameter meets columns.
   *
   * @param stored the columns, of any type, that it is stored in as it is
   * @param isText whether it is stored as text, or passed to a procedure as text
   * @param matched the text columns that it is tested for equality with
   * @param ordered those that it meets in {@code <}, {@code BETWEEN} and the like
   * @param operands where those stand in the statement
   * @param isCleaned whether a function works on it before it is stored
   * @param isNumber whether it is compared with a number, computed with, or passed as one
   */
  record Use(
      List<Place> stored,
      boolean isText,
      List<Place> matched,
      List<Place> ordered,
      List<ParameterPlaces.Meeting> operands,
      boolean isCleaned,
      boolean isNumber) {
    static final Use NONE = taken(false, false);
    static final Use STORED = taken(true, false);
    static final Use NUMBER = taken(false, true);

    private static Use taken(boolean asText, boolean asNumber) {
      return new Use(List.of(), asText, List.of(), List.of(), List.of(), false, asNumber);
    }

    static Use storedIn(@Nullable Place place, boolean isCleaned) {
      if (place == null) {
        return NONE;
      }
      boolean isText = TextParameters.isText(place.column());
      return new Use(List.of(place), isText, List.of(), List.of(), List.of(), isCleaned, false);
    }

    static Use comparedWith(
        List<Place> matched, List<Place> ordered, List<ParameterPlaces.Meeting> operands) {
      return new Use(List.of(), false, matched, ordered, operands, false, false);
    }

    /** Whether the value goes to one column and nowhere else as text, as a loaded value does. */
    boolean isOnlyStored() {
      return !isCleaned
          && matched.isEmpty()
          && ordered.isEmpty()
          && stored.stream().map(place -> place.column().type()).distinct().count() == 1;
    }

    boolean takesSpelling() {
      return ordered.isEmpty() && (isText || !matched.isEmpty());
    }

    Use and(Use other) {
      return new Use(
          Stream.concat(stored.stream(), other.stored.stream()).toList(),
          isText || other.isText,
          Stream.concat(matched.stream(), other.matched.stream()).toList(),
          Stream.concat(ordered.stream(), other.ordered.stream()).toList(),
          Stream.concat(operands.stream(), other.operands.stream()).toList(),
          isCleaned || other.isCleaned,
          isNumber || other.isNumber);
    }
  }

  private final ParameterPlaces parameters;
  private final List<Place> columns = new ArrayList<>();

  /** The column that an INSERT stores each token of its values in. */
  private final Map<Integer, Place> inserted = new HashMap<>();

  /** The columns of the table that the statement writes, unless it goes by an alias. */
  private List<Place> target = List.of();

  private TextParameters(DatabaseHandle handle, SqlScript.Piece statement) {
    SqlEditor sql = new SqlEditor(statement.tokens(), handle.syntax());
    parameters = new ParameterPlaces(sql);

    for (int keyword : parameters.tableKeywords()) {
      int end = sql.lastPart(keyword + 1) + 1;
      List<Place> own = columnsOf(handle, parameters.tableAfter(keyword));
      columns.addAll(own);
      if (sql.is(keyword, "INTO", "INSERT", "MERGE", "UPDATE") && !own.isEmpty()) {
        target = own;
      }
      if (sql.is(keyword, "INTO", "INSERT")) {
        // The INSERT of a MERGE names no table.
        readInsert(SqlInsert.after(sql, own.isEmpty() ? keyword + 1 : end));
      }
    }
  }

  /** The use of each parameter, in order. */
  static List<Use> of(DatabaseHandle handle, SqlScript.Piece statement) {
    if (isCall(statement)) {
      Map<Integer, Use> uses = ofProcedure(handle, statement.sql());
      return IntStream.range(0, statement.parameters())
          .mapToObj(i -> uses.getOrDefault(i, Use.NONE))
          .toList();
    }
    TextParameters found = new TextParameters(handle, statement);
    return IntStream.range(0, statement.parameters()).mapToObj(found::use).toList();
  }

  private Use use(int parameter) {
    Use computed = parameters.isComputed(parameter, this::isNumber) ? Use.NUMBER : Use.NONE;
    return parameters.of(parameter).stream().map(this::use).reduce(computed, Use::and);
  }

  static boolean isCall(SqlScript.Piece statement) {
    return statement.startsWithAny("CALL", "EXEC", "EXECUTE", "{");
  }

  private static List<Place> columnsOf(DatabaseHandle handle, @Nullable TableName name) {
    TableInfo table = name == null ? null : handle.describe(handle.dialect().resolve(name));
    return table == null
        ? List.of()
        : table.columns().stream().map(column -> new Place(table.name(), column)).toList();
  }

  private void readInsert(SqlInsert insert) {
    boolean givesIdentity = new HashSet<>(insert.positions().values()).size() >= target.size();
    List<String> names =
        insert.columns().isEmpty()
            ? target.stream()
                .map(Place::column)
                .filter(column -> column.fill() != TableColumn.Fill.COMPUTED)
                .filter(column -> givesIdentity || !column.isIdentity())
                .map(TableColumn::name)
                .toList()
            : insert.columns();
    insert
        .positions()
        .forEach(
            (token, position) -> {
              Place place = position < names.size() ? written(names.get(position)) : null;
              if (place != null) {
                inserted.put(token, place);
              }
            });
  }

  /** The target's column of this name; failing that, that of any table, if they are all alike. */
  private @Nullable Place written(String name) {
    List<Place> named =
        (target.isEmpty() ? columns : target)
            .stream().filter(place -> place.column().name().equalsIgnoreCase(name)).toList();
    boolean areAlike = named.stream().map(place -> place.column().type()).distinct().count() == 1;
    return areAlike || !textColumns(name).isEmpty()
        ? named.stream().findFirst().orElse(null)
        : null;
  }

  private Use use(ParameterPlaces.Meeting meeting) {
    List<Place> places = textColumns(meeting.column());
    Use other = isNumber(meeting.column()) ? Use.NUMBER : Use.NONE;
    return switch (meeting.kind()) {
      case MATCHED -> places.isEmpty() ? other : Use.comparedWith(places, List.of(), List.of());
      case ORDERED ->
          places.isEmpty() ? other : Use.comparedWith(List.of(), places, List.of(meeting));
      case ASSIGNED -> Use.storedIn(written(meeting.column()), meeting.isCleaned());
      // An argument of a function, as in ROUND(?, 1), is not what is stored.
      case LISTED ->
          inserted.containsKey(parameters.listAround(meeting.first()))
              ? Use.NONE
              : Use.storedIn(inserted.get(meeting.first()), meeting.isCleaned());
    };
  }

  private boolean isNumber(String name) {
    return columns.stream()
        .map(Place::column)
        .anyMatch(
            column ->
                column.name().equalsIgnoreCase(name)
                    && column.storedType(column.type()).isNumber());
  }

  /** The columns of this name, if all of them are text. */
  private List<Place> textColumns(String name) {
    List<Place> named =
        columns.stream()
            .filter(place -> place.column().name().equalsIgnoreCase(name))
            .distinct()
            .toList();
    return named.stream().allMatch(place -> isText(place.column())) ? named : List.of();
  }

  private static boolean isText(TableColumn column) {
    return column.type().isText() && TEXT.matcher(column.sqlType()).find();
  }

  private static Map<Integer, Use> ofProcedure(DatabaseHandle handle, String call) {
    Map<Integer, Use> uses = new HashMap<>();
    // On PostgreSQL a failed question would end a transaction around this one.
    try (Transaction undone = handle.session().begin()) {
      handle.run(
          jdbc -> {
            try (PreparedStatement statement = jdbc.connection().prepareStatement(call)) {
              ParameterMetaData types = statement.getParameterMetaData();
              for (int i = 0; i < types.getParameterCount(); i++) {
                String type = String.valueOf(types.getParameterTypeName(i + 1));
                uses.put(
                    i, Use.taken(TEXT.matcher(type).find(), ParameterPlaces.isNumberType(type)));
              }
            } catch (SQLException notDescribed) {
              uses.clear();
            }
          });
      undone.endReading();
    }
    return uses;
  }
}
