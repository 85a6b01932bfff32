package dev.rowsh.files.grid;

import dev.rowsh.files.grid.GridRow.Cell;
import dev.rowsh.files.grid.GridRow.Sort;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One of a table's first rows: its shape, and how its cells compare with those below them. */
final class TopRow {
  static final Pattern PAGE =
      Pattern.compile("(?i)\\b(page|seite|p[aá]gina):? +\\d+( ?(of|/|von|de) ?\\d+)?");
  private static final String PROPER_NAME = "Aa Aa";
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
  private static final Pattern PLAIN_NUMBER = Pattern.compile("\\d+([.,]\\d+)?");
  private static final Pattern REMARK =
      Pattern.compile("(?!Unnamed)\\D{2,30}[:：]( ?.{0,20}\\d.*)?");
  private static final Pattern CODE =
      Pattern.compile(
          "[A-Z]{2,5}|[a-z]{2}([-_][A-Z]{2})?|(?=.*\\d)[A-Z\\d ._/#:+()-]{2,40}|(?=.*\\d\\d)\\S{3,40}");
  private static final Pattern UNIT =
      Pattern.compile(
          "[(\\[].*[)\\]]|\\p{Sc}\\S*000s?|\\D*[%°/²³µ\\p{Sc}]\\D*|\\D+\\d?/\\D+\\d?|[kmcn]?(m[23]?|g|l|s|V|W|Wh|J|Hz|Pa)"
              + "|(?i:deg ?[cf]?|sec|min|h|hrs?|days|years|pp[mb]|bar|psi|rpm|ft|lbs?|pcs|usd|eur|gbp)");
  private static final Pattern USUAL_NAME =
      Pattern.compile(
          "(?i:(?<!\\p{L})(name|id|key|code|type|title|label|description|sku|iso|country|state|currency)"
              + "(?!\\p{L}))|\\p{Ll}(Name|Id|ID|Key|Code|Type)$");

  /** Words that end many names, but too many values (Kansas City) to prove a header. */
  private static final Pattern COLUMN_WORD =
      Pattern.compile(
          "(?i)city|(.* )?(town|region|area|address|location|site|office|branch|department|division"
              + "|unit|team|role|position|status|stage|category|class|level|date|notes?|comments?"
              + "|customer|client|contact|person|employee|supplier|vendor|product|item|email|phone"
              + "|message|text|term|question|answer|reason|subject|topic|method|source|group)");

  private static final Pattern ROLE =
      Pattern.compile(
          "(?i)\\b(start(ing)?|end(ing)?|begin|finish|from|to|origin|destination|source|target|departure"
              + "|arrival|pick-?up|drop-?off|home|away|first|middle|last|given|family|old|new|previous"
              + "|current|next|parent|child|primary|secondary|billing|shipping|sending|receiving)\\b");

  final GridRow row;

  /** How many cells show something. A title that is merged across the table counts as one. */
  final int width;

  /** Whether an empty row is above it. */
  final boolean apart;

  final boolean allWords;

  /** The words above columns of values, such as {@code Amount} above numbers. */
  final Set<String> labels = new HashSet<>();

  /** How many values are like those below: a date above dates, INV-17 above INV-18. */
  int alike;

  /** How many years or dates are above other numbers. */
  int periods;

  /** How many short codes are like those below. They may be names too: AT or ST above BE, CH. */
  int codes;

  /** How many words are spelt unlike those below: Land above BE, CH, or LAND above Peru, Chad. */
  int unlike;

  /** How many phrases are spelt like most below: Ann Lee above Bo Ray, Cy Fox. */
  private int phrases;

  /** How many cells say n/a or the like above values. */
  int absent;

  /** Whether its numbers count in even steps, as 36, 38, 40, 42 do, far from those below. */
  final boolean sizes;

  /** Whether it ends in rising numbers, as months or sizes would be. */
  final boolean series;

  /** Whether its first cell is above several others, all of them words. */
  private final boolean aboveWords;

  private final List<Integer> years = new ArrayList<>();

