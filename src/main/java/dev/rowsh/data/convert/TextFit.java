package dev.rowsh.data.convert;

import dev.rowsh.data.Batch;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Plural;

/** Fits text to a text type's length and code page. */
final class TextFit implements Conversion {
  private final Rules rules;
  private final DataType to;
  private final int limit;

  TextFit(Rules rules) {
    this.rules = rules;
    to = rules.to();
    limit = ValueText.longest(to);
  }

  @Override
  public Vector apply(Vector input, Problems problems) {
    TextVector texts = (TextVector) input;
    int size = texts.size();
    int row = 0;
    while (row < size && (texts.isNull(row) || fits(texts, row))) {
      row++;
    }
    if (row == size) {
      return texts.as(to);
    }
    TextVector fitted = texts.take(Batch.firstRows(size), size).as(to);
    for (; row < size; row++) {
      if (!texts.isNull(row) && !fits(texts, row)) {
        problems.add(row, shorten(texts, row, fitted));
      }
    }
    return fitted;
  }

  private boolean fits(TextVector texts, int row) {
    if (to.codePage() == 0) {
      return texts.length(row) <= limit;
    }
    char[] chars = texts.chars();
    int end = texts.end(row);
    long bytes = 0;
    int at = texts.start(row);
    while (at < end) {
      int point = Character.codePointAt(chars, at, end);
      int width = width(point);
      if (width == 0) {
        return false;
      }
      bytes += width;
      at += Character.charCount(point);
    }
    return bytes <= limit;
  }

  /** The units of the type's length that a character takes, or 0 if the code page lacks it. */
  private int width(int point) {
    if (point < 0x80) {
      return 1;
    }
    return to.codePage() == 0 ? Character.charCount(point) : CodePages.width(to.codePage(), point);
  }

  private Problem shorten(TextVector texts, int row, TextVector fitted) {
    StringBuilder kept = new StringBuilder();
    long length = 0;
    int missing = -1;
    for (int point : texts.getString(row).codePoints().toArray()) {
      int width = width(point);
      if (width == 0 && missing < 0) {
        missing = point;
      }
      length += Math.max(1, width);
      if (length <= limit) {
        kept.appendCodePoint(width == 0 ? '?' : point);
      }
    }
    fitted.setString(row, kept.toString());
    if (missing >= 0) {
      return rules.truncated(
          Problem.Kind.CODE_PAGE,
          texts,
          row,
          "code page " + to.codePage() + " has no " + JsLiteral.quote(Character.toString(missing)),
          "use a Unicode type, DT_WSTR or nvarchar");
    }
    return rules.truncated(
        Problem.Kind.TOO_LONG,
        texts,
        row,
        "it has " + Plural.count(length, to.codePage() == 0 ? "character" : "byte"),
        "use a length of at least " + length + ", or cut it with LEFT(x, " + limit + ")");
  }
}
