package dev.rowsh.excel.compound;

import dev.rowsh.database.Table;
import dev.rowsh.excel.book.Area;
import dev.rowsh.excel.book.Book;
import dev.rowsh.excel.book.CellSink;
import dev.rowsh.excel.book.Styles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.CellValueRecordInterface;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.ExternSheetRecord;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.MergeCellsRecord;
import org.apache.poi.hssf.record.NameRecord;
import org.apache.poi.hssf.record.Record;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.hssf.record.SupBookRecord;
import org.apache.poi.ss.formula.ptg.Area3DPtg;
import org.apache.poi.ss.formula.ptg.Ptg;
import org.apache.poi.ss.formula.ptg.Ref3DPtg;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/** An .xls workbook of Excel 97 to 2003. */
@SuppressWarnings("JavaLangClash") // POI's Record.
final class LegacyBook implements Book {
  private static final int LAST_ROW = 65_535;
  private static final int LAST_COLUMN = 255;
  private static final int SHEET_TYPE_BYTE = 9;

  private final LegacyRecords records;
  private final List<BoundSheetRecord> tabs = new ArrayList<>();
  private final List<Sheet> sheets = new ArrayList<>();
  private final List<NameRecord> definitions = new ArrayList<>();
  private final List<SupBookRecord> books = new ArrayList<>();
  private final List<ExternSheetRecord> sheetReferences = new ArrayList<>();
  private final Styles styles = new Styles();
  private final List<Name> names;
  private SSTRecord strings = new SSTRecord();
  private boolean from1904;

  LegacyBook(LegacyRecords records) throws IOException {
    this.records = records;
    records.requireExcel97();
    records.read(0, this::addGlobal);
    names = definitions.stream().map(this::name).toList();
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
  public List<Table> tables() {
    return List.of();
  }

  @Override
  public boolean startsIn1904() {
    return from1904;
  }

  @Override
  public List<Area> mergedAreas(Sheet sheet) {
    List<Area> areas = new ArrayList<>();
    records.read(
        section(sheet),
        record -> {
          for (int i = 0;
              record instanceof MergeCellsRecord merged && i < merged.getNumAreas();
              i++) {
            CellRangeAddress cells = merged.getAreaAt(i);
            areas.add(
                area(
                    cells.getFirstRow(),
                    cells.getLastRow(),
                    cells.getFirstColumn(),
                    cells.getLastColumn()));
          }
          return true;
        });
    return areas;
  }

  @Override
  public void read(Sheet sheet, CellSink out, DoubleConsumer progress) {
    LegacyCells cells = new LegacyCells(styles.formats(), strings, out);
    if (isInRowOrder(sheet)) {
      records.read(section(sheet), cells::add);
    } else {
      List<Record> all = new ArrayList<>();
      records.read(section(sheet), all::add);
      cells.addInRowOrder(all);
    }
  }

  @Override
  public void close() throws IOException {
    records.container().close();
  }

  // Excel writes cells row by row, but reads them in any order, and some programs rely on that.
  private boolean isInRowOrder(Sheet sheet) {
    AtomicInteger lastRow = new AtomicInteger();
    records.read(
        section(sheet),
        record ->
            !(record instanceof CellValueRecordInterface cell)
                || lastRow.updateAndGet(last -> cell.getRow() < last ? -1 : cell.getRow()) >= 0);
    return lastRow.get() >= 0;
  }

  // The sections may be in another order than the tabs.
  private int section(Sheet sheet) {
    int position = tabs.get(sheet.index()).getPositionOfBof();
    return 1 + (int) tabs.stream().filter(tab -> tab.getPositionOfBof() < position).count();
  }

  private boolean addGlobal(Record record) {
    if (record instanceof BoundSheetRecord tab) {
      // POI has no getter for a sheet's type, which is 0 for a worksheet.
      boolean hasCells = tab.serialize()[SHEET_TYPE_BYTE] == 0;
      sheets.add(
          new Sheet(
              tab.getSheetname(), tabs.size(), tab.isHidden() || tab.isVeryHidden(), hasCells));
      tabs.add(tab);
    } else if (record instanceof FormatRecord format) {
      styles.addFormat(format.getIndexCode(), format.getFormatString());
    } else if (record instanceof ExtendedFormatRecord style) {
      styles.addStyle(style.getFormatIndex());
    } else if (record instanceof DateWindow1904Record window) {
      from1904 = window.getWindowing() == 1;
    } else if (record instanceof SSTRecord table) {
      strings = table;
    } else if (record instanceof NameRecord name) {
      definitions.add(name);
    } else if (record instanceof SupBookRecord book) {
      books.add(book);
    } else if (record instanceof ExternSheetRecord references) {
      sheetReferences.add(references);
    }
    return true;
  }

  private Name name(NameRecord name) {
    Ptg[] tokens = name.getNameDefinition();
    Ptg token = tokens.length == 1 ? tokens[0] : null;
    String formula = token == null ? "a formula" : "#REF!";
    if (token instanceof Area3DPtg cells) {
      formula =
          formula(
              cells.getExternSheetIndex(),
              area(
                  cells.getFirstRow(),
                  cells.getLastRow(),
                  cells.getFirstColumn(),
                  cells.getLastColumn()));
    } else if (token instanceof Ref3DPtg cell) {
      formula =
          formula(
              cell.getExternSheetIndex(),
              area(cell.getRow(), cell.getRow(), cell.getColumn(), cell.getColumn()));
    }
    return new Name(
        (name.isBuiltInName() ? "_xlnm." : "") + name.getNameText(),
        sheetAt(name.getSheetNumber() - 1),
        formula,
        name.isHiddenName());
  }

  private String formula(int reference, Area area) {
    ExternSheetRecord all =
        ExternSheetRecord.combine(sheetReferences.toArray(ExternSheetRecord[]::new));
    if (reference >= all.getNumOfRefs()) {
      return "#REF!";
    }
    int book = all.getExtbookIndexFromRefIndex(reference);
    int first = all.getFirstSheetIndexFromRefIndex(reference);
    boolean own = book >= 0 && book < books.size() && books.get(book).isInternalReferences();
    Sheet sheet =
        own && first == all.getLastSheetIndexFromRefIndex(reference) ? sheetAt(first) : null;
    return sheet == null ? "#REF!" : Name.formula(sheet, area);
  }

  private @Nullable Sheet sheetAt(int index) {
    return index >= 0 && index < sheets.size() ? sheets.get(index) : null;
  }

  private static Area area(int top, int bottom, int left, int right) {
    return Area.ofIndexes(top, bottom, left, right, LAST_ROW, LAST_COLUMN);
  }
}
