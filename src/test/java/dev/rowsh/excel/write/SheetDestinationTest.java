package dev.rowsh.excel.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.Name;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.util.AreaReference;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFRow;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFTable;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks what was written with POI's object model, which shares no code with the writer. */
class SheetDestinationTest {
  @TempDir Path folder;

  private Cli cli() {
    return new Cli(folder);
  }

  private XSSFWorkbook open() throws IOException {
    try (InputStream in = Files.newInputStream(folder.resolve("b.xlsx"))) {
      return new XSSFWorkbook(in);
    }
  }

  private void save(Consumer<XSSFWorkbook> content) throws IOException {
    try (XSSFWorkbook book = new XSSFWorkbook();
        OutputStream out = Files.newOutputStream(folder.resolve("b.xlsx"))) {
      content.accept(book);
      book.write(out);
    }
  }

  private static XSSFRow fill(XSSFSheet sheet, int row, int firstColumn, Object... values) {
    XSSFRow cells = sheet.createRow(row);
    for (int i = 0; i < values.length; i++) {
      if (values[i] instanceof Number number) {
        cells.createCell(firstColumn + i).setCellValue(number.doubleValue());
      } else {
        cells.createCell(firstColumn + i).setCellValue((String) values[i]);
      }
    }
    return cells;
  }

  /** Each cell as its address, its kind's initial and the text that Excel shows. */
  private static String shown(Row row) {
    StringJoiner cells = new StringJoiner(" | ");
    DataFormatter formatter = new DataFormatter(Locale.US);
    row.forEach(
        cell ->
            cells.add(
                cell.getAddress()
                    + " "
                    + cell.getCellType().name().charAt(0)
                    + " "
                    + formatter.formatCellValue(cell)));
    return cells.toString();
  }