  TopRow(GridRow row, boolean apart, List<GridRow> below) {
    this.row = row;
    this.apart = apart;
    allWords = cells().allMatch(Cell::isWord);
    boolean merged =
        row.fields() == 0
            && allWords
            && (row.cells().size() > 2 || row.first().words() > 1)
            && Set.copyOf(row.texts()).size() == 1;
    width = merged ? 1 : row.cells().size();
    // With nothing else to go by, a value is taken for one.
    boolean unaided = below.isEmpty() || cells().noneMatch(Cell::isWord);
    row.cells().forEach((column, cell) -> compare(cell, GridRow.column(below, column), unaided));
    List<Cell> keys = GridRow.column(below, firstColumn());
    aboveWords = keys.size() > 1 && keys.stream().allMatch(Cell::isWord);
    double[] own = numbers(row);
    long stepped = below.stream().filter(other -> step(numbers(other)) > 0).count();
    boolean named =
        row.first().isWord()
            || below.stream().anyMatch(other -> other.cells().firstKey() < firstColumn());
    // Numbers alone often rise by chance, so they must count evenly where those below do not.
    series =
        own.length > 1
            && IntStream.range(1, own.length).allMatch(at -> own[at] > own[at - 1])
            && (named
                || ((step(own) > 0 || own[own.length - 1] == own[0] + 1)
                    && stepped < below.size()));
    boolean counts = alike > 0 && row.first().isWord() && step(own) > 0 && stepped == 0;
    double[] others =
        below.stream().flatMapToDouble(other -> DoubleStream.of(numbers(other))).toArray();
    boolean yearly =
        counts
            && step(own) == 1
            && cells().dropWhile(Cell::isWord).allMatch(TopRow::isYear)
            && DoubleStream.of(others)
                .anyMatch(value -> value < 1900 || value > 2099 || value % 1 > 0);
    sizes =
        counts
            && !yearly
            && own.length > 3
            && below.size() > 1
            && DoubleStream.of(others).allMatch(value -> value * 2 < own[0]);
    if (yearly || sizes) {
      years.clear();
      periods = own.length;
      alike = 0;
    }
  }

  /** A row of a block, compared with so many rows below it. */
  static TopRow of(RowBlock block, int row, int compared) {
    List<GridRow> below =
        IntStream.range(row + 1, Math.min(block.rows, row + 1 + compared))
            .mapToObj(at -> GridRow.of(block, at))
            .toList();
    return new TopRow(GridRow.of(block, row), true, below);
  }

  /** The cells after a row's first words, with NaN for any that is no plain number. */
  private static double[] numbers(GridRow row) {
    return row.cells().values().stream()
        .dropWhile(Cell::isWord)
        .map(Cell::text)
        .mapToDouble(
            text ->
                PLAIN_NUMBER.matcher(text).matches()
                    ? Double.parseDouble(text.replace(',', '.'))
                    : Double.NaN)
        .toArray();
  }

  /** The even step between three or more numbers, or 0. */
  private static double step(double[] values) {
    boolean even =
        values.length > 2
            && IntStream.range(2, values.length)
                .allMatch(at -> values[at] - values[at - 1] == values[1] - values[0]);
    return even ? values[1] - values[0] : 0;
  }

  private void compare(Cell own, List<Cell> column, boolean unaided) {
    List<Cell> others =
        column.stream()
            .filter(cell -> cell.sort() != Sort.ABSENT && cell.sort() != Sort.FAULT)
            .toList();
    List<Cell> values = others.stream().filter(cell -> !cell.isWord()).toList();
    if (others.isEmpty() || own.sort() == Sort.FAULT) {
      alike += unaided && !own.isWord() ? 1 : 0;
    } else if (values.size() * 2 < others.size()) {
      compareSpelling(own.text(), others.stream().map(Cell::text).toList());
    } else if (own.sort() == Sort.ABSENT) {
      absent++;
    } else if (own.isWord()) {
      // A word that recurs among the values, such as 'closed', is one of them.
      if (others.stream().noneMatch(own::equals) || values.size() >= others.size() - 1) {
        labels.add(own.text());
      }
    } else if (isYear(own) && values.stream().filter(TopRow::isYear).count() * 4 < values.size()) {
      years.add(Integer.valueOf(own.text()));
      periods++;
    } else if (values.stream().filter(cell -> cell.sort() == own.sort()).count() * 4
        >= values.size()) {
      alike++;
    } else if (own.sort() == Sort.DATE) {
      periods++;
    }
  }

  private void compareSpelling(String own, List<String> others) {
    String stem = own.replaceAll("\\d+", "9");
    if (!stem.equals(own)
        && others.size() > 1
        && others.stream().allMatch(other -> other.replaceAll("\\d+", "9").equals(stem))) {
      alike++;
      return;
    }
    long coded = others.stream().filter(CODE.asMatchPredicate()).count();
    if (coded * 5 < others.size() * 4L) {
      unlike += others.stream().map(TopRow::letterCase).noneMatch(letterCase(own)::equals) ? 1 : 0;
      long same = others.stream().map(TopRow::wording).filter(wording(own)::equals).count();
      // Phrases other than proper names agree too easily to go by a few.
      boolean proper = wording(own).equals(PROPER_NAME);
      long needed = proper ? (others.size() + 1) / 2 : Math.max(3, others.size());
      phrases += own.contains(" ") && same >= needed ? 1 : 0;
      return;
    }
    String shape = shape(own);
    long same = others.stream().map(TopRow::shape).filter(shape::equals).count();
    long digits = own.chars().filter(Character::isDigit).count();
    // A name may end in a number, as ICD10 does, but it has no second one as SW1A 1AA has.
    if (!CODE.matcher(own).matches()
        || (same == 0 && shape.indexOf('9') == shape.lastIndexOf('9'))) {
      unlike++;
    } else if (digits > 1) {
      alike++;
    } else if (others.size() > 1 && (digits > 0 || same * 5 >= others.size() * 4L)) {
      codes++;
    }
  }

