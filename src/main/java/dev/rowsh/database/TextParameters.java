package dev.rowsh.database;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.session.Transaction;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.ParameterPlaces;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.database.spi.TableScopes;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.syntax.SqlEditor;
import dev.rowsh.syntax.SqlInsert;
import dev.rowsh.syntax.SqlTokens;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the parameters of a statement that are stored in a text column, compared with one, or
 * passed to a procedure as text. There a number from a file must be sent as the file spelt it,
 * unless the statement compares their order. It also finds what kind of value any other parameter
 * must be.
 */
final class TextParameters {
  private static final Pattern TEXT = Pattern.compile("(?i)char|text|clob");

  /** A column of a table that the statement names. */
  record Place(TableName table, TableColumn column) {
    String label() {
      return JsLiteral.visible(table + "." + column.name()) + " is " + column.sqlType();
    }
  }

  /**
   * Something other than text that a parameter is compared or computed with.
   *
   * @param label names it in a message
   * @param place its column, if the parameter is compared with one
   */
  record Operand(DataType type, String label, @Nullable Place place, boolean isComputed) {
    /** A date function also takes numbers, times and names of units. */
    static final Operand MAYBE_DATE =
        new Operand(DataType.DBTIMESTAMP, "the SQL computes with dates", null, true);
  }

