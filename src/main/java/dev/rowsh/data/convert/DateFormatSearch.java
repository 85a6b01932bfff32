package dev.rowsh.data.convert;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Dates;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.TypeKind;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the formats of dates in several spellings, and of serial dates. */
final class DateFormatSearch extends FormatSearch {
  private static final int MOST_SHAPES = 12;
  private static final int NUMBERS_PER_DATE = 20;
  private static final long TEN_YEARS = 3653 * Ticks.PER_DAY;

  /** Stands in a shape for the two numbers that are a day and a month in some order. */
  private static final String EITHER = "??";

  private static final Pattern DATE =
      Pattern.compile(
          "(?<weekday>\\p{L}{3,9},? )??(?<a>\\d{1,4}|\\p{L}{3,10})(?<ab>[-/.,] ?| )"
              + "(?<b>\\d\\d?|\\p{L}{3,10})(?<bc>[-/.,] ?| )(?<c>\\d{1,4})"
              + "(?:(?<t>T|,? )\\d\\d?:\\d\\d(?<s>:\\d\\d(?<f>\\.\\d{1,9})?)?"
              + "(?<half> ?[AaPp][Mm])?(?<zone> ?(?:Z|[-+]\\d\\d:?\\d\\d))?)?");

  /** Numbers that are dates of about 1927 to 2090 in one of the formats, and in no other. */
  private static final Map<String, Pattern> NUMBERS =
      Map.of(
          SerialFormat.EXCEL.word,
          Pattern.compile("[1-6]\\d{4}(\\.\\d{1,20})?"),
          "yyyyMMdd",
          Pattern.compile("(19|20)\\d{6}"),
          SerialFormat.EPOCH.word,
          Pattern.compile("([1-3]\\d|[1-9])\\d{8}(\\.\\d{1,7})?"),
          SerialFormat.EPOCH_MILLIS.word,
          Pattern.compile("([1-3]\\d|[1-9])\\d{11}"));

  private final ConversionOptions given;
  private final DateLocale locale;
  private final Map<String, DatePattern> patterns = new HashMap<>();
  private final DateScanner scanner = new DateScanner();
  private final MutableDateTime moment = new MutableDateTime();

  /**
   * For each shape, the rows that can only be day first, and those that can only be month first.
   */
  private final Map<String, long[]> shapes = new LinkedHashMap<>();

  private final LongSummaryStatistics spelt = new LongSummaryStatistics();
  private final LongSummaryStatistics counted = new LongSummaryStatistics();
  private boolean anyTime;
  private boolean anyOffset;
  private int scale;

  DateFormatSearch(ConversionOptions given) {
    this.given = given;
    locale = DateLocale.of(given.locale());
  }

  @Override
  public boolean add(String value, long rows) {
    String text = value.strip();
    if (given.formats().stream().anyMatch(format -> read(format, text) != DateReading.NOT_A_DATE)) {
      return false;
    }
    String shape = shapeOf(text);
    if (shape == null || (shapes.size() == MOST_SHAPES && !shapes.containsKey(shape))) {
      return false;
    }
    boolean dayFirst = reads(ordered(shape, true), text);
    boolean monthFirst = shape.contains(EITHER) && reads(ordered(shape, false), text);
    if (dayFirst || monthFirst) {
      read(ordered(shape, dayFirst), text);
      (NUMBERS.containsKey(shape) ? counted : spelt).accept(moment.ticks);
      shapes.computeIfAbsent(shape, key -> new long[2])[dayFirst ? 0 : 1] +=
          dayFirst == monthFirst ? 0 : rows;
    }
    return dayFirst || monthFirst;
  }

  @Override
  public List<Offer> offers() {
    // Numbers are dates only beside many dates, or beside some of about the same time.
    boolean near =
        counted.getMin() >= spelt.getMin() - TEN_YEARS
            && counted.getMax() <= spelt.getMax() + TEN_YEARS;
    if (spelt.getCount() == 0
        || (!near && counted.getCount() > NUMBERS_PER_DATE * spelt.getCount())) {
      return List.of();
    }
    TypeKind kind = anyOffset ? TypeKind.DBTIMESTAMPOFFSET : TypeKind.DBTIMESTAMP2;
    return offersAs(anyTime || anyOffset ? DataType.temporal(kind, scale) : DataType.DBDATE, false);
  }

  @Override
  List<Offer> offers(DataType target) {
    // One spelling needs no list, and the conversion has its own advice for it.
    if (formats(true, true).size() < 2
        && shapes.keySet().stream().noneMatch(NUMBERS::containsKey)) {
      return List.of();
    }
    boolean losesTime = anyTime && target.kind() == TypeKind.DBDATE && !given.round();
    return offersAs(losesTime ? DataType.temporal(TypeKind.DBTIMESTAMP2, scale) : target, true);
  }