  // AB-123x has the shape AA-9a.
  private static String shape(String code) {
    return code.replaceAll("[a-z]+", "a").replaceAll("[A-Z]", "A").replaceAll("\\d+", "9");
  }

  private static String letterCase(String text) {
    return text.matches("\\P{Ll}*") ? "A" : text.matches("(?s)\\p{Ll}.*") ? "a" : "Aa";
  }

  // Each word's letter case. Names vary in length, so Mary Ann Lee is worded as Bo Ray is.
  private static String wording(String text) {
    String cases =
        Stream.of(text.split(" ", -1)).map(TopRow::letterCase).collect(Collectors.joining(" "));
    return cases.replace(" Aa", "").equals("Aa") && text.contains(" ") ? PROPER_NAME : cases;
  }

  private static boolean isYear(Cell cell) {
    return YEAR.matcher(cell.text()).matches();
  }

  Stream<Cell> cells() {
    return row.cells().values().stream();
  }

  int firstColumn() {
    return row.cells().firstKey();
  }

  /** Whether the values below show it to be names. In a table of words alone, nothing does. */
  boolean standsOut() {
    return labels.size() + periods > alike;
  }

  /** Whether it has several dates, or years as close as 2022 and 2023, above other numbers. */
  boolean hasPeriods() {
    return periods > 1
        && (years.isEmpty() || Set.copyOf(years).size() > 1)
        && IntStream.range(1, years.size())
            .allMatch(at -> Math.abs(years.get(at) - years.get(at - 1)) <= 10);
  }

  /** Whether its words are spelt as those below are, and none is what columns are called. */
  boolean readsLikeRecord() {
    return phrases > 0 && unlike == 0 && !hasColumnWord() && !namesAPair();
  }

  boolean hasColumnWord() {
    return row.texts().stream().anyMatch(COLUMN_WORD.asMatchPredicate());
  }

  /** Whether two cells differ only in such words as Start and End, or Home and Away. */
  private boolean namesAPair() {
    List<String> rests =
        row.texts().stream()
            .distinct()
            .map(ROLE::matcher)
            .filter(Matcher::find)
            .map(role -> role.replaceFirst(""))
            .toList();
    return Set.copyOf(rests).size() < rests.size();
  }

  /** Whether it counts its columns off, as in Q1, Q2, Q3. */
  boolean isNumbered() {
    List<String> numbered = row.texts().stream().filter(text -> text.matches("\\D+\\d+")).toList();
    return numbered.size() > 1 && countsOff(numbered);
  }

  private static boolean countsOff(List<String> texts) {
    return IntStream.range(0, texts.size())
        .allMatch(at -> texts.get(at).equals(texts.get(0).replaceAll("\\d+", "" + (at + 1))));
  }

  /** How many labels are more like a name than like an odd value, such as 555-1234 x2. */
  long plainLabels() {
    return labels.stream()
        .filter(label -> !label.matches("(?s)\\W?\\d.*\\d.*|.*\\d\\p{L} ?\\d.*"))
        .count();
  }

  /**
   * Whether it gives each column a number, as 1, 2, 3 above words; a format, as 5s, 14n; or only a
   * dash for "no unit" above several columns of values.
   */
  boolean isLegend() {
    List<String> texts = row.texts();
    return (width > 2 && aboveWords && texts.get(0).matches("\\(?1\\)?") && countsOff(texts))
        || (width > 1 && standsOut() && texts.stream().allMatch(text -> text.matches("\\d+[sdn]")))
        || (absent > 1 && texts.stream().allMatch("-"::equals));
  }

  boolean hasUnit() {
    return labels.stream().anyMatch(UNIT.asMatchPredicate());
  }

  boolean hasUsualName() {
    return row.texts().stream().anyMatch(TopRow::holdsUsualName);
  }

  static boolean holdsUsualName(String text) {
    return USUAL_NAME.matcher(text).find();
  }

  /** Whether two cells hold a usual name, or one is no more than that: Key, but not Key ring. */
  boolean hasPlainNames() {
    return row.texts().stream().anyMatch(USUAL_NAME.asMatchPredicate())
        || row.texts().stream().filter(USUAL_NAME.asPredicate()).count() > 1;
  }

  boolean repeatsAName() {
    return Set.copyOf(row.texts()).size() < row.cells().size();
  }

  boolean isPhrase() {
    return row.cells().size() > 1 || row.first().words() > 1;
  }

  /** Whether a cell is a remark such as {@code Page: 1}. */
  boolean hasRemark() {
    return row.texts().stream().anyMatch(REMARK.asMatchPredicate().or(PAGE.asMatchPredicate()));
  }

  /** Whether it is a caption with its value, such as {@code Run on:,Monday}. */
  boolean isCaption() {
    return row.first().text().endsWith(":")
        && !row.cells().lastEntry().getValue().text().endsWith(":");
  }
}
