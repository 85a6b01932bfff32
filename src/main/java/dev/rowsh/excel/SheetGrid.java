package dev.rowsh.excel;

import dev.rowsh.excel.book.Area;
import dev.rowsh.excel.book.Book;
import dev.rowsh.excel.book.CellSink;
import dev.rowsh.files.SourceFile;
import dev.rowsh.files.grid.CellWriter;
import dev.rowsh.files.grid.Grid;
import dev.rowsh.files.grid.Layout;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.DoubleConsumer;

/** The cells of one region of an open workbook. */
final class SheetGrid implements Grid {
  private final SourceFile file;
  private final Book book;
  private final Region region;
  private final List<Area> totals;
  private final boolean named;
  private final WorkbookOptions options;
  private final List<String> notes = new ArrayList<>();
  private OptionalInt rowsBelow = OptionalInt.empty();

  SheetGrid(
      SourceFile file,
      Book book,
      Region region,
      List<Area> totals,
      boolean named,
      WorkbookOptions options) {
    this.totals = totals;
    this.named = named;
    this.file = file;
    this.book = book;
    this.region = region;
    this.options = options;
  }

  @Override
  public Layout layout() {
    Area area = region.area();
    String sheet = region.sheet().name();
    return new Layout.Cells(
        file.label() + " " + JsLiteral.visible(sheet),
        region.columns(),
        sheet,
        // Unlike an Excel table, one in a page may start with a title.
        area.firstRow() > 0 && !(book.isUntyped() && region.isTable()),
        area.firstColumn(),
        area.width(),
        book.isUntyped(),
        options.displayed());
  }

  @Override
  public Map<Long, BitSet> mergeEnds(List<Long> rows) throws IOException {
    Map<Long, BitSet> ends = new HashMap<>();
    for (Area area : book.mergedAreas(region.sheet())) {
      rows.stream()
          .filter(row -> row >= area.firstRow() && row <= area.lastRow())
          .forEach(row -> ends.computeIfAbsent(row, unused -> new BitSet()).set(area.lastColumn()));
    }
    return ends;
  }

  @Override
  public void read(CellWriter out, DoubleConsumer progress) throws IOException {
    String label = layout().label();
    Area area = region.area();
    MergedCells merged =
        options.fillMerged() ? new MergedCells(book.mergedAreas(region.sheet()), label) : null;
    SheetRows rows = new SheetRows(file, area, totals, merged, out);
    boolean from1904 = book.startsIn1904();
    CellSink values =
        options.displayed() ? new DisplayedValues(rows, from1904) : new CellValues(rows, from1904);
    book.read(region.sheet(), values, progress);
    rows.finish();
    for (Area row : totals) {
      notes.add(
          "%s: skipped row %s, the totals row of an Excel table; {totals: 'keep'} reads it"
              .formatted(label, row.lastRow()));
    }
    if (!named) {
      book.requireOneTable();
    }
    List<String> others =
        book.sheets().stream()
            .filter(sheet -> sheet.hasCells() && !sheet.equals(region.sheet()))
            .map(sheet -> sheet.name() + "$")
            .toList();
    if (!named && rows.looksLikeCover() && !others.isEmpty()) {
      notes.add(
          label + ", the first sheet, has little in it; the others are " + Names.list(others));
    }
    if (region.fixed()) {
      checkBelow(rows, label);
    }
  }

  private void checkBelow(SheetRows rows, String label) {
    Area area = region.area();
    String open =
        JsLiteral.quote(
            region.sheet().name() + "$" + area.withRows(area.firstRow(), Area.OPEN_END));
    Integer allowed = options.rowsBelow();
    int below = rows.rowsBelow();
    boolean counted = below <= WorkbookOptions.MOST_ROWS_BELOW;
    if (allowed != null && below > allowed) {
      throw new RowshException(
          "%s: the range %s leaves out %s of data below it, but rowsBelow allows %s"
              .formatted(
                  label, area, (counted ? "" : "at least ") + Plural.count(below, "row"), allowed),
          "extend the range, or read to the end with %s; if those rows are not wanted, %s"
              .formatted(
                  open, counted ? "pass {rowsBelow: " + below + "}" : "leave out rowsBelow"));
    }
    if (counted) {
      rowsBelow = OptionalInt.of(allowed != null ? allowed : below);
    }
    if (allowed == null && rows.hasDataBelow()) {
      notes.add(
          "%s: row %s, just below the range %s, has data that is not read; %s reads to the end"
              .formatted(label, area.lastRow() + 1, area, open));
    }
  }

  @Override
  public OptionalInt rowsBelow() {
    return rowsBelow;
  }

  @Override
  public List<String> notes() {
    return notes;
  }

  @Override
  public void close() throws IOException {
    book.close();
  }
}
