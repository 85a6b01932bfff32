package dev.rowsh.excel.markup;

import dev.rowsh.data.Batch;
import dev.rowsh.excel.book.Area;
import dev.rowsh.excel.book.CellFormat;
import dev.rowsh.excel.book.CellSink;
import dev.rowsh.excel.ooxml.XmlPart;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one worksheet of an {@link XmlSpreadsheet}. A row, column or cell follows the one
 * before it, unless its {@code Index} says where it is.
 */
final class SpreadsheetCells {
  private static final int LAST_ROW = 1_000_000_000;
  private static final LocalDateTime ZERO_1900 = LocalDateTime.of(1899, 12, 31, 0, 0);
  private static final LocalDateTime ZERO_1904 = LocalDateTime.of(1904, 1, 1, 0, 0);
  private static final LocalDateTime AFTER_FALSE_LEAP_DAY = LocalDateTime.of(1900, 3, 1, 0, 0);

  private final XmlPart xml;
  private final Map<String, CellFormat> styles;
  private final boolean from1904;
  private final int sheetDepth;

  // Each entry holds from its column to the next entry's.
  private final TreeMap<Integer, CellFormat> columnFormats = new TreeMap<>();
  private CellFormat tableFormat;
  private @Nullable CellFormat rowFormat;
  private int row;
  private int lastRow;
  private int column;
  private int lastColumn = -1;

  SpreadsheetCells(XmlPart xml, Map<String, CellFormat> styles, boolean from1904) {
    this.xml = xml;
    this.styles = styles;
    this.from1904 = from1904;
    sheetDepth = xml.depth();
    tableFormat = styles.getOrDefault("Default", CellFormat.GENERAL);
  }

  void listMerged(List<Area> areas) {
    while (nextCell()) {
      int down = count("MergeDown", LAST_ROW);
      if (down > 0 || lastColumn > column) {
        xml.countListed();
        areas.add(new Area(row, row + down, column, lastColumn));
      }
      xml.skip();
    }
  }

  void read(CellSink out, DoubleConsumer progress) {
    while (nextCell() && out.row(row)) {
      if (row % Batch.ROWS == 0) {
        progress.accept(xml.input().fraction());
      }
      CellFormat format = style(rowFormat == null ? columnFormat() : rowFormat);
      String formula = xml.attribute("Formula");
      for (int depth = xml.depth(); xml.nextWithin(depth); ) {
        // A comment has a Data of its own.
        if (!xml.name().equals("Data")) {
          xml.skip();
        } else if (write(out, Objects.toString(xml.attribute("Type"), "String"), format)) {
          formula = null;
        }
      }
      if (formula != null && !formula.isEmpty()) {
        out.uncalculated(column, formula.replaceFirst("^=", ""));
      }
    }
  }

  private boolean nextCell() {
    while (xml.nextWithin(sheetDepth)) {
      switch (xml.name()) {
        case "Table" -> tableFormat = style(tableFormat);
        case "Column" -> {
          moveRight("Span");
          columnFormats.put(column, style(tableFormat));
          columnFormats.put(lastColumn + 1, tableFormat);
        }
        case "Row" -> {
          row = xml.number("Index", lastRow + 1);
          if (row <= lastRow || row > LAST_ROW) {
            throw xml.input().damaged("row " + row + " comes after row " + lastRow, null);
          }
          lastRow = row + count("Span", LAST_ROW);
          rowFormat = styles.get(xml.attribute("StyleID"));
          lastColumn = -1;
        }
        case "Cell" -> {
          moveRight("MergeAcross");
          return true;
        }
        default -> xml.skip();
      }
    }
    return false;
  }

  private void moveRight(String span) {
    int previous = column;
    boolean first = lastColumn < 0;
    column = xml.number("Index", lastColumn + 2) - 1;
    if (column < 0 || column > Area.LAST_COLUMN || (!first && column <= previous)) {
      throw xml.input()
          .damaged("row " + row + " has a cell out of order or past the last column", null);
    }
    lastColumn = Math.min(Area.LAST_COLUMN, column + count(span, Area.LAST_COLUMN));
  }

  private int count(String attribute, int most) {
    return Math.max(0, Math.min(most, xml.number(attribute, 0)));
  }

  private CellFormat columnFormat() {
    Map.Entry<Integer, CellFormat> from = columnFormats.floorEntry(column);
    return from == null ? tableFormat : from.getValue();
  }

  private CellFormat style(CellFormat inherited) {
    return styles.getOrDefault(xml.attribute("StyleID"), inherited);
  }

  // Tells whether there was a value.
  private boolean write(CellSink out, String type, CellFormat format) {
    String text = xml.text();
    String value = text.strip();
    if (value.isEmpty() && !type.equals("String")) {
      return false;
    }
    out.textFormat(format);
    switch (type) {
      case "Number" -> Spelt.number(out, column, value, format);
      case "DateTime" -> writeDate(out, value, format);
      case "Error" -> out.error(column, value);
      case "Boolean" -> {
        if (value.matches("(?i)[01]|true|false")) {
          out.bool(column, value.matches("(?i)1|true"));
        } else {
          out.text(column, text);
        }
      }
      default -> out.text(column, text);
    }
    return true;
  }

  // A time or a duration is written as the date that its number would be: 1899-12-31T09:30:00.
  private void writeDate(CellSink out, String text, CellFormat format) {
    boolean elapsed = format.meaning() == CellFormat.Meaning.DURATION;
    boolean clock = format.meaning() == CellFormat.Meaning.TIME;
    if (text.startsWith("1899-12-31T") && !elapsed) {
      out.isoDate(column, text.substring(text.indexOf('T')), format);
    } else if (elapsed || clock) {
      try {
        out.number(column, serial(LocalDateTime.parse(text)), format);
      } catch (DateTimeParseException e) {
        out.isoDate(column, text, format);
      }
    } else {
      out.isoDate(column, text, format);
    }
  }

  private double serial(LocalDateTime moment) {
    LocalDateTime zero =
        from1904 && !moment.isBefore(ZERO_1904)
            ? ZERO_1904
            : moment.isBefore(AFTER_FALSE_LEAP_DAY) ? ZERO_1900 : ZERO_1900.minusDays(1);
    return (double) Duration.between(zero, moment).toMillis() / Duration.ofDays(1).toMillis();
  }
}
