package dev.rowsh.files.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.Batch;
import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Headers of several rows, and the options that place names and data. A slash is a line break. */
class HeaderOptionsTest {
  private static final Pattern OPTION = Pattern.compile("\\{header: [^}]*}");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          Shop,North,,South,/,Qty,Sum,Qty,Sum/a,1,2,3,4 => {header: [1, 2]} => Shop,North Qty,North Sum,South Qty,South Sum/a,1,2,3,4
          Shop,N,N/Shop,Qty,Sum/a,1,2 => {header: [1, 2]} => Shop,N Qty,N Sum/a,1,2
          ,In,,Out,/Shop,2022,2023,2022,2023/a,1,2,3,4 => {header: [1, 2]} => Shop,In 2022,In 2023,Out 2022,Out 2023/a,1,2,3,4
          Our shops//,Sales,/Shop,2022,2023/a,1,2 => {header: [3, 4]} => Shop,Sales 2022,Sales 2023/a,1,2
          Shop,Month,,/,1,2,3/a,9,2,4/b,7,7,1 => {header: [1, 2]} => Shop,Month 1,Month 2,Month 3/a,9,2,4/b,7,7,1
          Who,Home,/,Street,Town/Ann,High St,Oslo => {header: [1, 2]} => Who,Home Street,Home Town/Ann,High St,Oslo
          ,A,,,B,/,x,,y,,/k,p,q,p,p,q/a,1,2,3,4,5 => {header: [1, 2, 3]} => k,A x p,A x q,A y p,B p,B q/a,1,2,3,4,5
          n,w,h/,kg,cm/a,1,2 => {header: 1, dataFrom: 3} => n,w,h/a,1,2
          Time,Heat/s,degC/1,20 => {header: 1, dataFrom: 3} => Time,Heat/1,20
          Id,Name,Qty/-,,-/1,a,5/2,b,6 => {header: 1, dataFrom: 3} => Id,Name,Qty/1,a,5/2,b,6
          Depth/m/1.5/2.5 => {header: 1, dataFrom: 3} => Depth/1.5/2.5
          Who,Qty,Sum/Ann,few,little/Bo,5,7 => {header: 1} => Who,Qty,Sum/Ann,few,little/Bo,5,7
          Run 4,Ana/Wave,Level/400,9 => {header: 2} => Wave,Level/400,9
          Our readings/9,5,1/8,6,2/7,1,3 => {header: false, dataFrom: 2} => F1,F2,F3/9,5,1/8,6,2/7,1,3
          Ana,,/Bo,30,2024-01-02/Cy,40,2024-01-03 => {header: false} => F1,F2,F3/Ana,,/Bo,30,2024-01-02/Cy,40,2024-01-03
          Name,,/Ana,1,2/Bo,3,4 => {header: 1} => Name,F2,F3/Ana,1,2/Bo,3,4
          site,day,flow/5s,20d,14n/a,2024-01-01,120 => {header: 1, dataFrom: 3} => site,day,flow/a,2024-01-01,120
          Shop,Qty,Sum/1,2,3/a,5,7/b,9,4 => {header: 1, dataFrom: 3} => Shop,Qty,Sum/a,5,7/b,9,4
          Title,CPI/CDID,D7BT/Unit,Index/Release date,17-01-2024/Notes,/1988,49.6/1989,52.2/1990,55.9 => {header: 1, dataFrom: 6} => Title,CPI/1988,49.6/1989,52.2/1990,55.9
          TOA5,Stn,CR1000,1234/DAY,RECORD,AirT,RH/TS,RN,Deg C,%/,,Avg,Smp/2024-01-01,0,1.5,80/2024-01-02,1,1.6,81 => {header: 2, dataFrom: 5} => DAY,RECORD,AirT,RH/2024-01-01,0,1.5,80/2024-01-02,1,1.6,81
          Id,Q,P/1,5,9/2,6,8/Id,P,Q/3,7,4 => {header: 1, skipFooter: 2, forceFooter: true} => Id,Q,P/1,5,9/2,6,8
          Item,Qty/tea,5/jam,6//Staff,Hours/Ana,30/Bo,20 => {header: 1, skipFooter: 3, forceFooter: true} => Item,Qty/tea,5/jam,6
          Item,Qty/tea,1/jam,5//Returns,/Reason,Count/broken,2 => {header: 1, skipFooter: 3, forceFooter: true} => Item,Qty/tea,1/jam,5
          """)
  void theFirstAnswerReadsTheTable(String text, String answer, String rows) {
    Cli cli = cli(text);
    String question = cli.fail("csv('a.csv')");
    var answers = OPTION.matcher(question).results().map(MatchResult::group).toList();
    assertThat(answers).first().isEqualTo(answer);
    assertThat(cli.eval("csv('a.csv', " + answer + ")")).isEqualTo(lines(rows));
    answers.forEach(
        other -> assertThat(cli.eval("csv('a.csv', " + other + ").schema()")).isNotEmpty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          title-with-commas.csv => {} => => Wave,Level/400.5,9.5/401.5,9.25/402.5,9.75
          headerless-codes.csv => {} => => F1,F2/AT,Austria/BE,Belgium/CH,Switzerland/DE,Germany
          headerless-addresses.csv => {} => => F1/192.0.2.10/192.0.2.11/192.0.2.12
          two-row-header.xlsx => {header: [1, 2]} => {header: [1, 2]} => Shop,North Qty,North Sum,South Qty,South Sum/a,1,2.5,3,4.5/b,5,6.5,7,8.5
          two-row-header.xlsx => {header: [1, 2], fillMerged: true} => => Shop,North Qty,North Sum,South Qty,South Sum/a,1,2.5,3,4.5/b,5,6.5,7,8.5
          group-row-as-title.xlsx => {header: [1, 2]} => {header: [1, 2]} => Shop,Sales 2022,Sales 2023,Returns 2022,Returns 2023/a,1.5,2.5,3.5,4.5/b,5.5,6.5,7.5,8.5/c,5.5,6.5,7.5,8.5
          units-row.csv => {header: 1, dataFrom: 3} => {header: 1, dataFrom: 3} => Day,Flow,Heat/2024-01-15,1.5,7.5/2024-01-16,2.5,8.5
          units-row.csv => {dataFrom: 3} => => Day,Flow,Heat/2024-01-15,1.5,7.5/2024-01-16,2.5,8.5
          title-beside-remarks.xlsx => {header: 3} => {header: 3} => Player,Age,Home,Away/Ana,21,10,12/Bo,25,11,9/Cy,30,8,7
          trailing-delimiter-columns.csv => {columns: ['A', 'B']} => => A,B/20240102,3.5/20240103,3.75
          row-names.tsv => {columns: ['F1', 'x', 'y']} => => F1,x,y/r1,a,5/r2,b,6/r3,c,7
          """)
  void readsFilesFromTheField(String name, String options, String asked, String rows)
      throws IOException {
    try (InputStream file = getClass().getResourceAsStream("/dev/rowsh/field/" + name)) {
      Files.copy(file, folder.resolve(name));
    }
    Cli cli = new Cli(folder);
    String call = (name.endsWith("xlsx") ? "excel('" : "csv('") + name + "'";
    assertThat(cli.eval(call + ", " + options + ")")).isEqualTo(lines(rows));
    if (asked != null) {
      assertThat(cli.fail(call + ")")).contains("pass " + asked);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          Kunde,Betrag/Ann,3 => Who,Sum/Ann,3
          Our list/Kunde,Betrag/Ann,3 => Who,Sum/Ann,3
          WHO,Rest/Ann,x => Who,Sum/Ann,x
          Name,Town/Ann,Oslo => Who,Sum/Ann,Oslo
          Ann,3/Bo,4 => Who,Sum/Ann,3/Bo,4
          """)
  void givenNamesReplaceOnlyARowOfNames(String text, String rows) {
    assertThat(cli(text).eval("csv('a.csv', {columns: ['Who', 'Sum']})")).isEqualTo(lines(rows));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Ann,Oslo/Bo,Rome", "Ann,unknown/Bo,4"})
  void givenNamesAskAboutARowThatMayBeData(String text) {
    Cli cli = cli(text);
    String call = "csv('a.csv', {columns: ['Who', 'What']";
    assertThat(cli.fail(call + "})")).contains("{header: 1}", "{header: false}");
    assertThat(cli.eval(call + ", header: false}).count()")).isEqualTo("2");
    assertThat(cli.eval(call + ", header: 1}).count()")).isEqualTo("1");
    assertThat(cli.eval(call + ", likeSsis: true}).count()")).isEqualTo("1");
  }

  @Test
  void theHeaderAndTheDataMayStartInDifferentBatches() {
    Cli cli = cli("x,x/".repeat(Batch.ROWS - 1) + "A,/p,q/" + "y,y/".repeat(Batch.ROWS) + "1,2");
    String options =
        "header: [%s, %s], dataFrom: %s".formatted(Batch.ROWS, Batch.ROWS + 1, 2 * Batch.ROWS + 2);
    assertThat(cli.eval("csv('a.csv', {" + options + "})")).isEqualTo("A p,A q\n1,2");
    assertThat(cli.eval("csv('a.csv', {header: false, dataFrom: " + (2 * Batch.ROWS + 2) + "})"))
        .isEqualTo("F1,F2\n1,2");
  }

  @Test
  void asksAboutARecordThatDescribesTheFile() {
    Cli cli = cli("H,20240131,BANK/D,1001,5.00,Ana/D,1002,6.00,Bo/T,2,11.00");
    assertThat(cli.fail("csv('a.csv')")).contains("pass {header: false, dataFrom: 2}");
    assertThat(cli.fail("csv('a.csv', {header: false, dataFrom: 2}).toArray()"))
        .contains("skipFooter");
    assertThat(cli.eval("csv('a.csv', {header: false, dataFrom: 2, skipFooter: 1}).count()"))
        .isEqualTo("2");
  }

  @Test
  void asksAboutACommentAmongTheRows() {
    Cli cli = cli("Site,Depth/A,3.5/#B,4.5/# checked, twice/C,5.5");
    assertThat(cli.fail("csv('a.csv')")).contains("row 4", "pass {comment: '# '}");
    assertThat(cli.eval("csv('a.csv', {comment: '# '})"))
        .isEqualTo(lines("Site,Depth/A,3.5/#B,4.5/C,5.5"));
  }

  @Test
  void aGivenRowReadsLaterHeadersAsDataAndSaysSo() {
    Cli cli = cli("Id,Q/1,5/Id,Q/2,6/Q,Id/7,3");
    assertThat(cli.run("-e", "csv('a.csv', {header: 1})").err())
        .contains("{header: 1, dataFrom: 2} skips them", "in another order, and is read as data");
    assertThat(cli.eval("csv('a.csv', {header: 1, dataFrom: 2}).count()")).isEqualTo("4");
    assertThat(cli.eval("csv('a.csv', {skipFooter: 2, forceFooter: true}).count()")).isEqualTo("2");
  }

  @Test
  void namesTheLimitOfTitleRows() {
    Cli cli = cli("A remark,/".repeat(100) + "A,B/1,2/3,4");
    assertThat(cli.fail("csv('a.csv')")).contains("39 title rows, the limit", "pass {header: 101}");
  }

  @Test
  void aGroupEndsWithItsMergedCell() throws IOException {
    try (Workbook book = new XSSFWorkbook();
        OutputStream out = Files.newOutputStream(folder.resolve("a.xlsx"))) {
      Sheet sheet = book.createSheet();
      for (String line : List.of(",Sales,,,Cost,", "Shop,Qty,Sum,Staff,Rent,Heat", "a,b,c,d,e,f")) {
        Row row = sheet.createRow(sheet.getPhysicalNumberOfRows());
        String[] texts = line.split(",", -1);
        for (int column = 0; column < texts.length; column++) {
          row.createCell(column).setCellValue(texts[column]);
        }
      }
      sheet.addMergedRegion(CellRangeAddress.valueOf("B1:C1"));
      book.write(out);
    }
    assertThat(new Cli(folder).eval("excel('a.xlsx', {header: [1, 2]})"))
        .startsWith("Shop,Sales Qty,Sales Sum,Staff,Cost Rent,Cost Heat\n");
  }

  @Test
  void leavesOutAFileThatHasOnlyATitle() {
    Cli.Run run =
        cli("Item,Qty/tea,1")
            .withFile("b.csv", "Sales Apr\n")
            .run("-e", "csv('*.csv')", "--format", "csv");
    assertThat(run.out()).isEqualTo("Item,Qty\ntea,1\n");
    assertThat(run.err()).containsOnlyOnce("b.csv has only a title");
  }

  @Test
  void refusesAnEmptyOrMissingHeaderRow() {
    Cli cli = cli("a,b//1,2");
    assertThat(cli.fail("csv('a.csv', {header: [1, 2]})"))
        .contains("row 2, given as the header, is empty");
    assertThat(cli.fail("csv('a.csv', {header: [1, 9]})")).contains("row 9", "ends above");
  }

  @Test
  void appendsBelowUnitsAndJoinedNames() {
    Cli cli = cli("n,w/,kg/a,1").withFile("b.csv", "k,N,\n,p,q\na,1,2\n");
    cli.eval("rows([{w: 2, n: 'b'}]).into(csv('a.csv'), {mode: 'append'})");
    assertThat(folder.resolve("a.csv")).hasContent(lines("n,w/,kg/a,1/b,2"));
    cli.eval(
        "rows([{'N q': 4, 'N p': 3, k: 'b'}]).into(csv('b.csv', {header: [1, 2]}), {mode: 'append'})");
    assertThat(folder.resolve("b.csv")).hasContent(lines("k,N,/,p,q/a,1,2/b,3,4"));
    assertThat(cli.fail("rows([{a: 1}]).into(csv('c.csv', {dataFrom: 3}))"))
        .contains("{dataFrom}", "for reading");
    assertThat(cli.fail("rows([{a: 1}]).into(csv('c.csv', {header: [1, 2]}))"))
        .contains("{header: [1, 2]}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          ST,Town/TX,Austin/OR,Salem => ST,Town => ST,Town/TX,Austin/OR,Salem
          Memo/Who,Town/Ann,Town => Who,Town => Who,Town/Ann,Town
          Ann,Oslo/Bo,Rome => F1,F2 => F1,F2/Ann,Oslo/Bo,Rome
          """)
  void theColumnsOfASavedScriptSettleTheHeader(String text, String names, String rows) {
    String types = names.replace(",", ": 'text', ") + ": 'text', '*': 'unexpected'";
    assertThat(cli(text).eval("csv('a.csv', {types: {" + types + "}})")).isEqualTo(lines(rows));
  }

  private Cli cli(String text) {
    return new Cli(folder).withFile("a.csv", lines(text) + "\n");
  }

  private static String lines(String text) {
    return text.replace('/', '\n');
  }
}
