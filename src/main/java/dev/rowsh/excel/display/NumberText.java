package dev.rowsh.excel.display;

import dev.rowsh.excel.display.Section.Kind;
import dev.rowsh.excel.display.Section.Token;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.poi.ss.format.SimpleFraction;
import org.apache.poi.ss.usermodel.ExcelGeneralNumberFormat;

/** Puts the digits of a number into the placeholders {@code 0}, {@code #} and {@code ?}. */
final class NumberText {
  private static final MathContext EXCEL_DIGITS = new MathContext(15, RoundingMode.HALF_UP);
  private static final int LONGEST_DENOMINATOR = 7;
  private static final ThreadLocal<ExcelGeneralNumberFormat> GENERAL =
      ThreadLocal.withInitial(() -> new ExcelGeneralNumberFormat(Locale.US));

  private final List<Token> tokens;

  /** What each token shows. */
  private final String[] shown;

  private boolean grouped;
  private boolean roundsToZero;

  private NumberText(List<Token> tokens) {
    this.tokens = tokens;
    shown = tokens.stream().map(Token::text).toArray(String[]::new);
  }

  static String of(List<Token> tokens, double value) {
    NumberText text = new NumberText(tokens);
    text.write(Math.abs(value));
    String digits = String.join("", text.shown).strip();
    return value < 0 && !text.roundsToZero && !digits.isEmpty() ? "-" + digits : digits;
  }

  static String general(double value) {
    return GENERAL.get().format(value).replaceFirst("E(?=\\d)", "E+");
  }

  private void write(double value) {
    int general = find(0, token -> token.is("general") || token.is("@"));
    if (general < shown.length) {
      shown[general] = general(value);
      return;
    }
    if (find(0, Token::isDigit) == shown.length) {
      return;
    }
    BigDecimal number = BigDecimal.valueOf(value).round(EXCEL_DIGITS).movePointRight(scaling());
    int exponent = find(0, token -> token.is("e+") || token.is("e-"));
    int slash = find(0, token -> token.is("/"));
    if (exponent < shown.length) {
      scientific(number, exponent);
    } else if (slash > 0 && slash < shown.length && isFraction(slash)) {
      fraction(number, slash);
    } else {
      decimal(number, shown.length);
    }
  }

  /** The power of ten that percent signs and commas ask for. A comma within the digits groups. */
  private int scaling() {
    int power = 0;
    int point = find(0, token -> token.is("."));
    boolean afterDigit = false;
    for (int at = 0; at < shown.length; at++) {
      Token token = tokens.get(at);
      if (token.is(",") && afterDigit) {
        shown[at] = "";
        int next = find(at, other -> !other.is(","));
        if (next < shown.length && tokens.get(next).isDigit()) {
          grouped |= at < point;
        } else {
          power -= 3;
        }
      } else {
        afterDigit = token.isDigit() || token.is(".");
        power += token.is("%") ? 2 : 0;
      }
    }
    return power;
  }

  private void decimal(BigDecimal number, int end) {
    int point = point(end);
    int[] places = digits(point, end);
    BigDecimal rounded = number.setScale(places.length, RoundingMode.HALF_UP);
    roundsToZero = rounded.signum() == 0;
    String[] parts = (rounded.toPlainString() + ".").split("\\.", -1);
    String whole = parts[0].equals("0") ? "" : parts[0];
    if (digits(0, point).length == 0 && point < end) {
      shown[point] = whole + ".";
    } else {
      fill(digits(0, point), whole, grouped);
    }
    boolean needed = false;
    for (int at = places.length - 1; at >= 0; at--) {
      needed |= parts[1].charAt(at) != '0';
      shown[places[at]] = needed ? parts[1].substring(at, at + 1) : padding(places[at]);
    }
  }

  // With several places before the point, the power is a multiple of their count: 12.3E+3.
  private void scientific(BigDecimal number, int mark) {
    int wholePlaces = digits(0, point(mark)).length;
    int power = power(number, wholePlaces);
    BigDecimal rounded =
        number.setScale(digits(point(mark), mark).length - power, RoundingMode.HALF_UP);
    power = power(rounded, wholePlaces);
    decimal(rounded.movePointLeft(power), mark);
    shown[mark] = shown[mark].charAt(0) + (power < 0 ? "-" : shown[mark].endsWith("+") ? "+" : "");
    fill(digits(mark, shown.length), Integer.toString(Math.abs(power)), false);
  }

