package dev.rowsh.database;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Dates;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.convert.ThousandsCheck;
import dev.rowsh.database.TextParameters.Operand;
import dev.rowsh.database.TextParameters.Place;
import dev.rowsh.database.TextParameters.Use;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableLoading.Spelling;
import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.SqlTokens;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A batch's values for one parameter of a command, converted as a load converts them to the kind of
 * value that they meet. Only those that are stored must also fit a column's size.
 */
final class ExactParameter {
  /** The decimals of a second that every database keeps. */
  private static final int COMMON_SCALE = 6;

  private static final int MOST_DECIMALS = 18;

  private final Dialect dialect;
  private final Vector given;
  private final boolean round;
  private final SqlScript.Piece statement;
  private final Function<Place, Spelling> spellings;
  private final Problems problems;
  private boolean isDays;

  /** For each row, the vector that has its value. */
  private final Vector[] sent;

  ExactParameter(
      Dialect dialect,
      Vector given,
      boolean round,
      SqlScript.Piece statement,
      Function<Place, Spelling> spellings) {
    this.dialect = dialect;
    this.given = given;
    this.round = round;
    this.statement = statement;
    this.spellings = spellings;
    sent = new Vector[given.size()];
    Arrays.fill(sent, given);
    problems = new Problems(given.size());
    if (given.type().isTemporal() && given.type().scale() > COMMON_SCALE) {
      // The driver itself would round it.
      TableColumn column = dialect.newColumn("", given.type(), false);
      store(column, null, "a parameter is " + column.sqlType(), Use.NONE);
    }
  }

  /** Refuses text such as 1.200 that is to be a number, if its point may mark thousands. */
  void checkThousands(AmbiguousNumbers.Sources sources, Column source, TextParameters.Use use) {
    Stream.concat(
            use.stored().stream()
                .map(TextParameters.Place::column)
                .map(column -> column.storedType(dialect.loadType(given.type(), column))),
            use.isNumber() ? Stream.of(TableColumn.ANY_NUMBER) : Stream.empty())
        .filter(DataType::isNumber)
        .findFirst()
        .ifPresent(type -> ThousandsCheck.forLoad(sources, source, type).apply(given, problems));
  }

  void convert(Use use) {
    for (Place place : use.stored()) {
      store(place.column(), place, place.label(), use);
    }
    if (!use.stored().isEmpty() || !use.ordered().isEmpty()) {
      return;
    }
    if (!use.matched().isEmpty()) {
      if (given.type().isNumber() && !use.isCleaned()) {
        Arrays.fill(sent, load(DataType.NTEXT, false, problems));
      }
    } else if (use.others().indexOf(Operand.MAYBE_DATE) == 0) {
      refuseUnorderedDates();
    } else if (!use.others().isEmpty()) {
      meet(use.others().get(0), use);
    }
  }

  private void refuseUnorderedDates() {
    Problems reasons = new Problems(given.size());
    if (given.type().isText()) {
      load(Operand.MAYBE_DATE.type(), true, reasons);
    }
    for (int row = 0; row < given.size(); row++) {
      Problem reason = reasons.get(row);
      if (reason != null && CommandTexts.startsWithDayOrMonth(Objects.requireNonNull(text(row)))) {
        fail(row, reason, Operand.MAYBE_DATE.label());
      }
    }
  }

  private void store(TableColumn column, @Nullable Place place, String label, Use use) {
    boolean isSqlite = dialect.syntax() == SqlTokens.Syntax.SQLITE;
    DataType from = given.type();
    DataType type = dialect.loadType(from, isSqlite ? column.inUnicode() : column);
    // A load reads the text AB as one byte in hex, but a database stores two letters.
    if ((type.isText() && !TextParameters.isText(column))
        || (from.isText() && type.family() == TypeKind.Family.BINARY)
        || !canLoad(type, label, use)) {
      return;
    }
    // Dates and Booleans become text in the database's own way.
    boolean isLoaded = use.isLoaded() && (!type.isText() || from.isText() || from.isNumber());
    boolean mustFit = type.isText() ? isLoaded && !use.isCleaned() : isLoaded;
    Problems converting = new Problems(given.size());
    Problems storing = new Problems(given.size());
    Vector converted = load(type, round, converting);
    if (type.isNumber() || (type.isText() && mustFit)) {
      dialect.fit(converted, column, round, storing);
    }
    // A server keeps only 15 digits of a float that it stores as a decimal.
    boolean isSent =
        type.isText()
            ? mustFit && from.isNumber()
            : round
                || (from.isNumber() && type.isNumber())
                || (isLoaded && !use.isCleaned() && !from.isTemporal());
    for (int row = 0; row < given.size(); row++) {
      Problem problem =
          storing.get(row) != null ? storing.get(row) : refusal(converting.get(row), mustFit);
      if (problem == null) {
        if (isSent && (round || !keepsSpelling(row, type, place))) {
          send(converted, row);
        }
      } else if (!isLeftToDatabase(row, type, place, use) && !isOnlyPadded(row, column, problem)) {
        fail(row, problem, label);
      }
    }
  }

