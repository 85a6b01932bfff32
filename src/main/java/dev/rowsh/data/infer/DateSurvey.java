package dev.rowsh.data.infer;

import dev.rowsh.data.DataType;
import dev.rowsh.data.convert.DateProbe;
import java.time.LocalDate;
import java.util.Locale;
import dev.rowsh.data.Names;
import org.jspecify.annotations.Nullable;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.TypeKind;

/** The dates and times in a column of text, and the order of day and month that they show. */
final class DateSurvey {
  private static final int MAX_SCALE = 7;

  // Outside these years, only an ISO date is taken for one: 12-10-1234 is more likely a code.
  private static final long EARLIEST = Ticks.of(LocalDate.of(1700, 1, 1));
  private static final long LATEST = Ticks.of(LocalDate.of(2200, 1, 1));
  private static final long LAST_YEAR = Ticks.of(LocalDate.of(9999, 1, 1));

  private final @Nullable Locale locale;
  private final DateShape shape = new DateShape();
  private final DateProbe probe;
  private long dates;
  private long times;
  private long offsets;
  private boolean anyTime;
  private int scale;
  private @Nullable String dayFirst;
  private @Nullable String monthFirst;
  private @Nullable String eitherOrder;
  private @Nullable String shortYear;

  DateSurvey(@Nullable Locale locale) {
    this.locale = locale;
    probe = new DateProbe(locale);
  }

  /** Adds a row, which without outer spaces is this range, if it is a date or a time. */
  boolean add(TextVector texts, int row, int start, int end) {
    char[] text = texts.chars();
    DateProbe.Result result =
        shape.read(text, start, end) ? probe.read(texts, row) : DateProbe.Result.NO_DATE;
    if (result == DateProbe.Result.NO_DATE || !isPlausible(result)) {
      return false;
    }
    scale = Math.max(scale, Math.min(MAX_SCALE, shape.fractionDigits));
    if (result == DateProbe.Result.TIME) {
      times++;
      return true;
    }
    dates++;
    anyTime |= shape.hasTime || probe.ticks() % Ticks.PER_DAY != 0;
    offsets += shape.hasOffset ? 1 : 0;
    if (!shape.hasFullYear && shortYear == null) {
      shortYear = TextSurvey.example(text, start, end);
    }
    if (result == DateProbe.Result.DAY_FIRST && dayFirst == null) {
      dayFirst = TextSurvey.example(text, start, end);
    } else if (result == DateProbe.Result.MONTH_FIRST && monthFirst == null) {
      monthFirst = TextSurvey.example(text, start, end);
    } else if (result == DateProbe.Result.EITHER_ORDER && eitherOrder == null) {
      eitherOrder = TextSurvey.example(text, start, end);
    }
    return true;
  }

  void add(DateSurvey other) {
    dates += other.dates;
    times += other.times;
    offsets += other.offsets;
    anyTime |= other.anyTime;
    scale = Math.max(scale, other.scale);
    dayFirst = dayFirst != null ? dayFirst : other.dayFirst;
    monthFirst = monthFirst != null ? monthFirst : other.monthFirst;
    eitherOrder = eitherOrder != null ? eitherOrder : other.eitherOrder;
    shortYear = shortYear != null ? shortYear : other.shortYear;
  }

  long count() {
    return dates + times;
  }

  /** The locale that was given, or one with the order that the values show; else null. */
  @Nullable Locale locale() {
    if (locale != null || shortYear != null || (dayFirst == null) == (monthFirst == null)) {
      return locale;
    }
    return dayFirst != null ? Locale.UK : Locale.US;
  }

  /** The inference, which is {@code text} with the reason if the values leave a doubt. */
  Inference infer(DataType text) {
    String doubt = doubt();
    if (doubt != null) {
      return Inference.of(text, "kept as text, as " + doubt);
    }
    if (dates == 0) {
      return Inference.of(
          scale == 0 ? DataType.of(TypeKind.DBTIME) : DataType.temporal(TypeKind.DBTIME2, scale),
          Names.count(times, "time"));
    }
    DataType type =
        anyTime
            ? DataType.temporal(offsets > 0 ? TypeKind.DBTIMESTAMPOFFSET : TypeKind.DBTIMESTAMP2, scale)
            : DataType.DBDATE;
    String order =
        dayFirst != null
            ? ", day first as in " + dayFirst
            : monthFirst != null ? ", month first as in " + monthFirst : "";
    return Inference.of(type, locale(), Names.count(dates, anyTime ? "timestamp" : "date") + order);
  }

  private @Nullable String doubt() {
    String settle = "; {locale: 'en-GB'} reads day first and 'en-US' month first";
    if (dates > 0 && times > 0) {
      return "it mixes dates with times that have no date";
    }
    if (offsets > 0 && offsets < dates) {
      return "only some of its dates have an offset from UTC";
    }
    if (shortYear != null && locale == null) {
      return "dates such as " + shortYear + " have no century" + settle + ", in 1950 to 2049";
    }
    if (dayFirst != null && monthFirst != null) {
      return dayFirst + " has the day first and " + monthFirst + " the month; set a format in types";
    }
    return eitherOrder != null && dayFirst == null && monthFirst == null
        ? "the order of day and month in dates such as " + eitherOrder + " is ambiguous" + settle
        : null;
  }

  private boolean isPlausible(DateProbe.Result result) {
    if (result == DateProbe.Result.TIME) {
      return shape.clockLike && !shape.hasOffset;
    }
    long ticks = probe.ticks();
    // An offset could take the first or last day out of range.
    boolean sentinel = ticks < Ticks.PER_DAY || ticks >= LAST_YEAR;
    return (ticks >= EARLIEST && ticks < LATEST) || (sentinel ? !shape.hasOffset : shape.iso);
  }
}
