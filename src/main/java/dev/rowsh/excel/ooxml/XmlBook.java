package dev.rowsh.excel.ooxml;

import dev.rowsh.excel.book.Area;
import dev.rowsh.excel.book.StringPages;
import dev.rowsh.excel.book.Styles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** An .xlsx or .xlsm workbook. */
final class XmlBook extends ZippedBook {
  private static final String NEVER_CALCULATED = "124519";

  private boolean zeroIsPlaceholder;

  XmlBook(Parts parts, String main) throws IOException {
    super(parts, main);
    try (XmlPart xml = parts.xml(main)) {
      while (xml.nextListed()) {
        switch (xml.name()) {
          case "workbookPr" -> from1904 |= xml.flag("date1904");
          case "sheet" -> {
            String state = xml.attribute("state");
            addSheet(
                xml.unescaped("name"),
                "hidden".equals(state) || "veryHidden".equals(state),
                xml.attribute("id"));
          }
          case "definedName" -> {
            String name = xml.unescaped("name");
            Sheet scope = Sheet.at(sheets, xml.number("localSheetId", -1));
            boolean hidden = xml.flag("hidden");
            names.add(new Name(name, scope, xml.text(), hidden));
          }
          // XlsxWriter, and so pandas, stores 0 for every formula and leaves the rest to Excel.
          case "calcPr" ->
              zeroIsPlaceholder =
                  xml.flag("fullCalcOnLoad") && NEVER_CALCULATED.equals(xml.attribute("calcId"));
          case "extLst" -> xml.skip();
          default -> {}
        }
      }
    }
  }

  @Override
  public List<Area> mergedAreas(Sheet sheet) throws IOException {
    List<Area> areas = new ArrayList<>();
    try (XmlPart xml = parts.xml(part(sheet))) {
      while (xml.nextListed()) {
        if (xml.name().equals("sheetData")) {
          xml.skip();
        } else if (xml.name().equals("mergeCell")) {
          areas.add(xml.area("ref"));
        }
      }
    }
    return areas;
  }

  @Override
  Table readTable(Sheet sheet, String part) throws IOException {
    try (XmlPart xml = parts.xml(part)) {
      xml.next();
      String name = xml.unescaped(xml.attribute("displayName") != null ? "displayName" : "name");
      Area area = xml.area("ref");
      boolean hasHeader = xml.number("headerRowCount", 1) > 0;
      int totalsRows = xml.number("totalsRowCount", 0);
      List<String> columns = new ArrayList<>();
      while (xml.nextListed()) {
        if (xml.name().equals("tableColumn") && !hasHeader) {
          columns.add(xml.unescaped("name"));
        }
      }
      return new Table(name, sheet, area, hasHeader, totalsRows, columns);
    }
  }

  @Override
  void readStyles(String part, Styles styles) throws IOException {
    try (XmlPart xml = parts.xml(part)) {
      xml.next();
      while (xml.nextListed()) {
        switch (xml.name()) {
          case "numFmt" ->
              styles.addFormat(
                  xml.number("numFmtId", -1),
                  Objects.requireNonNullElse(xml.attribute("formatCode"), ""));
          case "xf" -> styles.addStyle(xml.number("numFmtId", 0));
          case "numFmts", "cellXfs", "AlternateContent", "Fallback" -> {}
          // Named styles and conditional formats have xf and numFmt elements of their own.
          default -> xml.skip();
        }
      }
    }
  }

  @Override
  void readStrings(String part, StringPages strings) throws IOException {
    try (XmlPart xml = parts.xml(part)) {
      while (xml.next()) {
        if (xml.name().equals("si")) {
          xml.appendRuns(strings.text());
          strings.endString();
        }
      }
    }
  }

  @Override
  void readCells(String part, SheetContext context) throws IOException {
    try (XmlPart xml = parts.xml(part)) {
      XmlCells.read(xml, context, zeroIsPlaceholder);
    }
  }
}
