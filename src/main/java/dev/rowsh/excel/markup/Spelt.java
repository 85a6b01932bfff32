package dev.rowsh.excel.markup;

import dev.rowsh.excel.book.CellFormat;
import dev.rowsh.excel.book.CellSink;
import java.util.Locale;
import java.util.regex.Pattern;

/** Numbers and number formats, as Excel spells them in both HTML and XML. */
final class Spelt {
  private static final int CUSTOM_FORMAT = 164;
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d{1,3})?");

  // A whole number with more significant digits than a double or Excel keeps.
  private static final Pattern LONG_ID = Pattern.compile("-?\\d{15}0*+[1-9]\\d*+");

  private Spelt() {}

  /** Adds a cell that claims to be a number; it is text if a double would not hold it. */
  static void number(CellSink out, int column, String text, CellFormat format) {
    if (LONG_ID.matcher(text).matches()) {
      out.literal(column, text);
    } else if (NUMBER.matcher(text).matches()) {
      out.number(column, Double.parseDouble(text), format);
    } else {
      out.text(column, text);
    }
  }

  /** The format with this code, or with a name such as {@code Short Date}. */
  static CellFormat format(String code) {
    return switch (code.toLowerCase(Locale.ROOT)) {
      case "", "general", "general number" -> CellFormat.GENERAL;
      case "yes/no" -> custom("\"Yes\";\"Yes\";\"No\"");
      case "true/false" -> custom("\"True\";\"True\";\"False\"");
      case "on/off" -> custom("\"On\";\"On\";\"Off\"");
      case "fixed" -> CellFormat.of(2, null);
      case "standard" -> CellFormat.of(4, null);
      case "currency" -> CellFormat.of(8, null);
      case "euro currency" -> custom("[$€-2]\\ #,##0.00");
      case "percent" -> CellFormat.of(10, null);
      case "scientific" -> CellFormat.of(11, null);
      case "short date" -> CellFormat.of(14, null);
      case "medium date" -> CellFormat.of(15, null);
      case "long date" -> custom("dddd, mmmm d, yyyy");
      case "general date" -> CellFormat.of(22, null);
      case "medium time" -> CellFormat.of(18, null);
      case "long time" -> CellFormat.of(19, null);
      case "short time" -> CellFormat.of(20, null);
      default -> custom(code);
    };
  }

  private static CellFormat custom(String code) {
    return CellFormat.of(CUSTOM_FORMAT, code);
  }
}
