package dev.rowsh.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Parameters from a file, the run log, and how a script ends. */
class UnattendedRunTest {
  private static final String DB = "const db = connect('shop.db'), two = rows([{N: 1}, {N: 2}])\n";
  private static final String TELL =
      "onEnd(run => print(run.status, run.error?.message, run.loads.map(l => l.written).join()))\n";

  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void setUp() {
    cli = new Cli(folder);
  }

  private Cli.Run run(String script, String... more) {
    cli.withFile("job.js", script);
    List<String> words = new ArrayList<>(List.of("run", "job.js", "--log", "run.log"));
    words.addAll(List.of(more));
    return cli.run(words.toArray(String[]::new));
  }

  private String log(String ofEachLine) {
    return cli.eval(
        "readText('run.log').trim().split('\\n').map(JSON.parse).map(line => %s).join(' ')"
            .formatted(ofEachLine));
  }

  @Test
  void setOverrulesTheParameterFile() {
    cli.withFile(
        "p.json", "\uFEFF{\"Year\": 2020, \"Code\": 7.50, \"Full\": true, \"Town\": \"Oslo\"}");
    Cli.Run run =
        run(
            "print(param('Year', 1) + 1, param('Code', ''), param('Full', false), param('Town'))",
            "--params",
            "p.json",
            "--set",
            "Town=Łódź");
    assertThat(run.out()).isEqualTo("2021 7.50 true Łódź\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"Pasword\": \"hunter22\"}|no parameter 'Pasword'",
        "{\"Password\": hunter22}|line 1 is not valid JSON",
        "{\"Password\": [\"hunter22\"]}|must be text",
        "{\"Password\": \"hunter22\", \"Password\": \"b\"}|given twice",
        "[\"hunter22\"]|not a JSON object"
      })
  void aWrongParameterFileRunsNothingAndQuotesNoValue(String json, String problem) {
    cli.withFile("p.json", json);
    Cli.Run run = run("print(param('Password', ''))", "--params", "p.json");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(problem).doesNotContain("hunter22");
    assertThat(log("line.event + (line.status ?? '')")).isEqualTo("start end2");
  }

  @Test
  void theLogHasEachRunInOrder() {
    String script =
        DB
            + """
            db.exec('CREATE TABLE T (N int CHECK (N < 2))')
            two.into(db.table('T'), {rejects: csv('bad.csv')})
            moveFile('bad.csv', 'seen.csv', {overwrite: true})
            """;
    run(script);
    run(script);
    assertThat(log("line.event + (line.status ?? '')"))
        .isEqualTo("start command load note command end0 start end1");
    assertThat(
            log("line.event === 'load' ? [line.read, line.written, line.rejected].join('/') : ''"))
        .contains("2/1/1");
    assertThat(log("line.run").split(" "))
        .hasSize(8)
        .satisfies(ids -> assertThat(Set.copyOf(List.of(ids))).hasSize(2));
    assertThat(log("line.time")).matches("(\\d{4}-\\d\\d-\\d\\dT[\\d:.]{12}Z ?){8}");
    assertThat(log("line.error ? line.error.category + line.error.place : ''"))
        .endsWith("sqljob.js:2");
  }

  @Test
  void aRolledBackLoadIsLoggedAsSuchAndLeftOutOfOnEnd() {
    Cli.Run run =
        run(
            DB
                + TELL
                + """
                two.limit(1).into(db.table('Kept'))
                db.transaction(() => { two.into(db.table('Lost')); throw new Error('no') })
                """);
    assertThat(run.out()).isEqualTo("1 no 1\n");
    assertThat(run.status()).isEqualTo(1);
    assertThat(log("line.event === 'rollback' ? line.loads[0].destination : ''")).contains("Lost");
  }

  @Test
  void neitherTheLogNorOnEndHoldsASecret() throws IOException {
    cli.withEnvironment("PW", "s3cret\"Pass");
    run(
        DB
            + """
            onEnd(run => writeText('end.txt', JSON.stringify(run) + run.error.stack))
            note('using ' + secret('PW'))
            db.exec(`CREATE TABLE T (A text DEFAULT '${secret('PW')}')`)
            BigInt(secret('PW'))
            """);
    assertThat(Files.readString(folder.resolve("run.log")))
        .contains("using")
        .doesNotContain("s3cret");
    assertThat(Files.readString(folder.resolve("end.txt")))
        .contains("BigInt")
        .doesNotContain("s3cret");
  }

