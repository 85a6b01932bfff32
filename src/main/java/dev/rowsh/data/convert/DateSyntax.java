package dev.rowsh.data.convert;

import dev.rowsh.data.Dates;

/**
 * Reads dates and times that come without a format: ISO, with month names, or in a locale's order.
 */
final class DateSyntax {
  private static final int NAME = 0;

  private final DateLocale locale;

  DateSyntax(DateLocale locale) {
    this.locale = locale;
  }

  DateReading read(DateScanner text, MutableDateTime moment) {
    moment.set(0, false);
    if (!startsWithTime(text)) {
      // Most dates are ISO, and take the short way.
      moment.set(text.isoDate(), true);
      DateReading date = moment.ticks >= 0 ? DateReading.READ : readDate(text, moment);
      // Hungarian, Croatian and Korean dates end in a point.
      text.take('.');
      if (date != DateReading.READ || text.atEnd()) {
        return date;
      }
      boolean separated = text.take('T') || text.take(',');
      if (!text.takeSpaces() && !separated) {
        return DateReading.NOT_A_DATE;
      }
    }
    return readTime(text, moment);
  }

  private static boolean startsWithTime(DateScanner text) {
    return text.peek(1) == ':' || text.peek(2) == ':';
  }

  /** Reads three fields; a field's width is its count of digits, or {@link #NAME}. */
  private DateReading readDate(DateScanner text, MutableDateTime moment) {
    int first = field(text);
    if (first < 0 && text.name(locale.weekdays(), 7) >= 0) {
      separator(text);
      first = field(text);
    }
    int firstWidth = text.digits();
    int second =
        first >= 0 && (separator(text) || firstWidth == NAME || !text.isDigit(0))
            ? field(text)
            : -1;
    int secondWidth = text.digits();
    int third = second >= 0 && (separator(text) || secondWidth == NAME) ? text.number(4) : -1;
    int thirdWidth = text.digits();
    if (third < 0 || secondWidth > 2 || firstWidth == 3 || text.peek(0) == ':') {
      return DateReading.NOT_A_DATE;
    }
    if (firstWidth == 4) {
      return thirdWidth <= 2 ? date(first, second, third, moment) : DateReading.NOT_A_DATE;
    }
    if ((thirdWidth != 4 && thirdWidth != 2) || (firstWidth == NAME && secondWidth == NAME)) {
      return DateReading.NOT_A_DATE;
    }
    DateLocale.Order order = locale.order();
    int year = thirdWidth == 2 ? DateScanner.fullYear(third) : third;
    if (firstWidth == NAME || secondWidth == NAME) {
      if (thirdWidth == 2 && order == DateLocale.Order.UNKNOWN) {
        return DateReading.NEEDS_CENTURY;
      }
      return firstWidth == NAME
          ? date(year, first, second, moment)
          : date(year, second, first, moment);
    }

    if (Dates.ticks(year, first, second) < 0 && Dates.ticks(year, second, first) < 0) {
      return DateReading.NO_SUCH_DATE;
    }
    if (order == DateLocale.Order.UNKNOWN || order == DateLocale.Order.YEAR_FIRST) {
      return DateReading.NEEDS_ORDER;
    }
    DateReading reading =
        order == DateLocale.Order.DAY_FIRST
            ? date(year, second, first, moment)
            : date(year, first, second, moment);
    return reading == DateReading.READ ? reading : DateReading.SWAPPED;
  }

  private int field(DateScanner text) {
    int number = text.number(4);
    if (number >= 0) {
      if (text.peek(0) > '9') {
        text.takeOrdinal();
      }
      return number;
    }
    int month = text.name(locale.months(), 12);
    return month < 0 ? -1 : month + 1;
  }

  private static boolean separator(DateScanner text) {
    boolean marked = text.take('-') || text.take('/') || text.take('.') || text.take(',');
    return text.takeSpaces() || marked;
  }

  private static DateReading date(int year, int month, int day, MutableDateTime moment) {
    moment.set(Dates.ticks(year, month, day), true);
    return moment.ticks < 0 ? DateReading.NO_SUCH_DATE : DateReading.READ;
  }

  private static DateReading readTime(DateScanner text, MutableDateTime moment) {
    int hour = text.number(2);
    boolean hasMinute = text.take(':');
    int minute = hasMinute ? text.number(2) : 0;
    int second = 0;
    if (hasMinute && text.take(':')) {
      second = text.number(2);
      if ((text.take('.') || text.take(',') || text.take(':')) && !text.fraction(moment)) {
        return DateReading.NOT_A_DATE;
      }
    }
    text.takeSpaces();
    int halfDay = text.halfDay();
    text.takeSpaces();
    boolean wellFormed = hour >= 0 && minute >= 0 && second >= 0 && (hasMinute || halfDay >= 0);
    if (!wellFormed || !(text.atEnd() || (text.offset(moment) && text.atEnd()))) {
      return DateReading.NOT_A_DATE;
    }
    boolean exists =
        (halfDay < 0 || hour <= 12)
            && moment.addTime(halfDay < 0 ? hour : hour % 12 + halfDay, minute, second);
    return exists ? DateReading.READ : DateReading.NO_SUCH_DATE;
  }
}
