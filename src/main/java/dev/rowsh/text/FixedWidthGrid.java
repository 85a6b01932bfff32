package dev.rowsh.text;

import dev.rowsh.files.grid.CellKind;
import dev.rowsh.files.grid.CellWriter;
import dev.rowsh.files.grid.Grid;
import dev.rowsh.files.grid.Layout;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** The fields of fixed-width text, with their padding. Widths count Unicode characters. */
final class FixedWidthGrid implements Grid {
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
        input.label(), options.names(), options.fitting() == null ? "" : " ", '"', widths.length);
  }

  @Override
  public void read(CellWriter out, DoubleConsumer progress) throws IOException {
    char[] buffer = new char[8192];
    char[] line = new char[256];
    int length = 0;
    long number = 1;
    char previous = 0;
    for (int count = fill(buffer, number); count >= 0; count = fill(buffer, number)) {
      for (int i = 0; i < count; previous = buffer[i++]) {
        char unit = buffer[i];
        if (unit == '\r' || (unit == '\n' && previous != '\r')) {
          split(line, length, number++, out);
          length = 0;
        } else if (unit != '\n') {
          line = length < line.length ? line : grow(line, number);
          line[length++] = unit;
        }
      }
      progress.accept(input.fraction());
    }
    if (length > 0) {
      split(line, length, number, out);
    }
  }

  @Override
  public void close() throws IOException {
    input.close();
  }

  private int fill(char[] buffer, long line) throws IOException {
    try {
      return input.read(buffer);
    } catch (java.nio.charset.CharacterCodingException e) {
      throw input.undecodable(line);
    }
  }

  private char[] grow(char[] line, long number) {
    if (line.length >= CellWriter.MAX_ROW_CHARS) {
      throw new RowshException(
          input.label()
              + ":"
              + number
              + ": the line is longer than the limit of "
              + Plural.count(CellWriter.MAX_ROW_CHARS, "character"));
    }
    return Arrays.copyOf(line, Math.min(line.length * 2, CellWriter.MAX_ROW_CHARS));
  }

  // The last field need not be padded. Any text after it counts as an extra field.
  private void split(char[] line, int length, long number, CellWriter out) {
    out.startRow(number, number);
    TextOptions.Fitting fitting = options.fitting();
    if (fitting != null && fitting.fields() > 0) {
      fitted = fitted == null ? new FittedLine(fitting, "", '"', out) : fitted;
      out.endRow(fit(line, length, fitted));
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
