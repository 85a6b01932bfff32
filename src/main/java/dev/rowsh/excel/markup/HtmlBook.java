package dev.rowsh.excel.markup;

import dev.rowsh.excel.book.Area;
import dev.rowsh.excel.book.Book;
import dev.rowsh.excel.book.CellSink;
import dev.rowsh.files.SourceFile;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jsoup.Jsoup;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/**
 * A page of HTML tables. As in Excel, they make one sheet; if there are several, each is also a
 * table of the workbook.
 */
public final class HtmlBook implements Book {
  private static final Pattern SHEET_NAME =
      Pattern.compile("(?i)<x:ExcelWorksheet>\\s*<x:Name>([^<]{1,200})<");

  private final SourceFile file;
  private final Charset charset;
  private final boolean displayed;
  private final Sheet sheet;
  private @Nullable List<HtmlSheet.Block> blocks;

  /**
   * Opens a page, given its first bytes.
   *
   * @param encoding null for the one that the page declares, or else UTF-8
   * @param displayed whether to give the text of cells, whatever values they state
   */
  public HtmlBook(SourceFile file, byte[] start, @Nullable Charset encoding, boolean displayed)
      throws IOException {
    this.file = file;
    this.displayed = displayed;
    Charset found =
        Jsoup.parse(new ByteArrayInputStream(start), encoding == null ? null : encoding.name(), "")
            .charset();
    // By the HTML standard, a page that declares either of these means windows-1252.
    boolean western =
        found.equals(StandardCharsets.ISO_8859_1) || found.equals(StandardCharsets.US_ASCII);
    charset = western && encoding == null ? Charset.forName("windows-1252") : found;
    Matcher name = SHEET_NAME.matcher(new String(start, charset));
    sheet =
        new Sheet(
            name.find() ? Parser.unescapeEntities(name.group(1), false) : "Sheet1", 0, false, true);
  }

  @Override
  public List<Sheet> sheets() {
    return List.of(sheet);
  }

  @Override
  public List<Table> tables() throws IOException {
    List<HtmlSheet.Block> all = blocks();
    return IntStream.range(0, all.size() > 1 ? all.size() : 0)
        .mapToObj(at -> new Table(tableName(at), sheet, all.get(at).area(), true, 0, List.of()))
        .toList();
  }

  @Override
  public boolean isUntyped() {
    return !displayed;
  }

  @Override
  public List<Area> mergedAreas(Sheet unused) throws IOException {
    return scan(null, share -> {}).merged();
  }

  @Override
  public void read(Sheet unused, CellSink out, DoubleConsumer progress) throws IOException {
    scan(out, progress);
  }

  /**
   * Tables that start alike are the pages of one, and a single row or column is a title or note.
   */
  @Override
  public void requireOneTable() throws IOException {
    List<HtmlSheet.Block> all = blocks();
    List<Integer> grids =
        IntStream.range(0, all.size()).filter(at -> isGrid(all.get(at).area())).boxed().toList();
    if (grids.stream().map(at -> all.get(at).top()).distinct().count() > 1) {
      throw new RowshException(
          file.label()
              + " is an HTML page with several tables: "
              + Names.list(
                  grids.stream().map(at -> tableName(at) + " at " + all.get(at).area()).toList()),
          "name one, as in excel("
              + JsLiteral.quote(file.label())
              + ", "
              + JsLiteral.quote(tableName(longest(all, grids)))
              + "); "
              + JsLiteral.quote(sheet.name() + "$")
              + " reads them all, one below another");
    }
  }

  private static boolean isGrid(Area area) {
    return area.lastRow() > area.firstRow() && area.lastColumn() > 0;
  }

  private static int longest(List<HtmlSheet.Block> all, List<Integer> among) {
    return Collections.max(
        among,
        Comparator.comparing(at -> all.get(at).area().lastRow() - all.get(at).area().firstRow()));
  }

  private static String tableName(int index) {
    return "Table" + (index + 1);
  }

  private List<HtmlSheet.Block> blocks() throws IOException {
    return blocks == null ? scan(null, share -> {}).blocks() : blocks;
  }

  private HtmlSheet scan(@Nullable CellSink out, DoubleConsumer progress) throws IOException {
    HtmlSheet cells = new HtmlSheet(file.label(), out, displayed);
    double size = (double) file.size();
    try (BoundedInputStream bytes =
        BoundedInputStream.builder().setInputStream(file.open()).get()) {
      HtmlRows rows =
          new HtmlRows(
              file,
              cells::addStyleSheet,
              row -> {
                progress.accept((double) bytes.getCount() / size);
                return cells.add(row);
              });
      OpenTables tables = new OpenTables(new InputStreamReader(bytes, charset.newDecoder()));
      boolean whole = rows.read(tables);
      if (whole && tables.any()) {
        throw new RowshException(
            file.label() + " is cut off: its HTML ends inside a table, at row " + cells.rows(),
            "get a fresh copy; or, if no rows are missing, add </html> at the end of the file");
      }
      cells.finish();
      blocks = whole ? cells.blocks() : blocks;
    } catch (CharacterCodingException e) {
      throw new RowshException(
          file.label()
              + ": the text is not valid "
              + charset
              + " from row "
              + (cells.rows() + 1)
              + " on",
          "name the page's encoding, such as {encoding: '"
              + (charset.equals(StandardCharsets.UTF_8) ? "windows-1252" : "UTF-8")
              + "'}",
          e);
    }
    if (cells.rows() == 0) {
      throw new RowshException(
          file.label() + " is an HTML page with no table",
          "if Excel saved it with a folder beside it, read the sheet001.htm there; if it was"
              + " downloaded, it may be a sign-in or error page");
    }
    return cells;
  }
}
