package dev.rowsh.excel;

import dev.rowsh.excel.book.CellFormat;
import dev.rowsh.excel.display.FormatCode;
import dev.rowsh.files.grid.CellKind;
import dev.rowsh.message.JsLiteral;
import java.util.HashMap;
import java.util.Map;
import org.apache.poi.ss.usermodel.BuiltinFormats;

/** Gives each cell as the text that an English (United States) Excel shows for it. */
final class DisplayedValues extends CellValues {
  private static final int SHORT_DATE = 14;
  private static final int SHORT_DATE_AND_TIME = 22;

  private final Map<CellFormat, FormatCode> codes = new HashMap<>();
  private CellFormat textFormat = CellFormat.GENERAL;

  DisplayedValues(SheetRows rows, boolean from1904) {
    super(rows, from1904);
  }

  @Override
  public void textFormat(CellFormat format) {
    textFormat = format;
  }

  @Override
  public void text(int column, char[] chars, int offset, int length) {
    FormatCode code = parsed(textFormat);
    if (code.changesText()) {
      rows.text(column, CellKind.TEXT, code.show(new String(chars, offset, length)));
    } else {
      super.text(column, chars, offset, length);
    }
  }

  @Override
  public void number(int column, double value, CellFormat format) {
    if (!Double.isFinite(value)) {
      super.number(column, value, format);
      return;
    }
    String shown = parsed(format).show(value, from1904);
    if (shown == null) {
      rows.refuse(
          column,
          "displayed cannot show the format " + JsLiteral.quote(code(format)),
          "read the sheet without displayed, or give the cell another format");
    } else {
      rows.text(column, shown.equals(FormatCode.OVERFLOW) ? CellKind.ERROR : CellKind.TEXT, shown);
    }
  }

  @Override
  public void bool(int column, boolean value) {
    text(column, value ? "TRUE" : "FALSE");
  }

  @Override
  void moment(int column, long ticks, CellFormat format) {
    boolean plain = format.meaning() == CellFormat.Meaning.NUMBER;
    number(column, toSerial(ticks), plain ? CellFormat.of(SHORT_DATE_AND_TIME, null) : format);
  }

  private FormatCode parsed(CellFormat format) {
    return codes.computeIfAbsent(format, unused -> new FormatCode(code(format)));
  }

  private static String code(CellFormat format) {
    if (format.code() != null) {
      return format.code();
    }
    // These two follow the reader's region; POI would give them a year of two digits.
    if (format.id() == SHORT_DATE || format.id() == SHORT_DATE_AND_TIME) {
      return format.id() == SHORT_DATE ? "m/d/yyyy" : "m/d/yyyy h:mm";
    }
    String builtIn = BuiltinFormats.getBuiltinFormat(format.id());
    if (builtIn != null && !builtIn.startsWith("reserved")) {
      return builtIn;
    }
    return switch (format.meaning()) {
      case DATE -> "m/d/yyyy";
      case TIME -> "h:mm:ss";
      case DURATION -> "[h]:mm:ss";
      default -> "General";
    };
  }
}
