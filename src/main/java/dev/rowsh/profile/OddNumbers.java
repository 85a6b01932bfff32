package dev.rowsh.profile;

import dev.rowsh.data.TextVector;
import dev.rowsh.steps.cleaning.Counts;
import dev.rowsh.steps.cleaning.ValueCount;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The numbers that keep a column text because they may be codes: {@code 007}, {@code +44}, {@code
 * 1E5}. It tells a few stray ones from a column of codes.
 */
final class OddNumbers {
  private static final Pattern ODD = Pattern.compile("[-(]?0\\d.*|\\+.*|\\d+[eE]\\d+");
  private static final int ROWS_PER_STRAY = 100;
  private static final int FEWEST_ROWS = 10;

  private final TopValues odd = new TopValues(6);
  private final NavigableMap<Integer, Long> rowsByLength = new TreeMap<>();
  private long others;

  /** Counts a part's numbers, and gives them with NULL for the odd ones. */
  TextVector remove(Counts part, TextVector numbers) {
    int[] kept = new int[numbers.size()];
    Arrays.fill(kept, -1);
    for (int entry = 0; entry < kept.length; entry++) {
      if (numbers.isNull(entry)) {
        continue;
      }
      String text = numbers.getString(entry);
      if (ODD.matcher(text).matches()) {
        odd.add(new ValueCount(text, part.rows(entry)));
      } else {
        kept[entry] = entry;
        others += part.rows(entry);
        rowsByLength.merge(text.length(), part.rows(entry), Long::sum);
      }
    }
    return numbers.take(kept, kept.length);
  }

  TopValues values() {
    return odd;
  }

  /** Whether they are rare, and not padded to the others' width as 02134 is among ZIP codes. */
  boolean areStrays() {
    return others >= FEWEST_ROWS
        && odd.rows() <= Math.max(1, others / ROWS_PER_STRAY)
        && odd.kept().stream().noneMatch(value -> isUsualWidth(value.value().length()));
  }

  private boolean isUsualWidth(int length) {
    return rowsByLength.firstKey() >= length && rowsByLength.getOrDefault(length, 0L) * 2 > others;
  }
}