  /** Sends each value in the first of the operand's types that holds it. */
  private void meet(Operand operand, Use use) {
    DataType from = given.type();
    DataType type = operand.type();
    isDays = operand.isComputed() && type.isTemporal();
    if (isDays && from.isNumber()) {
      Problems unfit = new Problems(given.size());
      Vector days = load(DataType.I4, false, unfit);
      IntStream.range(0, given.size())
          .filter(row -> unfit.get(row) == null)
          .forEach(row -> send(days, row));
      return;
    }
    Place place = operand.place();
    if ((from.isNumber() && type.isNumber())
        || (from.isTemporal() && (type.isTemporal() || operand.isComputed()))
        || (!from.isText() && type.equals(DataType.GUID))
        // Other programs keep dates in SQLite as numbers.
        || (from.isNumber() && place != null && spellings.apply(place) == Spelling.OTHER)
        || !canLoad(type, operand.label(), use)) {
      return;
    }
    BitSet left = new BitSet();
    left.set(0, given.size());
    List<DataType> types = typesLike(type, isDays);
    for (int i = 0; i < types.size() && !left.isEmpty(); i++) {
      Problems unfit = new Problems(given.size());
      Vector converted = load(types.get(i), false, unfit);
      // The last of several types only shows that the database will read the text rightly.
      boolean isSent = !use.isCleaned() && (i == 0 || i < types.size() - 1);
      for (int row = left.nextSetBit(0); row >= 0; row = left.nextSetBit(row + 1)) {
        boolean isWhole = isWholeFactor(row, operand);
        if (unfit.get(row) == null
            && !(isWhole && types.get(i).family() == TypeKind.Family.INTEGER)) {
          left.clear(row);
          if (isSent
              && !keepsSpelling(row, type, place)
              && !(isWhole && dialect.syntax() == SqlTokens.Syntax.SQLITE)) {
            send(converted, row);
          }
        }
      }
    }
    if (left.isEmpty()) {
      return;
    }
    Problems reasons = new Problems(given.size());
    load(type, false, reasons);
    // PostgreSQL's numeric has NaN as well.
    DataType literals = type.equals(TableColumn.ANY_NUMBER) ? DataType.R8 : type;
    left.stream()
        .filter(row -> !isLeftToDatabase(row, literals, place, use))
        .forEach(row -> fail(row, Objects.requireNonNull(reasons.get(row)), operand.label()));
  }

  /** A type, which lets the database use its index, and then wider ones of its kind. */
  private static List<DataType> typesLike(DataType type, boolean isDays) {
    List<DataType> types = new ArrayList<>();
    if (!type.equals(TableColumn.ANY_NUMBER)) {
      types.add(type);
    }
    if (type.isNumber() || isDays) {
      types.addAll(List.of(DataType.I4, DataType.I8));
      for (int scale = 0; scale <= MOST_DECIMALS; scale++) {
        types.add(DataType.numeric(DataType.MAX_PRECISION, scale));
      }
      types.add(DataType.R8);
    } else if (type.family() == TypeKind.Family.DATE) {
      types.add(DataType.temporal(TypeKind.DBTIMESTAMP2, Dates.MAX_SCALE));
      types.add(DataType.temporal(TypeKind.DBTIMESTAMPOFFSET, Dates.MAX_SCALE));
    } else if (type.family() == TypeKind.Family.TIME) {
      types.add(DataType.temporal(TypeKind.DBTIME2, COMMON_SCALE));
      types.add(DataType.temporal(TypeKind.DBTIME2, Dates.MAX_SCALE));
    }
    return types;
  }

