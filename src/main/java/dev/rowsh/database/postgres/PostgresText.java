package dev.rowsh.database.postgres;

import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TextLimits;
import dev.rowsh.message.JsLiteral;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fails the text that PostgreSQL would cut, round or guess at on reading it as a column's type. */
final class PostgresText {
  static final int MOST_NAME_BYTES = 63;

  private static final Pattern NUMERIC = Pattern.compile("numeric\\(\\d+,(-?\\d+)\\)(\\[])*");
  private static final Pattern CLOCK =
      Pattern.compile("(?:interval(?: [a-z ]*second)?|time|timestamp)\\((\\d)\\).*");
  private static final Pattern DATES =
      Pattern.compile("date\\[]|timestamp.*\\[]|(date|ts|tstz)(multi)?range");
  private static final Pattern NUMBER =
      Pattern.compile("\\d{1,400}(\\.\\d{1,400})?([eE][-+]?\\d{1,3})?");
  private static final Pattern YEAR_LAST =
      Pattern.compile("(?<![\\d:])\\d\\d?[-/.]\\d\\d?[-/.]\\d+");

  private static final List<String> FIELDS = List.of("year", "month", "day", "hour", "minute");

  /** For an interval that ends in each of those fields, the text of a finer one. */
  private static final List<String> FINER =
      List.of(
          "mon|week|day|hour|min|sec|:",
          "week|day|hour|min|sec|:",
          "hour|min|sec|:",
          "min|sec|\\d:(?!00(:00)?\\b(?![:.]))",
          "sec|:\\d\\d:(?!00\\b(?!\\.))");

  private PostgresText() {}

  static Vector fit(TextVector texts, TableColumn column, boolean round, Problems problems) {
    TextVector fitted =
        TextLimits.fit(texts, column, TextLimits.declaredLength(column.sqlType()), false, problems);
    Predicate<String> changes = changeTest(column.sqlType(), round);
    if (changes == null) {
      return fitted;
    }
    return problems.refuse(
        fitted,
        row -> {
          String text = fitted.getString(row);
          return changes.test(text)
              ? Problem.invalid(
                  "PostgreSQL would not store " + JsLiteral.quote(text) + " exactly as it is meant",
                  text,
                  "write no more than the type holds, and dates as yyyy-MM-dd")
              : null;
        });
  }

  private static boolean hasMoreDecimals(String text, int scale) {
    return NUMBER
        .matcher(text)
        .results()
        .map(number -> new BigDecimal(number.group()))
        .anyMatch(number -> number.signum() != 0 && number.stripTrailingZeros().scale() > scale);
  }

  private static @Nullable Predicate<String> changeTest(String sqlType, boolean round) {
    if (sqlType.equals("name") || sqlType.equals("\"char\"")) {
      int most = sqlType.equals("name") ? MOST_NAME_BYTES : 1;
      return text -> text.getBytes(StandardCharsets.UTF_8).length > most;
    }
    if (DATES.matcher(sqlType).matches()) {
      return YEAR_LAST.asPredicate();
    }
    for (Pattern scaled : List.of(NUMERIC, CLOCK)) {
      Matcher type = scaled.matcher(sqlType);
      if (type.matches() && !round) {
        int scale = Integer.parseInt(type.group(1));
        return text -> hasMoreDecimals(text, scale);
      }
    }
    int field =
        sqlType.startsWith("interval ")
            ? FIELDS.indexOf(sqlType.substring(sqlType.lastIndexOf(' ') + 1))
            : -1;
    return field < 0 || round ? null : Pattern.compile("(?i)" + FINER.get(field)).asPredicate();
  }
}
