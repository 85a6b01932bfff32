package dev.rowsh.shell.terminal;

import dev.rowsh.data.FailedRow;
import dev.rowsh.flow.Flow;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.shell.render.CellTable;
import dev.rowsh.shell.render.CellTable.Slot;
import dev.rowsh.shell.render.Cells;
import dev.rowsh.shell.render.Palette;
import dev.rowsh.shell.terminal.PagedRows.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;

/** The part of a flow that {@code .view} has on the screen, and the moves that change it. */
final class Viewport implements AutoCloseable {
  private static final int WIDEST_COLUMN = 4000;
  // Names, types, the rule and the status line.
  private static final int OTHER_LINES = 4;

  private final Flow flow;
  private final PagedRows rows;
  // Columns only ever widen, so that scrolling does not shake them.
  private final int[] widths;
  private int width = 1;
  private int page = 1;
  private long top;
  private int left;
  private long match = -1;

  Viewport(Flow flow) {
    this.flow = flow;
    widths = new int[flow.schema().size()];
    rows = new PagedRows(flow);
  }

  void resize(int columns, int lines) {
    width = columns;
    page = Math.max(1, lines - OTHER_LINES);
  }

  int page() {
    return page;
  }

  void down(long count) {
    top = Math.max(0, rows.reach(Math.max(0, top + count) + page) - page);
  }

  /** Moves to the next column's edge, or by half a screen within a wide column. */
  void sideways(boolean right) {
    int room = Math.max(2, width - gutter());
    int target = right ? left + room / 2 : Math.max(0, left - room / 2);
    int edge = 0;
    for (int column : widths) {
      if (right ? edge > left && edge < target : edge < left && edge > target) {
        target = edge;
      }
      edge += column + CellTable.GAP;
    }
    if (!right || left + room < edge - CellTable.GAP) {
      left = target;
    }
  }

  /**
   * Goes to the next row that holds some text, whatever its case, and says whether there is one.
   */
  boolean find(String text) {
    String sought = text.toLowerCase(Locale.ROOT);
    for (long row = match >= top && match < top + page ? match + 1 : top;
        rows.reach(row + 1) > row;
        row++) {
      if (rows.get(row).contains(sought)) {
        match = row;
        down(row - top);
        return true;
      }
    }
    return false;
  }

  /** The whole screen; {@code hint} ends its last line. */
  List<AttributedString> lines(String hint) {
    long end = rows.reach(top + page);
    List<Row> shown = LongStream.range(top, end).mapToObj(rows::get).toList();
    CellTable grid =
        new CellTable(
            flow, shown.stream().filter(row -> row.failure() == null).map(Row::values).toList());
    List<Slot> slots = new ArrayList<>();
    for (int column = 0; column < widths.length; column++) {
      widths[column] = Math.max(widths[column], Math.min(WIDEST_COLUMN, grid.width(column)));
      slots.add(new Slot(column, widths[column]));
    }
    List<AttributedString> lines = new ArrayList<>();
    grid.header(slots).forEach(line -> lines.add(line(-1, scrolled(line))));
    int good = 0;
    for (int i = 0; i < shown.size(); i++) {
      FailedRow failure = shown.get(i).failure();
      lines.add(
          line(
              top + i,
              failure == null
                  ? scrolled(grid.row(good++, slots))
                  : new AttributedString(
                      "failed: " + JsLiteral.visible(failure.describe()), Palette.FAILED)));
    }
    lines.addAll(Collections.nCopies(page - shown.size(), AttributedString.EMPTY));
    String status =
        String.format(
            Locale.ROOT, "rows %,d-%,d of %s  %s", Math.min(top + 1, end), end, rows.total(), hint);
    lines.add(Cells.cut(new AttributedString(status, Palette.PLAIN.inverse()), width - 1));
    return lines;
  }

  private AttributedString scrolled(AttributedString line) {
    return line.columnSubSequence(left, left + width);
  }

  private AttributedString line(long row, AttributedString text) {
    String number = row < 0 ? "" : Long.toString(row + 1);
    AttributedStringBuilder line =
        new AttributedStringBuilder()
            .append(" ".repeat(gutter() - CellTable.GAP - number.length()))
            .append(number, row >= 0 && row == match ? Palette.PLAIN.inverse() : Palette.QUIET)
            .append(" ".repeat(CellTable.GAP));
    return Cells.cut(line.append(text).toAttributedString(), width);
  }

  private int gutter() {
    return Long.toString(top + page).length() + CellTable.GAP;
  }

  @Override
  public void close() {
    rows.close();
  }
}
