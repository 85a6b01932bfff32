package dev.rowsh.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void start() {
    cli = new Cli(folder).withFile("a.csv", "Name,Amount\nAda,1\nBob,n/a\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      .select('Nmae')                               | job.js:3: error: select: there is no column 'Nmae' | did you mean 'Name'?
      .derive({X: 'LEN(Nmae)'})                     | job.js:3: error: derive: rule 'X'                  | Name
      .derive({X: 'Name + 1'})                      | job.js:3: error: derive: rule 'X'                  | DT_WSTR
      .derive({X: '1'}, {onEror: 'fail'})           | job.js:3: error: derive: there is no option        | did you mean 'onError'?
      .derive({X: '1'}, {onError: 'skip'})          | job.js:3: error: derive: onError must be one of    | 'ignore'
      .derve({X: '1'})                              | job.js:3: error: there is no method 'derve'        | did you mean 'derive'?
      .derive({X: 1})                               | job.js:3: error: derive: rules.X must be           | not 1
      .derive({X: })                                | job.js:3: error: syntax error                      | ^
      .script(row => { row.X = row.Amout })         | job.js:3: error: script: there is no column 'Amout'| did you mean 'Amount'?
      .script(row => { row.X = Mth.abs(1) })        | job.js:3: error: script: Mth is not defined        | did you mean Math?
      .limit()                                      | job.js:3: error: limit needs its count             | limit(count
      .convert({Amount: 'DT_I4'}).count()           | job.js:3: error: a.csv:3: convert, column 'Amount' | dropErrors
      """)
  void aMistakeGivesOneMessageWithItsLine(String step, String message, String remedy) {
    Cli.Run run =
        cli.withFile("job.js", "csv('a.csv')\n  .limit(9)\n  " + step + "\n  .limit(9)\n")
            .run("run", "job.js");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).startsWith(message).contains(remedy).doesNotContain("\tat ");
    assertThat(run.out()).isEmpty();
  }

  @Test
  void aMissingFileNamesTheNearest() {
    assertThat(cli.fail("csv('a.cvs')")).startsWith("-e:1: error: ").contains("a.cvs", "a.csv");
  }

  @Test
  void debugAddsTheTrace() {
    assertThat(cli.run("-e", "csv('a.csv').select('x')", "--debug").err())
        .contains("\tat dev.rowsh.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--nonsense",
        "run",
        "run missing.js",
        "-e 1 --format xml",
        "-e 1 extra",
        "-e 1 -e 2",
        "-e 1 --set A",
        "-e 1 --set A=1",
        "run a.js --format csv",
        "-e 1 --classpath no.jar"
      })
  void aWrongCallExitsWithTwo(String words) {
    Cli.Run run = cli.run(words.split(" "));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).startsWith("error: ");
  }

  @Test
  void settingsTakeTheTypeOfTheDefault() {
    cli.withFile(
        "job.js",
        "print([param('N', 1), param('On', false), param('Day', new Date(0)), param('Code', '')], ssis.eval('@[$Package::N] * 2').value)");
    assertThat(
            cli.run(
                    "run",
                    "job.js",
                    "--set",
                    "N=1.5",
                    "--set",
                    "On=true",
                    "--set",
                    "Day=2024-02-29",
                    "--set",
                    "Code=007=x")
                .out())
        .isEqualTo("[1.5, true, 2024-02-29T00:00:00.000Z, '007=x'] 3\n");
    assertThat(cli.run("run", "job.js", "--set", "N=many").err())
        .contains("--set N must be a number");
    assertThat(cli.run("run", "job.js", "--help").out()).contains("Day   default new Date(0)");
  }

  @Test
  void anUndeclaredSettingStopsTheScriptBeforeItWrites() {
    cli.withFile("job.js", "csv('a.csv').into(csv('b.csv')); param('Month', 1)");
    assertThat(cli.run("run", "job.js", "--set", "Mnth=2").err()).contains("did you mean 'Month'?");
    assertThat(folder.resolve("b.csv")).doesNotExist();
  }

  @Test
  void secretsComeFromTheEnvironment() {
    assertThat(cli.fail("secret('KEY')")).contains("set the environment variable KEY");
    assertThat(cli.withEnvironment("KEY", "abc").eval("secret('KEY').length")).isEqualTo("3");
  }

  @Test
  void jsonKeepsEveryDigit() {
    assertThat(cli.json("({a: 12345678901234567890n, b: [decimal('0.10'), null], c: 'x'})"))
        .isEqualTo("{\"a\":12345678901234567890,\"b\":[0.10,null],\"c\":\"x\"}");
  }

  @Test
  void rowsOnStandardOutputAreNotFollowedByCounts() {
    assertThat(cli.run("-e", "csv('a.csv').limit(1).into(csv('-'))").out())
        .isEqualToNormalizingNewlines("Name,Amount\nAda,1\n");
  }

  @Test
  void scriptsCanLoadOthers() {
    assertThat(
            cli.withFile("lib.js", "function twice(n) { return 2 * n }")
                .eval("load('lib.js'); twice(4)"))
        .isEqualTo("8");
  }
}
