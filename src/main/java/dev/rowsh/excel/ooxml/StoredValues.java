package dev.rowsh.excel.ooxml;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.rowsh.excel.book.CellFormat;
import dev.rowsh.excel.book.CellSink;

/** Reads the values that the texts of {@link StoredCells} stand for. */
final class StoredValues {
  private static final int EXACT_DIGITS = 15;
  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private final SheetContext context;
  private final CellSink out;
  private char[] chars = {};
  private int start;
  private int end;
  private int column;

  StoredValues(SheetContext context) {
    this.context = context;
    out = context.out();
  }

  /** Passes on the cells, and tells whether more are wanted. */
  boolean write(StoredCells cells) {
    chars = cells.text.chars();
    for (int cell = 0; cell < cells.count; cell++) {
      if (!write(cells, cell)) {
        return false;
      }
    }
    return true;
  }

  private boolean write(StoredCells cells, int cell) {
    if (!out.row(cells.rows[cell])) {
      return false;
    }
    start = cells.starts[cell];
    end = cells.starts[cell + 1];
    column = cells.columns[cell];
    CellFormat format = context.formats().apply(cells.styles[cell]);
    out.textFormat(format);
    switch (cells.type(cell)) {
      case SHARED -> context.strings().write(index(), column, out);
      case NUMBER -> number(format);
      case INLINE, FORMULA_TEXT -> out.text(column, chars, start, end - start);
      case BOOLEAN -> out.bool(column, "0fF".indexOf(text().strip().charAt(0)) < 0);
      case ERROR -> out.error(column, text().strip());
      case DATE -> out.isoDate(column, text().strip(), format);
      case UNCALCULATED -> out.uncalculated(column, text());
    }
    return true;
  }

  private String text() {
    return new String(chars, start, end - start);
  }

  private int index() {
    long index = 0;
    for (int at = start; at < end && index >= 0; at++) {
      char unit = chars[at];
      if (unit > ' ') {
        index =
            unit < '0' || unit > '9' || index > Integer.MAX_VALUE / 10 - 1
                ? -1
                : index * 10 + (unit - '0');
      }
    }
    return (int) index;
  }

  // Up to 15 digits and a power of ten are both exact, so their quotient is correctly rounded.
  private void number(CellFormat format) {
    int first = chars[start] == '-' ? start + 1 : start;
    int point = -1;
    long digits = 0;
    int at = first;
    for (; at < end; at++) {
      if (chars[at] >= '0' && chars[at] <= '9') {
        digits = digits * 10 + (chars[at] - '0');
      } else if (chars[at] == '.' && point < 0) {
        point = at;
      } else {
        break;
      }
    }
    int count = at - first - (point < 0 ? 0 : 1);
    if (at == end && count > 0 && count <= EXACT_DIGITS) {
      double number = (double) digits / POWERS_OF_TEN[point < 0 ? 0 : end - point - 1];
      out.number(column, first == start ? number : -number, format);
    } else if (at == end && point < 0 && isLongId(first)) {
      out.text(column, chars, start, end - start);
    } else {
      longNumber(format);
    }
  }

  // Other programs write ids as numbers, with more digits than a double or Excel keeps.
  private boolean isLongId(int first) {
    for (int at = first + EXACT_DIGITS; at < end; at++) {
      if (chars[at] != '0') {
        return true;
      }
    }
    return false;
  }

  private void longNumber(CellFormat format) {
    double number;
    try {
      // The parser would also take Java's 1d and 1f.
      boolean suffixed = Character.isLetter(chars[end - 1]);
      number = suffixed ? Double.NaN : NumberInput.parseDouble(chars, start, end - start, true);
    } catch (NumberFormatException e) {
      number = Double.NaN;
    }
    if (Double.isFinite(number)) {
      out.number(column, number, format);
    } else {
      out.text(column, text());
    }
  }
}
