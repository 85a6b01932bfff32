package dev.rowsh.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a load may do to the place of its rejects, and what comes back from it. */
class RejectsFileTest {
  private static final String TEXTS =
      """
      const texts = ['=1+1', "'=1+1", "''=1+1", "'plain", "'", "' =A1", ' =A1', '@SUM(A1)', "'@SUM(A1)", '-5', "'-5", '=a,"b"']
      const bad = rows(texts.map(text => ({'=Name': text, N: text})).concat({'=Name': 'ok', N: 'x'})).convert({N: 'DT_DBDATE'})
      const same = flow => JSON.stringify(flow.toArray().slice(0, -1).flatMap(row => [row['=Name'], row.N, row.ErrorValue]))
        == JSON.stringify(texts.flatMap(text => [text, text, text]));
      """;

  @TempDir Path folder;

  private Cli cli() {
    return new Cli(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'r.csv'",
        "'r.tsv'",
        "'r.csv', {delimiter: ';', encoding: 'UTF-16'}",
        "'r.csv.gz'"
      })
  void valuesComeBackAsTheyWere(String file) {
    assertThat(
            cli()
                .eval(
                    TEXTS
                        + "bad.union(rows([{'=Name': 'ok', N: new Date(0)}])).into(json('out.json'), {rejects: csv("
                        + file
                        + ")}); same(csv("
                        + file
                        + "))"))
        .isEqualTo("true");
  }

  @Test
  void anErrorOutputThatIsWrittenByHandComesBackToo() throws IOException {
    assertThat(
            cli()
                .eval(
                    TEXTS
                        + "['keep', 'escape'].every(formulas => (bad.errors().into(csv('r.csv'), {formulas}), same(csv('r.csv'))))"))
        .isEqualTo("true");
    assertThat(Files.readString(folder.resolve("r.csv")))
        .startsWith("'=Name,")
        .contains("\n'=1+1,'=1+1,", "\n''=1+1,", "\n'plain,")
        .doesNotContainPattern("(?m)(^|,)\"? *[=@]");
  }

  @Test
  void otherFilesKeepTheirApostrophes() {
    assertThat(
            cli()
                .withFile("a.csv", "Name,ErrorMessage\n'=1+1,x\n")
                .eval(
                    "csv('a.csv').into(csv('b.csv'), {formulas: 'escape'}); csv('b.csv').toArray()[0].Name"))
        .isEqualTo("'=1+1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "db.table('Orders'), {rejects, mode: 'replace'}",
        "db.table('Orders'), {rejects, mode: 'upsert'}",
        "db.table('Orders'), {rejects, mode: 'upsert', key: 'Wrong'}",
        "db.table('Orders'), {rejects, map: {Wrong: 'Id'}}",
        "db.table('Other'), {rejects}",
        "db.table('Missing'), {rejects, mode: 'update', key: 'Id'}",
        "db.table('Ordres'), {rejects}",
        "csv('out.csv'), {rejects, tableLock: true}",
        "csv('other.csv'), {rejects, mode: 'append'}",
        "csv('missing/out.csv'), {rejects}",
        "excel('out.xlsx', 'a:b'), {rejects}"
      })
  void aRefusedLoadLeavesTheFileAlone(String arguments) {
    cli()
        .withFile("r.csv", "old\nrun\n")
        .withFile("other.csv", "Name\nx\n")
        .fail(
            "const db = connect('a.db'), rejects = csv('r.csv');"
                + "db.exec('CREATE TABLE Orders (Id int); CREATE TABLE Other (Name text)');"
                + "rows([{Id: 1}]).into("
                + arguments
                + ")");
    assertThat(folder.resolve("r.csv")).hasContent("old\nrun\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "into(excel('b.xlsx'))",
        "into(excel('b.xlsx'), {mode: 'append'})",
        "into(excel('b.xlsx'), {mode: 'replace'})",
        "into(csv('out.csv'), {rejects: excel('b.xlsx')})",
        "into(excel('b.xlsx', 'Two'), {rejects: excel('b.xlsx')})"
      })
  void oneOfSeveralSheetsIsNotGuessed(String load) throws IOException {
    cli().eval("for (const name of ['One', 'Two']) rows([{Id: 1}]).into(excel('b.xlsx', name))");
    byte[] before = Files.readAllBytes(folder.resolve("b.xlsx"));
    assertThat(cli().fail("rows([{Id: 2}])." + load))
        .contains("which sheet of b.xlsx", "'One'", "'Two'", "excel('b.xlsx', 'Sheet1')");
    assertThat(folder.resolve("b.xlsx")).hasBinaryContent(before);
  }

  @Test
  void rejectsBesideANewSheetDoNotTakeTheOldOne() {
    cli().eval("rows([{Id: 1}]).into(excel('b.xlsx', 'One'))");
    assertThat(
            cli().fail("rows([{Id: 2}]).into(excel('b.xlsx', 'New'), {rejects: excel('b.xlsx')})"))
        .contains("excel('b.xlsx', 'Rejects')");
    assertThat(cli().eval("excel('b.xlsx')")).isEqualTo("Id\n1");
  }

  @Test
  void theOnlySheetNeedsNoName() {
    assertThat(
            cli()
                .eval(
                    """
                    rows([{Id: 1}]).into(excel('b.xlsx', 'One'))
                    rows([{Id: 2}]).into(excel('b.xlsx'))
                    rows([{Id: 3}]).into(excel('b.xlsx'), {mode: 'append', rejects: excel('b.xlsx', 'Bad')})
                    rows([{Id: 4}]).into(excel('c.xlsx', 'Good'), {rejects: excel('c.xlsx')})
                    excel('b.xlsx', 'One').union(excel('c.xlsx', 'Good'))
                    """))
        .isEqualTo("Id\n2\n3\n4");
  }

  @Test
  void longRejectedRowsDoNotFillTheHeap() throws Exception {
    String line = "x".repeat(100_000) + ",bad\n";
    try (var out = Files.newBufferedWriter(folder.resolve("big.csv"))) {
      out.write("Text,N\nok,1\n");
      for (int row = 0; row < 1000; row++) {
        out.write(line);
      }
    }
    String code =
        """
        const flow = csv('big.csv').convert({N: 'DT_I4'}), out = csv('out.csv')
        console.log('counts', flow.into(out, {rejects: csv('r.csv')}).rejected, flow.into(out, {rejects: 'keep'}).errors.count(), flow.errors().count())
        """;
    Process process =
        new ProcessBuilder(Cli.command(List.of("-Xmx200m"), "-e", code))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .contains("counts 1000 1000 1000");
    assertThat(process.waitFor()).isZero();
  }
}
