package dev.rowsh.data.infer;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Spaces;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.message.Excerpt;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.nio.CharBuffer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the values of a column of text spell. One thread feeds it every batch, and then asks. */
public final class TextSurvey {
  /** Once more values than this, and than all the rest, are words, only lengths still matter. */
  private static final int ENOUGH_WORDS = 1000;

  private static final Pattern SYMBOLS = Pattern.compile("[\\p{Sc}%()]");
  private static final Pattern AMOUNT =
      Pattern.compile("'[-( ]*(\\p{Sc} ?-?\\d[\\d., ]*|\\d[\\d., ]*\\h?\\p{Sc})\\)?'");

  private static final Pattern LIST = Pattern.compile("\\d++(?:(?:,\\d++){2,}+|(?:, \\d++)++)");

  private final @Nullable Locale locale;
  private final NumberSurvey numbers;
  private final DateSurvey dates;
  private final MeasureSurvey measures = new MeasureSurvey();
  private long values;
  private long booleans;
  private long words;

  /** How many of the words are numbers with a currency or a unit. */
  private long measured;

  private int longest;
  private boolean anyBlank;
  private boolean anyList;
  private @Nullable String firstWord;
  private boolean firstWordMarksGap;

  /** A survey of text that follows this locale, or whatever conventions its values show. */
  public TextSurvey(@Nullable Locale locale) {
    this.locale = locale;
    numbers = new NumberSurvey(locale);
    dates = new DateSurvey(locale);
  }

  /** Whether a text is no number, date or time, however those are written. */
  public static boolean isWord(String text) {
    return text.chars().noneMatch(Character::isDigit) || ofOne(text).words > 0;
  }

  /** Whether a text is a date or time, in either order of day and month. */
  public static boolean isDate(String text) {
    return ofOne(text).dates.count() > 0;
  }

  private static TextSurvey ofOne(String text) {
    TextVector one = new TextVector(DataType.NTEXT, 1);
    one.setString(0, SYMBOLS.matcher(text).replaceAll(""));
    TextSurvey survey = new TextSurvey(null);
    survey.add(one);
    return survey;
  }

  /** Whether a text is empty or only spaces, and so NULL in a column of any other type. */
  public static boolean isBlank(TextVector texts, int row) {
    int start = texts.start(row);
    int end = texts.end(row);
    // The first character nearly always settles it, which spares starting a loop.
    return start == end
        || (Spaces.is(texts.chars()[start]) && Spaces.skip(texts.chars(), start, end) == end);
  }

  /** Whether a file would keep the text as it is, as it does 007, which is not the same as 7. */
  public static boolean staysText(TextVector texts, int row, @Nullable Locale locale) {
    TextSurvey survey = new TextSurvey(locale);
    survey.add(texts.take(new int[] {row}, 1));
    return survey.infer(true).spec().type().isText();
  }

  public void add(TextVector texts) {
    boolean settled = words > ENOUGH_WORDS && words * 2 > values;
    int filled = measure(texts);
    values += filled;
    if (settled) {
      if (measured * 2 > words) {
        measured += filled;
        addMeasuresWithCommas(texts);
      }
      words += filled;
      return;
    }
    for (int row = addFamiliar(texts, 0); row < texts.size(); row = addFamiliar(texts, row + 1)) {
      if (!isBlank(texts, row)) {
        classify(texts, row);
      }
    }
  }

  // Thousands of 3 € may come before the first 3,50 €.
  private void addMeasuresWithCommas(TextVector texts) {
    char[] text = texts.chars();
    for (int row = 0; row < texts.size() && measures.isOpen(); row++) {
      int end = texts.isNull(row) ? 0 : texts.end(row);
      for (int at = end == 0 ? 0 : texts.start(row); at < end; at++) {
        if (text[at] == ',') {
          int start = Spaces.skip(text, texts.start(row), end);
          measures.add(text, start, Spaces.skipBack(text, start, end));
          break;
        }
      }
    }
  }

