package dev.rowsh.excel.write;

import dev.rowsh.data.BatchReader;
import dev.rowsh.excel.ooxml.Relationship;
import dev.rowsh.excel.write.RowXml.Slot;
import dev.rowsh.excel.write.SheetColumn.Cells;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;
import javax.xml.stream.XMLStreamException;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.XMLStreamWriter2;

/** An old sheet, copied as a stream, with a load's rows below its last value. */
final class AppendedSheet implements PartEdits.Content {
  private record OldCell(int style, boolean number) {}

  private final PartEdits parts;
  private final String part;
  private final SheetData data;
  private final DateSystem dates;
  private final List<Slot> slots = new ArrayList<>();

  /** The lowest cell with a value in each column. */
  private final TreeMap<Integer, OldCell> lowest = new TreeMap<>();

  private final List<CellRangeAddress> mergedBelow = new ArrayList<>();
  private final int newLastRow;
  private int oldLastRow;
  private int formulaReach;

  AppendedSheet(PartEdits parts, BookEdits book, String part, SheetData data)
      throws IOException, XMLStreamException {
    this.parts = parts;
    this.part = part;
    this.data = data;
    dates = book.dates();
    parts.scan(part, this::survey);
    newLastRow = data.lastRow(oldLastRow);
  }

  /** Whether a formula can see the new rows, so that the saved results are removed. */
  boolean hasStaleResults() {
    return formulaReach > oldLastRow;
  }

  boolean hasOldRows() {
    return oldLastRow > 0;
  }

  /**
   * Puts the columns below their headers, which are counted from 0 for column A, or if there are
   * none below the old columns in order.
   */
  void place(BookEdits book, List<Integer> headed) throws IOException {
    if (headed.isEmpty() && lowest.lastKey() - lowest.firstKey() >= data.columns().size()) {
      throw new RowshException(
          "the sheet has more columns than the flow",
          "without a header, columns go by position: select the same ones, in the sheet's order");
    }
    CellStyles styles = book.styles();
    Set<Integer> filled = new HashSet<>();
    for (int column = 0; column < data.columns().size(); column++) {
      int index = headed.isEmpty() ? lowest.firstKey() + column : headed.get(column);
      if (data.columns().get(column).hasValues()) {
        filled.add(index);
      }
      slots.add(slot(index, data.columns().get(column), styles));
    }
    for (CellRangeAddress area : mergedBelow) {
      if (area.getFirstRow() < newLastRow && filled.stream().anyMatch(area::containsColumn)) {
        throw new RowshException(
            "the merged cells " + area.formatAsString() + " would hide appended values",
            "unmerge them in Excel, or write to another sheet");
      }
    }
    for (Relationship table : book.links().of(part, "table")) {
      ExcelTables.extend(parts.edit(table.part()), oldLastRow, newLastRow, filled);
    }
  }

  private void survey(XMLStreamReader2 xml) throws XMLStreamException {
    int row = 0;
    int column = -1;
    OldCell cell = null;
    while (xml.hasNext() && !(xml.isEndElement() && xml.getLocalName().equals("sheetData"))) {
      xml.next();
      if (Xml.isStart(xml, "row")) {

        row = rowNumber(xml, row);
        column = -1;
      } else if (Xml.isStart(xml, "c")) {
        String reference = xml.getAttributeValue(null, "r");
        String style = xml.getAttributeValue(null, "s");
        String type = xml.getAttributeValue(null, "t");
        column = reference == null ? column + 1 : new CellReference(reference).getCol();
        cell =
            new OldCell(
                style == null ? 0 : Integer.parseInt(style), type == null || type.equals("n"));
      } else if (cell != null
          && (Xml.isStart(xml, "v") || Xml.isStart(xml, "is") || Xml.isStart(xml, "f"))) {
        oldLastRow = Math.max(oldLastRow, row);
        lowest.put(column, cell);
        if (Xml.isStart(xml, "f")) {
          boolean isCopiedDown = xml.getAttributeValue(null, "ref") != null;
          int reach = FormulaReach.lowestRow(xml.getElementText());
          formulaReach =
              Math.max(formulaReach, isCopiedDown && reach > row ? Integer.MAX_VALUE : reach);
        }
      }
    }
    while (xml.hasNext()) {
      xml.next();
      if (Xml.isStart(xml, "mergeCell")) {
        CellRangeAddress area = CellRangeAddress.valueOf(xml.getAttributeValue(null, "ref"));
        if (area.getLastRow() >= oldLastRow) {
          mergedBelow.add(area);
        }
      }
    }
  }