  private Vector load(DataType type, boolean mayRound, Problems unfit) {
    Vector values =
        given instanceof TextVector texts && type.family() == TypeKind.Family.DATE
            ? CommandTexts.withIsoDates(texts)
            : given;
    return Conversions.load(values.type(), type, mayRound).apply(values, unfit);
  }

  /** If a load has no such conversion, a number fails as a date, and a date as a number. */
  private boolean canLoad(DataType type, String label, Use use) {
    try {
      Conversions.load(given.type(), type, round);
      return true;
    } catch (RowshException illegal) {
      if (given.type().isTemporal() != type.isTemporal() && !use.isCleaned()) {
        for (int row = 0; row < given.size(); row++) {
          if (!given.isNull(row)) {
            String message = Objects.requireNonNull(illegal.getMessage());
            fail(row, Problem.invalid(message, ValueText.of(given, row), illegal.fix()), label);
          }
        }
      }
      return false;
    }
  }

  private @Nullable String text(int row) {
    return given instanceof TextVector texts && !texts.isNull(row) ? texts.getString(row) : null;
  }

  /** On SQLite, text is respelt only to be like the values that a load has put in its column. */
  private boolean keepsSpelling(int row, DataType type, @Nullable Place place) {
    String text = text(row);
    return text != null
        && place != null
        && dialect.syntax() == SqlTokens.Syntax.SQLITE
        && CommandTexts.staysInSqlite(text, type)
        && spellings.apply(place) != Spelling.OWN;
  }

  /** A database divides by 2.0 exactly, but by 2 without a remainder. */
  private boolean isWholeFactor(int row, Operand operand) {
    String text = text(row);
    return text != null
        && operand.isComputed()
        && !isDays
        && text.strip().matches("[-+]?\\d+(\\.0*|(\\.\\d*)?[eE][-+]?\\d+)");
  }

  /** Whether the database reads the text itself, or the SQL sees to it: NULLIF(?, 'n/a'). */
  private boolean isLeftToDatabase(int row, DataType type, @Nullable Place place, Use use) {
    String text = text(row);
    if (text == null || type.isText()) {
      return false;
    }
    String literal = "'" + text.strip().replace("'", "''") + "'";
    // SQLite reads no such words, but another program may have filled the column with them.
    boolean takesLiterals =
        dialect.syntax() != SqlTokens.Syntax.SQLITE
            || (place != null && spellings.apply(place) == Spelling.OTHER);
    return (takesLiterals && CommandTexts.isLiteral(text, type))
        || use.isValidated()
        // As in COALESCE(Day, 'none') = ?
        || (dialect.syntax() == SqlTokens.Syntax.SQLITE
            && place != null
            && use.stored().isEmpty()
            && statement.has(literal))
        || (use.isCleaned() && (text.isBlank() || statement.has(literal)));
  }

  /** A server drops the spaces that do not fit. */
  private boolean isOnlyPadded(int row, TableColumn column, Problem problem) {
    String text = text(row);
    return text != null
        && problem.kind() == Problem.Kind.TOO_LONG
        && text.endsWith(" ")
        && text.stripTrailing().length() <= column.type().length();
  }

  private void send(Vector converted, int row) {
    if (!converted.isNull(row) || given.isNull(row)) {
      sent[row] = converted;
    }
  }

  private void fail(int row, Problem problem, String label) {
    if (problems.get(row) == null) {
      String message = "%s (%s)".formatted(problem.message(), label);
      problems.add(
          row,
          new Problem(problem.kind(), problem.code(), message, problem.value(), problem.fix()));
    }
  }

  private @Nullable Problem refusal(@Nullable Problem problem, boolean mustFit) {
    return problem == null
        ? null
        : switch (problem.kind()) {
          case INEXACT, FRACTION_CUT ->
              problem.withFix("round it with {round: true}, or in the SQL");
          case CODE_PAGE -> problem.withFix(dialect.unicodeAdvice());
          default -> mustFit ? problem : null;
        };
  }

  @Nullable Problem problem(int row) {
    return problems.get(row);
  }

  void bind(Dialect.Binder binder, PreparedStatement prepared, int parameter, int row)
      throws SQLException {
    if (isDays && sent[row].type().equals(DataType.I4) && sent[row].get(row) instanceof Long days) {
      // PostgreSQL and DuckDB add no bigint to a date.
      prepared.setInt(parameter, days.intValue());
    } else {
      binder.bind(prepared, parameter, sent[row], row);
    }
  }
}