  /** Counts the values that show nothing new, from a row up to the first other one. */
  private int addFamiliar(TextVector texts, int from) {
    char[] text = texts.chars();
    int row = from;
    while (row < texts.size()
        && (texts.isNull(row)
            || dates.addIso(text, texts.start(row), texts.end(row))
            || numbers.addFamiliar(text, texts.start(row), texts.end(row)))) {
      row++;
    }
    return row;
  }

  /** Notes lengths and blanks, and counts the other values. */
  private int measure(TextVector texts) {
    int most = longest;
    int filled = 0;
    for (int row = 0; row < texts.size(); row++) {
      if (!texts.isNull(row)) {
        most = Math.max(most, texts.length(row));
        if (isBlank(texts, row)) {
          anyBlank = true;
        } else {
          filled++;
        }
      }
    }
    longest = most;
    return filled;
  }

  /** Adds all that another survey has seen. */
  public void add(TextSurvey other) {
    numbers.add(other.numbers);
    dates.add(other.dates);
    measures.add(other.measures);
    measured += other.measured;
    values += other.values;
    booleans += other.booleans;
    words += other.words;
    longest = Math.max(longest, other.longest);
    anyBlank |= other.anyBlank;
    anyList |= other.anyList;
    firstWordMarksGap = firstWord != null ? firstWordMarksGap : other.firstWordMarksGap;
    firstWord = firstWord != null ? firstWord : other.firstWord;
  }

  /** How many values are neither NULL nor blank. */
  public long values() {
    return values;
  }

  /**
   * What to say of the words in a column that is mostly of another type: one of them, and how to
   * make it NULL if it looks like a mark for that. Empty if there are no words.
   */
  public String oddWord() {
    return firstWord == null
        ? ""
        : firstWordMarksGap
            ? "; if " + firstWord + " means NULL, list it in nulls"
            : "; " + firstWord + " is the first that does not fit";
  }

  /** How many values are no number, date or Boolean. */
  public long words() {
    return words;
  }

  /** Whether it has seen no text, not even a blank one. */
  public boolean isEmpty() {
    return values == 0 && !anyBlank;
  }

  public DataType textType() {
    return DataType.inferredText(longest);
  }

  /**
   * The type that holds every value, which is text if no other does.
   *
   * @param assumeDecimalPoint whether {@code 1.234} is a decimal when no other value settles it
   */
  public Inference infer(boolean assumeDecimalPoint) {
    if (values == 0) {
      return Inference.of(textType(), "no values");
    }
    Inference most = commonest(assumeDecimalPoint);
    if (commonestCount() == values) {
      return anyBlank && !most.spec().type().isText()
          ? new Inference(most.spec(), most.note() + "; blank text is NULL")
          : most;
    }
    if (commonestCount() * 2 < values || most.spec().type().isText()) {
      return Inference.of(textType(), describeText());
    }
    String others = Plural.count(values - commonestCount(), "other value");
    return Inference.of(textType(), "kept as text: " + most.note() + ", but " + others + oddWord());
  }

  /** The type other than text that at least this share of the values has, or null. */
  public @Nullable Inference nearlyAll(double share) {
    Inference most = commonest(true);
    return values > 0 && commonestCount() >= share * (double) values && !most.spec().type().isText()
        ? most
        : null;
  }

  /** What a type that leaves its size to the values, such as {@code 'whole'}, comes to. */
  public TypeSpec sized(TypeSpec given) {
    if (given.type().isText()) {
      return new TypeSpec(textType(), ConversionOptions.NONE);
    }
    if (given.type().kind() == TypeKind.NUMERIC) {
      return new TypeSpec(numbers.widen(given.type(), given.options().locale()), given.options());
    }
    return given.type().kind() == TypeKind.I8 && numbers.fitInt()
        ? new TypeSpec(DataType.I4, given.options())
        : given;
  }

  /** Refuses a value such as 007 in a column that a saved script reads as {@code 'whole'}. */
  public void refuseCodes(DataType type) {
    String code = type.isNumber() ? numbers.code(type) : null;
    if (code != null) {
      throw new RowshException(
          code + ", so it is not read as a number",
          "in types, give the column 'text' to keep such values, or an exact type such as 'DT_I8' to make numbers of them");
    }
  }

  /** Whether some numbers have points, and all of those may mark thousands as in {@code 1.200}. */
  public boolean mayGroupByPoints() {
    return numbers.mayGroupByPoints();
  }

