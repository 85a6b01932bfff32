package dev.rowsh.files.grid;

import dev.rowsh.data.infer.TextSurvey;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * How a row compares with the rows below it, column by column.
 *
 * @param labels how many different words stand above columns of numbers, dates and the like
 * @param alike how many of its values are of the sort that their columns hold
 * @param periods how many years or dates stand above other numbers
 * @param series whether its values are rising numbers at its end, as months or sizes would be
 */
record HeaderScore(int labels, int alike, int periods, boolean series) {
  private static final int ROWS_COMPARED = 20;
  private static final int ROWS_SEARCHED = 200;
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
  private static final Pattern BOOLEAN = Pattern.compile("(?i)true|false");
  private static final Pattern ADDRESS = Pattern.compile("[\\w.+-]{1,64}@[\\w-]+\\.[\\w.-]+");
  private static final Pattern PLAIN_NUMBER = Pattern.compile("\\d+([.,]\\d+)?");

  private static final Pattern USUAL_NAME =
      Pattern.compile(
          "(?i:(?<!\\p{L})(name|id|key|code|type|title|label|description)(?!\\p{L}))|\\p{Ll}(Name|Id|ID|Key|Code|Type)$");

  enum Verdict {
    NAMES,
    DATA,
    EITHER
  }

  private enum Sort {
    WORD,
    NUMBER,
    YEAR,
    DATE,
    BOOLEAN,
    ADDRESS
  }

  static HeaderScore of(RowBlock block, int row) {
    Map<Integer, Sort> below = commonestSorts(block, row + 1);
    int[] cells = block.filledCells(row);
    // With nothing else to go by, a value is taken for one.
    boolean unaided = below.isEmpty() || Arrays.stream(cells).noneMatch(block::isWord);
    Set<String> labels = new HashSet<>();
    int alike = 0;
    int periods = 0;
    for (int cell : cells) {
      Sort own = sort(block, cell);
      Sort column = below.getOrDefault(block.columns[cell], unaided ? own : Sort.WORD);
      if (column == Sort.WORD) {
        continue;
      }
      if (own == Sort.WORD) {
        labels.add(block.text(cell));
      } else if (own == column || (own == Sort.NUMBER && column == Sort.YEAR)) {
        alike++;
      } else if ((own == Sort.YEAR || own == Sort.DATE) && column == Sort.NUMBER) {
        periods++;
      }
    }
    return new HeaderScore(labels.size(), alike, periods, endsInSeries(block, cells));
  }

  /** What the row is. Below a title, one year is enough to name a column. */
  static Verdict verdict(RowBlock block, int row, boolean belowTitle) {
    HeaderScore found = of(block, row);
    if (found.labels > 0) {
      return found.alike < found.labels || found.series ? Verdict.NAMES : Verdict.EITHER;
    }
    if (found.alike > 0) {
      return found.series ? Verdict.EITHER : Verdict.DATA;
    }
    boolean doubtful =
        found.periods == 0
            ? !hasUsualName(block, row) && recurs(block, row)
            : found.periods == 1 && !belowTitle;
    return doubtful ? Verdict.EITHER : Verdict.NAMES;
  }

  /** Whether the values show the row to be names; in a table of words alone nothing does. */
  boolean standsOut() {
    return labels + periods > 0;
  }

  static boolean hasUsualName(RowBlock block, int row) {
    return Arrays.stream(block.filledCells(row))
        .anyMatch(cell -> USUAL_NAME.matcher(block.text(cell)).find());
  }

  // Whether a word is also a value in its column. A repeat of the whole row is a repeated header.
  private static boolean recurs(RowBlock block, int row) {
    Map<Integer, String> words = new HashMap<>();
    for (int cell : block.filledCells(row)) {
      words.put(block.columns[cell], block.text(cell).strip());
    }
    for (int other = row + 1; other < Math.min(block.rows, row + ROWS_SEARCHED); other++) {
      int same = 0;
      for (int cell = block.firstCells[other]; cell < block.firstCells[other + 1]; cell++) {
        same += block.text(cell).strip().equals(words.get(block.columns[cell])) ? 1 : 0;
      }
      if (same > 0 && (same < words.size() || same == 1)) {
        return true;
      }
    }
    return false;
  }

  private static Map<Integer, Sort> commonestSorts(RowBlock block, int first) {
    Map<Integer, Map<Sort, Integer>> counts = new HashMap<>();
    for (int row = first, seen = 0; row < block.rows && seen < ROWS_COMPARED; row++) {
      int[] cells = block.filledCells(row);
      seen += cells.length > 0 ? 1 : 0;
      for (int cell : cells) {
        counts
            .computeIfAbsent(block.columns[cell], column -> new EnumMap<>(Sort.class))
            .merge(sort(block, cell), 1, Integer::sum);
      }
    }
    Map<Integer, Sort> commonest = new HashMap<>();
    counts.forEach(
        (column, sorts) ->
            commonest.put(
                column, Collections.max(sorts.entrySet(), Map.Entry.comparingByValue()).getKey()));
    return commonest;
  }

  private static Sort sort(RowBlock block, int cell) {
    String text = block.text(cell).strip();
    if (BOOLEAN.matcher(text).matches()) {
      return Sort.BOOLEAN;
    }
    if (block.isWord(cell)) {
      return ADDRESS.matcher(text).matches() ? Sort.ADDRESS : Sort.WORD;
    }
    if (YEAR.matcher(text).matches()) {
      return Sort.YEAR;
    }
    return TextSurvey.isDate(text) ? Sort.DATE : Sort.NUMBER;
  }

  private static boolean endsInSeries(RowBlock block, int[] cells) {
    int[] values = Arrays.stream(cells).dropWhile(block::isWord).toArray();
    double last = -1;
    for (int cell : values) {
      String text = block.text(cell).strip().replace(',', '.');
      double value = PLAIN_NUMBER.matcher(text).matches() ? Double.parseDouble(text) : -1;
      if (value <= last) {
        return false;
      }
      last = value;
    }
    return values.length > 1;
  }
}
