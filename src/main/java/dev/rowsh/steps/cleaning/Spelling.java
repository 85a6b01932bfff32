package dev.rowsh.steps.cleaning;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A text reduced to what tells it from others: no case, accents or punctuation between words. Signs
 * that carry meaning stay, as in {@code C++}, {@code A-}, {@code -5} and {@code 1.5}.
 *
 * @param words the reduced words, with a space between them
 * @param isCode whether every letter counts, so that no other text is a misspelling of it
 */
public record Spelling(String words, boolean isCode) {
  /** Longer texts are prose, and are compared only whole. */
  static final int LONGEST = 100;

  private static final int LONGEST_ABBREVIATION = 4;
  private static final char LONG_STROKE = 0x338;
  private static final String SILENT = ".'‘’`\"“”!?";
  private static final String JOINING = "-–—_/";
  private static final String PARTING = " ,;:()[]";

  public static Spelling of(String text) {
    String tidy = CleanText.of(text);
    boolean digits = false;
    boolean letters = false;
    boolean lower = false;
    for (int at = 0; at < tidy.length(); at++) {
      char unit = tidy.charAt(at);
      digits |= Character.isDigit(unit);
      letters |= Character.isLetter(unit);
      lower |= Character.isLowerCase(unit);
    }
    if (tidy.contains("@") || !(digits || letters)) {
      return new Spelling(tidy.toLowerCase(Locale.ROOT), true);
    }
    String words = reduce(withoutAccents(tidy.toLowerCase(Locale.ROOT)), digits);
    boolean capitalCode = !lower && (digits || words.length() <= LONGEST_ABBREVIATION);
    return new Spelling(words, capitalCode || words.length() > LONGEST);
  }

  /** A key that ignores spacing. */
  public String fingerprint() {
    StringBuilder key = new StringBuilder(words.length());
    for (int at = 0; at < words.length(); at++) {
      if (words.charAt(at) != ' ' || (isDigit(words, at - 1) && isDigit(words, at + 1))) {
        key.append(words.charAt(at));
      }
    }
    return key.length() == words.length() ? words : key.toString();
  }

  /** A key that ignores word order; null if order may matter, as around numbers. */
  public @Nullable String unordered() {
    if (!words.contains(" ") || words.chars().anyMatch(Character::isDigit)) {
      return null;
    }
    String[] parts = words.split(" ", -1);
    Arrays.sort(parts);
    return String.join(" ", parts);
  }

  private static String withoutAccents(String text) {
    String split = Normalizer.normalize(text, Normalizer.Form.NFD);
    StringBuilder plain = new StringBuilder(split.length());
    for (int at = 0; at < split.length(); at++) {
      char unit = split.charAt(at);
      // The marks of other scripts are letters in their own right, and ≠ is = with a mark.
      if (unit < 0x300 || unit > 0x36f || unit == LONG_STROKE) {
        plain.append(unit);
      }
    }
    return plain.toString();
  }

  private static String reduce(String text, boolean hasDigits) {
    StringBuilder words = new StringBuilder(text.length());
    boolean gap = false;
    for (int at = 0; at < text.length(); at++) {
      char unit = text.charAt(at);
      boolean joining = JOINING.indexOf(unit) >= 0;
      boolean parting = PARTING.indexOf(unit) >= 0;
      if (!(joining || parting || SILENT.indexOf(unit) >= 0) || carriesMeaning(text, at)) {
        words.append(gap && words.length() > 0 ? " " : "").append(unit);
        gap = false;
      } else {
        gap |= parting || (joining && !hasDigits);
      }
    }
    return words.toString();
  }

  private static boolean carriesMeaning(String text, int at) {
    char unit = text.charAt(at);
    boolean afterLetter = at > 0 && Character.isLetter(text.charAt(at - 1));
    if (isDigit(text, at + 1)) {
      return unit != ' ' && !afterLetter;
    }
    if (at == 0 && text.startsWith("- ") && isDigit(text, 2)) {
      return true;
    }
    boolean last = at + 1 == text.length() || text.charAt(at + 1) == ' ';
    return isDigit(text, at - 1)
        ? "'\"".indexOf(unit) >= 0 || (unit == '-' && last)
        : unit == '-' && last && afterLetter;
  }

  private static boolean isDigit(String text, int at) {
    return at >= 0 && at < text.length() && Character.isDigit(text.charAt(at));
  }
}
