package dev.rowsh.text;

import dev.rowsh.data.Batch;
import dev.rowsh.files.grid.CellKind;
import dev.rowsh.files.grid.CellWriter;
import dev.rowsh.files.grid.Grid;
import dev.rowsh.files.grid.Layout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The fields of fixed-width text, with their padding. Widths count Unicode characters. */
final class FixedWidthGrid implements Grid {
  /** What sqlcmd and SQL*Plus print below a table. */
  static final Pattern ROW_COUNT =
      Pattern.compile("\\(\\d+ rows? affected\\)|\\d+ rows? selected\\.");

  private final TextInput input;
  private final TextOptions options;
  private final int[] widths;
  private @Nullable FittedLine fitted;

  FixedWidthGrid(TextInput input, TextOptions options) {
    this.input = input;
    this.options = options;
    widths = options.widths().stream().mapToInt(Integer::intValue).toArray();
  }

  @Override
  public Layout layout() {
    // Padding is trimmed when the delimiter is empty. SSIS keeps padding, so it gets a dummy
    // one.
    return new Layout.Lines(
        input.label(),
        options.names(),
        options.fitting() == null ? "" : " ",
        '"',
        widths.length,
        options.rules().shortLines(),
        Map.of());
  }

  @Override
  public void read(CellWriter out, DoubleConsumer progress) throws IOException {
    TextWindow text = TextWindow.of(input, options.rules());
    try {
      while (text.findRow()) {
        int end = text.endOfLine(0);
        if (end > CellWriter.MAX_ROW_CHARS) {
          throw text.tooLong();
        }
        out.startRow(text.row(), text.line());
        split(text.chars(end), end, out);
        text.passRow(end);
        if (text.row() % Batch.ROWS == 0) {
          progress.accept(input.fraction());
        }
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  @Override
  public void close() throws IOException {
    input.close();
  }

  // The last field need not be padded. Any text after it counts as an extra field.
  private void split(char[] line, int length, CellWriter out) {
    TextOptions.Fitting fitting = options.fitting();
    if (fitting != null && fitting.fields() > 0) {
      fitted = fitted == null ? new FittedLine(fitting, "", '"', out) : fitted;
      out.endRow(fit(line, length, fitted));
      return;
    }
    if (length > 0
        && (line[0] == '(' || line[length - 1] == '.')
        && ROW_COUNT.matcher(CharBuffer.wrap(line, 0, length)).matches()) {
      // In one piece, it is known as a footer.
      out.text(0, CellKind.TEXT, line, 0, length);
      out.endRow(1);
      return;
    }
    int fields = 0;
    int start = 0;
    boolean full = true;
    while (fields < widths.length && (start < length || (full && fields == widths.length - 1))) {
      int end = start;
      int left = widths[fields];
      for (; left > 0 && end < length; left--) {
        end += Character.isHighSurrogate(line[end]) ? 2 : 1;
      }
      full = left == 0;
      out.text(fields++, CellKind.TEXT, line, start, end - start);
      start = end;
    }
    if (start < length && !new String(line, start, length - start).isBlank()) {
      out.text(fields++, CellKind.TEXT, line, start, length - start);
    }
    out.endRow(fields);
  }

  private int fit(char[] line, int length, FittedLine fields) {
    for (int field = 0, start = 0; start < length; field++) {
      int end = field < widths.length - 1 ? start : length;
      for (int left = widths[field]; left > 0 && end < length; left--) {
        end += Character.isHighSurrogate(line[end]) ? 2 : 1;
      }
      fields.add(line, start, end - start, false);
      start = end;
    }
    return fields.end();
  }
}