  private static int rowNumber(XMLStreamReader2 xml, int previous) {
    String number = xml.getAttributeValue(null, "r");
    return number == null ? previous + 1 : Integer.parseInt(number);
  }

  /**
   * New numbers and dates look like the one above them, where that shows them for what they are.
   */
  private Slot slot(int index, SheetColumn column, CellStyles styles) {
    Cells cells = column.cells(dates);
    String format = column.format(dates);
    OldCell above = lowest.get(index);
    String old = above == null || !above.number() ? null : styles.formatOf(above.style());
    if (above != null && old != null) {
      boolean date = DateUtil.isADateFormat(-1, old);
      String letters = old.toLowerCase(Locale.ROOT);
      boolean suits =
          cells == Cells.NUMBER
              ? !date
              : date
                  && letters.contains("y") == format.contains("y")
                  && (letters.contains("h") || !format.contains("h"));
      if (suits && cells != Cells.TEXT && cells != Cells.BOOLEAN) {
        return new Slot(index, cells, above.style());
      }
    }
    return new Slot(index, cells, styles.formatted(format));
  }

  @Override
  public void writeTo(OutputStream out) throws IOException, XMLStreamException {
    parts.scan(part, old -> copy(old, Xml.writer(out)));
  }

  private void copy(XMLStreamReader2 old, XMLStreamWriter2 xml) throws XMLStreamException {
    for (old.next(); old.hasNext(); old.next()) {
      if (Xml.isStart(old, "dimension")) {
        // It is optional, and some readers stop at the row that it names.
        old.skipElement();
      } else if (Xml.isStart(old, "autoFilter") && old.getDepth() == 2) {
        copyFilterStart(old, xml);
      } else {
        xml.copyEventFromReader(old, false);
        if (Xml.isStart(old, "sheetData")) {
          copyRows(old, xml);
        }
      }
    }
    xml.close();
  }

  private void copyFilterStart(XMLStreamReader2 old, XMLStreamWriter2 xml)
      throws XMLStreamException {
    xml.writeStartElement(old.getPrefix(), old.getLocalName(), old.getNamespaceURI());
    String cells = old.getAttributeValue(null, "ref");
    if (cells != null) {
      xml.writeAttribute("ref", ExcelTables.stretch(cells, oldLastRow, newLastRow));
    }
  }

  /** Copies the rest of {@code sheetData}. The new rows displace any that hold only formatting. */
  private void copyRows(XMLStreamReader2 old, XMLStreamWriter2 xml) throws XMLStreamException {
    RowXml rows = new RowXml(xml, old.getPrefix(), old.getNamespaceURI(), dates, oldLastRow);
    BatchReader pending = data.rows();
    int row = 0;
    boolean formula = false;
    for (old.next(); !(old.isEndElement() && old.getLocalName().equals("sheetData")); old.next()) {
      if (Xml.isStart(old, "row")) {

        row = rowNumber(old, row);
        if (row > oldLastRow) {
          rows.write(slots, pending);
          if (row <= newLastRow) {
            old.skipElement();
            continue;
          }
        }
      }
      formula = hasStaleResults() && StaleContent.isInFormulaCell(old, formula);
      StaleContent.copyUnlessResult(old, xml, formula);
    }
    rows.write(slots, pending);
    xml.writeEndElement();
  }
}
