package dev.rowsh.excel.ooxml;

import dev.rowsh.excel.book.Area;
import dev.rowsh.excel.book.TextBuffer;
import dev.rowsh.runtime.BackgroundProducer;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** Finds the cells in a sheet's XML. The dimension that it states is ignored, being often wrong. */
final class XmlCells {
  private final XmlPart xml;
  private final DoubleConsumer progress;
  private final boolean zeroIsPlaceholder;
  private final Consumer<StoredCells> out;
  private final CellAttribute attribute = new CellAttribute();
  private final TextBuffer formula = new TextBuffer();
  private StoredCells cells = new StoredCells();
  private int row;
  private int column;

  private XmlCells(
      XmlPart xml, DoubleConsumer progress, boolean zeroIsPlaceholder, Consumer<StoredCells> out) {
    this.xml = xml;
    this.progress = progress;
    this.zeroIsPlaceholder = zeroIsPlaceholder;
    this.out = out;
  }

  /** The XML takes most of the time, so it has a thread to itself. */
  static void read(XmlPart xml, SheetContext context, boolean zeroIsPlaceholder) {
    StoredValues values = new StoredValues(context);
    try (BackgroundProducer<StoredCells> found =
        new BackgroundProducer<>(
            "cells", out -> new XmlCells(xml, context.progress(), zeroIsPlaceholder, out).read())) {
      StoredCells next = found.next();
      while (next != null && values.write(next)) {
        next = found.next();
      }
      found.stop();
    }
    xml.input().finish();
  }

  private void read() {
    try {
      while (xml.next()) {
        if (xml.name().equals("sheetData")) {
          readRows();
          return;
        }
      }
    } finally {
      // The cells above any damage may be all that is wanted.
      out.accept(cells);
    }
  }

  private void readRows() {
    int depth = xml.depth();
    while (xml.nextWithin(depth)) {
      if (xml.name().equals("row")) {
        readRow();
      }
    }
  }

  private void readRow() {
    row = xml.number("r", row + 1);
    column = -1;
    int depth = xml.depth();
    while (xml.nextWithin(depth)) {
      if (xml.name().equals("c")) {
        readCell();
      } else {
        xml.skip();
      }
      if (cells.isFull()) {
        progress.accept(xml.input().fraction());
        out.accept(cells);
        cells = new StoredCells();
      }
    }
  }

  private void readCell() {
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
    TextBuffer text = cells.text;
    int start = text.length();
    int depth = xml.depth();
    while (xml.nextWithin(depth)) {
      String name = xml.name();
      if (name.equals("v") && !hasValue) {
        xml.appendText(text);
        hasValue = true;
      } else if (name.equals("is")) {
        text.cut(start);
        xml.appendRuns(text);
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
    if (type == CellAttribute.Type.FORMULA_TEXT) {
      text.unescape(start);
    } else if (type != CellAttribute.Type.INLINE) {
      boolean mayStandIn = hasFormula && zeroIsPlaceholder && type == CellAttribute.Type.NUMBER;
      hasValue &= !isBlank(text, start) && !(mayStandIn && text.from(start).equals("0"));
    }
    if (hasValue) {
      cells.add(row, column, type, style);
      return;
    }
    text.cut(start);
    if (hasFormula) {
      text.append(formula.chars(), 0, formula.length());
      cells.add(row, column, CellAttribute.Type.UNCALCULATED, style);
    }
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

  private static boolean isBlank(TextBuffer text, int start) {
    return text.length() == start || (text.chars()[start] <= ' ' && text.from(start).isBlank());
  }
}
