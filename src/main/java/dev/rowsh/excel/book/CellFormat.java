package dev.rowsh.excel.book;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number format, which is all that makes a number a date or an amount of money.
 *
 * @param code null for one of Excel's built-in formats
 */
public record CellFormat(int id, @Nullable String code, Meaning meaning) {
  public static final CellFormat GENERAL = new CellFormat(0, null, Meaning.NUMBER);

  private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"?|[\\\\_*!].|\\[[^\\]]*]");
  private static final Pattern ELAPSED = Pattern.compile("(?i)\\[(h+|m+|s+)]");
  private static final Pattern CURRENCY = Pattern.compile("\\[\\$[^\\]-]|(?<![\\[_])\\p{Sc}");
  private static final Pattern NOT_DIGITS = Pattern.compile("general|s[.,]0+|am/pm|a/p");

  /** What a number in a format stands for. */
  public enum Meaning {
    NUMBER,
    CURRENCY,
    DATE,
    TIME,
    DURATION
  }

  public static CellFormat of(int id, @Nullable String code) {
    return new CellFormat(id, code, code == null ? builtIn(id) : meaning(code));
  }

  // Those from 27 to 36 and from 50 up are East Asian and Thai.
  private static Meaning builtIn(int id) {
    return switch (id) {
      case 5, 6, 7, 8, 42, 44, 63, 64, 65, 66 -> Meaning.CURRENCY;
      case 14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 34, 35, 36, 71, 72, 73, 74, 77, 81 ->
          Meaning.DATE;
      case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> Meaning.TIME;
      case 46, 79 -> Meaning.DURATION;
      default -> id >= 50 && id <= 58 ? Meaning.DATE : Meaning.NUMBER;
    };
  }

  private static Meaning meaning(String code) {
    if (ELAPSED.matcher(code.replaceAll("\"[^\"]*\"", "")).find()) {
      return Meaning.DURATION;
    }
    String firstSection = LITERALS.matcher(code).replaceAll("").split(";", -1)[0];
    String letters = NOT_DIGITS.matcher(firstSection.toLowerCase(Locale.ROOT)).replaceAll("");
    boolean time = hasAny(letters, "hs");
    if (hasAny(letters, "0#?") || !(time || hasAny(letters, "ymd"))) {
      return CURRENCY.matcher(code).find() ? Meaning.CURRENCY : Meaning.NUMBER;
    }
    boolean seconds = firstSection.toLowerCase(Locale.ROOT).contains("s");
    return (time || seconds) && !hasAny(letters, "yd") && !letters.contains("mmm")
        ? Meaning.TIME
        : Meaning.DATE;
  }

  private static boolean hasAny(String text, String characters) {
    return text.chars().anyMatch(unit -> characters.indexOf(unit) >= 0);
  }
}
