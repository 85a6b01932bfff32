package dev.rowsh.database.duckdb;

import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.database.spi.TableColumn;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fails the text that DuckDB would change without a word on casting it to a list, struct or map.
 */
final class NestedText {
  private static final Pattern NESTED = Pattern.compile("(?s)(STRUCT|MAP|UNION)\\(.*|.*]");
  private static final Pattern JSON_ESCAPE = Pattern.compile("(?<!\\\\)(?:\\\\\\\\)*+\\\\[bfnrtu]");
  private static final String EXACT =
      "(?:U?(?:TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL\\(\\d+, ?(\\d+)\\))";

  /** The type of a list's items or of a map's values. */
  private static final Pattern LAST_TYPE = Pattern.compile("\\b" + EXACT + "[\\[\\]\\d)]*$");

  private static final Pattern KEY_OR_NUMBER =
      Pattern.compile(
          "[\"']([^\"']{1,200})[\"']\\s*:|(?<![\\w.])(\\d{1,40}(?:\\.\\d{1,40})?(?:[eE][-+]?\\d{1,3})?)(?![\\w.])");

  private final String sqlType;
  private final Map<String, Integer> scales = new HashMap<>();

  private NestedText(String sqlType) {
    this.sqlType = sqlType;
  }

  static Vector fit(TextVector texts, TableColumn column, boolean round, Problems problems) {
    if (!NESTED.matcher(column.sqlType()).matches()) {
      return texts;
    }
    NestedText type = new NestedText(column.sqlType());
    return problems.refuse(
        texts,
        row -> {
          String text = texts.getString(row);
          String change = type.change(text, round);
          return change == null
              ? null
              : Problem.invalid(
                  "DuckDB would " + change,
                  text,
                  "load the text into a JSON column, and cast it from there with exec");
        });
  }

  private @Nullable String change(String text, boolean round) {
    if (JSON_ESCAPE.matcher(text).find()) {
      return "drop the backslash of an escape such as \\n";
    }
    String field = "";
    for (Matcher next = KEY_OR_NUMBER.matcher(text); !round && next.find(); ) {
      String number = next.group(2);
      if (number == null) {
        field = next.group(1);
      } else if (new BigDecimal(number).stripTrailingZeros().scale()
          > scales.computeIfAbsent(field, this::scaleOf)) {
        return "round " + number;
      }
    }
    return null;
  }

  private int scaleOf(String field) {
    String name = "(?i)[( ]\"?" + Pattern.quote(field) + "\"? ";
    boolean isField = !field.isEmpty() && Pattern.compile(name).matcher(sqlType).find();
    Matcher type = (isField ? Pattern.compile(name + EXACT) : LAST_TYPE).matcher(sqlType);
    return !type.find()
        ? Integer.MAX_VALUE
        : type.group(1) == null ? 0 : Integer.parseInt(type.group(1));
  }
}
