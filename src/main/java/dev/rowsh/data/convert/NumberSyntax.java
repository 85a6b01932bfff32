package dev.rowsh.data.convert;

import dev.rowsh.data.Digits;
import dev.rowsh.data.Spaces;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How numbers are written in a locale, and a strict reader of them.
 *
 * @param group the mark between groups of digits, or 0 if there are none
 * @param currency the symbol that may stand before or after the number, or empty
 * @param lakhs whether groups before the last may have two digits, as in India
 */
record NumberSyntax(char point, char group, String currency, boolean lakhs) {
  private static final NumberSyntax NEUTRAL = new NumberSyntax('.', '\0', "", false);
  private static final NumberSyntax US = new NumberSyntax('.', ',', "$", false);

  /** The commonest ways to write numbers, by a locale of each, to suggest one that fits a text. */
  static final List<Map.Entry<String, NumberSyntax>> COMMON =
      List.of(
          Map.entry("en-US", US),
          Map.entry("de-DE", new NumberSyntax(',', '.', "\u20ac", false)),
          Map.entry("en-GB", new NumberSyntax('.', ',', "\u00a3", false)),
          Map.entry("fr-FR", new NumberSyntax(',', ' ', "\u20ac", false)));

  /** Past these no type can hold the number, and exact arithmetic on it would take long. */
  private static final int LONGEST = 1100;

  private static final int LARGEST_EXPONENT = 2000;

  static NumberSyntax of(@Nullable Locale locale) {
    if (locale == null || locale.equals(Locale.US)) {
      return locale == null ? NEUTRAL : US;
    }
    DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
    return new NumberSyntax(
        symbols.getDecimalSeparator(),
        symbols.getGroupingSeparator(),
        symbols.getCurrencySymbol(),
        locale.getCountry().equals("IN"));
  }

  /** Reads a number into {@code figure}, and tells whether the text is one. */
  boolean read(char[] text, int start, int end, MutableDecimal figure) {
    int from = Spaces.skip(text, start, end);
    int to = Spaces.skipBack(text, from, end);
    if (from == to || to - from > LONGEST) {
      return false;
    }
    return readSigned(text, from, to, figure)
        || (!currency.isEmpty() && readAmount(new String(text, from, to - from), figure));
  }

  /**
   * Reads an amount of money: with the currency's symbol, or negative by brackets or a last minus.
   */
  private boolean readAmount(String text, MutableDecimal figure) {
    int symbol = text.indexOf(currency);
    String rest = text;
    if (symbol >= 0) {
      String before = text.substring(0, symbol);
      String after = text.substring(symbol + currency.length());
      if (before.length() > 1 && after.length() > 1) {
        return false;
      }
      if (before.chars().anyMatch(Character::isDigit)
          && after.chars().anyMatch(Character::isDigit)) {
        return false;
      }
      rest = (before + after).strip();
    }
    char[] chars = rest.toCharArray();
    boolean brackets = rest.startsWith("(") && rest.endsWith(")");
    int from = brackets || rest.startsWith("-") ? 1 : 0;
    int to = brackets || (from == 0 && rest.endsWith("-")) ? chars.length - 1 : chars.length;
    boolean negative = to - from < chars.length;
    from = Spaces.skip(chars, from, to);
    if (!readUnsigned(chars, from, Spaces.skipBack(chars, from, to), figure)) {
      return false;
    }
    if (negative) {
      figure.negate();
    }
    return true;
  }

  private boolean readSigned(char[] text, int start, int end, MutableDecimal figure) {
    boolean negative = text[start] == '-' || text[start] == '\u2212';
    if (!readUnsigned(text, negative || text[start] == '+' ? start + 1 : start, end, figure)) {
      return false;
    }
    if (negative) {
      figure.negate();
    }
    return true;
  }

  private boolean readUnsigned(char[] text, int start, int end, MutableDecimal figure) {
    long value = 0;
    int digits = 0;
    int wholeDigits = -1;
    boolean grouped = false;
    int at = start;
    for (; at < end; at++) {
      char c = text[at];
      if (c >= '0' && c <= '9') {
        value = value * 10 + (c - '0');
        digits++;
      } else if (wholeDigits < 0 && c == point) {
        wholeDigits = digits;
      } else if (wholeDigits < 0 && isGroupMark(c)) {
        grouped = true;
      } else {
        break;
      }
    }
    int exponent = at == end ? 0 : exponent(text, at, end);
    if (digits == 0
        || exponent == Integer.MIN_VALUE
        || (grouped && !isWellGrouped(text, start, at))) {
      return false;
    }
    int scale = (wholeDigits < 0 ? 0 : digits - wholeDigits) - exponent;
    if (digits <= Digits.LONG_DIGITS) {
      figure.set(value, scale);
    } else {
      figure.set(new BigDecimal(allDigits(text, start, at), scale));
    }
    return true;
  }

  private boolean isGroupMark(char c) {
    return group != '\0'
        && (c == group
            || (Spaces.is(group) && c >= ' ' && Spaces.is(c))
            || (group == '\u2019' && c == '\''));
  }

  /** Whether the marks stand where they belong, so that a German 1.5 is never read as 15. */
  private boolean isWellGrouped(char[] text, int start, int end) {
    int run = 0;
    boolean first = true;
    for (int at = start; at < end && text[at] != point; at++) {
      if (isGroupMark(text[at])) {
        if (!(first
            ? run >= 1 && run <= 3 && text[start] != '0'
            : run == 3 || (lakhs && run == 2))) {
          return false;
        }
        first = false;
        run = 0;
      } else {
        run++;
      }
    }
    return run == 3;
  }

  private static BigInteger allDigits(char[] text, int start, int end) {
    StringBuilder digits = new StringBuilder(end - start);
    for (int at = start; at < end; at++) {
      if (text[at] >= '0' && text[at] <= '9') {
        digits.append(text[at]);
      }
    }
    return new BigInteger(digits.toString());
  }

  /** The value of an ending such as {@code E-5}, or {@code Integer.MIN_VALUE} if it is not one. */
  private static int exponent(char[] text, int start, int end) {
    int at = start + 1;
    boolean negative = at < end && text[at] == '-';
    if (negative || (at < end && text[at] == '+')) {
      at++;
    }
    if ((text[start] != 'e' && text[start] != 'E') || at == end) {
      return Integer.MIN_VALUE;
    }
    int value = 0;
    for (; at < end; at++) {
      if (text[at] < '0' || text[at] > '9') {
        return Integer.MIN_VALUE;
      }
      value = Math.min(LARGEST_EXPONENT, value * 10 + (text[at] - '0'));
    }
    return negative ? -value : value;
  }
}
