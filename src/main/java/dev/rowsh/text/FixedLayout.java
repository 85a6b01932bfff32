package dev.rowsh.text;

import dev.rowsh.data.Problem;
import dev.rowsh.data.Schema;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.files.EditedText;
import dev.rowsh.message.Excerpt;
import dev.rowsh.message.Names;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.List;

/** Fields padded with spaces to fixed widths: numbers on the right, the rest on the left. */
final class FixedLayout implements LineLayout {
  private final List<Integer> widths;
  private final Schema schema;

  FixedLayout(List<Integer> widths, Schema schema) {
    if (widths.size() != schema.size()) {
      throw new RowshException(
          "there are "
              + Plural.count(widths.size(), "width")
              + " for "
              + Plural.count(schema.size(), "column"),
          "give a width for each of " + Names.list(schema.names()));
    }
    this.widths = widths;
    this.schema = schema;
  }

  @Override
  public Conversion fit(int column, boolean isText) {
    int width = widths.get(column);
    return (input, problems) -> {
      TextVector text = (TextVector) input;
      EditedText edits = new EditedText(text);
      for (int row = 0; row < text.size(); row++) {
        if (text.isNull(row)) {
          continue;
        }
        if (hasLineBreak(text, row)) {
          String value = text.getString(row);
          problems.add(
              row,
              Problem.invalid(
                  Excerpt.quoted(value) + " has a line break, which a fixed-width file cannot hold",
                  value,
                  "remove line breaks with .clean()"));
          edits.set(row, null);
        } else if (length(text, row) > width) {
          String value = text.getString(row);
          // Part of a number or a date would be another value, so only text can be shortened.
          problems.add(
              row,
              new Problem(
                  isText ? Problem.Kind.TOO_LONG : Problem.Kind.OVERFLOW,
                  null,
                  Excerpt.quoted(value)
                      + " has "
                      + Plural.count(length(text, row), "character")
                      + ", but its field is "
                      + width
                      + " wide",
                  value,
                  "widen the field in the widths option"));
          edits.set(row, isText ? value.substring(0, value.offsetByCodePoints(0, width)) : null);
        }
      }
      return edits.result();
    };
  }

  private static boolean hasLineBreak(TextVector text, int row) {
    for (int i = text.start(row); i < text.end(row); i++) {
      if (text.chars()[i] == '\n' || text.chars()[i] == '\r') {
        return true;
      }
    }
    return false;
  }

  private static int length(TextVector text, int row) {
    return text.isNull(row)
        ? 0
        : Character.codePointCount(text.chars(), text.start(row), text.length(row));
  }

  @Override
  public void write(TextVector[] columns, int row, Chars out) {
    for (int column = 0; column < columns.length; column++) {
      TextVector text = columns[column];
      int padding = widths.get(column) - length(text, row);
      int before = schema.type(column).isNumber() ? padding : 0;
      pad(before, out);
      if (!text.isNull(row)) {
        out.add(text.chars(), text.start(row), text.end(row));
      }
      pad(padding - before, out);
    }
  }

  private static void pad(int count, Chars out) {
    for (int i = 0; i < count; i++) {
      out.add(' ');
    }
  }
}
