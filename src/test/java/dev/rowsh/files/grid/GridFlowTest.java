package dev.rowsh.files.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsh.data.Batch;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.HeaderOption;
import dev.rowsh.runtime.CancelledException;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.testing.Cli;
import dev.rowsh.testing.Flows;
import dev.rowsh.text.TextOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GridFlowTest {
  private static final FileOptions DEFAULTS = FileOptions.defaults("csv", HeaderOption.FIND);

  @TempDir Path folder;
  private Workspace workspace;
  private Cli cli;
  private int parses;

  private final GridFormat counted =
      file -> {
        parses++;
        return TextOptions.DEFAULTS.open(file);
      };

  @BeforeEach
  void start() {
    workspace = Workspace.in(folder, note -> {});
    cli = new Cli(folder);
  }

  @Test
  void parsesAFileOnceWhileItStaysTheSame() {
    cli.withFile("a.csv", "n\n1\n");
    GridFlow flow = open("a.csv");
    assertThat(Flows.lines(flow)).isEqualTo(Flows.lines(open("a.csv")));
    assertThat(parses).isOne();
    assertThat(flow.failedSchemas()).isEmpty();

    cli.withFile("a.csv", "N\n2\nx\n");
    assertThat(Flows.lines(flow)).containsExactly("n", "2", "failed a.csv:3");
    assertThat(flow.failedSchemas().get(0).type(0).isText()).isTrue();
    assertThat(parses).isEqualTo(2);

    cli.withFile("a.csv", "count\n2\n");
    assertThatThrownBy(() -> Flows.lines(flow)).hasMessageContaining("lacks 'n' and adds 'count'");
    assertThat(workspace.progress().tasks()).isEmpty();
  }

  @Test
  void aFooterMayStraddleBatches() {
    cli.withFile("a.csv", "n\n" + "1\n".repeat(Batch.ROWS - 3) + "x\n".repeat(Batch.ROWS + 4));
    assertThat(
            cli.eval(
                "const a = csv('a.csv', {skipFooter: 2052}); a.count() + ' ' + a.schema()[0].type"))
        .isEqualTo("2045 DT_I4");
  }

  @Test
  void pinsWhatItInferredSoThatOneBadValueIsOneFailedRow() {
    cli.withFile("a.csv", "Id;Day;Paid;Zip\n1;13.04.2021;1.234,50;01234\n");
    assertThat(open("a.csv").pinnedOptions().columns().entrySet())
        .extracting(column -> column.getKey() + ": " + column.getValue().literal())
        .containsExactly(
            "Id: 'whole'",
            "Day: { type: 'DT_DBDATE', locale: 'en-GB' }",
            "Paid: { type: 'DT_NUMERIC,18,2', locale: 'de-DE', widen: true }",
            "Zip: 'text'");

    cli.withFile(
        "b.csv", "Id;Day;Paid;Zip\n3000000000;03.04.2021;1.234;99501\n2;04.04.2021;n/a;1\n");
    String next =
        "csv('b.csv', {types: {Id: 'whole', Day: {type: 'DT_DBDATE', locale: 'en-GB'},"
            + " Paid: {type: 'DT_NUMERIC,18,2', locale: 'de-DE', widen: true}, Zip: 'text'}})";
    assertThat(cli.eval(next + ".dropErrors()"))
        .isEqualTo("Id,Day,Paid,Zip\n3000000000,2021-04-03,1234,99501");
    assertThat(cli.eval(next + ".errors().select('Day', 'Paid', 'ErrorColumn', 'ErrorSource')"))
        .isEqualTo("Day,Paid,ErrorColumn,ErrorSource\n2021-04-04,n/a,Paid,b.csv:3");
    assertThat(cli.eval(next.replace("b.csv", "a.csv") + ".schema()"))
        .isEqualTo(cli.eval("csv('a.csv').schema()"));
    assertThat(cli.fail(next.replace("DT_NUMERIC,18,2", "DT_CY"))).contains("if it is to widen");
    assertThat(cli.fail(next.replace("Paid", "Payd"))).contains("b.csv", "did you mean 'Paid'?");
  }

  @Test
  void aLoneMarkIsNotTakenForThousandsAgainstTheRestOfTheFile() {
    cli.withFile("a.csv", "k,n\na,1.200\nb,\"2,5\"\n")
        .withFile("b.csv", "k;n\n0,5;1,200\n1,5;2.5\n");
    assertThat(cli.eval("csv('a.csv')")).isEqualTo("k,n\na,1.200\nb,\"2,5\"");
    assertThat(cli.eval("csv('b.csv')")).isEqualTo("k,n\n0.5,\"1,200\"\n1.5,2.5");
    assertThat(cli.fail("csv('a.csv', {types: {n: 'money'}})")).contains("thousands", "locale");
    assertThat(cli.fail("csv('b.csv', {types: {n: 'DT_R8'}})")).contains("thousands", "locale");
    assertThat(cli.eval("csv('a.csv', {locale: 'de-DE'})")).isEqualTo("k,n\na,1200\nb,2.5");
    for (String agreeing : List.of("k;n\na;1.200\nb;2,5\n", "k\tn\na\t1,200\nb\t2.5\n")) {
      assertThat(cli.withFile("c.csv", agreeing).eval("csv('c.csv')"))
          .isEqualTo("k,n\na,1200\nb,2.5");
    }
  }

  @Test
  void aTypeFromAnEarlierFileDoesNotTurnCodesIntoNumbers() {
    cli.withFile("a.csv", "Id,Zip\n1,01234\n");
    for (String type : List.of("'whole'", "'number'", "{type: 'DT_NUMERIC,28,0', widen: true}")) {
      assertThat(cli.fail("csv('a.csv', {types: {Zip: " + type + "}})"))
          .contains("column 'Zip'", "'01234' has a leading zero", "'text'");
    }
    assertThat(
            cli.withFile("c.csv", "A,B\n1e5,0012.50\n")
                .eval(
                    "csv('c.csv', {types: {A: 'number', B: {type: 'DT_NUMERIC,18,2', widen: true}}})"))
        .isEqualTo("A,B\n100000,12.50");
    cli.withFile("a.json", "[{\"Zip\": \"01234\", \"N\": 1E5}]");
    assertThat(cli.fail("json('a.json', {types: {Zip: 'whole'}})")).contains("leading zero");
    assertThat(cli.eval("json('a.json', {types: {N: 'number'}})")).isEqualTo("Zip,N\n01234,100000");
    assertThat(cli.eval("csv('a.csv', {types: {Zip: 'DT_I8'}})")).isEqualTo("Id,Zip\n1,1234");
    assertThat(
            cli.fail(
                "rows([{Zip: 12345}]).into(csv('b.csv')); const b = csv('b.csv').select('Zip');"
                    + " rows([{Zip: '0123456'}]).into(csv('b.csv')); b.toArray()"))
        .contains("b.csv, column 'Zip'", "leading zero");
  }

  @Test
  void aGivenTypeTakesTheSpellingThatTheColumnShows() {
    cli.withFile("a.csv", "d;n\n03/04/2021;1,5\n13/04/2021;007\n");
    assertThat(cli.eval("csv('a.csv', {types: {d: 'date', n: 'DT_R8'}})"))
        .isEqualTo("d,n\n2021-04-03,1.5\n2021-04-13,7");
    assertThat(cli.eval("csv('a.csv', {types: 'text'}).select('d').limit(1)"))
        .isEqualTo("d\n03/04/2021");
  }

  @Test
  void aPointBeforeThreeDigitsIsNotGuessedAt() {
    cli.withFile("a.tsv", "k\tn\na\t1.000\nb\t12.500\n");
    assertThat(cli.eval("csv('a.tsv').schema()[1].type")).startsWith("DT_WSTR");
    assertThat(cli.fail("csv('a.tsv', {types: {n: 'DT_R8'}})"))
        .contains("column 'n'", "thousands", "locale");
    assertThat(cli.eval("csv('a.tsv', {locale: 'de-DE'})")).isEqualTo("k,n\na,1000\nb,12500");
    assertThat(cli.fail("csv('a.tsv', {types: {n: 'decimal(9,3)'}})")).contains("thousands");
    assertThat(cli.eval("csv('a.tsv', {types: {n: 'decimal(9,3)'}, locale: 'en-US'})"))
        .isEqualTo("k,n\na,1.000\nb,12.500");
  }

  @Test
  void aGlobIsTypedAsOneTable() throws IOException {
    Files.createDirectories(folder.resolve("in/old"));
    cli.withFile("in/b.csv", "n;DAY\n2,5;13/04/2021\n")
        .withFile("in/a.csv", "Day,n\n03/04/2021,1\n")
        .withFile("in/.a.csv", "hidden\n")
        .withFile("in/old/c.csv", "n,extra\n3,x\n");
    assertThat(cli.eval("csv('in/*.csv', {fileColumn: 'File'})"))
        .isEqualTo("Day,n,File\n2021-04-03,1,a.csv\n2021-04-13,2.5,b.csv");
    assertThat(cli.fail("csv('in/**/*.csv')"))
        .contains("in/old/c.csv", "lacks 'Day' and adds 'extra'", "union");
    assertThat(cli.eval("csv('in/**/*.csv', {union: true, fileColumn: 'File'}).filter('n == 3')"))
        .isEqualTo("Day,n,extra,File\n,3,x,old/c.csv");
  }

  @Test
  void saysWhatIsWrongWithAPath() {
    cli.withFile("orders [1].csv", "n\n1\n").withFile("sales.csv", "n\n1\n");
    assertThat(Flows.lines(open("orders [1].csv"))).containsExactly("n", "1");
    assertThatThrownBy(() -> open("*.txt")).hasMessage("no file matches '*.txt'");
    assertThatThrownBy(() -> open(".")).hasMessage("'.' is a folder");
    assertThat(cli.fail("csv('sale.csv')"))
        .contains("there is no file 'sale.csv'", "did you mean 'sales.csv'?");
    assertThat(cli.eval("csv('absent.csv'); excel('absent.xlsx'); 1")).isEqualTo("1");
  }

  @Test
  void cancellingStopsAParse() {
    cli.withFile("a.csv", "n\n" + "1\n".repeat(50_000));
    GridFormat interrupted =
        file -> {
          workspace.cancellation().cancel();
          return TextOptions.DEFAULTS.open(file);
        };
    assertThatThrownBy(() -> new GridFlow(workspace, "a.csv", interrupted, DEFAULTS))
        .isInstanceOf(CancelledException.class);
    assertThat(workspace.progress().tasks()).isEmpty();
  }

  private GridFlow open(String path) {
    return new GridFlow(workspace, path, counted, DEFAULTS);
  }
}
