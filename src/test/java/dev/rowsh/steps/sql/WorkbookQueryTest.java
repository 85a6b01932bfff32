package dev.rowsh.steps.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.shell.Transcript;
import dev.rowsh.testing.Cli;
import dev.rowsh.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookQueryTest {
  private static final String EMPLOYEES = "const book = workbook('samples/data/employees.xlsx');";
  private static final String SHOP =
      """
      rows([{Item: 'tea', Count: '3'}, {Item: 'jam', Count: 'x'}, {Item: 'oil', Count: '5'}]).into(excel('shop.xlsx', 'In Stock'));
      rows([{Item: 'oil', Price: 9}, {Item: 'tea', Price: 2}]).into(excel('shop.xlsx', 'Prices'));
      const book = workbook('shop.xlsx');
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"Sheet1$", "Sheet1$A1:C10", "First10Rows"})
  void selectingEverythingIsReadingTheTable(String table) throws IOException {
    Samples.copyTo(folder);
    Cli cli = new Cli(folder);
    String read = EMPLOYEES + "book.table('" + table + "')";
    String queried = EMPLOYEES + "book.query('SELECT * FROM [" + table + "] WHERE 1 = ?', 1)";
    String types = ".schema().map(column => column.name + ' ' + column.type)";
    assertThat(cli.eval(queried)).isEqualTo(cli.eval(read));
    assertThat(cli.json(queried + types)).isEqualTo(cli.json(read + types));
  }

  @ParameterizedTest
  @ValueSource(strings = {"[In Stock$]", "['In Stock$']", "`In Stock$`", "[in stock]"})
  void joinsSheets(String sheet) {
    assertThat(
            new Cli(folder)
                .eval(
                    SHOP
                        + "book.query(\"SELECT s.Item, Price FROM "
                        + sheet
                        + " s JOIN Prices$ p ON s.Item = p.Item\")"))
        .isEqualTo("Item,Price\ntea,2\noil,9");
  }

  @Test
  void laterErrorsNameTheCell() {
    assertThat(
            new Cli(folder)
                .fail(
                    SHOP
                        + "book.query('SELECT Count AS N FROM [In Stock$] ORDER BY Item').convert({N: 'DT_I4'})"))
        .contains("shop.xlsx In Stock!B3");
  }

  @Test
  void failedRowsPassAFilterAndStopATotal() {
    String typed = SHOP + "workbook('shop.xlsx', {types: {Count: 'DT_I4'}})";
    assertThat(
            new Cli(folder)
                .eval(
                    typed
                        + ".query('SELECT Item FROM [In Stock$] WHERE Count > 3').errors().select('ErrorSource')"))
        .isEqualTo("ErrorSource\nshop.xlsx In Stock!B3");
    assertThat(
            new Cli(folder)
                .fail(typed + ".query('SELECT sum(Count) FROM [In Stock$]').dropErrors()"))
        .contains("In Stock!B3");
  }

  @Test
  void missingSheetNamesTheNearest() {
    assertThat(new Cli(folder).fail(SHOP + "book.query('SELECT * FROM [Prises$]')"))
        .contains("did you mean 'Prices");
  }

  @Test
  void savedQueryKeepsItsTablesTypes() throws IOException {
    Cli cli = new Cli(folder);
    cli.eval(SHOP);
    try (Transcript session = new Transcript(folder, 100)) {
      session.run(
          "workbook('shop.xlsx').query('SELECT * FROM [Prices$] WHERE Item <> ?', 'jam').into(csv('out.csv'))");
      session.run(".save monthly.js");
    }
    assertThat(Files.readString(folder.resolve("monthly.js")))
        .contains(
            "'jam', {\n  types: {\n    Prices$: {\n      Item: 'text',\n      Price: 'number',");
    cli.eval("rows([{Item: 'oil', Price: 'n/a'}]).into(excel('shop.xlsx', 'Prices'))");
    assertThat(cli.run("run", "monthly.js").err()).contains("Prices!B2", "'n/a'");
  }
}
