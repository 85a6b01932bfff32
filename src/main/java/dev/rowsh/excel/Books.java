package dev.rowsh.excel;

import dev.rowsh.excel.book.Book;
import dev.rowsh.excel.book.Contents;
import dev.rowsh.excel.markup.HtmlBook;
import dev.rowsh.excel.markup.XmlSpreadsheet;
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
import java.util.List;
import java.util.regex.Pattern;

/** Opens a workbook in the format that its content shows, whatever its name says. */
final class Books {
  private static final int SAMPLE = 1 << 14;
  private static final String ZIP = "PK";
  private static final String COMPOUND_FILE = "\u00d0\u00cf\u0011\u00e0";
  private static final String SAVE_AS_XLSX = "open it in Excel or LibreOffice and save it as .xlsx";

  private Books() {}

  /** A {@link Book}, unless the file is delimited text, which has one sheet and no cells. */
  static Contents open(SourceFile file, WorkbookOptions options) throws IOException {
    if (file.isStandardInput() || !Files.isRegularFile(file.path())) {
      throw new RowshException("a workbook cannot be read from a pipe", "save it as a file first");
    }
    byte[] bytes;
    try (InputStream input = file.open()) {
      bytes = input.readNBytes(SAMPLE);
    }
    String start = new String(bytes, StandardCharsets.ISO_8859_1);
    if (start.startsWith(ZIP + "\3\4") || start.startsWith(ZIP + "\5\6")) {
      return ZippedBook.open(Parts.open(file));
    }
    if (start.startsWith(COMPOUND_FILE)) {
      return CompoundFiles.open(file, options.password());
    }
    if (has(start, "(?s)^\\x09[\\x00\\x02\\x04\\x08].\\x00")) {
      throw new RowshException(
          file.label() + " is a worksheet from Excel 95 or older", SAVE_AS_XLSX);
    }
    // Without its NULs and byte order mark, UTF-16 markup reads as ASCII.
    String text = start.replace("\0", "").replaceFirst("^[ï»¿þÿ]+", "").strip();
    if (text.startsWith("<") && has(text, "<(\\w+:)?Workbook[\\s>]") && !has(text, "<html[\\s>]")) {
      return new XmlSpreadsheet(file);
    }
    // A field of delimited text may hold markup too, but not in the header's line.
    if (has(text, "^[^\\n\\t\"]*<(html|table)[\\s>]")
        || (text.startsWith("<")
            && has(text, "<(html|table|!doctype html|head|body|meta|style|div)[\\s>]"))) {
      return new HtmlBook(file, bytes, options.text().encoding(), options.displayed());
    }
    requireText(file, text, has(start, "^(ÿþ|þÿ)") || options.text().encoding() != null);
    return () -> List.of(new Book.Sheet("Sheet1", 0, false, true));
  }

  private static void requireText(SourceFile file, String text, boolean knownEncoding) {
    String label = file.label();
    if (text.isEmpty()) {
      throw file.damaged("it is empty", null);
    } else if (has(text, "^(mime-version:|id;p|table\\s+0,1)")) {
      throw new RowshException(
          label + " is an MHTML, SYLK or DIF file, not a workbook", SAVE_AS_XLSX);
    } else if (has(text, "^(%pdf|\\{\\\\rtf)")) {
      throw new RowshException(label + " is a PDF or RTF document, not a workbook");
    } else if (has(text, "^(<\\?xml|<[\\w:]+\\s+xmlns|<!doctype)")) {
      throw new RowshException(
          label + " is XML, not a workbook", "read it with xml(" + JsLiteral.quote(label) + ")");
    } else if (has(text, "^(\\[\\s*)?\\{\\s*\"")) {
      throw new RowshException(
          label + " is JSON, not a workbook", "read it with json(" + JsLiteral.quote(label) + ")");
    } else if (!knownEncoding && text.chars().anyMatch(unit -> unit > 1 && unit < '\b')) {
      throw new RowshException(
          label + " is not a workbook, or is damaged",
          "rowsh reads .xlsx, .xlsm, .xlsb and .xls files");
    }
  }

  private static boolean has(String text, String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE).matcher(text).find();
  }
}
