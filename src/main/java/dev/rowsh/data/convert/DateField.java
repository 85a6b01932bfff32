package dev.rowsh.data.convert;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.List;

/**
 * One part of a date format. The letters are Java's, and also those of .NET, Excel and SQL where
 * they cannot mean anything else.
 *
 * @param width how many times its letter is repeated
 * @param literal the character that a {@code LITERAL} stands for
 */
record DateField(Part part, int width, char literal) {
  enum Part {
    YEAR,
    MONTH,
    DAY,
    WEEKDAY,
    HOUR,
    MINUTE,
    SECOND,
    FRACTION,
    HALF_DAY,
    OFFSET,
    LITERAL
  }

  boolean isDigits() {
    return switch (part) {
      case YEAR, DAY, HOUR, MINUTE, SECOND, FRACTION -> true;
      case MONTH -> width <= 2;
      default -> false;
    };
  }

  static List<DateField> parse(String pattern) {
    List<DateField> fields = new ArrayList<>();
    Part previous = Part.LITERAL;
    boolean quoted = false;
    int at = 0;
    while (at < pattern.length()) {
      char c = pattern.charAt(at);
      int end = at + 1;
      if (c == '\'' && !pattern.startsWith("'", end)) {
        quoted = !quoted;
      } else if (quoted || c > 'z' || !Character.isLetter(c) || c == 'T') {
        fields.add(new DateField(Part.LITERAL, 1, c));
        end += c == '\'' ? 1 : 0;
      } else {
        while (end < pattern.length() && pattern.charAt(end) == c) {
          end++;
        }
        previous = part(pattern, c, end - at, previous, pattern.substring(end));
        if (previous == Part.FRACTION && end - at > 9) {
          throw invalid(pattern, "a second has at most 9 digits");
        }
        fields.add(new DateField(previous, end - at, '\0'));
      }
      at = end;
    }
    if (quoted || previous == Part.LITERAL) {
      throw invalid(pattern, quoted ? "a quote is not closed" : "it has no part of a date");
    }
    return fields;
  }

  private static Part part(String pattern, char letter, int width, Part previous, String rest) {
    return switch (letter) {
      case 'y', 'Y', 'u' -> Part.YEAR;
      case 'M', 'm' -> {
        boolean inTime = previous == Part.HOUR || rest.startsWith(":s") || rest.startsWith(":S");
        yield inTime && width <= 2 ? Part.MINUTE : Part.MONTH;
      }
      case 'd', 'D' -> {
        if (letter == 'D' && width > 2) {
          throw invalid(pattern, "the day of the year is not supported; EEE is the weekday");
        }
        yield width <= 2 ? Part.DAY : Part.WEEKDAY;
      }
      case 'E' -> Part.WEEKDAY;
      case 'H', 'h' -> Part.HOUR;
      case 's' -> Part.SECOND;
      case 'S' -> previous == Part.MINUTE ? Part.SECOND : Part.FRACTION;
      case 'f', 'F' -> Part.FRACTION;
      case 'a', 't' -> Part.HALF_DAY;
      case 'X', 'x', 'Z', 'z', 'K' -> Part.OFFSET;
      default -> throw invalid(pattern, "the letter " + letter + " stands for no part of a date");
    };
  }

  static RowshException invalid(String pattern, String why) {
    return new RowshException(
        JsLiteral.quote(pattern) + " is not a usable date format: " + why,
        "write it like 'dd/MM/yyyy HH:mm:ss', with other letters in single quotes");
  }
}
