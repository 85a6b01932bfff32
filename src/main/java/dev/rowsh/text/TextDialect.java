package dev.rowsh.text;

import java.util.Objects;

/**
 * How one delimited file is read: the options, and what its first lines showed.
 *
 * @param delimiter some text, or {@link TextOptions#SPACES}
 * @param escape a character, or {@link #NONE}
 * @param fields how many most lines have; 0 until that is known
 */
record TextDialect(
    TextOptions options, String delimiter, char quote, char escape, Frame frame, int fields) {
  /** A lone surrogate, which starts no character. */
  static final char NONE = '\uDC01';

  /** What stands around the fields of a line. */
  enum Frame {
    NONE,
    /** Bars and rules, with the values padded to line up. */
    BORDERS,
    /** Quotes, as when a spreadsheet took each line for one cell and saved it again. */
    QUOTES
  }

  static TextDialect of(TextOptions options, String delimiter) {
    String escape = options.rules().escapeMark();
    return new TextDialect(
        options,
        delimiter,
        Objects.requireNonNullElse(options.quote(), NONE),
        escape.isEmpty() ? NONE : escape.charAt(0),
        Frame.NONE,
        0);
  }

  TextDialect withQuote(char other) {
    return new TextDialect(options, delimiter, other, escape, frame, fields);
  }

  TextDialect withEscape(char other) {
    return new TextDialect(options, delimiter, quote, other, frame, fields);
  }

  TextDialect withFrame(Frame other) {
    return new TextDialect(options, delimiter, quote, escape, other, fields);
  }

  TextDialect withFields(int count) {
    return new TextDialect(options, delimiter, quote, escape, frame, count);
  }

  LineRules rules() {
    return options.rules();
  }

  boolean splitsAtSpaces() {
    return delimiter.equals(TextOptions.SPACES);
  }

  /** What stands between two fields when a line is shown. */
  String separator() {
    return splitsAtSpaces() ? " " : delimiter;
  }

  boolean foundEscape() {
    return escape != NONE && rules().escape() == null;
  }

  /** Whether a pair such as {@code \t} fails its row, since it may be part of a path. */
  boolean escapesOnlyQuotes() {
    return foundEscape() || LineRules.QUOTES.equals(rules().escape());
  }

  /** Whether other programs' spellings, such as {@code ="007"}, are understood. SSIS has none. */
  boolean knowsSpellings() {
    return options.fitting() == null;
  }
}
