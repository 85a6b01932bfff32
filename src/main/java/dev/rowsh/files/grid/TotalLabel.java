package dev.rowsh.files.grid;

import dev.rowsh.data.Spaces;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How surely a cell's text labels a total. */
enum TotalLabel {
  /** Only a total is called so: {@code Subtotal}, {@code Grand total}, {@code Total for May}. */
  CERTAIN,
  /** The word alone, which is also a firm's name: {@code Total}. */
  BARE,
  /** {@code North Total} and {@code Sum}, but also {@code Total Wine} and the ticker SUM. */
  POSSIBLE;

  private static final String TOTAL =
      "total|totals|totaal|totale|totali|totalt|totaux|totales|totais|gesamt|insgesamt|summe|razem"
          + "|ogółem|celkem|toplam|yhteensä|összesen|итого|всего|σύνολο|合計|合计|总计|總計|합계";
  private static final String SUBTOTAL =
      "subtotal|subtotals|subtotaal|subtotale|grandtotal|eindtotaal|zwischensumme|gesamtsumme"
          + "|gesamtergebnis|teilergebnis|delsumma|totalsumma|小計|小计|総計|소계|총계";
  private static final String SUM = "sum|summa|suma|soma|somma|somme|ergebnis|overall|ukupno";

  private static final Pattern CERTAIN_TEXT =
      Pattern.compile(
          ("(?iuU)(.*\\W)?(%2$s|(grand|sub|sous|overall|genel|ara)[ -](%1$s))(\\W.*)?"
                  + "|(%1$s|%3$s)( ?:.*| \\(.*| (for|of|all|général|general|geral|complessivo)\\b.*| \\d{4})")
              .formatted(TOTAL, SUBTOTAL, SUM));
  private static final Pattern BARE_TEXT = Pattern.compile("(?iu)" + TOTAL);
  private static final int LONGEST = 100;

  private static final List<String> WORDS =
      List.of(String.join("|", TOTAL, SUBTOTAL, SUM).split("\\|", -1));

  private static final Map<Integer, List<String>> BY_LENGTH =
      WORDS.stream().collect(Collectors.groupingBy(String::length));

  // Every row of every file is looked at, so most are turned away by the letters at each end.
  private static final boolean[] STARTS = new boolean[1 << 12];
  private static final boolean[] ENDS = new boolean[STARTS.length];

  static {
    for (String word : WORDS) {
      STARTS[hash(word.charAt(0), word.charAt(1))] = true;
      ENDS[hash(word.charAt(word.length() - 2), word.charAt(word.length() - 1))] = true;
    }
  }

  static @Nullable TotalLabel of(String text) {
    return of(text.toCharArray(), 0, text.length());
  }

  /** Null unless the text starts or ends with a word for a total, marks such as ** aside. */
  static @Nullable TotalLabel of(char[] text, int from, int to) {
    int start = from;
    int end = to;
    while (start < end && isMark(text[start])) {
      start++;
    }
    while (start < end && isMark(text[end - 1])) {
      end--;
    }
    if (end - start < 2 || end - start > LONGEST || !hasWordAtAnEnd(text, start, end)) {
      return null;
    }
    String label = new String(text, start, end - start);
    if (BARE_TEXT.matcher(label).matches()) {
      return end < to && text[end] == ':' ? CERTAIN : BARE;
    }
    return CERTAIN_TEXT.matcher(label).matches() ? CERTAIN : POSSIBLE;
  }

  private static boolean hasWordAtAnEnd(char[] text, int start, int end) {
    boolean starts = text[start] > '9' && STARTS[hash(text[start], text[start + 1])];
    boolean ends = text[end - 1] > '9' && ENDS[hash(text[end - 2], text[end - 1])];
    if (starts) {
      int after = start;
      while (after < end && Character.isLetter(text[after])) {
        after++;
      }
      starts = isWord(text, start, after);
    }
    if (ends && !starts) {
      int before = end;
      while (before > start && Character.isLetter(text[before - 1])) {
        before--;
      }
      return isWord(text, before, end);
    }
    return starts;
  }

  private static boolean isWord(char[] text, int start, int end) {
    for (String word : BY_LENGTH.getOrDefault(end - start, List.of())) {
      int same = 0;
      while (same < word.length()
          && Character.toLowerCase(text[start + same]) == word.charAt(same)) {
        same++;
      }
      if (same == word.length()) {
        return true;
      }
    }
    return false;
  }

  private static boolean isMark(char c) {
    return c == '*' || c == ':' || c == '-' || c == '=' || Spaces.is(c);
  }

  private static int hash(char first, char second) {
    return (Character.toLowerCase(first) * 61 + Character.toLowerCase(second))
        & (STARTS.length - 1);
  }
}
