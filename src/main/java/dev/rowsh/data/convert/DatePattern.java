package dev.rowsh.data.convert;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Dates;
import dev.rowsh.data.Digits;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import java.util.Arrays;
import java.util.List;

/** A date format such as {@code dd/MM/yyyy}, for reading and for writing. */
final class DatePattern {
  private static final int LONGEST_FIELD = 32;

  private final String pattern;
  private final DateField[] fields;
  private final DateLocale locale;
  private final boolean hasDate;
  private final boolean twelveHours;

  DatePattern(String pattern, DateLocale locale) {
    this.pattern = pattern;
    this.locale = locale;
    fields = DateField.parse(pattern).toArray(new DateField[0]);
    hasDate = has(DateField.Part.YEAR) || has(DateField.Part.MONTH) || has(DateField.Part.DAY);
    twelveHours = has(DateField.Part.HALF_DAY);
  }

  /** Refuses a format that cannot give a value of this type. */
  void checkReads(DataType type) {
    if ((hasDate || type.family() == TypeKind.Family.DATE) && !has(DateField.Part.YEAR)) {
      throw DateField.invalid(pattern, "it has no year");
    }
    if (has(DateField.Part.DAY) && !has(DateField.Part.MONTH)) {
      throw DateField.invalid(pattern, "it has a day but no month");
    }
  }

  /** Refuses a format that needs a date which this type lacks. */
  void checkWrites(DataType type) {
    if ((hasDate || has(DateField.Part.WEEKDAY)) && type.family() == TypeKind.Family.TIME) {
      throw DateField.invalid(pattern, type + " has no date");
    }
  }

  DateReading read(DateScanner text, MutableDateTime moment) {
    moment.set(0, hasDate);
    int year = 1;
    int month = 1;
    int day = 1;
    int hour = 0;
    int minute = 0;
    int second = 0;
    int halfDay = -1;
    for (int i = 0; i < fields.length && !(text.atEnd() && onlyFractionFrom(i)); i++) {
      int value = readField(i, text, moment);
      if (value < 0) {
        return DateReading.NOT_A_DATE;
      }
      switch (fields[i].part()) {
        case YEAR -> year = value;
        case MONTH -> month = value;
        case DAY -> day = value;
        case HOUR -> hour = value;
        case MINUTE -> minute = value;
        case SECOND -> second = value;
        case HALF_DAY -> halfDay = value;
        default -> {}
      }
    }
    if (!text.atEnd()) {
      return DateReading.NOT_A_DATE;
    }
    long date = Dates.ticks(year, month, day);
    moment.ticks += date;
    boolean exists =
        date >= 0
            && (halfDay < 0 || hour <= 12)
            && moment.addTime(halfDay < 0 ? hour : hour % 12 + halfDay, minute, second);
    return exists ? DateReading.READ : DateReading.NO_SUCH_DATE;
  }

  /** Writers often leave out a fraction that is zero, along with its point. */
  private boolean onlyFractionFrom(int index) {
    return index + 2 == fields.length
        && fields[index].part() == DateField.Part.LITERAL
        && fields[index + 1].part() == DateField.Part.FRACTION;
  }

  private int readField(int index, DateScanner text, MutableDateTime moment) {
    DateField field = fields[index];
    return switch (field.part()) {
      case LITERAL ->
          (field.literal() == ' ' ? text.takeSpaces() : text.take(field.literal())) ? 0 : -1;
      case FRACTION -> text.fraction(moment) ? 0 : -1;
      case OFFSET -> text.offset(moment) ? 0 : -1;
      case HALF_DAY -> text.halfDay();
      case WEEKDAY -> readName(index, text, locale.weekdays(), 7);
      case YEAR -> {
        int width = field.width() == 2 ? 2 : 4;
        int year = text.number(width);
        yield text.digits() != width ? -1 : width == 2 ? DateScanner.fullYear(year) : year;
      }
      default -> {
        if (!field.isDigits()) {
          yield readName(index, text, locale.months(), 12);
        }
        // With no separator, only the width tells where a number ends.
        boolean packed =
            (index > 0 && fields[index - 1].isDigits())
                || (index + 1 < fields.length && fields[index + 1].isDigits());
        int value = text.number(2);
        yield packed && text.digits() < field.width() ? -1 : value;
      }
    };
  }

  /** A month's or weekday's number from 1; a short name may end in a point. */
  private int readName(int index, DateScanner text, List<String> names, int cycle) {
    int place = text.name(names, cycle);
    if (index + 1 == fields.length || fields[index + 1].literal() != '.') {
      text.take('.');
    }
    return place < 0 ? -1 : place + 1;
  }

  TextVector write(Vector input) {
    TextVector texts = new TextVector(DataType.NTEXT, input.size());
    char[] out = new char[fields.length * LONGEST_FIELD];
    MutableDateTime moment = new MutableDateTime();
    for (int row = 0; row < input.size(); row++) {
      if (!input.isNull(row)) {
        moment.set(input, row);
        int date = Dates.yearMonthDay(moment.ticks);
        int at = 0;
        for (DateField field : fields) {
          at = writeField(field, moment, date, out, at);
        }
        texts.setChars(row, out, 0, at);
      }
    }
    return texts;
  }

  private int writeField(DateField field, MutableDateTime moment, int date, char[] out, int at) {
    int width = field.width();
    int seconds = (int) (moment.ticks % Ticks.PER_DAY / Ticks.PER_SECOND);
    int hour = seconds / 3600;
    int month = date / 100 % 100;
    return switch (field.part()) {
      case YEAR -> Digits.padded(date / 10_000, width == 2 ? 2 : 4, out, at);
      case MONTH ->
          width <= 2
              ? number(month, width, out, at)
              : Digits.text(locale.months().get(month - 1 + (width == 3 ? 12 : 0)), out, at);
      case DAY -> number(date % 100, width, out, at);
      case WEEKDAY ->
          Digits.text(
              locale.weekdays().get(Dates.weekday(moment.ticks) + (width <= 3 ? 7 : 0)), out, at);
      case HOUR -> number(twelveHours ? (hour + 11) % 12 + 1 : hour, width, out, at);
      case MINUTE -> number(seconds / 60 % 60, width, out, at);
      case SECOND -> number(seconds % 60, width, out, at);
      case FRACTION ->
          Digits.padded(
              moment.ticks % Ticks.PER_SECOND * 100 / Digits.tenTo(9 - width), width, out, at);
      case HALF_DAY -> Digits.text(hour < 12 ? "AM" : "PM", out, at);
      case OFFSET -> Dates.writeOffset(moment.offsetMinutes, out, at);
      case LITERAL -> {
        out[at] = field.literal();
        yield at + 1;
      }
    };
  }

  private static int number(int value, int width, char[] out, int at) {
    return Digits.padded(value, width > 1 || value > 9 ? 2 : 1, out, at);
  }

  private boolean has(DateField.Part part) {
    return Arrays.stream(fields).anyMatch(field -> field.part() == part);
  }
}
