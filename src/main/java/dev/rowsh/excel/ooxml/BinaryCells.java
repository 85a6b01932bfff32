package dev.rowsh.excel.ooxml;

import dev.rowsh.excel.book.Area;
import dev.rowsh.excel.book.CellFormat;
import dev.rowsh.excel.book.CellSink;
import java.io.IOException;
import org.apache.poi.hssf.util.RKUtil;

/** Reads the cells of an .xlsb sheet. A formula's record holds its last value. */
final class BinaryCells {
  private static final int ROW = 0;
  private static final int BLANK = 1;
  private static final int COMPACT_NUMBER = 2;
  private static final int ERROR = 3;
  private static final int BOOLEAN = 4;
  private static final int NUMBER = 5;
  private static final int TEXT = 6;
  private static final int SHARED_TEXT = 7;
  private static final int FORMULA_TEXT = 8;
  private static final int FORMULA_NUMBER = 9;
  private static final int FORMULA_BOOLEAN = 10;
  private static final int FORMULA_ERROR = 11;
  private static final int RICH_TEXT = 62;
  private static final int END_OF_CELLS = 146;

  /** The first seven cell records come again from this number, for the next column along. */
  private static final int NEXT_BLANK = 12;

  private final RecordPart record;
  private final SheetContext context;
  private final CellSink out;

  BinaryCells(RecordPart record, SheetContext context) {
    this.record = record;
    this.context = context;
    out = context.out();
  }

  void read() throws IOException {
    int column = -1;
    while (record.next()) {
      int type = record.type();
      boolean next = type >= NEXT_BLANK && type < NEXT_BLANK + SHARED_TEXT;
      if (type == END_OF_CELLS) {
        record.input().finish();
        return;
      } else if (type == ROW) {
        column = -1;
        context.progress().accept(record.input().fraction());
        if (!out.row(record.int32() + 1)) {
          record.input().finish();
          return;
        }
      } else if (next || type <= FORMULA_ERROR || type == RICH_TEXT) {
        column = next ? column + 1 : record.int32();
        if (column < 0 || column > Area.LAST_COLUMN) {
          throw record.input().damaged("a cell lies outside the sheet", null);
        }
        readCell(next ? type - NEXT_BLANK + BLANK : type, column);
      }
    }
    throw record.input().damaged("the cells have no end", null);
  }

  private void readCell(int type, int column) {
    CellFormat format = context.formats().apply(record.int32() & 0xFF_FFFF);
    out.textFormat(format);
    switch (type) {
      case COMPACT_NUMBER -> out.number(column, RKUtil.decodeNumber(record.int32()), format);
      case NUMBER, FORMULA_NUMBER -> out.number(column, record.float64(), format);
      case ERROR, FORMULA_ERROR -> out.error(column, record.int8());
      case BOOLEAN, FORMULA_BOOLEAN -> out.bool(column, record.int8() != 0);
      case SHARED_TEXT -> context.strings().write(record.int32(), column, out);
      case TEXT, FORMULA_TEXT, RICH_TEXT -> {
        record.skip(type == RICH_TEXT ? 1 : 0);
        int length = record.readChars();
        out.text(column, record.chars(), 0, length);
      }
      default -> {}
    }
  }
}
