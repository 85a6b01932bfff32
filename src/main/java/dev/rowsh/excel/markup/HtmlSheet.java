package dev.rowsh.excel.markup;

import dev.rowsh.excel.book.Area;
import dev.rowsh.excel.book.CellFormat;
import dev.rowsh.excel.book.CellSink;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Lays the rows of a page's tables on one sheet, each table directly below the last. */
final class HtmlSheet {
  private static final int MOST_LISTED = 1_000_000;

  /**
   * Where one table lies.
   *
   * @param top a hash of its first row's texts
   */
  record Block(Area area, int top) {}

  private final String label;
  private final @Nullable CellSink out;
  private final boolean displayed;
  private final HtmlFormats formats = new HtmlFormats();
  private final List<Block> blocks = new ArrayList<>();
  private final List<Area> merged = new ArrayList<>();
  private final List<CellFormat> columnFormats = new ArrayList<>();

  // For each column, the last row that a cell above reaches down to.
  private final int[] coveredTo = new int[Area.LAST_COLUMN + 1];
  private int coveredWidth;

  // The areas from this index on belong to the current group of rows, and end with it.
  private int groupMerged;
  private @Nullable Element group;
  private @Nullable Element table;
  private int row;
  private int firstRow;
  private int lastFilled;
  private int top;

  /** Without {@code out}, it lists the merged areas in place of the cells. */
  HtmlSheet(String label, @Nullable CellSink out, boolean displayed) {
    this.label = label;
    this.out = out;
    this.displayed = displayed;
  }

  void addStyleSheet(String css) {
    formats.addStyleSheet(css);
  }

  /** Adds a {@code tr}, and tells whether more are wanted. */
  boolean add(Element tr) {
    Element owner = HtmlRows.table(tr);
    if (!owner.equals(table)) {
      finish();
      startTable(owner);
    }
    if (!Objects.equals(tr.parent(), group)) {
      endGroup();
      group = tr.parent();
    }
    row++;
    if (out != null && !out.row(row)) {
      return false;
    }
    CellFormat rowFormat = formats.of(tr, formats.of(owner, CellFormat.GENERAL));
    int column = 0;
    for (Element cell : HtmlRows.cells(tr)) {
      while (column < coveredWidth && coveredTo[column] >= row) {
        column++;
      }
      int width = span(cell, "colspan");
      if (column + width > coveredTo.length) {
        throw pastLimit(Plural.count(coveredTo.length, "column"));
      }
      CellFormat above = column < columnFormats.size() ? columnFormats.get(column) : rowFormat;
      addCell(
          cell,
          column,
          formats.of(cell, above.equals(CellFormat.GENERAL) ? rowFormat : above),
          owner.hasAttr("x:str"));
      merge(column, width, cell.attr("rowspan").equals("0") ? MOST_LISTED : span(cell, "rowspan"));
      column += width;
    }
    return true;
  }

  /** Ends the current table. */
  void finish() {
    endGroup();
    if (firstRow > 0) {
      blocks.add(new Block(new Area(firstRow, row, 0, lastFilled), top));
    }
    if (blocks.size() > MOST_LISTED) {
      throw pastLimit(Plural.count(MOST_LISTED, "table"));
    }
    firstRow = 0;
    lastFilled = 0;
    top = 0;
  }

  int rows() {
    return row;
  }

  /** The tables that hold any text. */
  List<Block> blocks() {
    return blocks;
  }

  List<Area> merged() {
    return merged;
  }

  private void addCell(Element cell, int column, CellFormat format, boolean allText) {
    String text = HtmlCell.text(cell);
    if (!text.isEmpty()) {
      firstRow = firstRow == 0 ? row : firstRow;
      top = row == firstRow ? 31 * top + text.hashCode() : top;
      lastFilled = Math.max(lastFilled, column);
    }
    if (out != null && !displayed) {
      HtmlCell.write(cell, text, format, allText, column, out);
    } else if (out != null && !text.isEmpty()) {
      out.text(column, text);
    }
  }

  private void merge(int column, int width, int height) {
    if (height > 1) {
      Arrays.fill(coveredTo, column, column + width, row + height - 1);
      coveredWidth = Math.max(coveredWidth, column + width);
    }
    if (out == null && (width > 1 || height > 1)) {
      merged.add(new Area(row, row + height - 1, column, column + width - 1));
      if (merged.size() > MOST_LISTED) {
        throw pastLimit(Plural.count(MOST_LISTED, "merged area"));
      }
    }
  }

  // A cell spans no further than its thead, tbody or tfoot.
  private void endGroup() {
    Arrays.fill(coveredTo, 0, coveredWidth, 0);
    coveredWidth = 0;
    merged
        .subList(groupMerged, merged.size())
        .replaceAll(area -> area.withRows(area.firstRow(), Math.min(row, area.lastRow())));
    groupMerged = merged.size();
  }

  private void startTable(Element next) {
    table = next;
    columnFormats.clear();
    for (Element col : next.select("> colgroup > col")) {
      for (int left = span(col, "span");
          left > 0 && columnFormats.size() < coveredTo.length;
          left--) {
        columnFormats.add(formats.of(col, CellFormat.GENERAL));
      }
    }
  }

  // As in a browser, what follows the digits is ignored, and no digits mean 1.
  private static int span(Element cell, String attribute) {
    String text = cell.attr(attribute).strip();
    int span = 0;
    for (int at = 0; at < text.length() && Character.isDigit(text.charAt(at)); at++) {
      span = Math.min(MOST_LISTED, span * 10 + Character.digit(text.charAt(at), 10));
    }
    return Math.max(1, attribute.equals("rowspan") ? span : Math.min(span, 1000));
  }

  private RowshException pastLimit(String limit) {
    return new RowshException(label + ": row " + row + " goes past the limit of " + limit);
  }
}
