package dev.rowsh.text;

import org.jspecify.annotations.Nullable;

/**
 * What the user said about a text file's lines, beyond their delimiter and quote.
 *
 * @param escape one character, {@link #QUOTES}, empty for none, or null to go by the content
 * @param comment what starts a line that is skipped
 * @param lineEnd the only text that ends a row, or null for any line break
 * @param shortLines whether missing last fields are NULL
 * @param quoteGiven whether the quote was named, so that it is not asked about
 * @param columnsGiven how many columns the script lists, or 0
 * @param decimalComma whether the given locale writes 1,5 for one and a half
 * @param unwrapsFormulas whether the value {@code ="007"} is 007, or null to ask
 */
public record LineRules(
    @Nullable String escape,
    @Nullable String comment,
    @Nullable String lineEnd,
    boolean shortLines,
    boolean quoteGiven,
    int columnsGiven,
    boolean decimalComma,
    @Nullable Boolean unwrapsFormulas) {
  /** The escape that is a backslash before quotes, backslashes and delimiters only. */
  public static final String QUOTES = "quotes";

  public static final LineRules DEFAULTS =
      new LineRules(null, null, null, false, false, 0, false, null);

  LineRules withEscape(String found) {
    return new LineRules(
        found,
        comment,
        lineEnd,
        shortLines,
        quoteGiven,
        columnsGiven,
        decimalComma,
        unwrapsFormulas);
  }

  /** The escape character that was given, or empty. */
  String escapeMark() {
    return escape == null ? "" : escape.equals(QUOTES) ? "\\" : escape;
  }

  /** Whether rows end in something other than a line break, such as {@code |##|}. */
  boolean hasTerminator() {
    return lineEnd != null && !lineEnd.matches("\r\n|\r|\n");
  }
}
