package dev.rowsh.excel;

import static dev.rowsh.testing.Xlsx.row;
import static dev.rowsh.testing.Xlsx.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import dev.rowsh.testing.Xlsx;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Patterns of sheets, and the columns that say where a row is from. */
class ManySheetsTest {
  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void writeBook() {
    cli = new Cli(folder);
    new Xlsx()
        .sheet("2024-Jan", rows(row("Item", "Qty"), row("tea", 1)))
        .sheet("2024-Feb", rows(row("February"), row(), row("Qty", "Item"), row(2, "jam")))
        .sheet("2024-Mar", rows())
        .sheet("2024-Old", "hidden", rows(row("Item", "Qty"), row("old", 9)))
        .sheet("Bo's {a,b}", rows(row("Item", "Price"), row("pen", 3)))
        .write(folder.resolve("a.xlsx"));
  }

  @Test
  void readsVisibleSheetsInTabOrderEachUnderItsOwnHeader() {
    Cli.Run run =
        cli.run(
            "-e",
            "excel('a.xlsx', '2024-*', {sheetColumn: 'Sheet', rowColumn: 'Row'})",
            "--format",
            "csv");
    assertThat(run.out()).isEqualTo("Item,Qty,Sheet,Row\ntea,1,2024-Jan,2\njam,2,2024-Feb,4\n");
    assertThat(run.err()).containsOnlyOnce("left out").contains("2024-Old$", "2024-Mar is empty");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          2024-*$ => tea,jam
          2024-?A? => tea
          2024-{Feb,Jan} => tea,jam
          2024-[e-g]* => jam
          2024-[!F]* => tea
          *-Jan$A1:A => tea
          Bo's {a,b} => pen
          Bo's {a,b}$ => pen
          [Bo's {a,b}$] => pen
          Bo* => pen
          2024-Old => old
          """)
  void matchesAsAGlobUnlessASheetHasThatName(String table, String items) {
    assertThat(cli.eval("excel('a.xlsx', \"" + table + "\").select('Item')"))
        .isEqualTo("Item\n" + items.replace(',', '\n'));
  }

  @Test
  void otherColumnsNeedUnion() {
    assertThat(cli.fail("excel('a.xlsx', '*')"))
        .contains("a.xlsx Bo's {a,b} has other columns than a.xlsx 2024-Jan", "union: true");
    assertThat(cli.eval("excel('a.xlsx', '*', {union: true})"))
        .isEqualTo("Item,Qty,Price\ntea,1,\njam,2,\npen,,3");
  }

  @Test
  void typesComeFromEverySheetOfEveryFile() {
    new Xlsx()
        .sheet("2024-Apr", rows(row("Item", "Qty"), row("oil", 4), row("egg", "007")))
        .write(folder.resolve("b.xlsx"));
    assertThat(cli.json("excel('*.xlsx', '2024-*', {fileColumn: 'F', sheetColumn: 'S'})"))
        .containsIgnoringWhitespaces(
            "{\"Item\":\"jam\",\"Qty\":\"2\",\"F\":\"a.xlsx\",\"S\":\"2024-Feb\"}",
            "{\"Item\":\"egg\",\"Qty\":\"007\",\"F\":\"b.xlsx\",\"S\":\"2024-Apr\"}");
  }

  @Test
  void aFlowFindsASheetThatWasAddedSince() {
    assertThat(
            cli.eval(
                """
                rows([{N: 1}]).into(excel('c.xlsx', 'M1'))
                const all = excel('c.xlsx', 'M*').select('N')
                all.count()
                rows([{N: 2}]).into(excel('c.xlsx', 'M2'))
                all
                """))
        .isEqualTo("N\n1\n2");
  }

  @Test
  void aRowsNumberInTextIsItsFirstLine() {
    cli.withFile("a.csv", "Id,Note\n1,\"a\nb\"\n\n2,c\n");
    assertThat(cli.eval("csv('a.csv', {rowColumn: 'Row'}).select('Id', 'Row')"))
        .isEqualTo("Id,Row\n1,2\n2,5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          excel('a.xlsx', '2025-*') => no visible sheet that matches '2025-*'
          excel('a.xlsx', '*Old') => read a hidden sheet by its name
          excel('a.xlsx', '[2024-Jam$]') => has no sheet, range or table
          excel('a.xlsx', '2024-*', {sheetColumn: 'Item'}) => another name for sheetColumn
          excel('a.xlsx', {sheetColumn: 'X', rowColumn: 'X'}) => another name for rowColumn
          excel('a.xlsx', '2024-*', {types: {Item: 'DT_I4'}}).toArray() => 2024-Jan!A2
          rows([{N: 1}]).into(excel('a.xlsx', '2024-*')) => does not allow a sheet named
          rows([{N: 1}]).into(excel('n.xlsx', {sheetColumn: 'S'})) => an option for reading
          rows([{N: 1}]).into(csv('n.csv', {rowColumn: 'R'})) => an option for reading
          """)
  void refuses(String code, String message) {
    assertThat(cli.fail(code)).contains(message);
  }
}
