package dev.rowsh.excel.xls;

import dev.rowsh.excel.book.CellFormat;
import dev.rowsh.excel.book.CellSink;
import dev.rowsh.excel.book.SharedStringTable;
import java.util.function.IntFunction;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.MulRKRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.RKRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.hssf.util.RKUtil;

/** Turns the records of an .xls sheet into cells. A formula's record holds its last value. */
final class LegacyCells {
  private static final short RICH_LABEL = 0x00D6;
  private static final int NOT_A_NUMBER = 0xFFFF;

  private final IntFunction<CellFormat> formats;
  private final SharedStringTable strings;
  private final CellSink out;
  private int column;

  LegacyCells(IntFunction<CellFormat> formats, SharedStringTable strings, CellSink out) {
    this.formats = formats;
    this.strings = strings;
    this.out = out;
  }

  /** Whether a record holds a value, and so starts with its row and column. */
  static boolean isCell(RecordInputStream record) {
    return switch (record.getSid()) {
      case NumberRecord.sid,
          RKRecord.sid,
          MulRKRecord.sid,
          LabelSSTRecord.sid,
          LabelRecord.sid,
          RICH_LABEL,
          BoolErrRecord.sid,
          FormulaRecord.sid ->
          true;
      default -> false;
    };
  }

  /** Takes the next record, and tells whether more are wanted. */
  boolean add(RecordInputStream record) {
    if (record.getSid() == StringRecord.sid) {
      out.text(column, LegacyRecords.readString(record));
    } else if (isCell(record)) {
      if (!out.row(record.readUShort() + 1)) {
        return false;
      }
      column = record.readUShort();
      addCell(record, formats.apply(record.readUShort()));
    }
    return true;
  }

  private void addCell(RecordInputStream record, CellFormat format) {
    out.textFormat(format);
    switch (record.getSid()) {
      case NumberRecord.sid ->
          out.number(column, Double.longBitsToDouble(record.readLong()), format);
      case LabelSSTRecord.sid -> strings.write(record.readInt(), column, out);
      case FormulaRecord.sid -> addResult(record.readLong(), format);
      case BoolErrRecord.sid -> {
        int value = record.readUByte();
        if (record.readUByte() == 0 && (record.remaining() == 0 || record.readUByte() == 0)) {
          out.bool(column, value != 0);
        } else {
          out.error(column, value);
        }
      }
      case RKRecord.sid, MulRKRecord.sid -> {
        out.number(column, RKUtil.decodeNumber(record.readInt()), format);
        while (record.getSid() == MulRKRecord.sid && record.remaining() > 2) {
          CellFormat next = formats.apply(record.readUShort());
          out.number(++column, RKUtil.decodeNumber(record.readInt()), next);
        }
      }
      default -> out.text(column, LegacyRecords.readString(record));
    }
  }

  // Text comes in a record of its own, which follows.
  private void addResult(long bits, CellFormat format) {
    int kind = (int) bits & 0xFF;
    int value = (int) (bits >>> 16) & 0xFF;
    if (bits >>> 48 != NOT_A_NUMBER) {
      out.number(column, Double.longBitsToDouble(bits), format);
    } else if (kind == 1) {
      out.bool(column, value != 0);
    } else if (kind == 2) {
      out.error(column, value);
    } else if (kind == 3) {
      out.text(column, "");
    }
  }
}
