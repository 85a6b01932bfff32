package dev.rowsh.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import dev.rowsh.testing.Samples;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the five walkthroughs from the command line, and reads what they stored with plain JDBC. */
class WalkthroughsTest {
  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void copySamples() throws IOException {
    Samples.copyTo(folder);
    cli = new Cli(folder);
  }

  @Test
  void unicodeToNonUnicode() throws SQLException {
    assertThat(runTwice("unicode.js")).contains("Krzysztof Kieślowski");
    assertThat(stored("SELECT * FROM TwoThumbsUp"))
        .hasSize(6)
        .contains("Amélie|Jean-Pierre Jeunet", "Seven Samurai|黒澤 明");
  }

  @ParameterizedTest
  @CsvSource({"x, 101", "Ж, 1"})
  void aTitleThatDoesNotFitNamesItsCell(String letter, int length) throws Exception {
    runTwice("unicode.js");
    addRows("films.xlsx", List.of("Up", "Pete Docter"), List.of(letter.repeat(length), "Unknown"));

    Cli.Run run = cli.run("run", "samples/unicode.js");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err())
        .contains("samples/unicode.js:15", "films.xlsx Sheet1!A8")
        .doesNotContain("\tat ");
    assertThat(stored("SELECT * FROM TwoThumbsUp")).hasSize(6);
  }

  @Test
  void fourDerivedColumns() throws SQLException {
    runTwice("customers.js");
    assertThat(stored("SELECT * FROM CustomerDetails"))
        .hasSize(9)
        .contains(
            "11001|Björn Eriksen|M|S|60500.5|Sweden|Skåne|13|BJÖRN ERIKSEN|Male|Sweden",
            "11004|Elif Fischer|F|S|81999.99|Germany|Bayern|12|ELIF FISCHER|Female|Germany");
  }

  @Test
  void aBadCustomerFailsTheLoad() throws Exception {
    Cli.Run run = runWithBadCustomer("fail");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("Sheet1!E11", "YearlyIncome", "1234567");
    assertThat(stored("SELECT * FROM CustomerDetails")).isEmpty();
  }

  @Test
  void aBadCustomerCanBeIgnored() throws Exception {
    assertThat(runWithBadCustomer("ignore").status()).isZero();
    assertThat(stored("SELECT CustomerKey, YearlyIncome FROM CustomerDetails"))
        .hasSize(10)
        .contains("11009|null");
  }

  @Test
  void aBadCustomerCanBeRedirected() throws Exception {
    assertThat(runWithBadCustomer("redirect").status()).isZero();
    assertThat(stored("SELECT * FROM CustomerDetails")).hasSize(9);
    assertThat(
            cli.eval(
                "csv('samples/rejects.csv').select('CustomerKey', 'YearlyIncome', 'ErrorColumn', 'ErrorSource')"))
        .contains("11009,1234567,YearlyIncome,")
        .endsWith("customers.xlsx Sheet1!E11")
        .hasLineCount(2);
  }

  @Test
  void fourAccessModes() throws SQLException {
    assertThat(runTwice("access-modes.js"))
        .contains(
            "a sheet: 14 rows",
            "a named range: 10 rows",
            "a name in a variable: 10 rows",
            "SQL: 14 rows",
            "SQL with a parameter: 4 rows",
            "SQL in a variable: 4 rows");
    assertThat(
            stored(
                "SELECT EmployeeID, LoginID, HireDate, Salaried, Rate, length(Notes) FROM Employee"))
        .hasSize(14)
        .contains("2|staff\\user02|2017-03-05|0|16|330", "3|staff\\user03|2018-04-07|1|17.75|null");
    assertThat(stored("SELECT DISTINCT rowguid FROM Employee")).hasSize(14);
  }

  @ParameterizedTest
  @ValueSource(strings = {"table('Sheet1$')", "query('SELECT * FROM [Sheet1$]')"})
  void cellTypesMapAsInSsis(String source) {
    assertThat(
            cli.eval(
                "workbook('samples/data/employees.xlsx')."
                    + source
                    + ".schema().map(column => column.type).join(' ')"))
        .isEqualTo(
            "DT_R8 DT_WSTR,255 DT_WSTR,255 DT_DATE DT_BOOL DT_CY DT_R8 DT_WSTR,255 DT_NTEXT");
  }

  @Test
  void dirtyDates() throws SQLException {
    runTwice("dirty-dates.js");
    assertThat(stored("SELECT HireDate FROM tblEmployees_Source"))
        .containsExactly("2019-03-04", "null", "", "NULL", "2021-11-30");
    assertThat(stored("SELECT HireDate, BirthDate FROM tblEmployees"))
        .containsExactly(
            "2019-03-04|1985-07-21",
            "1980-01-01|1990-12-01",
            "1980-01-01|1900-01-01",
            "1980-01-01|1900-01-01",
            "2021-11-30|1900-01-01");
  }

  @Test
  void expressionAndScriptSideBySide() throws SQLException {
    assertThat(runTwice("side-by-side.js")).contains("equal rows: true");
    assertThat(stored("SELECT * FROM Orders"))
        .containsExactly(
            "12|NewData|TX|c",
            "37|NewData|TX|25",
            "49|NewData|Ohio|31",
            "50|shipped|TX|32",
            "64|returned|Tennessee|40",
            "88|pending|TX|58",
            "93|shipped|Utah|5d");
  }

  private String runTwice(String script) {
    Cli.Run first = cli.run("run", "samples/" + script);
    Cli.Run second = cli.run("run", "samples/" + script);
    assertThat(first.status()).as(first.err()).isZero();
    assertThat(second.status()).as(second.err()).isZero();
    assertThat(second.out()).isEqualTo(first.out());
    return second.out();
  }

  private Cli.Run runWithBadCustomer(String onError) throws IOException {
    addRows("customers.xlsx", List.of(11009, "Lena Huang", "F", "S", 1234567, "Canada", "Ontario"));
    return cli.run("run", "samples/customers.js", "--set", "OnError=" + onError);
  }

  private void addRows(String workbook, List<?>... rows) throws IOException {
    Path file = folder.resolve("samples/data").resolve(workbook);
    try (XSSFWorkbook book = new XSSFWorkbook(new ByteArrayInputStream(Files.readAllBytes(file)));
        OutputStream out = Files.newOutputStream(file)) {
      for (List<?> values : rows) {
        Row row = book.getSheetAt(0).createRow(book.getSheetAt(0).getLastRowNum() + 1);
        for (int i = 0; i < values.size(); i++) {
          if (values.get(i) instanceof Integer number) {
            row.createCell(i).setCellValue(number);
          } else {
            row.createCell(i).setCellValue((String) values.get(i));
          }
        }
      }
      book.write(out);
    }
  }

  private List<String> stored(String query) throws SQLException {
    List<String> lines = new ArrayList<>();
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("samples/demo.db"));
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      while (rows.next()) {
        StringJoiner line = new StringJoiner("|");
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
          line.add(rows.getString(column));
        }
        lines.add(line.toString());
      }
    }
    return lines;
  }
}
