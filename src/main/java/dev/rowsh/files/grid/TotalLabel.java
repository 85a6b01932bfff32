package dev.rowsh.files.grid;

import dev.rowsh.data.Spaces;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How surely a cell's text labels a total. */
enum TotalLabel {
  /** Only a total is called so: {@code Subtotal}, {@code Grand total}, {@code Total for May}. */
  CERTAIN,
  /** The word alone or qualified, which is also a name: {@code Total}, {@code Total (France)}. */
  BARE,
  /** {@code North Total} and {@code Sum}, but also {@code Total Wine} and the ticker SUM. */
  POSSIBLE,
  /** No word, but a gap where other rows have a label, a ROLLUP's {@code NULL} or SAP's stars. */
  MISSING;

  private static final String TOTAL =
      "total|totals|totaal|totale|totali|totalt|totaux|totales|totais|gesamt|insgesamt|summe|razem"
          + "|ogółem|celkem|toplam|yhteensä|összesen|итого|всего|σύνολο|合計|合计|总计|總計|합계";
  private static final String SUBTOTAL =
      "subtotal|subtotals|subtotaal|subtotale|grandtotal|eindtotaal|zwischensumme|gesamtsumme"
          + "|gesamtergebnis|teilergebnis|delsumma|totalsumma|小計|小计|総計|소계|총계";
  private static final String SUM = "sum|ergebnis|overall|ukupno";

  /** Words for a sum that are also the names of people and places. */
  private static final String NAME = "summa|suma|soma|somma|somme";

  private static final String QUALIFIER = "( ?:.*| \\(.*| (for|of|all)\\b.*| \\d{4})?";

  private static final Pattern CERTAIN_TEXT =
      Pattern.compile(
          ("(?iuU)(.*\\W)?(%2$s|(grand|sub|sous|overall|genel|ara)[ -](%1$s))(\\W.*)?"
                  + "|(%1$s) (for\\b.*|(général|general|geral|complessivo)%3$s)")
              .formatted(TOTAL, SUBTOTAL, QUALIFIER));
  private static final Pattern BARE_TEXT = qualified(TOTAL);
  private static final Pattern SUM_TEXT = qualified(SUM);
  private static final int LONGEST = 100;
  private static final long MARKS = "*:-= \t".chars().mapToLong(c -> 1L << c).sum();

  private static final List<String> WORDS =
      List.of(String.join("|", TOTAL, SUBTOTAL, SUM, NAME).split("\\|", -1));

  private static final Map<Integer, List<String>> BY_LENGTH =
      WORDS.stream().collect(Collectors.groupingBy(String::length));

  // Every row of every file is looked at, so most are turned away by three letters at each end.
  private static final boolean[] STARTS = new boolean[1 << 15];
  private static final boolean[] ENDS = new boolean[STARTS.length];

  /** Words of this script and later ones may have only two letters. */
  private static final char FIRST_IDEOGRAPH = '\u2E80';

  static {
    for (String word : WORDS) {
      for (String spelling : List.of(word, word.toUpperCase(Locale.ROOT))) {
        if (spelling.length() > 2) {
          STARTS[hash(spelling.toCharArray(), 0)] = true;
          ENDS[hash(spelling.toCharArray(), spelling.length() - 3)] = true;
        }
      }
    }
  }

  private static Pattern qualified(String words) {
    return Pattern.compile("(?iuU)(" + words + ")" + QUALIFIER);
  }

  /**
   * Whether a text such as {@code Sum} or {@code Sum (EUR)} is a word for a sum that is no name.
   */
  static boolean isSum(String text) {
    return SUM_TEXT.matcher(text).matches();
  }

  /** Whether a cell of the row says plainly that it is a total. */
  static boolean isIn(GridRow row) {
    return row.texts().stream().map(TotalLabel::of).anyMatch(own -> own == BARE || own == CERTAIN);
  }

  static @Nullable TotalLabel of(String text) {
    return of(text.toCharArray(), 0, text.length());
  }

  /** Null unless the text starts or ends with a word for a total, marks such as ** aside. */
  static @Nullable TotalLabel of(char[] text, int from, int to) {
    if (from == to || (isDigit(text[from]) && isDigit(text[to - 1]))) {
      return null;
    }
    int start = from;
    int end = to;
    while (start < end && isMark(text[start])) {
      start++;
    }
    while (start < end && isMark(text[end - 1])) {
      end--;
    }
    boolean possible =
        (end - start > 2 && (STARTS[hash(text, start)] || ENDS[hash(text, end - 3)]))
            || (end > start
                && (text[start] >= FIRST_IDEOGRAPH || text[end - 1] >= FIRST_IDEOGRAPH));
    return possible ? classify(text, start, end, end < to && text[end] == ':') : null;
  }

  private static @Nullable TotalLabel classify(char[] text, int start, int end, boolean colon) {
    if (end - start > LONGEST || !hasWordAtAnEnd(text, start, end)) {
      return null;
    }
    String label = new String(text, start, end - start);
    if (CERTAIN_TEXT.matcher(label).matches()) {
      return CERTAIN;
    }
    return !BARE_TEXT.matcher(label).matches() ? POSSIBLE : colon ? CERTAIN : BARE;
  }

  private static boolean hasWordAtAnEnd(char[] text, int start, int end) {
    int after = start;
    while (after < end && Character.isLetter(text[after])) {
      after++;
    }
    int before = end;
    while (before > after && Character.isLetter(text[before - 1])) {
      before--;
    }
    return isWord(text, start, after) || isWord(text, before, end);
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

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isMark(char c) {
    return c < 64 ? ((MARKS >>> c) & 1) != 0 : c > 127 && Spaces.is(c);
  }

  // The low five bits of a letter are the same in either case.
  private static int hash(char[] text, int at) {
    return (text[at] & 31) << 10 | (text[at + 1] & 31) << 5 | (text[at + 2] & 31);
  }
}