  @Test
  void aLogThatCannotBeWrittenStopsTheRunBeforeItStarts() {
    Cli.Run run = cli.run("-e", "print(1)", "--log", "missing/run.log");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void noCatchStopsExit() {
    Cli.Run run =
        run(
            "let caught = 0\nonEnd(run => print(run.status, caught))\nfor (;;) try { exit(3) } catch { caught++ }");
    assertThat(run).isEqualTo(new Cli.Run(3, "3 0\n", ""));
  }

  @Test
  void exitInsideARowFunctionFailsNoRow() {
    assertThat(run("rows([{N: 1}]).script(row => { exit(4) }); print('on')"))
        .isEqualTo(new Cli.Run(4, "", ""));
  }

  @Test
  void exitWithSuccessCannotHideARollback() {
    Cli.Run run = run(DB + "db.transaction(() => { two.into(db.table('T')); exit(0) })");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("exit(0) was called inside a transaction");
    assertThat(cli.eval("connect('shop.db').table('T').exists()")).isEqualTo("false");
  }

  @Test
  void eachOnEndRunsOnceAndAFailingOneFailsTheRun() {
    Cli.Run run = run("onEnd(() => { throw new Error('mail is down') })\n" + TELL);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("job.js:1: error: mail is down");
    assertThat(run.out()).isEqualTo("1 undefined \n");
  }

  @Test
  void aPipedSessionEndsLikeAScript() {
    Cli.Run run = cli.withInput(TELL + "if (true) exit(5)\nprint('on')\n").run();
    assertThat(run).isEqualTo(new Cli.Run(5, "5 undefined \n", ""));
  }

  @Test
  void aSavedSessionKeepsItsChecksButNotAnUndoneOnEnd() throws IOException {
    Cli.Run run =
        cli.withInput("assert(1 < 2, 'order')\nonEnd(() => print('bye'))\n.undo\n.save s.js\n")
            .run();
    assertThat(run.out()).isEmpty();
    assertThat(Files.readString(folder.resolve("s.js"))).contains("assert(").doesNotContain("bye");
  }

  @Test
  void aScriptMayUseTheseNamesForItsOwn() {
    assertThat(
            cli.eval(
                "const now = 1; let exit = 2; function assert() { return 3 } now + exit + assert()"))
        .isEqualTo("6");
  }

  @Test
  void scriptFolderIsWhereTheScriptIs() throws IOException {
    Files.createDirectory(folder.resolve("jobs"));
    cli.withFile("jobs/help.js", "print('helped')")
        .withFile("jobs/a.js", "load(scriptFolder + '/help.js')");
    assertThat(cli.run("run", "jobs/a.js").out()).isEqualTo("helped\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"two", "() => false", "[]", "'N > 5'"})
  void assertRefusesWhatIsAlwaysTrue(String condition) {
    assertThat(cli.fail(DB + "assert(" + condition + ")")).contains("must be true or false");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "csv('none.csv').count()|file null false",
        "writeText('a.zip', 'PK junk'); csv('a.zip').count()|file null false",
        "writeText('a.json', '[{'); json('a.json').count()|file null false",
        "writeText('a.parquet', 'junk'); parquet('a.parquet').count()|file null false",
        "moveFile('none.csv', 'b.csv')|file null false",
        "two.derive({X: '1 / (N - 1)'}).into(db.table('T'))|data null false",
        "db.exec('CREATE TABLE T (N int CHECK (N < 2))'); two.into(db.table('T'))|data null false",
        "assert(false)|data null false",
        "db.exec('SELEKT')|sql 1 false",
        "two.sql('SELECT nothing(N) FROM input').count()|sql null false",
        "connect('jdbc:postgresql://127.0.0.1:%d/a?user=b')|connection 08001 true",
        "two.select('Nope')|script null false",
        "null.x|script null false"
      })
  void aCaughtErrorSaysWhatIsAtFault(String code, String facts) throws IOException {
    int closedPort;
    try (ServerSocket own = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closedPort = own.getLocalPort();
    }
    assertThat(
            cli.eval(
                DB
                    + "try { %s } catch (e) { `${e.category} ${e.code} ${e.transient}` }"
                        .formatted(code.replace("%d", "" + closedPort))))
        .isEqualTo(facts);
  }

  @Test
  void aPoliteKillRollsBackAndThenRunsOnEnd() throws Exception {
    cli.withFile(
        "job.js",
        DB
            + """
            onEnd(run => rows([{Status: run.status, Loads: run.loads.length}]).into(db.table('Runs')))
            try {
              db.transaction(() => { two.into(db.table('T')); print('ready'); for (;;); })
            } catch {}
            """);
    Process process =
        new ProcessBuilder(Cli.command(List.of(), "run", "job.js", "--log", "run.log"))
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    assertThat(process.inputReader().readLine()).isEqualTo("ready");
    process.toHandle().destroy();
    assertThat(process.waitFor()).isEqualTo(143);
    assertThat(cli.eval("connect('shop.db').table('Runs')")).isEqualTo("Status,Loads\n143,0");
    assertThat(log("line.event + (line.status ?? '')")).endsWith("rollback load note end143");
  }
}
