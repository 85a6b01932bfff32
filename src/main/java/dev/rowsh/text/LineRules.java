package dev.rowsh.text;

import org.jspecify.annotations.Nullable;

/**
 * What the user said about a text file's lines, beyond their delimiter and quote.
 *
 * @param escape one character, empty for none, or null to go by the content
 * @param comment what starts a line that is skipped
 * @param lineEnd the only text that ends a row, or null for any line break
 * @param shortLines whether missing last fields are NULL
 * @param quoteGiven whether the quote was named, so that it is not asked about
 * @param columnsGiven how many columns the script lists, or 0
 */
public record LineRules(
    @Nullable String escape,
    @Nullable String comment,
    @Nullable String lineEnd,
    boolean shortLines,
    boolean quoteGiven,
    int columnsGiven) {
  public static final LineRules DEFAULTS = new LineRules(null, null, null, false, false, 0);

  LineRules withEscape(String found) {
    return new LineRules(found, comment, lineEnd, shortLines, quoteGiven, columnsGiven);
  }

  /** Whether rows end in something other than a line break, such as {@code |##|}. */
  boolean hasTerminator() {
    return lineEnd != null && !lineEnd.matches("\r\n|\r|\n");
  }
}
