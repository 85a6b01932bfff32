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

  // Some programs put the records of older versions into an Excel 97 file, and Excel reads them.
  private static final short FORMULA_3 = 0x0206;
  private static final short FORMULA_4 = 0x0406;
  private static final short INTEGER_2 = 0x0002;
  private static final short NUMBER_2 = 0x0003;
  private static final short LABEL_2 = 0x0004;
  private static final short BOOL_ERR_2 = 0x0005;
  private static final int STYLE_BITS_2 = 0x3F;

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
          FormulaRecord.sid,
          FORMULA_3,
          FORMULA_4,
          INTEGER_2,
          NUMBER_2,
          LABEL_2,
          BOOL_ERR_2 ->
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
      addCell(record, formats.apply(readStyle(record)));
    }
    return true;
  }

  private static int readStyle(RecordInputStream record) {
    int style = record.readUShort();
    if (record.getSid() > BOOL_ERR_2) {
      return style;
    }
    record.readUByte();
    return style & STYLE_BITS_2;
  }

  // After its length come bytes as in Excel 2, or flags and characters as in Excel 97.
  private static String readShortString(RecordInputStream record) {
    int length = record.readUByte();
    boolean wide = record.remaining() > length && (record.readUByte() & 1) != 0;
    return wide ? record.readUnicodeLEString(length) : record.readCompressedUnicode(length);
  }

  private void addCell(RecordInputStream record, CellFormat format) {
    out.textFormat(format);
    switch (record.getSid()) {
      case INTEGER_2 -> out.number(column, record.readUShort(), format);
      case LABEL_2 -> out.text(column, readShortString(record));
      case NumberRecord.sid, NUMBER_2 ->
          out.number(column, Double.longBitsToDouble(record.readLong()), format);
      case LabelSSTRecord.sid -> strings.write(record.readInt(), column, out);
      case FormulaRecord.sid, FORMULA_3, FORMULA_4 -> addResult(record.readLong(), format);
      case BoolErrRecord.sid, BOOL_ERR_2 -> {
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
