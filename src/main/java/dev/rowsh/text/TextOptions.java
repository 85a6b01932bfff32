package dev.rowsh.text;

import dev.rowsh.files.SourceFile;
import dev.rowsh.files.grid.Grid;
import dev.rowsh.files.grid.GridFormat;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a text file is written. What is null is found from its content.
 *
 * @param quote null if quotes are ordinary characters
 * @param widths the characters in each field of a fixed-width file; empty for a delimited one
 * @param names the fixed-width fields' names, if the user gave them
 * @param fitting how lines are made to fit the columns, as SSIS does; null if those that do not fit
 *     fail
 */
public record TextOptions(
    @Nullable String delimiter,
    @Nullable Character quote,
    @Nullable Charset encoding,
    List<Integer> widths,
    List<String> names,
    @Nullable Fitting fitting,
    LineRules rules)
    implements GridFormat {
  /** The delimiter that stands for any run of spaces and tabs. */
  static final String SPACES = "spaces";

  /**
   * How many fields a line is given (0 if no columns are named), and whether the whole line follows
   * them as one more.
   */
  public record Fitting(int fields, boolean withLine) {}

  public static final TextOptions DEFAULTS = new TextOptions(null, '"', null, List.of(), List.of());

  public TextOptions {
    String marks = (delimiter == null ? "" : delimiter) + (quote == null ? "" : quote);
    if (marks.contains("\n")
        || marks.contains("\r")
        || (delimiter != null
            && (delimiter.isEmpty() || (quote != null && delimiter.indexOf(quote) >= 0)))) {
      throw new RowshException(
          "delimiter and quote must differ, and neither may be a line break or an empty delimiter");
    }
    if (delimiter != null && !widths.isEmpty()) {
      throw new RowshException("a file has either a delimiter or widths", "leave one of them out");
    }
    String escape = rules.escapeMark();
    if (quote == null && LineRules.QUOTES.equals(rules.escape())) {
      throw new RowshException("escape: 'quotes' needs a quote", "leave out escape or quote");
    }
    if (!escape.isEmpty() && !widths.isEmpty()) {
      throw new RowshException("fixed-width text has no escapes", "leave out escape or widths");
    }
    if (!escape.isEmpty() && (marks + "\r\n").contains(escape)) {
      throw new RowshException(
          "escape must differ from the delimiter, the quote and line breaks",
          "a doubled quote needs no escape option");
    }
    String lineEnd = rules.lineEnd();
    if (lineEnd != null
        && ((delimiter != null && delimiter.startsWith(lineEnd))
            || (quote != null && lineEnd.indexOf(quote) >= 0))) {
      throw new RowshException("lineEnd must differ from the delimiter and the quote");
    }
  }

  public TextOptions(
      @Nullable String delimiter,
      @Nullable Character quote,
      @Nullable Charset encoding,
      List<Integer> widths,
      List<String> names) {
    this(delimiter, quote, encoding, widths, names, null, LineRules.DEFAULTS);
  }

  @Override
  public Grid open(SourceFile file) throws IOException {
    TextInput input = TextInput.open(file, encoding);
    try {
      TextDialects.requireLineEnd(input, rules);
      return widths.isEmpty() ? new DelimitedGrid(input, this) : new FixedWidthGrid(input, this);
    } catch (RuntimeException e) {
      input.close();
      throw e;
    }
  }

  /** These options with the delimiter, escape and encoding of a file that is appended to. */
  TextOptions detect(SourceFile file) {
    try (TextInput input = TextInput.open(file, encoding)) {
      if (!widths.isEmpty()) {
        return new TextOptions(null, quote, input.charset(), widths, names, fitting, rules);
      }
      TextDialect found = TextDialects.of(new FirstLines(input, this));
      if (found.frame() != TextDialect.Frame.NONE) {
        throw new RowshException(
            "cannot append to " + input.label() + ": its lines have borders or quotes around them",
            "write the rows to another file");
      }
      LineRules all = found.foundEscape() ? rules.withEscape(LineRules.QUOTES) : rules;
      return new TextOptions(
          found.delimiter(), quote, input.charset(), widths, names, fitting, all);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }
}
