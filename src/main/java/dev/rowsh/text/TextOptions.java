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
    @Nullable Fitting fitting)
    implements GridFormat {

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
  }

  public TextOptions(
      @Nullable String delimiter,
      @Nullable Character quote,
      @Nullable Charset encoding,
      List<Integer> widths,
      List<String> names) {
    this(delimiter, quote, encoding, widths, names, null);
  }

  @Override
  public Grid open(SourceFile file) throws IOException {
    TextInput input = TextInput.open(file, encoding);
    try {
      return widths.isEmpty() ? new DelimitedGrid(input, this) : new FixedWidthGrid(input, this);
    } catch (RuntimeException e) {
      input.close();
      throw e;
    }
  }

  /** These options with the delimiter and encoding that an existing file turns out to have. */
  public TextOptions detect(SourceFile file) {
    try (TextInput input = TextInput.open(file, encoding)) {
      String found = widths.isEmpty() ? Delimiters.of(input.label(), input.sample(), this) : null;
      return new TextOptions(found, quote, input.charset(), widths, names, fitting);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }
}