  /**
   * How one parameter meets columns.
   *
   * @param stored the columns, of any type, that it is stored in as it is
   * @param isText whether it is stored as text, or passed to a procedure as text
   * @param matched the text columns that it is tested for equality with
   * @param ordered those that it meets in {@code <}, {@code BETWEEN} and the like
   * @param operands where those stand in the statement
   * @param isCleaned whether a function works on it first, or the SQL tests its text
   * @param isNumber whether it is compared with a number, computed with, or passed as one
   * @param others what it is compared or computed with, other than text
   * @param isValidated whether the SQL asks if it is well formed
   */
  record Use(
      List<Place> stored,
      boolean isText,
      List<Place> matched,
      List<Place> ordered,
      List<ParameterPlaces.Meeting> operands,
      boolean isCleaned,
      boolean isNumber,
      List<Operand> others,
      boolean isValidated) {
    static final Use NONE = taken(false, false);
    static final Use STORED = taken(true, false);
    static final Use NUMBER = taken(false, true);

    private static Use taken(boolean asText, boolean asNumber) {
      return new Use(
          List.of(), asText, List.of(), List.of(), List.of(), false, asNumber, List.of(), false);
    }

    static Use meeting(List<Operand> others, boolean isCleaned, boolean isValidated) {
      return new Use(
          List.of(), false, List.of(), List.of(), List.of(), isCleaned, false, others, isValidated);
    }

    static Use storedIn(@Nullable Place place, boolean isCleaned) {
      if (place == null) {
        return NONE;
      }
      boolean isText = TextParameters.isText(place.column());
      return new Use(
          List.of(place),
          isText,
          List.of(),
          List.of(),
          List.of(),
          isCleaned,
          false,
          List.of(),
          false);
    }

    static Use comparedWith(
        List<Place> matched, List<Place> ordered, List<ParameterPlaces.Meeting> operands) {
      return new Use(List.of(), false, matched, ordered, operands, false, false, List.of(), false);
    }

    /** Whether one type suits all the columns that it goes to, as it does for a loaded value. */
    boolean isLoaded() {
      return (isText || (matched.isEmpty() && ordered.isEmpty()))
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
          isNumber || other.isNumber,
          Stream.concat(others.stream(), other.others.stream()).toList(),
          isValidated || other.isValidated);
    }
  }

  private final Dialect dialect;
  private final ParameterPlaces parameters;
  private final TableScopes scopes;
  private final List<Place> columns = new ArrayList<>();

  /** The same columns, by the keyword before their table's name. */
  private final Map<Integer, List<Place>> tables = new TreeMap<>();

  /** The column that an INSERT stores each token of its values in. */
  private final Map<Integer, Place> inserted = new HashMap<>();

  /** The columns of the table that the statement writes, unless it goes by an alias. */
  private List<Place> target = List.of();

  private TextParameters(DatabaseHandle handle, SqlScript.Piece statement) {
    SqlEditor sql = new SqlEditor(statement.tokens(), handle.syntax());
    dialect = handle.dialect();
    parameters = new ParameterPlaces(sql);
    scopes = new TableScopes(sql);

    for (int keyword : scopes.tableKeywords()) {
      int end = sql.lastPart(keyword + 1) + 1;
      List<Place> own = columnsOf(handle, scopes.tableAfter(keyword));
      columns.addAll(own);
      tables.put(keyword, own);
      if (sql.is(keyword, "INTO", "INSERT", "MERGE", "UPDATE") && !own.isEmpty()) {
        target = own;
      }
      if (sql.is(keyword, "INTO", "INSERT")) {
        // The INSERT of a MERGE names no table.
        readInsert(SqlInsert.after(sql, own.isEmpty() ? keyword + 1 : end));
      }
    }
  }

  /** The use of each parameter, in order, given the number of the flow's column that fills each. */
  static List<Use> of(DatabaseHandle handle, SqlScript.Piece statement, List<Integer> sources) {
    if (isCall(statement)) {
      Map<Integer, Use> uses = ofProcedure(handle, statement.sql());
      return IntStream.range(0, statement.parameters())
          .mapToObj(i -> uses.getOrDefault(i, Use.NONE))
          .toList();
    }
    TextParameters found = new TextParameters(handle, statement);
    List<Integer> numbers = found.parameters.valueNumbers();
    List<Integer> byMark =
        numbers.stream().map(i -> i >= 0 && i < sources.size() ? sources.get(i) : -1).toList();
    return IntStream.range(0, statement.parameters())
        .map(numbers::indexOf)
        .mapToObj(mark -> mark < 0 ? Use.NONE : found.use(mark, byMark))
        .toList();
  }

  private Use use(int parameter, List<Integer> sources) {
    List<Integer> alike =
        IntStream.range(0, sources.size())
            .filter(i -> sources.get(i).equals(sources.get(parameter)))
            .boxed()
            .toList();
    Use use =
        Use.meeting(
            variable(parameter).stream().toList(),
            alike.stream().anyMatch(parameters::isTested),
            alike.stream().anyMatch(parameters::isValidated));
    if (parameters.isComputed(parameter, this::isNumber)) {
      use = use.and(Use.NUMBER);
    }
    for (ParameterPlaces.Meeting meeting : parameters.of(parameter)) {
      Use own = use(meeting);
      boolean isPart = parameters.isJoined(parameter) && !own.stored().isEmpty() && !own.isText();
      use = use.and(isPart ? Use.NONE : own).and(meeting(parameter, meeting));
    }
    for (ParameterPlaces.Meeting meeting : parameters.operandsOf(parameter)) {
      use = use.and(meeting(parameter, meeting));
    }
    return parameters.mayMeetDate(parameter)
        ? use.and(Use.meeting(List.of(Operand.MAYBE_DATE), false, false))
        : use;
  }

  private Use meeting(int parameter, ParameterPlaces.Meeting meeting) {
    Optional<Operand> number =
        Optional.of(new Operand(TableColumn.ANY_NUMBER, "the SQL computes with it", null, true));
    Optional<Operand> date =
        Optional.of(new Operand(DataType.DBDATE, "the SQL compares it with a date", null, false));
    boolean addsOnlyNumbers = dialect.syntax() == SqlTokens.Syntax.SQLITE;
    Optional<Operand> operand =
        switch (meeting.kind()) {
          case MATCHED, ORDERED ->
              column(meeting, false)
                  .or(() -> date.filter(any -> parameters.isCastToDate(meeting)))
                  .filter(column -> parameters.isPlainComparison(parameter, meeting));
          // What is added to a timestamp may be an interval, such as '2 hours'.
          case ADDED ->
              column(meeting, true)
                  .filter(
                      column -> column.type().isNumber() || column.type().equals(DataType.DBDATE))
                  .or(
                      () ->
                          number.filter(
                              any -> addsOnlyNumbers || meeting.column().matches("\\d+")));
          case MULTIPLIED -> number;
          case ASSIGNED, LISTED -> Optional.empty();
        };
    return operand
        .map(one -> Use.meeting(List.of(one), meeting.isCleaned(), false))
        .orElse(Use.NONE);
  }

  /** The operand's column, if all that it may mean hold one kind of value other than text. */
  private Optional<Operand> column(ParameterPlaces.Meeting meeting, boolean isComputed) {
    List<Operand> named =
        meant(meeting).stream()
            .map(
                place ->
                    new Operand(
                        place.column().storedType(dialect.loadType(DataType.NTEXT, place.column())),
                        place.label(),
                        isComputed ? null : place,
                        isComputed))
            .toList();
    long kinds =
        named.stream()
            .map(one -> one.type().isNumber() ? TypeKind.Family.DECIMAL : one.type().family())
            .distinct()
            .count();
    return named.stream()
        .findFirst()
        .filter(
            one -> kinds == 1 && !scopes.isAlias(meeting, List.copyOf(having(meeting).keySet())))
        .filter(one -> !one.type().isText() && one.type().family() != TypeKind.Family.BINARY);
  }

  private Optional<Operand> variable(int parameter) {
    String name = parameters.variableType(parameter);
    if (name == null) {
      return Optional.empty();
    }
    DataType type =
        switch (name.toLowerCase(Locale.ROOT)) {
          case "date" -> DataType.DBDATE;
          case "datetime", "smalldatetime", "datetime2" -> DataType.DBTIMESTAMP;
          case "datetimeoffset" -> DataType.temporal(TypeKind.DBTIMESTAMPOFFSET, 7);
          case "bit" -> DataType.BOOL;
          case "uniqueidentifier" -> DataType.GUID;
          default -> ParameterPlaces.isNumberType(name) ? TableColumn.ANY_NUMBER : null;
        };
    return Optional.ofNullable(type)
        .map(known -> new Operand(known, "its variable is " + name, null, false));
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
    return areAlike || !textColumns(named(columns, name)).isEmpty()
        ? named.stream().findFirst().orElse(null)
        : null;
  }

  private Use use(ParameterPlaces.Meeting meeting) {
    List<Place> places = textColumns(meant(meeting));
    Use other = isNumber(meeting.column()) ? Use.NUMBER : Use.NONE;
    return switch (meeting.kind()) {
      case MATCHED -> places.isEmpty() ? other : Use.comparedWith(places, List.of(), List.of());
      case ORDERED ->
          places.isEmpty() ? other : Use.comparedWith(List.of(), places, List.of(meeting));
      case ASSIGNED -> Use.storedIn(written(meeting.column()), meeting.isCleaned());
      case ADDED, MULTIPLIED -> Use.NONE;
      // An argument of a function, as in ROUND(?, 1), is not what is stored.
      case LISTED ->
          inserted.containsKey(parameters.listAround(meeting.first()))
              ? Use.NONE
              : Use.storedIn(inserted.get(meeting.first()), meeting.isCleaned());
    };
  }

  private boolean isNumber(String name) {
    return named(columns, name).stream()
        .map(Place::column)
        .anyMatch(column -> column.storedType(column.type()).isNumber());
  }

  private Map<Integer, List<Place>> having(ParameterPlaces.Meeting meeting) {
    Map<Integer, List<Place>> having = new TreeMap<>(tables);
    having.replaceAll((keyword, own) -> named(own, meeting.column()));
    having.entrySet().removeIf(table -> table.getValue().isEmpty() && !isTemporary(table.getKey()));
    return having;
  }

  private List<Place> meant(ParameterPlaces.Meeting meeting) {
    Map<Integer, List<Place>> having = having(meeting);
    having.keySet().retainAll(scopes.tablesOf(meeting, List.copyOf(having.keySet())));
    return having.values().stream().flatMap(List::stream).distinct().toList();
  }

  /** T-SQL's {@code #t} and {@code @t} may have any column. */
  private boolean isTemporary(int keyword) {
    TableName table = scopes.tableAfter(keyword);
    return table != null && table.name().matches("[#@].*");
  }

  private static List<Place> named(List<Place> places, String name) {
    return places.stream()
        .filter(place -> place.column().name().equalsIgnoreCase(name))
        .distinct()
        .toList();
  }

  /** These columns, if all of them are text. */
  private static List<Place> textColumns(List<Place> named) {
    return named.stream().allMatch(place -> isText(place.column())) ? named : List.of();
  }

  static boolean isText(TableColumn column) {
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