  private List<Offer> offersAs(DataType type, boolean bothOrders) {
    Offer day = offer(type, given, formats(true, bothOrders), given.locale(), "day first");
    Offer month = offer(type, given, formats(false, bothOrders), given.locale(), "month first");
    if (day.spec().equals(month.spec())) {
      return List.of(new Offer(day.spec(), null));
    }
    long lead =
        shapes.entrySet().stream()
            .filter(shape -> shape.getKey().contains(EITHER))
            .mapToLong(shape -> shape.getValue()[0] - shape.getValue()[1])
            .sum();
    boolean givenMonthFirst =
        given.formats().stream().anyMatch(format -> format.matches("(?i)MM?\\Wd.*"));
    return lead >= 0 && !givenMonthFirst ? List.of(day, month) : List.of(month, day);
  }

  /**
   * A shape takes the order that its own values show, else the locale's, else {@code dayFirst}.
   *
   * @param bothOrders whether a shape whose values show both orders gets a format for each
   */
  private List<String> formats(boolean dayFirst, boolean bothOrders) {
    boolean usual =
        switch (locale.order()) {
          case DAY_FIRST -> true;
          case MONTH_FIRST -> false;
          default -> dayFirst;
        };
    Set<String> formats = new LinkedHashSet<>(given.formats());
    shapes.forEach(
        (shape, rows) -> {
          if (bothOrders && rows[0] > 0 && rows[1] > 0) {
            formats.add(ordered(shape, true));
            formats.add(ordered(shape, false));
          } else {
            formats.add(ordered(shape, (rows[0] > 0) == (rows[1] > 0) ? usual : rows[0] > 0));
          }
        });
    return List.copyOf(formats);
  }

  private static String ordered(String shape, boolean dayFirst) {
    return shape.contains(EITHER)
        ? shape
            .replaceFirst(Pattern.quote(EITHER), dayFirst ? "dd" : "MM")
            .replace(EITHER, dayFirst ? "MM" : "dd")
        : shape;
  }

  /** Whether the format reads the text. If so, notes what a type needs to hold the value. */
  private boolean reads(String format, String text) {
    if (read(format, text) != DateReading.READ) {
      return false;
    }
    anyTime |= moment.ticks % Ticks.PER_DAY != 0;
    anyOffset |= moment.hasOffset;
    while (moment.ticks % Dates.resolution(scale) != 0) {
      scale++;
    }
    return true;
  }

  private DateReading read(String format, String text) {
    SerialFormat serial = SerialFormat.named(format);
    if (serial != null) {
      return Objects.requireNonNull(NUMBERS.get(serial.word)).matcher(text).matches()
          ? serial.read(new BigDecimal(text), moment)
          : DateReading.NOT_A_DATE;
    }
    scanner.reset(text.toCharArray(), 0, text.length());
    return patterns
        .computeIfAbsent(format, key -> new DatePattern(key, locale))
        .read(scanner, moment);
  }

  /** The format that a text looks like, such as {@code ??/??/yyyy HH:mm}; or null. */
  static @Nullable String shapeOf(String text) {
    Matcher date = DATE.matcher(text);
    if (!date.matches()) {
      return NUMBERS.entrySet().stream()
          .filter(number -> number.getValue().matcher(text).matches())
          .map(Map.Entry::getKey)
          .findAny()
          .orElse(null);
    }
    String year = date.group("c").length() == 2 ? "yy" : "yyyy";
    boolean nameSecond = Character.isLetter(date.group("b").charAt(0));
    List<String> fields;
    if (Character.isLetter(date.group("a").charAt(0))) {
      fields = List.of("MMM", "d", year);
    } else if (date.group("a").length() == 4) {
      fields = List.of("yyyy", nameSecond ? "MMM" : "MM", "dd");
    } else {
      fields = nameSecond ? List.of("d", "MMM", year) : List.of(EITHER, EITHER, year);
    }
    String day =
        part(date, "weekday", "\\p{L}+", "EEE")
            + fields.get(0)
            + date.group("ab")
            + fields.get(1)
            + date.group("bc")
            + fields.get(2);
    return date.group("t") == null
        ? day
        : day
            + date.group("t")
            + (date.group("half") == null ? "HH:mm" : "h:mm")
            + part(date, "s", ".+", ":ss")
            + part(date, "f", ".+", ".SSS")
            + part(date, "half", "\\S+", "a")
            + part(date, "zone", "\\S+", "X");
  }

  /** An optional group, with format letters in place of its value. */
  private static String part(Matcher date, String group, String value, String letters) {
    String text = date.group(group);
    return text == null ? "" : text.replaceFirst(value, letters);
  }
}
