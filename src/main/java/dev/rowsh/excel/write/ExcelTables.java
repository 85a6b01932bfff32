package dev.rowsh.excel.write;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.poi.ss.util.CellRangeAddress;
import org.w3c.dom.Element;

/**
 * Keeps an Excel table around its rows, so that the formulas and pivots that use it follow them.
 */
final class ExcelTables {
  private static final Set<String> IDENTITY = Set.of("id", "name", "displayName");

  private ExcelTables() {}

  /** Makes a table describe a sheet that now holds only these rows. Its name and look stay. */
  static void refit(Element table, SheetData data, int lastRow) {
    Set<String> distinct = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    distinct.addAll(data.names());
    if (distinct.size() < data.names().size()) {
      throw new RowshException(
          "the sheet has an Excel table, whose column names must differ in more than case",
          "rename one of the columns");
    }
    Element look = Xml.child(table, "tableStyleInfo");
    table.setTextContent("");
    for (int i = table.getAttributes().getLength() - 1; i >= 0; i--) {
      String attribute = table.getAttributes().item(i).getNodeName();
      if (!IDENTITY.contains(attribute) && !attribute.contains(":") && !attribute.equals("xmlns")) {
        table.removeAttribute(attribute);
      }
    }
    // Excel requires one row below the header, even if it is empty.
    int last = Math.max(lastRow, data.header() ? 2 : 1);
    String cells = new CellRangeAddress(0, last - 1, 0, data.names().size() - 1).formatAsString();
    table.setAttribute("ref", cells);
    if (data.header()) {
      Xml.add(table, "autoFilter", "ref", cells);
    } else {
      table.setAttribute("headerRowCount", "0");
    }
    Element columns =
        Xml.add(table, "tableColumns", "count", Integer.toString(data.names().size()));
    for (int i = 0; i < data.names().size(); i++) {
      String name =
          Xml.escape(data.names().get(i)).replace("\n", "_x000a_").replace("\t", "_x0009_");
      Xml.add(columns, "tableColumn", "id", Integer.toString(i + 1), "name", name);
    }
    if (look != null) {
      table.appendChild(look);
    }
  }

  /** Stretches a table that ends with the old rows over the appended ones. */
  static void extend(Element table, int oldLastRow, int newLastRow, Set<Integer> filledColumns) {
    String cells = table.getAttribute("ref");
    if (CellRangeAddress.valueOf(cells).getLastRow() + 1 < oldLastRow) {
      return;
    }
    if (!List.of("", "0").contains(table.getAttribute("totalsRowCount"))) {
      throw new RowshException(
          "the sheet ends with the total row of the Excel table "
              + JsLiteral.quote(table.getAttribute("displayName")),
          "turn the total row off in Excel, or write to another sheet");
    }
    int index = CellRangeAddress.valueOf(cells).getFirstColumn();
    for (Element columns : Xml.children(table, "tableColumns")) {
      for (Element column : Xml.children(columns, "tableColumn")) {
        if (!filledColumns.contains(index++)
            && newLastRow > oldLastRow
            && Xml.child(column, "calculatedColumnFormula") != null) {
          throw new RowshException(
              "the calculated column "
                  + JsLiteral.quote(column.getAttribute("name"))
                  + " of the sheet's Excel table would be left empty",
              "derive its values in the flow, or write to another sheet");
        }
      }
    }
    table.setAttribute("ref", stretch(cells, oldLastRow, newLastRow));
    for (Element filter : Xml.children(table, "autoFilter")) {
      filter.setAttribute("ref", table.getAttribute("ref"));
    }
  }

  /** A range that reached the old last row, down to the new one; any other range as it is. */
  static String stretch(String cells, int oldLastRow, int newLastRow) {
    CellRangeAddress range = CellRangeAddress.valueOf(cells);
    if (range.getLastRow() + 1 >= oldLastRow) {
      range.setLastRow(Math.max(range.getLastRow(), newLastRow - 1));
    }
    return range.formatAsString();
  }
}
