package dev.rowsh.excel.display;

import dev.rowsh.excel.display.Section.Kind;
import dev.rowsh.excel.display.Section.Token;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import org.apache.poi.util.LocaleID;
import org.jspecify.annotations.Nullable;

/** Shows a serial number as a date, a time of day or an elapsed time. */
final class DateText {
  private static final long DAY = 86_400_000;
  private static final int LAST_DAY = 2_958_465;
  private static final int DAYS_TO_1904 = 1462;

  /** Excel counts a 29 February 1900, which never was. */
  private static final int FALSE_LEAP_DAY = 60;

  private final List<Token> tokens;
  private final Locale locale;
  private final long milliseconds;
  private final long days;
  private final LocalDate date;
  private final boolean twelveHours;

  private DateText(List<Token> tokens, Locale locale, double serial, boolean from1904) {
    this.tokens = tokens;
    this.locale = locale;
    int decimals = (int) tokens.stream().filter(token -> token.is("0")).count();
    long unit = (long) Math.pow(10, Math.max(0, 3 - decimals));
    milliseconds = (Math.round(serial * DAY) + unit / 2) / unit * unit;
    days = milliseconds / DAY + (from1904 ? DAYS_TO_1904 : 0);
    date = LocalDate.of(1899, 12, days < FALSE_LEAP_DAY ? 31 : 30).plusDays(Math.max(1, days));
    twelveHours = tokens.stream().anyMatch(token -> letter(token) == 'a');
  }

  /** Null if the section is for another calendar or other numerals. */
  static @Nullable String of(Section section, double serial, boolean from1904) {
    List<Token> tokens =
        switch (section.locale()) {
          case "f800", "x-sysdate" -> Section.parse("dddd, mmmm d, yyyy").get(0).tokens();
          case "f400", "x-systime" -> Section.parse("h:mm:ss AM/PM").get(0).tokens();
          default -> section.tokens();
        };
    Locale locale = locale(section.locale());
    if (locale == null || section.has(Kind.ERA)) {
      return null;
    }
    boolean hasDate = tokens.stream().anyMatch(token -> "yd".indexOf(letter(token)) >= 0);
    if (Math.abs(serial) + (from1904 ? DAYS_TO_1904 : 0) >= LAST_DAY + 1
        || (serial < 0 && hasDate && !from1904)) {
      return FormatCode.OVERFLOW;
    }
    return (serial < 0 ? "-" : "")
        + new DateText(tokens, locale, Math.abs(serial), from1904).text();
  }

  // The hexadecimal form has a byte each for the numerals and the calendar, then the language.
  private static @Nullable Locale locale(String tag) {
    if (!tag.matches("[0-9a-f]{1,8}")) {
      boolean system = tag.isEmpty() || tag.startsWith("x-");
      return system ? Locale.US : tag.contains(",") ? null : Locale.forLanguageTag(tag);
    }
    long id = Long.parseLong(tag, 16);
    if (id >> 24 > 1 || (id >> 16 & 0xFF) > 2) {
      return null;
    }
    LocaleID known = LocaleID.lookupByLcid((int) id & 0xFFFF);
    return known == null ? Locale.US : Locale.forLanguageTag(known.getLanguageTag());
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    String decimals = padded(milliseconds % 1000, 3);
    int used = 0;
    for (int at = 0; at < tokens.size(); at++) {
      Token token = tokens.get(at);
      if (token.is("0") && used < decimals.length()) {
        text.append(decimals.charAt(used++));
      } else {
        text.append(token.kind() == Kind.DATE ? field(at) : token.text());
      }
    }
    return text.toString();
  }

  private String field(int at) {
    String code = tokens.get(at).text();
    boolean elapsed = code.startsWith("[");
    int length = code.length() - (elapsed ? 2 : 0);
    long seconds = milliseconds / 1000;
    long hour = seconds / 3600 % 24;
    return switch (letter(tokens.get(at))) {
      case 'y' -> length > 2 ? padded(date.getYear(), 4) : padded(date.getYear() % 100, 2);
      case 'd' -> day(length);
      case 'h' ->
          padded(elapsed ? seconds / 3600 : twelveHours ? (hour + 11) % 12 + 1 : hour, length);
      case 's' -> padded(elapsed ? seconds : seconds % 60, length);
      case 'a' -> (length > 3 ? "AM/PM" : code).split("/", -1)[hour < 12 ? 0 : 1];
      default ->
          elapsed || (length <= 2 && (neighbour(at, -1) == 'h' || neighbour(at, 1) == 's'))
              ? padded(elapsed ? seconds / 60 : seconds / 60 % 60, length)
              : month(length);
    };
  }

  private String day(int length) {
    if (length > 2) {
      return DayOfWeek.SATURDAY
          .plus(days)
          .getDisplayName(length > 3 ? TextStyle.FULL : TextStyle.SHORT, locale);
    }
    return padded(days == 0 ? 0 : days == FALSE_LEAP_DAY ? 29 : date.getDayOfMonth(), length);
  }

  private String month(int length) {
    if (length <= 2) {
      return padded(date.getMonthValue(), length);
    }
    // Some languages, such as Polish, inflect a month that has a day beside it.
    boolean withDay = tokens.stream().anyMatch(token -> letter(token) == 'd');
    TextStyle style =
        length == 3
            ? TextStyle.SHORT_STANDALONE
            : withDay ? TextStyle.FULL : TextStyle.FULL_STANDALONE;
    String name = date.getMonth().getDisplayName(style, locale);
    return length == 5 ? name.substring(0, 1) : name;
  }

  /** The letter of the nearest field before or after, which tells minutes from months. */
  private char neighbour(int from, int step) {
    for (int at = from + step; at >= 0 && at < tokens.size(); at += step) {
      if (tokens.get(at).kind() == Kind.DATE) {
        return letter(tokens.get(at));
      }
    }
    return ' ';
  }

  private static char letter(Token token) {
    return token.kind() == Kind.DATE
        ? Character.toLowerCase(token.text().charAt(token.text().startsWith("[") ? 1 : 0))
        : ' ';
  }

  private static String padded(long number, int length) {
    String digits = Long.toString(number);
    return "0".repeat(Math.max(0, length - digits.length())) + digits;
  }
}
