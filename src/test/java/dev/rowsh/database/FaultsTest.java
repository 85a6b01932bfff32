package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rowsh.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A real process is killed or interrupted in the middle of a replace. */
@DisabledOnOs(OS.WINDOWS)
class FaultsTest extends DatabaseFixture {
  private static final String REPLACE =
      "ids(6000, () => ({pad: 'x'.repeat(1000)})).into(a, {mode: 'replace'})";

  private String target = "test.db";

  @Override
  String target() {
    return target;
  }

  @ParameterizedTest
  @CsvSource({"KILL, 137", "INT, 130"})
  void sqliteIsLeftAsItWas(String signal, int status) throws Exception {
    eval(
        create("a", "id int, pad text")
            + """
        ids(2).select('id').into(a)
        db.exec(`CREATE VIEW endless AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n;
          CREATE TRIGGER stall AFTER INSERT ON rowsh_a WHEN new.id = 6000 BEGIN SELECT * FROM endless; END`)
        """);
    // SQLite has then run out of cache, and written uncommitted pages to the file itself.
    assertThat(stop(REPLACE, signal, () -> folder.resolve(target).toFile().length() > 2_000_000))
        .isEqualTo(status);
    assertThat(eval("print(list(a), list(db.query('PRAGMA integrity_check')))"))
        .isEqualTo("1|null 2|null ok");
  }

  @Test
  void duckDbIsLeftAsItWas() throws Exception {
    target = "test.duckdb";
    eval(create("a", "id int, pad text") + "ids(2).into(a)");
    String stalled =
        "db.transaction(() => { " + REPLACE + "; ids(1).into(csv('loaded.csv')); for (;;); })";
    assertThat(stop(stalled, "KILL", () -> Files.exists(folder.resolve("loaded.csv"))))
        .isEqualTo(137);
    assertThat(eval("print(list(a))")).isEqualTo("1|null 2|null");
  }

  @ParameterizedTest
  @CsvSource({"KILL, 137", "INT, 130"})
  void postgresIsLeftAsItWas(String signal, int status) throws Exception {
    target = System.getenv("ROWSH_TEST_POSTGRES_URL");
    assumeTrue(target != null, "ROWSH_TEST_POSTGRES_URL is not set");
    eval(
        "db.exec('DROP TABLE IF EXISTS rowsh_b, rowsh_a');"
            + create("a", "id int CHECK (id < 6000 OR pg_sleep(3) IS NOT NULL), pad text")
            + "ids(2).into(a)");
    String sleeping =
        "print(db.query(\"SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND query LIKE 'COPY%'\").count())";
    assertThat(stop(REPLACE, signal, () -> eval(sleeping).equals("1"))).isEqualTo(status);
    // The lock waits for the server to finish with the killed client.
    assertThat(eval("db.transaction(() => { db.exec('LOCK rowsh_a'); print(list(a)) })"))
        .isEqualTo("1|null 2|null");
  }

  @ParameterizedTest
  @CsvSource({"KILL, 137", "INT, 130"})
  void sqlServerIsLeftAsItWas(String signal, int status) throws Exception {
    target = System.getenv("ROWSH_TEST_MSSQL_URL");
    assumeTrue(target != null, "ROWSH_TEST_MSSQL_URL is not set");
    eval(
        "db.exec('DROP TABLE IF EXISTS rowsh_b; DROP TABLE IF EXISTS rowsh_a');"
            + create("a", "id int, pad text")
            + "ids(2).into(a)");
    String stalled =
        "db.transaction(() => { " + REPLACE + "; ids(1).into(csv('loaded.csv')); for (;;); })";
    assertThat(stop(stalled, signal, () -> Files.exists(folder.resolve("loaded.csv"))))
        .isEqualTo(status);
    assertThat(eval("print(list(a))")).isEqualTo("1|null 2|null");
  }

  private int stop(String code, String signal, Supplier<Boolean> underWay) throws Exception {
    Files.writeString(folder.resolve("load.js"), script(code));
    // A shell starts background jobs with SIGINT ignored, and children inherit that.
    List<String> command =
        new ArrayList<>(List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; exec @ARGV"));
    command.addAll(Cli.command(List.of("-Djava.io.tmpdir=" + folder), "run", "load.js"));
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
      while (!underWay.get()) {
        assertThat(process.waitFor(50, TimeUnit.MILLISECONDS) || System.nanoTime() > deadline)
            .as(Files.readString(log))
            .isFalse();
      }
      new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process.pid()).start().waitFor();
      assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
      return process.exitValue();
    } finally {
      process.destroyForcibly();
    }
  }
}
