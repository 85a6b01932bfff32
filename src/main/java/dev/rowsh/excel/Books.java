package dev.rowsh.excel;

import dev.rowsh.excel.book.Book;
import dev.rowsh.excel.ooxml.Parts;
import dev.rowsh.excel.ooxml.ZippedBook;
import dev.rowsh.excel.xls.CompoundFiles;
import dev.rowsh.files.SourceFile;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Opens a workbook in the format that its content shows, whatever its name says. */
final class Books {
  private static final String ZIP = "PK";
  private static final String COMPOUND_FILE = "\u00d0\u00cf\u0011\u00e0";
  private static final String SAVE_AS_XLSX = "open it in Excel or LibreOffice and save it as .xlsx";

  private Books() {}

  static Book open(SourceFile file, @Nullable String password) throws IOException {
    if (file.isStandardInput() || !Files.isRegularFile(file.path())) {
      throw new RowshException("a workbook cannot be read from a pipe", "save it as a file first");
    }
    String start;
    try (InputStream input = file.open()) {
      start = new String(input.readNBytes(2048), StandardCharsets.ISO_8859_1);
    }
    if (start.startsWith(ZIP + "\3\4") || start.startsWith(ZIP + "\5\6")) {
      return ZippedBook.open(Parts.open(file));
    }
    if (start.startsWith(COMPOUND_FILE)) {
      return CompoundFiles.open(file, password);
    }
    throw notWorkbook(file, start);
  }

  private static RowshException notWorkbook(SourceFile file, String start) {
    // Without its NULs, UTF-16 markup reads as ASCII.
    String text = start.replace("\0", "").toLowerCase(Locale.ROOT);
    String label = file.label();
    if (start.isEmpty()) {
      return file.damaged("it is empty", null);
    }
    if (start.matches("(?s)\\x09[\\x00\\x02\\x04\\x08].\\x00.*")) {
      return new RowshException(label + " is a worksheet from Excel 95 or older", SAVE_AS_XLSX);
    }
    if (text.contains("<?xml") && text.contains("office:spreadsheet") && !text.contains("<html")) {
      return new RowshException(
          label + " is an XML Spreadsheet 2003 file, not a workbook", SAVE_AS_XLSX);
    }
    if (text.matches("(?s).*<(html|table|!doctype html|head|body|meta|style|div)\\b.*")
        || text.startsWith("mime-version")) {
      return new RowshException(label + " is an HTML page, not a workbook", SAVE_AS_XLSX);
    }
    if (text.startsWith("%pdf")) {
      return new RowshException(label + " is a PDF document, not a workbook");
    }
    if (text.chars().noneMatch(unit -> unit < '\t')) {
      return new RowshException(
          label + " is text, not a workbook", "read it with csv(" + JsLiteral.quote(label) + ")");
    }
    return new RowshException(
        label + " is not a workbook, or is damaged",
        "rowsh reads .xlsx, .xlsm, .xlsb and .xls files");
  }
}