  private String everyPart() throws IOException {
    StringBuilder all = new StringBuilder();
    try (ZipFile zip = new ZipFile(folder.resolve("b.xlsx").toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        all.append(entry.getName())
            .append(new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8));
      }
    }
    return all.toString();
  }

  @Test
  void cellsAreTypedAndFormattedBelowAFrozenHeader() throws IOException {
    cli()
        .eval(
            """
        rows([{text: '=1+1', id: 123456789012345, price: '12.50', ok: true, day: '2024-02-29',
               at: '2024-02-29 13:45:10.123', time: '08:30:00', none: null, zip: '007'}])
          .convert({price: 'DT_NUMERIC,9,2', day: 'date', at: 'datetime2(3)', time: 'DT_DBTIME'})
          .into(excel('b.xlsx', 'Sales$'))""");
    try (XSSFWorkbook book = open()) {
      XSSFSheet sheet = book.getSheet("Sales");
      assertThat(shown(sheet.getRow(1)))
          .isEqualTo(
              "A2 S =1+1 | B2 N 123456789012345 | C2 N 12.50 | D2 B TRUE | E2 N 2024-02-29"
                  + " | F2 N 2024-02-29 13:45:10.123 | G2 N 08:30:00 | I2 S 007");
      assertThat(sheet.getPaneInformation().getHorizontalSplitPosition()).isEqualTo((short) 1);
      assertThat(sheet.getRow(0).getCell(0).getCellStyle().getFont().getBold()).isTrue();
      assertThat(sheet.getColumnWidth(5) / 256).isBetween(23, 27);
      assertThat(sheet.getColumnWidth(3) / 256).isBetween(5, 9);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1234567890123456, bigint, 1, 15 digits",
    "0.1234567890123456, 'DT_NUMERIC,20,16', 1, 15 digits",
    "1899-12-31, date, 2024-01-01, no dates before 1900",
    "2024-01-01 00:00:00.0000001, datetime2(7), 2024-01-01, milliseconds"
  })
  void aColumnThatExcelWouldChangeIsTextWithANote(
      String value, String type, String plain, String why) throws IOException {
    Cli.Run run =
        cli()
            .run(
                "-e",
                "rows([{a: '%s'}, {a: '%s'}]).convert({a: '%s'}).into(excel('b.xlsx'))"
                    .formatted(plain, value, type));
    assertThat(run.err()).contains("column 'a' is written as text", why);
    try (XSSFWorkbook book = open()) {
      assertThat(book.getSheetAt(0).getRow(1).getCell(0).getCellType()).isEqualTo(CellType.STRING);
      assertThat(book.getSheetAt(0).getRow(2).getCell(0).getStringCellValue()).isEqualTo(value);
    }
  }

  @Test
  void textSurvivesXml() throws IOException {
    String text = " a\r\n<b>&_x000D_\0\t😀_x0041\1 ";
    cli().eval("rows([{a: " + JsLiteral.quote(text) + "}]).into(excel('b.xlsx'))");
    try (XSSFWorkbook book = open()) {
      assertThat(book.getSheetAt(0).getRow(1).getCell(0).getStringCellValue()).isEqualTo(text);
    }
  }

  @Test
  void replacingASheetKeepsTheOthersAndNothingOfItsOwn() throws IOException {
    save(
        book -> {
          XSSFSheet data = book.createSheet("Data");
          fill(data, 0, 0, "Name", "Qty");
          fill(data, 1, 0, "confidential", 5);
          data.createDrawingPatriarch()
              .createCellComment(book.getCreationHelper().createClientAnchor())
              .setString("secret remark");
          XSSFTable table =
              data.createTable(new AreaReference("A1:B2", SpreadsheetVersion.EXCEL2007));
          table.setName("Stock");
          table.setDisplayName("Stock");
          XSSFRow total = fill(book.createSheet("Report"), 0, 0, "Qty");
          total.createCell(1).setCellFormula("SUM(Data!B:B)");
          Name name = book.createName();
          name.setNameName("Total");
          name.setRefersToFormula("Report!$B$1");
        });
    String load =
        "rows([{Item: 'a', Qty: 1, Ok: true}, {Item: 'b', Qty: 2, Ok: false}]).into(excel('b.xlsx', 'data'))";
    cli().eval(load);
    String first = everyPart();
    assertThat(first).doesNotContain("confidential", "secret remark", "comments1");
    try (XSSFWorkbook book = open()) {
      assertThat(book.getSheetName(0)).isEqualTo("Data");
      assertThat(book.getForceFormulaRecalculation()).isTrue();
      assertThat(book.getName("Total").getRefersToFormula()).isEqualTo("Report!$B$1");
      Row total = book.getSheet("Report").getRow(0);
      assertThat(total.getCell(0).getStringCellValue()).isEqualTo("Qty");
      assertThat(
              book.getCreationHelper()
                  .createFormulaEvaluator()
                  .evaluate(total.getCell(1))
                  .getNumberValue())
          .isEqualTo(3);
      assertThat(book.getTable("Stock").getArea().formatAsString()).isEqualTo("A1:C3");
      assertThat(book.getTable("Stock").findColumnIndex("Ok")).isEqualTo(2);
    }
    cli().eval(load);
    assertThat(everyPart()).as("a second run adds no styles or parts").hasSameSizeAs(first);
  }

  @Test
  void onlyFormulasThatCanDependOnTheSheetLoseTheirOldResults() throws IOException {
    Map<String, String> formulas =
        Map.of(
            "Direct", "SUM('Jo''s data'!A:A)",
            "Named", "SUM(Amounts)",
            "Second", "Direct!A2*2",
            "Computed", "INDIRECT(B1)",
            "Unrelated", "LEN(\"Direct\")+SUM(B1:B2,Unrelated!B3)");
    save(
        book -> {
          fill(book.createSheet("Jo's data"), 0, 0, "n");
          Name amounts = book.createName();
          amounts.setNameName("Amounts");
          amounts.setRefersToFormula("'Jo''s data'!$A$2:$A$9");
          formulas.keySet().forEach(name -> fill(book.createSheet(name), 0, 0, "v"));
          formulas.forEach(
              (name, formula) ->
                  fill(book.getSheet(name), 1, 0, 5).getCell(0).setCellFormula(formula));
        });
    Cli.Run run =
        cli().run("-e", "rows([{n: 7}]).into(excel('b.xlsx', `Jo's data`), {mode: 'append'})");
    assertThat(run.err()).contains("the formulas in 'Second' depend on this sheet");
    assertThat(cli().eval("excel('b.xlsx', 'Unrelated')")).isEqualTo("v\n5");
    for (String sheet : List.of("Direct", "Named", "Second", "Computed")) {
      assertThat(cli().fail("excel('b.xlsx', '" + sheet + "')"))
          .contains("saved without its value");
    }
  }

  @Test
  void appendGoesBelowTheLastValueAndLooksLikeIt() throws IOException {
    save(
        book -> {
          book.getCTWorkbook().getWorkbookPr().setDate1904(true);
          XSSFSheet sheet = book.createSheet("Log");
          CellStyle day = book.createCellStyle();
          day.setDataFormat(book.createDataFormat().getFormat("dd/mm/yyyy"));
          fill(sheet, 0, 1, "Visits");
          fill(sheet, 2, 1, "Day", "Note", "Who");
          fill(sheet, 3, 1, 1, "first", "Ann").getCell(1).setCellStyle(day);
          sheet.createRow(4).createCell(1).setCellStyle(day);
          sheet.createRow(9).createCell(1).setCellStyle(day);
          sheet
              .createTable(new AreaReference("B3:D4", SpreadsheetVersion.EXCEL2007))
              .setName("Visits");
        });
    cli()
        .eval(
            "rows([{who: 'Bo', day: new Date('2024-03-01')}]).into(excel('b.xlsx'), {mode: 'append'})");
    try (XSSFWorkbook book = open()) {
      assertThat(shown(book.getSheetAt(0).getRow(3)))
          .isEqualTo("B4 N 02/01/1904 | C4 S first | D4 S Ann");
      assertThat(shown(book.getSheetAt(0).getRow(4))).isEqualTo("B5 N 01/03/2024 | D5 S Bo");
      assertThat(book.getSheetAt(0).getLastRowNum()).isEqualTo(9);
      assertThat(book.getTable("Visits").getArea().formatAsString()).isEqualTo("B3:D5");
    }
    assertThat(cli().fail("rows([{Whom: 'x'}]).into(excel('b.xlsx'), {mode: 'append'})"))
        .contains("did you mean 'Who'");
  }

  @Test
  void appendHidesNothingUnderAMergeAndLeavesNoCalculatedColumnEmpty() throws IOException {
    save(
        book -> {
          XSSFSheet merged = book.createSheet("Merged");
          fill(merged, 0, 0, "N", "V");
          fill(merged, 1, 0, "a", 1);
          merged.addMergedRegion(CellRangeAddress.valueOf("A2:A4"));
          XSSFSheet table = book.createSheet("Table");
          fill(table, 0, 0, "N", "V");
          fill(table, 1, 0, 1, 2);
          table
              .createTable(new AreaReference("A1:B2", SpreadsheetVersion.EXCEL2007))
              .getCTTable()
              .getTableColumns()
              .getTableColumnArray(1)
              .addNewCalculatedColumnFormula()
              .setStringValue("A2*2");
        });
    String append = "rows([%s]).into(excel('b.xlsx', '%s'), {mode: 'append'}).written";
    assertThat(cli().fail(append.formatted("{N: 'b'}", "Merged"))).contains("A2:A4 would hide");
    assertThat(cli().eval(append.formatted("{V: 2}", "Merged"))).isEqualTo("1");
    assertThat(cli().fail(append.formatted("{N: 2}", "Table"))).contains("calculated column 'V'");
    assertThat(cli().eval(append.formatted("{N: 2, V: 4}", "Table"))).isEqualTo("1");
  }

  @Test
  void appendStartsAMissingOrEmptySheet() throws IOException {
    save(book -> book.createSheet("Empty"));
    cli()
        .eval(
            "for (const a of [1, 2]) for (const s of ['Empty', 'New']) rows([{a}]).into(excel('b.xlsx', s), {mode: 'append'})");
    assertThat(cli().eval("excel('b.xlsx', 'Empty')")).isEqualTo("a\n1\n2");
    assertThat(cli().eval("excel('b.xlsx', 'New')")).isEqualTo("a\n1\n2");
  }

  @Test
  void aSheetAndItsRejectsShareAWorkbook() {
    String load =
        "rows([{a: '1'}, {a: '%s'}]).convert({a: 'int'}).into(excel('b.xlsx', 'Good'), {rejects: excel('b.xlsx', 'Bad')})";
    cli().eval(load.formatted("x"));
    assertThat(cli().eval("excel('b.xlsx')")).isEqualTo("a\n1");
    assertThat(cli().eval("excel('b.xlsx', 'Bad').select('ErrorValue')"))
        .isEqualTo("ErrorValue\nx");
    cli().eval(load.formatted("2"));
    assertThat(cli().eval("excel('b.xlsx', 'Good')")).isEqualTo("a\n1\n2");
    assertThat(cli().eval("excel('b.xlsx', 'Bad').select('ErrorValue')")).isEqualTo("ErrorValue");
  }

  @Test
  void onlyTheSheetThatIsReadNeedsReplace() {
    cli()
        .eval(
            "rows([{a: 1}]).into(excel('b.xlsx', 'In')); excel('b.xlsx', 'In').into(excel('b.xlsx', 'Out'))");
    assertThat(cli().fail("excel('b.xlsx', 'In').into(excel('b.xlsx', 'in'))"))
        .contains("which the flow reads");
    assertThat(cli().eval("excel('b.xlsx', 'Out')")).isEqualTo("a\n1");
  }

  @Test
  void refusesWhatIsPastExcelsLimits() {
    assertThat(cli().fail("rows([{a: 'x'.repeat(32768)}]).into(excel('b.xlsx'))"))
        .contains("32,767 characters");
    cli().withFile("many.csv", "a\n" + "1\n".repeat(1_048_576));
    assertThat(cli().fail("csv('many.csv').into(excel('b.xlsx'))")).contains("1,048,576 rows");
    assertThat(folder.resolve("b.xlsx")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'b.xls'                        | only .xlsx and .xlsm
          'b.xlsx', 'a/b'                | does not allow a sheet named
          'b.xlsx', 'Sheet1$A1:B2'       | a load writes a whole sheet
          'b.xlsx', 'S', {password: 'p'} | encrypted workbooks can only be read
          'text.xlsx'                    | it is not an .xlsx workbook
          """)
  void refusesWhatItCannotWrite(String arguments, String message) {
    assertThat(
            cli()
                .withFile("text.xlsx", "a,b\n")
                .fail("rows([{a: 1}]).into(excel(" + arguments + "))"))
        .contains(message);
    assertThat(folder.resolve("text.xlsx")).hasContent("a,b\n");
  }
}
