package dev.rowsh.excel.markup;

import dev.rowsh.excel.book.Area;
import dev.rowsh.excel.book.Book;
import dev.rowsh.excel.book.CellFormat;
import dev.rowsh.excel.book.CellSink;
import dev.rowsh.excel.ooxml.XmlPart;
import dev.rowsh.files.SourceFile;
import dev.rowsh.files.grid.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An XML Spreadsheet 2003 file. It has no index, so it is read through once for its sheets, styles
 * and names, and again for a sheet's cells.
 */
public final class XmlSpreadsheet implements Book {
  private static final int SHEET_DEPTH = 2;

  // R2C3, or a whole row R2 or column C3, after the sheet's name.
  private static final Pattern CORNER =
      Pattern.compile("(?<=[!:])(?=[RC])(?:R(\\d{1,7}))?(?:C([1-9]\\d{0,4}))?(?=:|$)");

  private final SourceFile file;
  private final List<Sheet> sheets = new ArrayList<>();
  private final List<Name> names = new ArrayList<>();
  private final Map<String, CellFormat> styles = new HashMap<>();
  private boolean from1904;

  public XmlSpreadsheet(SourceFile file) throws IOException {
    this.file = file;
    try (XmlPart xml = XmlPart.of(file)) {
      while (xml.nextListed()) {
        switch (xml.name()) {
          case "Date1904" -> from1904 = true;
          case "Style" -> addStyle(xml);
          case "NamedRange" -> names.add(name(xml));
          case "Worksheet" -> addSheet(xml);
          default -> {}
        }
      }
    }
  }

  @Override
  public List<Sheet> sheets() {
    return sheets;
  }

  @Override
  public List<Name> names() {
    return names;
  }

  @Override
  public boolean startsIn1904() {
    return from1904;
  }

  @Override
  public List<Area> mergedAreas(Sheet sheet) throws IOException {
    List<Area> areas = new ArrayList<>();
    inSheet(sheet, xml -> new SpreadsheetCells(xml, styles, from1904).listMerged(areas));
    return areas;
  }

  @Override
  public void read(Sheet sheet, CellSink out, DoubleConsumer progress) throws IOException {
    inSheet(sheet, xml -> new SpreadsheetCells(xml, styles, from1904).read(out, progress));
  }

  private void inSheet(Sheet sheet, Consumer<XmlPart> work) throws IOException {
    try (XmlPart xml = XmlPart.of(file)) {
      for (int index = 0; xml.next(); ) {
        if (xml.name().equals("Worksheet") && index++ == sheet.index()) {
          work.accept(xml);
          return;
        } else if (xml.depth() == SHEET_DEPTH) {
          xml.skip();
        }
      }
    }
  }

  private void addStyle(XmlPart xml) {
    String id = xml.required("ID");
    CellFormat format = styles.getOrDefault(xml.attribute("Parent"), CellFormat.GENERAL);
    for (int depth = xml.depth(); xml.nextWithin(depth); ) {
      if (xml.name().equals("NumberFormat")) {
        format = Spelt.format(Objects.toString(xml.attribute("Format"), ""));
      }
    }
    styles.put(id, format);
  }

  private void addSheet(XmlPart xml) {
    String title = Objects.toString(xml.attribute("Name"), "Sheet" + (sheets.size() + 1));
    List<Name> own = new ArrayList<>();
    boolean hidden = false;
    for (int depth = xml.depth(); xml.nextWithin(depth); ) {
      switch (xml.name()) {
        case "Table" -> xml.skip();
        case "Visible" -> hidden = xml.text().contains("Hidden");
        case "NamedRange" -> own.add(name(xml));
        default -> {}
      }
    }
    Sheet sheet = new Sheet(title, sheets.size(), hidden, true);
    sheets.add(sheet);
    own.forEach(name -> names.add(new Name(name.name(), sheet, name.formula(), name.hidden())));
  }

  private static Name name(XmlPart xml) {
    xml.countListed();
    String name = xml.required("Name");
    // A lone R2 or C3 is R2:R2 or C3:C3.
    String cells = xml.required("RefersTo").replaceFirst("!([RC]\\d+)$", "!$1:$1");
    return new Name(
        name.matches("Print_(Area|Titles)|_FilterDatabase") ? "_xlnm." + name : name,
        null,
        CORNER.matcher(cells).replaceAll(XmlSpreadsheet::withLetters),
        xml.flag("Hidden"));
  }

  private static String withLetters(MatchResult corner) {
    @Nullable String column = corner.group(2);
    return (column == null ? "" : Layout.Cells.letters(Integer.parseInt(column) - 1))
        + Objects.toString(corner.group(1), "");
  }
}
