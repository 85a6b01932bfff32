package dev.rowsh.excel;

import dev.rowsh.data.Ticks;
import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.excel.book.CellFormat;
import dev.rowsh.excel.book.CellSink;
import dev.rowsh.files.grid.CellKind;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Gives each stored cell its meaning: a number in a date format is a date. */
class CellValues implements CellSink {
  private static final long MILLISECONDS_PER_DAY = 86_400_000;
  private static final long ZERO_1900 = Ticks.of(LocalDate.of(1899, 12, 30));
  private static final long ZERO_1904 = Ticks.of(LocalDate.of(1904, 1, 1));

  /** Excel counts a 29 February 1900, which never was. */
  private static final int FALSE_LEAP_DAY = 60;

  private static final int LARGEST_SERIAL = 3_000_000;

  /** In a format with no date, fewer days than this are elapsed time, and more are a date. */
  private static final int LONGEST_CLOCK_DURATION = 366;

  private static final Pattern SURPLUS_DECIMALS = Pattern.compile("(?<=\\.\\d{9})\\d+");

  final SheetRows rows;
  final boolean from1904;

  CellValues(SheetRows rows, boolean from1904) {
    this.rows = rows;
    this.from1904 = from1904;
  }

  @Override
  public boolean row(int number) {
    return rows.moveTo(number);
  }

  @Override
  public void text(int column, char[] chars, int offset, int length) {
    rows.text(column, CellKind.TEXT, chars, offset, length);
  }

  @Override
  public void literal(int column, String text) {
    // A word is text either way, and as ordinary text it can be the label of a total.
    boolean word = TextSurvey.isWord(text) && !text.matches("(?i)\\s*(true|false)\\s*");
    rows.text(column, word || text.isBlank() ? CellKind.TEXT : CellKind.LITERAL, text);
  }

  @Override
  public void number(int column, double value, CellFormat format) {
    CellFormat.Meaning meaning = format.meaning();
    if (!Double.isFinite(value)) {
      error(column, "#NUM!");
    } else if (meaning == CellFormat.Meaning.CURRENCY) {
      rows.value(column, CellKind.CURRENCY, Double.doubleToRawLongBits(value));
    } else if (meaning == CellFormat.Meaning.NUMBER || !serial(column, value, meaning)) {
      rows.value(column, CellKind.NUMBER, Double.doubleToRawLongBits(value));
    }
  }

  @Override
  public void isoDate(int column, String text, CellFormat format) {
    String local = text.endsWith("Z") ? text.substring(0, text.length() - 1) : text;
    // Excel writes up to 17 decimals of a second, and Java reads 9.
    local = SURPLUS_DECIMALS.matcher(local).replaceFirst("");
    try {
      if (local.indexOf('T') > 0) {
        moment(column, toMillisecond(Ticks.of(LocalDateTime.parse(local))), format);
      } else if (local.contains(":")) {
        long time = toMillisecond(Ticks.of(LocalTime.parse(local.replace("T", ""))));
        number(
            column,
            (double) time / Ticks.PER_DAY,
            format.meaning() == CellFormat.Meaning.DURATION ? format : CellFormat.of(21, null));
      } else if (local.contains("P")) {
        number(
            column,
            (double) Duration.parse(local).toMillis() / MILLISECONDS_PER_DAY,
            CellFormat.of(46, null));
      } else {
        moment(column, Ticks.of(LocalDate.parse(local)), format);
      }
    } catch (DateTimeParseException e) {
      // Such as one with an offset, which DT_DATE would lose.
      text(column, text);
    }
  }

  @Override
  public void bool(int column, boolean value) {
    rows.value(column, CellKind.BOOLEAN, value ? 1 : 0);
  }

  @Override
  public void error(int column, String text) {
    rows.text(column, CellKind.ERROR, text);
  }

  @Override
  public void uncalculated(int column, String formula) {
    rows.text(column, CellKind.UNCALCULATED, "=" + formula);
  }

  /** Adds a date. The format is for those who show it. */
  void moment(int column, long ticks, CellFormat format) {
    rows.value(column, ticks % Ticks.PER_DAY == 0 ? CellKind.DAY : CellKind.MOMENT, ticks);
  }

  /** The serial number of a date from March 1900 on. */
  final double toSerial(long ticks) {
    return (double) (ticks - (from1904 ? ZERO_1904 : ZERO_1900)) / Ticks.PER_DAY;
  }

  // Tells whether the number is a date, time or duration at all.
  private boolean serial(int column, double value, CellFormat.Meaning meaning) {
    if (Math.abs(value) >= LARGEST_SERIAL) {
      return false;
    }
    // A double holds a date to a few microseconds, and Excel shows no more than milliseconds.
    long milliseconds = Math.round(value * MILLISECONDS_PER_DAY);
    long days = Math.floorDiv(milliseconds, MILLISECONDS_PER_DAY);
    long ticks = milliseconds * Ticks.PER_MILLISECOND;
    boolean clock = meaning == CellFormat.Meaning.TIME;
    if (meaning == CellFormat.Meaning.DURATION
        || (clock && days != 0 && days < LONGEST_CLOCK_DURATION)) {
      rows.text(
          column,
          CellKind.DURATION,
          (ticks < 0 ? "-" : "") + elapsed(Math.abs(milliseconds), "%d"));
    } else if (days == 0 && (clock || !from1904)) {
      rows.value(column, CellKind.TIME, ticks);
    } else if (days == FALSE_LEAP_DAY && !from1904) {
      long time = milliseconds % MILLISECONDS_PER_DAY;
      text(column, "1900-02-29" + (time == 0 ? "" : " " + elapsed(time, "%02d")));
    } else {
      ticks += from1904 ? ZERO_1904 : days < FALSE_LEAP_DAY ? ZERO_1900 + Ticks.PER_DAY : ZERO_1900;
      if (days < 0 || ticks > Ticks.MAX) {
        return false;
      }
      moment(column, ticks, CellFormat.GENERAL);
    }
    return true;
  }

  private static long toMillisecond(long ticks) {
    return Math.floorDiv(ticks + Ticks.PER_MILLISECOND / 2, Ticks.PER_MILLISECOND)
        * Ticks.PER_MILLISECOND;
  }

  private static String elapsed(long milliseconds, String hours) {
    Duration time = Duration.ofMillis(milliseconds);
    return String.format(
        Locale.ROOT,
        hours + (time.toMillisPart() == 0 ? ":%02d:%02d" : ":%02d:%02d.%03d"),
        time.toHours(),
        time.toMinutesPart(),
        time.toSecondsPart(),
        time.toMillisPart());
  }
}
