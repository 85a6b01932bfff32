package dev.rowsh.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The verbs and options that stand for SSIS's tasks and dispositions, apart from any package. */
class TaskVerbsTest {
  private static final String TABLE =
      "const db = connect('a.db'); db.exec('CREATE TABLE T (N int NOT NULL)'); ";

  @TempDir Path folder;

  private Cli cli() {
    return new Cli(folder);
  }

  @Test
  void aCommandIsAllOrNothingUnlessItsFailuresAreKept() {
    String load =
        "rows([{N: 1}, {N: null}]).into(connect('a.db').command('INSERT INTO T VALUES (?)', 'N')";
    assertThat(cli().fail(TABLE + load + ")")).contains("row 2", "NOT NULL");
    assertThat(
            cli()
                .eval(
                    load
                        + ", {rejects: 'keep'}).errors.count() + ':' + connect('a.db').table('T').count()"))
        .isEqualTo("1:1");
  }

  @Test
  void aDatabaseIsNotCopiedWithoutItsLatestCommits() {
    String load = "const db = connect('a.duckdb'); rows([{N: 1}]).into(db.table('T'));";
    assertThat(cli().fail(load + "copyFile('a.duckdb', 'b.duckdb')")).contains("'CHECKPOINT'");
    assertThat(
            cli()
                .eval(
                    load
                        + "db.exec('CHECKPOINT'); copyFile('a.duckdb', 'b.duckdb'); connect('b.duckdb').table('T').count()"))
        .isEqualTo("2");
  }

  @Test
  void aLinkIsNotMovedOntoItsOwnFile() throws IOException {
    cli().withFile("a.txt", "x");
    Files.createSymbolicLink(folder.resolve("link.txt"), Path.of("a.txt"));
    assertThat(cli().fail("moveFile('link.txt', 'a.txt', {overwrite: true})"))
        .contains("the same file");
    assertThat(folder.resolve("a.txt")).hasContent("x");
  }

  @Test
  void aPatternIsNotDeletedInSilence() {
    assertThat(cli().fail("deleteFile('*.txt')")).contains("is a pattern");
  }

  @Test
  void aDryRunCountsOnTheFoldersThatItWouldMake() {
    Cli.Run run =
        cli()
            .run(
                "-e",
                "makeFolder('out/a'); for (const to of [csv('out/a/b.csv'), excel('out/b.xlsx'), parquet('out/b.parquet')]) rows([{N: 1}]).into(to)",
                "--dry-run");
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aDryRunChangesNoFileAndNoRow() {
    cli().withFile("a.txt", "x").eval(TABLE);
    Cli.Run run =
        cli()
            .run(
                "-e",
                "connect('a.db').firstRow('INSERT INTO T VALUES (1) RETURNING N'); moveFile('a.txt', 'b.txt'); deleteFile('a.txt')",
                "--dry-run");
    assertThat(run.err()).contains("would move", "would delete");
    assertThat(folder.resolve("a.txt")).exists();
    assertThat(cli().eval("connect('a.db').table('T').count()")).isEqualTo("0");
  }

  @Test
  void aFileIsReplacedOnlyOnRequest() {
    assertThat(
            cli().withFile("a.txt", "x").withFile("b.txt", "y").fail("moveFile('a.txt', 'b.txt')"))
        .contains("overwrite: true");
    assertThat(folder.resolve("b.txt")).hasContent("y");
  }

  @Test
  void perColumnNamesAreChecked() {
    assertThat(
            cli()
                .fail(
                    "rows([{N: '1'}]).convert({N: 'DT_I4'}, {perColumn: {M: {onError: 'ignore'}}})"))
        .contains("perColumn", "'M'");
  }

  @Test
  void aVariableCannotBeComputedFromItself() {
    assertThat(cli().fail("vars.A = ssis`@A + 1`; ssis.eval('@A')")).contains("defined by itself");
  }

  @Test
  void aScriptMayHaveItsOwnTodo() {
    assertThat(cli().eval("const todo = text => text; todo('mine')")).isEqualTo("mine");
  }

  @Test
  void fixedWidthTextKeepsItsPaddingLikeSsis() {
    assertThat(
            cli()
                .withFile("a.txt", "title\nab  7\nc\n")
                .json(
                    "csv('a.txt', {likeSsis: true, widths: [3, 2], header: 1, columns: {A: 'DT_WSTR,3', N: 'DT_I4'}}).toArray().map(row => row.A + row.N).join('|')"))
        .contains("ab 7|c0");
  }

  @Test
  void typesOverruleColumnsOneByOne() {
    assertThat(
            cli()
                .withFile("a.csv", "x,y\n01,02\n")
                .eval("csv('a.csv', {columns: {A: 'DT_I4', B: 'DT_I4'}, types: {B: 'text'}})"))
        .isEqualTo("A,B\n1,02");
  }

  @Test
  void columnsNamesASheetByPosition() {
    assertThat(
            cli()
                .eval(
                    "rows([{'No.': 1, 'No!': 2}]).into(excel('a.xlsx', 'S')); excel('a.xlsx', 'S', {columns: ['A', 'B']})"))
        .isEqualTo("A,B\n1,2");
  }
}
