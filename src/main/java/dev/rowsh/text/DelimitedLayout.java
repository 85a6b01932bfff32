package dev.rowsh.text;

import dev.rowsh.data.OwnDecimals;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.files.EditedText;
import dev.rowsh.message.Excerpt;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Fields between delimiters, quoted only where they must be. NULL is nothing; empty text is quoted.
 */
final class DelimitedLayout implements LineLayout {

  private final String delimiter;
  private final char delimiterStart;
  private final boolean isDelimiterLong;
  private final @Nullable Character quote;
  private final char escape;
  private final String lineEnd;
  private final boolean terminated;
  private final boolean likeSsis;
  private final boolean areFiguresBare;
  private final boolean[] needsQuotes = new boolean[Character.MAX_VALUE + 1];

  /**
   * {@code alsoQuoted} adds to what needs quotes. SSIS quotes every field or none, whatever it
   * holds.
   */
  DelimitedLayout(TextDialect dialect, String alsoQuoted) {
    likeSsis = dialect.options().fitting() != null;
    delimiter = dialect.delimiter();
    delimiterStart = delimiter.charAt(0);
    isDelimiterLong = delimiter.length() > 1;
    quote = dialect.options().quote();
    escape = dialect.escape();
    lineEnd = Objects.requireNonNullElse(dialect.rules().lineEnd(), "\n");
    terminated = dialect.rules().hasTerminator();
    String special =
        delimiter
            + "\r\n"
            + lineEnd.charAt(0)
            + (escape == TextDialect.NONE ? "" : escape)
            + (quote == null
                ? ""
                : alsoQuoted + quote + TextStyle.BYTE_ORDER_MARK + '\0' + TextWindow.CTRL_Z);
    special.chars().forEach(character -> needsQuotes[character] = true);
    areFiguresBare = OwnDecimals.FIGURES.chars().noneMatch(figure -> needsQuotes[figure]);
  }

  @Override
  public Conversion fit(int column, boolean isText) {
    return quote == null && escape == TextDialect.NONE && !likeSsis
        ? this::failWhatNeedsQuotes
        : (input, problems) -> input;
  }

  private Vector failWhatNeedsQuotes(Vector input, Problems problems) {
    TextVector text = (TextVector) input;
    EditedText edits = new EditedText(text);
    for (int row = 0; row < text.size(); row++) {
      String value = text.isNull(row) ? "" : text.getString(row);
      if (value.contains(delimiter)
          || (terminated
              ? (value + lineEnd).indexOf(lineEnd) < value.length()
              : value.contains("\n") || value.contains("\r"))) {
        problems.add(
            row,
            Problem.invalid(
                Excerpt.quoted(value) + " has the delimiter or a line break, and quoting is off",
                value,
                "leave out the quote option, or choose another delimiter"));
        edits.set(row, null);
      }
    }
    return edits.result();
  }

  @Override
  public void write(TextVector[] columns, int row, Chars out) {
    for (int column = 0; column < columns.length; column++) {
      if (column > 0 && isDelimiterLong) {
        out.add(delimiter);
      } else if (column > 0) {
        out.add(delimiterStart);
      }
      TextVector text = columns[column];
      if (likeSsis) {
        boolean isNull = text.isNull(row);
        quoted(text.chars(), isNull ? 0 : text.start(row), isNull ? 0 : text.end(row), out);
      } else if (!text.isNull(row)) {
        int start = text.start(row);
        int end = text.end(row);
        if (areFiguresBare && text.isKnownFigures()) {
          out.add(text.chars(), start, end);
        } else if (start == end || !out.addUnless(needsQuotes, text.chars(), start, end)) {
          quoted(text.chars(), start, end, out);
        }
      }
    }
  }

  private void escaped(char[] chars, int start, int end, Chars out) {
    String mark = quote == null ? "" : quote.toString();
    out.add(mark);
    for (int i = start; i < end; i++) {
      char unit = chars[i];
      boolean special = quote == null ? needsQuotes[unit] : unit == quote || unit == escape;
      int control = special && escape == '\\' ? "\n\r\t".indexOf(unit) : -1;
      if (special) {
        out.add(escape);
      }
      out.add(control < 0 ? unit : "nrt".charAt(control));
    }
    out.add(mark);
  }

  private void quoted(char[] chars, int start, int end, Chars out) {
    if (escape != TextDialect.NONE) {
      escaped(chars, start, end, out);
      return;
    }
    if (quote == null) {
      out.add(chars, start, end);
      return;
    }
    char mark = quote;
    out.add(mark);
    int from = start;
    for (int i = start; i < end; i++) {
      if (chars[i] == mark) {
        // The quote ends this piece and starts the next, which doubles it.
        out.add(chars, from, i + 1);
        from = i;
      }
    }
    out.add(chars, from, end);
    out.add(mark);
  }
}