  /** Whether every value is a number, such as {@code 1,250}, whose decimal mark may be a comma. */
  public boolean mayHaveDecimalCommas() {
    return values > 0 && numbers.count() == values && numbers.isUndecided();
  }

  /** The locale under which to read the values as a given type; null if they show none. */
  public @Nullable Locale localeFor(TypeSpec given, boolean assumeDecimalPoint) {
    if (locale != null || given.options().format() != null) {
      return locale;
    }
    NumberReading reading = given.type().isNumber() ? numbers.reading(assumeDecimalPoint) : null;
    return reading != null ? reading.locale() : given.type().isTemporal() ? dates.locale() : null;
  }

  /** As {@link #localeFor}, but refuses numbers whose mark is in doubt. */
  public @Nullable Locale sureLocaleFor(TypeSpec given, boolean assumeDecimalPoint) {
    boolean onlyMeasuresShowCommas = showsDecimalComma() && !numbers.shows(',');
    Locale shown = localeFor(given, assumeDecimalPoint && !onlyMeasuresShowCommas);
    if (shown == null
        && given.type().isNumber()
        && given.options().format() == null
        && (numbers.mayMixMarks() || localeFor(given, true) != null)) {
      throw new RowshException(
          "the mark in numbers such as 1.234 or 1,234 may be for thousands or decimals",
          "add a locale: 'en-US' reads a decimal point, and 'de-DE' a decimal comma");
    }
    return shown;
  }

  /** Whether values such as {@code 1,2} have nothing that a list of whole numbers would not. */
  public boolean mayBeLists() {
    return locale == null && measured == 0 && showsDecimalComma() && numbers.mayBeLists();
  }

  /**
   * Whether it has numbers such as {@code 1,5} or {@code 1,5 kg}, and no list such as {@code
   * 1,5,7}.
   */
  public boolean showsDecimalComma() {
    return !anyList && shows(',', true);
  }

  /** Of units only a currency counts, since German has points in 12.30 Uhr and 1.6 TDI too. */
  public boolean showsDecimalPoint() {
    return shows('.', isMoney());
  }

  private boolean shows(char mark, boolean withUnits) {
    return (numbers.count() * 2 > values && numbers.shows(mark))
        || (withUnits
            && measured > 0
            && (numbers.count() + measured) * 2 > values
            && measures.show(mark, numbers));
  }

  private boolean isMoney() {
    return firstWord != null && AMOUNT.matcher(firstWord).matches();
  }

  static String example(char[] text, int start, int end) {
    return Excerpt.quoted(new String(text, start, end - start));
  }

  private String describeText() {
    return isMoney()
        ? "kept as text, as "
            + firstWord
            + " would lose its symbol; a type and a locale in types read money"
        : "text of up to " + Plural.count(longest, "character");
  }

  private long commonestCount() {
    return Math.max(booleans, Math.max(numbers.count(), dates.count()));
  }

  private Inference commonest(boolean assumeDecimalPoint) {
    if (booleans == commonestCount()) {
      return Inference.of(DataType.BOOL, Plural.count(booleans, "Boolean"));
    }
    return numbers.count() == commonestCount()
        ? numbers.infer(textType(), assumeDecimalPoint)
        : dates.infer(textType());
  }

  private void classify(TextVector texts, int row) {
    char[] text = texts.chars();
    int start = Spaces.skip(text, texts.start(row), texts.end(row));
    int end = Spaces.skipBack(text, start, texts.end(row));
    if (numbers.add(text, start, end) || dates.add(text, start, end)) {
      return;
    }
    if (!anyList && Character.isDigit(text[start])) {
      anyList = LIST.matcher(CharBuffer.wrap(text, start, end - start)).matches();
    }
    if (texts.isWord(row, "true") || texts.isWord(row, "false")) {
      booleans++;
      return;
    }
    measured += measures.add(text, start, end) ? 1 : 0;
    if (words++ == 0) {
      firstWord = example(text, texts.start(row), texts.end(row));
      firstWordMarksGap = NullWords.mayMarkGap(new String(text, start, end - start));
    }
  }
}