  private static int power(BigDecimal number, int wholePlaces) {
    int digits = number.precision() - number.scale();
    if (number.signum() == 0) {
      return 0;
    }
    return wholePlaces == 0 ? digits : Math.floorDiv(digits - 1, wholePlaces) * wholePlaces;
  }

  // 000/0000 is a fraction too; a code such as that needs its slash escaped.
  private boolean isFraction(int slash) {
    return tokens.get(slash - 1).isDigit()
        && slash + 1 < shown.length
        && isDenominator(tokens.get(slash + 1));
  }

  private static boolean isDenominator(Token token) {
    return token.isDigit() || (token.kind() == Kind.LITERAL && token.text().matches("[1-9]"));
  }

  private void fraction(BigDecimal number, int slash) {
    int start = slash;
    while (start > 0 && tokens.get(start - 1).isDigit()) {
      start--;
    }
    int end = find(slash + 1, token -> !isDenominator(token));
    int length = Math.min(LONGEST_DENOMINATOR, end - slash - 1);
    boolean fixed = !tokens.get(slash + 1).isDigit();
    BigDecimal part = number.remainder(BigDecimal.ONE);
    BigDecimal denominator =
        fixed
            ? new BigDecimal(
                String.join("", Arrays.copyOfRange(shown, slash + 1, end)).replaceAll("\\D", "0"))
            : BigDecimal.valueOf(denominator(part.doubleValue(), (int) Math.pow(10, length) - 1));
    BigDecimal all = number.multiply(denominator).setScale(0, RoundingMode.HALF_UP);
    roundsToZero = all.signum() == 0;
    int[] wholePlaces = digits(0, start);
    BigDecimal numerator = all;
    if (wholePlaces.length > 0) {
      BigDecimal whole = all.divide(denominator, 0, RoundingMode.DOWN);
      numerator = all.remainder(denominator);
      fill(wholePlaces, whole.signum() == 0 && !roundsToZero ? "" : whole.toPlainString(), grouped);
      if (numerator.signum() == 0 && !tokens.get(slash - 1).is("0")) {
        Arrays.fill(shown, wholePlaces[wholePlaces.length - 1] + 1, end, " ");
        return;
      }
    }
    fill(digits(start, slash), numerator.toPlainString(), false);
    if (!fixed) {
      fill(digits(slash, end), denominator.toPlainString(), false);
      String below = String.join("", Arrays.copyOfRange(shown, slash + 1, end));
      Arrays.fill(shown, slash + 1, end, "");
      shown[slash + 1] = below.strip() + " ".repeat(below.length() - below.strip().length());
    }
  }

  // Excel takes the last convergent of the continued fraction that fits.
  private static int denominator(double part, int most) {
    return part * most < 0.5
        ? 1
        : SimpleFraction.buildFractionMaxDenominator(part, most).getDenominator();
  }

  /** Fills places from the right. The first also takes the digits that have no place. */
  private void fill(int[] places, String digits, boolean thousands) {
    int count = places.length == 0 ? 0 : Math.max(places.length, digits.length());
    Arrays.stream(places).forEach(place -> shown[place] = "");
    for (int fromRight = count - 1; fromRight >= 0; fromRight--) {
      int place = places[Math.max(0, places.length - 1 - fromRight)];
      int at = digits.length() - 1 - fromRight;
      String digit = at >= 0 ? digits.substring(at, at + 1) : padding(place);
      boolean comma = thousands && fromRight > 0 && fromRight % 3 == 0;
      shown[place] += digit + (!comma ? "" : digit.isBlank() ? digit : ",");
    }
  }

  private String padding(int place) {
    return tokens.get(place).is("0") ? "0" : tokens.get(place).is("?") ? " " : "";
  }

  private int point(int end) {
    return Math.min(end, find(0, token -> token.is(".")));
  }

  private int[] digits(int from, int end) {
    return IntStream.range(from, end).filter(at -> tokens.get(at).isDigit()).toArray();
  }

  /** The place of the next such token, or the end. */
  private int find(int from, Predicate<Token> wanted) {
    int at = from;
    while (at < shown.length && !wanted.test(tokens.get(at))) {
      at++;
    }
    return at;
  }
}
