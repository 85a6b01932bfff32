package dev.rowsh.data.convert;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.message.JsLiteral;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads dates in any of a list of formats. It is for one thread. */
final class DateFormats {
  /** One format, checked and ready to read with: a pattern, or else a serial format. */
  record Format(String text, @Nullable DatePattern pattern, @Nullable SerialFormat serial) {
    static Format of(String text, @Nullable Locale locale, DataType type) {
      SerialFormat serial = SerialFormat.named(text);
      if (serial != null) {
        return new Format(text, null, serial);
      }
      DatePattern pattern = new DatePattern(text, DateLocale.of(locale));
      pattern.checkReads(type);
      return new Format(text, pattern, null);
    }
  }

  private final Format[] formats;
  private final Rules rules;
  private final boolean fromNumbers;
  private final NumberSyntax numbers;
  private final DateScanner scanner = new DateScanner();
  private final MutableDecimal figure = new MutableDecimal();
  private final MutableDateTime other = new MutableDateTime();
  private int first;
  private int second;

  DateFormats(List<Format> formats, Rules rules) {
    this.formats = formats.toArray(new Format[0]);
    this.rules = rules;
    fromNumbers = rules.from().isNumber();
    numbers = NumberSyntax.of(fromNumbers ? null : rules.locale());
  }

  static List<Format> parse(Rules rules) {
    return rules.options().formats().stream()
        .map(format -> Format.of(format, rules.locale(), rules.to()))
        .toList();
  }

  /** Reads with every format. After {@code READ}, {@link #conflict} says if two disagreed. */
  DateReading read(TextVector texts, int row, MutableDateTime moment) {
    DateReading result = DateReading.NOT_A_DATE;
    second = -1;
    for (int i = 0; i < formats.length; i++) {
      boolean found = result == DateReading.READ;
      DateReading reading = read(formats[i], texts, row, found ? other : moment);
      if (!found && reading != DateReading.NOT_A_DATE) {
        result = reading;
        first = i;
      } else if (reading == DateReading.READ && !other.isSame(moment)) {
        second = i;
      }
    }
    return result;
  }

  /** The two formats that read the last value differently, or null. */
  @Nullable String conflict() {
    return second < 0
        ? null
        : JsLiteral.quote(formats[first].text) + " and " + JsLiteral.quote(formats[second].text);
  }

  private DateReading read(Format format, TextVector texts, int row, MutableDateTime moment) {
    char[] text = texts.chars();
    int start = texts.start(row);
    int end = texts.end(row);
    if (format.pattern != null) {
      int zeros = fromNumbers ? lostZeros(format.text, end - start) : 0;
      if (zeros > 0) {
        scanner.reset(
            ("0".repeat(zeros) + texts.getString(row)).toCharArray(), 0, zeros + end - start);
      } else {
        scanner.reset(text, start, end);
      }
      return format.pattern.read(scanner, moment);
    }
    // Number cells and JSON numbers come as text with a decimal point, whatever the locale.
    return format.serial != null
            && (numbers.read(text, start, end, figure)
                || NumberSyntax.of(null).read(text, start, end, figure))
        ? format.serial.read(figure.toDecimal(), moment)
        : DateReading.NOT_A_DATE;
  }

  /** How many leading zeros a number has lost: one, for 1022021 in the format ddMMyyyy. */
  private int lostZeros(String format, int digits) {
    int lost = format.length() - digits;
    return lost > 0
            && (lost == 1 || rules.to().family() == TypeKind.Family.TIME)
            && format.chars().allMatch(Character::isLetter)
            && !format.regionMatches(true, 0, "yyyy", 0, 4)
        ? lost
        : 0;
  }
}
