package dev.rowsh.database;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.convert.ThousandsCheck;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.SqlTokens;
import java.util.BitSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A batch's values for one parameter of a command. One that is only stored is converted as a load
 * converts it. Of any other, only what the database would change without a word is refused.
 */
final class ExactParameter {
  /** The decimals of a second that every database keeps. */
  private static final int COMMON_SCALE = 6;

  private final Dialect dialect;
  private final Vector given;
  private final boolean round;
  private final Problems problems;
  private final BitSet unconverted = new BitSet();
  private Vector sent;

  ExactParameter(Dialect dialect, Vector given, boolean round) {
    this.dialect = dialect;
    this.given = given;
    this.round = round;
    sent = given;
    problems = new Problems(given.size());
    if (given.type().isTemporal() && given.type().scale() > COMMON_SCALE) {
      // The driver itself would round it.
      fit(dialect.newColumn("", given.type(), false), "a parameter", false);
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

  void store(TextParameters.Use use) {
    for (TextParameters.Place place : use.stored()) {
      String label = JsLiteral.visible(place.table() + "." + place.column().name());
      fit(place.column(), label, use.isOnlyStored());
    }
  }

  private void fit(TableColumn column, String label, boolean isOnlyStored) {
    DataType type = dialect.loadType(given.type(), column);
    boolean isSqlite = dialect.syntax() == SqlTokens.Syntax.SQLITE;
    // A load reads the text AB as one byte in hex, but a database stores two letters.
    if ((type.isText() && (type.codePage() == 0 || isSqlite))
        || (given.type().isText() && type.family() == TypeKind.Family.BINARY)) {
      return;
    }
    Conversion conversion;
    try {
      conversion = Conversions.load(given.type(), type, round);
    } catch (RowshException onlyTheDatabaseConverts) {
      return;
    }
    boolean isLoaded = isOnlyStored && !type.isText();
    Problems converting = new Problems(given.size());
    Problems storing = new Problems(given.size());
    TextVector texts = isLoaded && given instanceof TextVector own ? own : null;
    boolean isDate = type.family() == TypeKind.Family.DATE;
    Vector converted =
        conversion.apply(
            texts != null && isDate ? CommandTexts.withIsoDates(texts) : given, converting);
    if (type.isNumber()) {
      dialect.fit(converted, column, round, storing);
    }
    for (int row = 0; row < given.size(); row++) {
      Problem problem =
          storing.get(row) != null ? storing.get(row) : refusal(converting.get(row), isLoaded);
      if (texts != null && !texts.isNull(row) && (problem != null || isSqlite)) {
        String text = texts.getString(row);
        if (problem != null
            ? CommandTexts.isLiteral(text, type)
            : !round && CommandTexts.staysInSqlite(text, type)) {
          unconverted.set(row);
          continue;
        }
      }
      if (problem != null && problems.get(row) == null) {
        String message = "%s (%s is %s)".formatted(problem.message(), label, column.sqlType());
        problems.add(
            row,
            new Problem(problem.kind(), problem.code(), message, problem.value(), problem.fix()));
      }
    }
    // A server keeps only 15 digits of a float that it stores as a decimal.
    boolean isExact = given.type().isText() ? isLoaded : type.isNumber() && given.type().isNumber();
    if (!type.isText() && (round || isExact)) {
      sent = converted;
    }
  }

  private @Nullable Problem refusal(@Nullable Problem problem, boolean isLoaded) {
    return problem == null
        ? null
        : switch (problem.kind()) {
          case INEXACT, FRACTION_CUT ->
              problem.withFix("round it with {round: true}, or in the SQL");
          case CODE_PAGE -> problem.withFix(dialect.unicodeAdvice());
          default -> isLoaded ? problem : null;
        };
  }

  @Nullable Problem problem(int row) {
    return problems.get(row);
  }

  /** The vector that has a row's value. One that rowsh could not convert goes as it came. */
  Vector values(int row) {
    return unconverted.get(row) || (sent.isNull(row) && !given.isNull(row)) ? given : sent;
  }
}
