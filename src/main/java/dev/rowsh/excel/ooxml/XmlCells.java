package dev.rowsh.excel.ooxml;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.rowsh.data.Batch;
import dev.rowsh.excel.book.Area;
import dev.rowsh.excel.book.CellFormat;
import dev.rowsh.excel.book.CellSink;
import dev.rowsh.excel.book.TextBuffer;

/** Reads the cells of a sheet's XML. The dimension that it states is ignored, being often wrong. */
final class XmlCells {
  private static final int EXACT_DIGITS = 15;
  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private final XmlPart xml;
  private final SheetContext context;
  private final CellSink out;
  private final boolean zeroIsPlaceholder;
  private final CellAttribute attribute = new CellAttribute();
  private final TextBuffer value = new TextBuffer();
  private final TextBuffer formula = new TextBuffer();
  private int row;
  private int column;

  XmlCells(XmlPart xml, SheetContext context, boolean zeroIsPlaceholder) {
    this.zeroIsPlaceholder = zeroIsPlaceholder;
    this.xml = xml;
    this.context = context;
    out = context.out();
  }

  void read() {
    while (xml.next()) {
      if (xml.name().equals("sheetData")) {
        int depth = xml.depth();
        while (xml.nextWithin(depth)) {
          if (xml.name().equals("row") && !readRow()) {
            return;
          }
        }
        xml.input().finish();
        return;
      }
    }
  }

  private boolean readRow() {
    row = xml.number("r", row + 1);
    column = -1;
    if (row % Batch.ROWS == 0) {
      context.progress().accept(xml.input().fraction());
    }
    int depth = xml.depth();
    while (xml.nextWithin(depth)) {
      if (!xml.name().equals("c")) {
        xml.skip();
      } else if (!readCell()) {
        return false;
      }
    }
    return true;
  }

  private boolean readCell() {
    CellAttribute.Type type = CellAttribute.Type.NUMBER;
    int style = 0;
    column++;
    for (int index = xml.attributeCount() - 1; index >= 0; index--) {
      String name = xml.attributeName(index);
      char letter = name.length() == 1 ? name.charAt(0) : '\0';
      if (letter == 'r' || letter == 's' || letter == 't') {
        xml.decodeAttribute(index, attribute);
        if (letter == 't') {
          type = attribute.type();
        } else if (letter == 's') {
          style = attribute.number();
        } else {
          moveToReference();
        }
      }
    }
    boolean hasValue = false;
    boolean hasFormula = false;
    value.clear();
    int depth = xml.depth();
    while (xml.nextWithin(depth)) {
      String name = xml.name();
      if (name.equals("v") && !hasValue) {
        xml.appendText(value);
        hasValue = true;
      } else if (name.equals("is")) {
        value.clear();
        xml.appendRuns(value);
        type = CellAttribute.Type.INLINE;
        hasValue = true;
      } else if (name.equals("f")) {
        formula.clear();
        xml.appendText(formula);
        hasFormula = true;
      } else {
        xml.skip();
      }
    }
    boolean isText = type == CellAttribute.Type.INLINE || type == CellAttribute.Type.FORMULA_TEXT;
    hasValue &=
        isText
            || !(isBlank()
                || (hasFormula
                    && zeroIsPlaceholder
                    && type == CellAttribute.Type.NUMBER
                    && value.toString().equals("0")));
    if ((hasValue || hasFormula) && !out.row(row)) {
      return false;
    }
    if (hasValue) {
      write(type, style);
    } else if (hasFormula) {
      out.uncalculated(column, formula.toString());
    }
    return true;
  }

  private void moveToReference() {
    if (attribute.column() > Area.LAST_COLUMN) {
      throw xml.input().damaged("row " + row + " has a cell past the last column", null);
    }
    if (attribute.column() >= 0) {
      column = attribute.column();
      row = attribute.number() > 0 ? attribute.number() : row;
    }
  }

  private void write(CellAttribute.Type type, int style) {
    CellFormat format = context.formats().apply(style);
    out.textFormat(format);
    switch (type) {
      case SHARED -> context.strings().write(index(), column, out);
      case NUMBER -> number(format);
      case INLINE -> out.text(column, value.chars(), 0, value.length());
      case FORMULA_TEXT -> {
        value.unescape(0);
        out.text(column, value.chars(), 0, value.length());
      }
      case BOOLEAN -> out.bool(column, "0fF".indexOf(value.toString().strip().charAt(0)) < 0);
      case ERROR -> out.error(column, value.toString().strip());
      case DATE -> out.isoDate(column, value.toString().strip(), format);
    }
  }

  private boolean isBlank() {
    return value.length() == 0 || (value.chars()[0] <= ' ' && value.toString().isBlank());
  }

  private int index() {
    long index = 0;
    for (int at = 0; at < value.length() && index >= 0; at++) {
      char unit = value.chars()[at];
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
    char[] chars = value.chars();
    int length = value.length();
    int first = chars[0] == '-' ? 1 : 0;
    int point = -1;
    long digits = 0;
    int at = first;
    for (; at < length; at++) {
      if (chars[at] >= '0' && chars[at] <= '9') {
        digits = digits * 10 + (chars[at] - '0');
      } else if (chars[at] == '.' && point < 0) {
        point = at;
      } else {
        break;
      }
    }
    int count = at - first - (point < 0 ? 0 : 1);
    if (at == length && count > 0 && count <= EXACT_DIGITS) {
      double number = (double) digits / POWERS_OF_TEN[point < 0 ? 0 : length - point - 1];
      out.number(column, first == 0 ? number : -number, format);
    } else if (at == length && point < 0 && isLongId(first)) {
      out.text(column, chars, 0, length);
    } else {
      longNumber(format);
    }
  }

  // Other programs write ids as numbers, with more digits than a double or Excel keeps.
  private boolean isLongId(int first) {
    for (int at = first + EXACT_DIGITS; at < value.length(); at++) {
      if (value.chars()[at] != '0') {
        return true;
      }
    }
    return false;
  }

  private void longNumber(CellFormat format) {
    double number;
    try {
      // The parser would also take Java's 1d and 1f.
      boolean suffixed = Character.isLetter(value.chars()[value.length() - 1]);
      number =
          suffixed ? Double.NaN : NumberInput.parseDouble(value.chars(), 0, value.length(), true);
    } catch (NumberFormatException e) {
      number = Double.NaN;
    }
    if (Double.isFinite(number)) {
      out.number(column, number, format);
    } else {
      out.text(column, value.toString());
    }
  }
}
