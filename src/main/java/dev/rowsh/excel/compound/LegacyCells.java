package dev.rowsh.excel.compound;

import dev.rowsh.excel.book.CellFormat;
import dev.rowsh.excel.book.CellSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.CellValueRecordInterface;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.Record;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.hssf.record.StringRecord;

/** Turns the records of an .xls sheet into cells. */
@SuppressWarnings("JavaLangClash") // POI's Record.
final class LegacyCells {
  private final IntFunction<CellFormat> formats;
  private final SSTRecord strings;
  private final CellSink out;
  private int column;

  LegacyCells(IntFunction<CellFormat> formats, SSTRecord strings, CellSink out) {
    this.formats = formats;
    this.strings = strings;
    this.out = out;
  }

  /** Takes the next record, and tells whether more are wanted. */
  boolean add(Record record) {
    if (record instanceof StringRecord resultOfLastFormula) {
      out.text(column, resultOfLastFormula.getString());
    } else if (record instanceof CellValueRecordInterface cell) {
      if (!out.row(cell.getRow() + 1)) {
        return false;
      }
      column = cell.getColumn() & 0xFFFF;
      addCell(cell, formats.apply(cell.getXFIndex() & 0xFFFF));
    }
    return true;
  }

  /** Takes all the records of a sheet whose rows are out of order. */
  void addInRowOrder(List<Record> records) {
    Map<Integer, List<Record>> byRow = new TreeMap<>();
    int row = 0;
    for (Record record : records) {
      row = record instanceof CellValueRecordInterface cell ? cell.getRow() : row;
      byRow.computeIfAbsent(row, unused -> new ArrayList<>()).add(record);
    }
    for (List<Record> ofRow : byRow.values()) {
      if (!ofRow.stream().allMatch(this::add)) {
        return;
      }
    }
  }

  private void addCell(CellValueRecordInterface cell, CellFormat format) {
    if (cell instanceof NumberRecord number) {
      out.number(column, number.getValue(), format);
    } else if (cell instanceof LabelSSTRecord shared) {
      out.text(column, strings.getString(shared.getSSTIndex()).getString());
    } else if (cell instanceof LabelRecord label) {
      out.text(column, label.getValue());
    } else if (cell instanceof BoolErrRecord flag && flag.isBoolean()) {
      out.bool(column, flag.getBooleanValue());
    } else if (cell instanceof BoolErrRecord error) {
      out.error(column, error.getErrorValue());
    } else if (cell instanceof FormulaRecord formula) {
      switch (formula.getCachedResultTypeEnum()) {
        case NUMERIC -> out.number(column, formula.getValue(), format);
        case BOOLEAN -> out.bool(column, formula.getCachedBooleanValue());
        case ERROR -> out.error(column, formula.getCachedErrorValue());
        default -> {
          if (!formula.hasCachedResultString()) {
            out.text(column, "");
          }
        }
      }
    }
  }
}
