package dev.rowsh.database.duckdb;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.database.dialect.TableColumn;
import java.math.BigDecimal;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fails the text that DuckDB would change without a word on casting it to a list, struct or map.
 */
final class NestedText {
  private static final Pattern NESTED = Pattern.compile("(?s)(STRUCT|MAP|UNION)\\(.*|.*]");
  private static final Pattern EXACT_TYPE =
      Pattern.compile("INT(?:EGER)?\\b|DECIMAL\\(\\d+, ?(\\d+)\\)");
  private static final Pattern JSON_ESCAPE = Pattern.compile("(?<!\\\\)(?:\\\\\\\\)*+\\\\[bfnrtu]");
  private static final Pattern NUMBER =
      Pattern.compile("(?<![\\w.])\\d{1,40}(\\.\\d{1,40})?([eE][-+]?\\d{1,3})?(?![\\w.])");

  private NestedText() {}

  static TextVector fit(TextVector texts, TableColumn column, boolean round, Problems problems) {
    if (!NESTED.matcher(column.sqlType()).matches()) {
      return texts;
    }
    // The text is not parsed, so each number must fit the narrowest of the exact types.
    int scale =
        EXACT_TYPE
            .matcher(round ? "" : column.sqlType())
            .results()
            .mapToInt(type -> type.group(1) == null ? 0 : Integer.parseInt(type.group(1)))
            .min()
            .orElse(Integer.MAX_VALUE);
    int[] rows = Batch.firstRows(texts.size());
    for (int row = 0; row < rows.length; row++) {
      String risk = texts.isNull(row) ? null : risk(texts.getString(row), scale);
      if (risk != null) {
        problems.add(
            row,
            Problem.invalid(
                "DuckDB may " + risk,
                texts.getString(row),
                "load the text into a JSON column, and cast it from there with exec"));
        rows[row] = -1;
      }
    }
    return texts.take(rows, rows.length);
  }

  private static @Nullable String risk(String text, int scale) {
    if (JSON_ESCAPE.matcher(text).find()) {
      return "drop the backslash of an escape such as \\n";
    }
    return NUMBER
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .filter(number -> new BigDecimal(number).stripTrailingZeros().scale() > scale)
        .map(number -> "round " + number)
        .findFirst()
        .orElse(null);
  }
}
