package dev.rowsh.excel;

import dev.rowsh.excel.book.CellFormat;
import java.util.Locale;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.util.LocaleUtil;

/** Gives each cell as the text that an English (United States) Excel shows for it. */
final class DisplayedValues extends CellValues {
  private static final int SHORT_DATE = 14;
  private static final int SHORT_DATE_AND_TIME = 22;

  private final DataFormatter formatter;

  /** It must be made on the thread that uses it, whose zone and locale it sets for POI. */
  DisplayedValues(SheetRows rows, boolean from1904) {
    super(rows, from1904);
    LocaleUtil.setUserTimeZone(LocaleUtil.TIMEZONE_UTC);
    LocaleUtil.setUserLocale(Locale.US);
    formatter = new DataFormatter(Locale.US);
  }

  @Override
  public void number(int column, double value, CellFormat format) {
    text(
        column,
        formatter.formatRawCellContents(value, format.id(), code(format), from1904).strip());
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
