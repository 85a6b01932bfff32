package dev.rowsh.expr.eval;

import java.text.CollationElementIterator;
import java.text.Collator;
import java.text.ParseException;
import java.text.RuleBasedCollator;
import java.util.Locale;

/** A locale's dictionary order: by letters, then accents, then case. Only equal texts tie. */
final class TextOrder {
  /** Java's rules pass over spaces and hyphens, which here sort before all else that is visible. */
  private static final String VISIBLE_SPACES = "&'_'<' '<'-'";

  private final RuleBasedCollator collator;

  /** Each printable ASCII character's rank, ignoring case; 0 sends a text to the collator. */
  private final int[] places = new int[0x7f];

  TextOrder(Locale locale) {
    try {
      collator =
          new RuleBasedCollator(
              ((RuleBasedCollator) Collator.getInstance(locale)).getRules() + VISIBLE_SPACES);
    } catch (ParseException e) {
      throw new IllegalStateException(e);
    }
    // Other languages sort pairs of letters, such as the Czech ch, as one.
    for (char c = ' '; c < places.length && locale.getLanguage().equals("en"); c++) {
      int element = collator.getCollationElementIterator(String.valueOf(c)).next();
      places[c] = CollationElementIterator.primaryOrder(element);
    }
  }

  int compare(Row row) {
    if (!isPlain(row, 0) || !isPlain(row, 1)) {
      int order = collator.compare(row.text(0), row.text(1));
      return order != 0 ? order : row.text(0).compareTo(row.text(1));
    }
    char[] left = row.chars(0);
    char[] right = row.chars(1);
    int lowerFirst = 0;
    for (int a = row.start(0), b = row.start(1); a < row.end(0) && b < row.end(1); a++, b++) {
      if (places[left[a]] != places[right[b]]) {
        return places[left[a]] - places[right[b]];
      }
      lowerFirst = lowerFirst != 0 ? lowerFirst : right[b] - left[a];
    }
    return row.length(0) != row.length(1) ? row.length(0) - row.length(1) : lowerFirst;
  }

  private boolean isPlain(Row row, int operand) {
    char[] chars = row.chars(operand);
    int end = row.end(operand);
    for (int at = row.start(operand); at < end; at++) {
      if (chars[at] >= places.length || places[chars[at]] == 0) {
        return false;
      }
    }
    return true;
  }
}
