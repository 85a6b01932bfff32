package dev.rowsh.database.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.database.sqlserver.tds.Reply;
import dev.rowsh.database.sqlserver.tds.Request;
import dev.rowsh.database.sqlserver.tds.TdsEndpoint;
import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Microsoft's driver puts on the wire for a load. */
class LoadingTest extends FakeServerFixture {
  private static final String NUMBERS = "rows(Array.from({length: 20}, (_, i) => ({n: i + 1})))";

  private String run(String code) {
    return new Cli(folder).json(script(code)).replaceAll("\\s", "");
  }

  /** How each transaction ended. Turning auto-commit back on would commit, so it must come last. */
  private List<String> endings() {
    return endpoint.received("IF @@TRANCOUNT > 0 ").stream()
        .map(request -> request.sql().strip())
        .filter(sql -> sql.endsWith(" TRAN"))
        .map(
            sql ->
                sql.contains("implicit_transactions off")
                    ? "AUTO"
                    : sql.contains("COMMIT") ? "COMMIT" : "ROLLBACK")
        .toList();
  }

  /** Answers an insert, by either path, with an error if it holds this number. */
  private void refuse(long number, Reply error) {
    endpoint.on(
        "INSERT INTO [dbo]",
        request -> {
          Request rows = request.rows().isEmpty() ? endpoint.last("INSERT BULK") : request;
          return rows.rows().stream().anyMatch(row -> row.get(0).equals(number))
              ? error
              : Reply.count(1);
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bit              | 1  | 0  | 0 | true                            | true
          tinyint          | 1  | 0  | 0 | 255                             | 255
          smallint         | 2  | 0  | 0 | -32768                          | -32768
          bigint           | 8  | 0  | 0 | -9223372036854775808            | -9223372036854775808
          real             | 4  | 0  | 0 | 0.5                             | 0.5
          float            | 8  | 0  | 0 | 0.30000000000000004             | 0.30000000000000004
          money            | 8  | 19 | 4 | -922337203685477.5808           | -922337203685477.5808
          decimal          | 17 | 38 | 9 | 99999999999999999999999999999.5 | 99999999999999999999999999999.500000000
          varchar          | 6  | 0  | 0 | Привет                          | Привет
          varchar          | -1 | 0  | 0 | Привет                          | Привет
          nvarchar         | 4  | 0  | 0 | 😀                              | 😀
          varbinary        | 2  | 0  | 0 | 00FF                            | 0x00FF
          varbinary        | -1 | 0  | 0 | 00FF                            | 0x00FF
          uniqueidentifier | 16 | 0  | 0 | 6f9619ff-8b86-d011-b42d-00c04fc964ff | {6F9619FF-8B86-D011-B42D-00C04FC964FF}
          date             | 3  | 0  | 0 | 1582-10-10                      | 1582-10-10
          time             | 5  | 0  | 7 | 23:59:59.0000001                | 23:59:59.0000001
          datetime         | 8  | 0  | 3 | 2021-03-14 02:30:00.997         | 2021-03-14 02:30:00.997
          datetime2        | 8  | 0  | 7 | 2021-03-14 02:30:00.05          | 2021-03-14 02:30:00.05
          datetimeoffset   | 10 | 0  | 7 | 2024-06-01 10:00:00.0500001 +02:00 | 2024-06-01 10:00:00.0500001 +02:00
          """)
  void sendsTheSameExactValueByBulkCopyAndByInserts(
      String type, int bytes, int precision, int scale, String text, String sent) {
    server.column("v", type, bytes, precision, scale);

    run(
        "const flow = rows([{v: '"
            + text
            + "'}, ...Array(9).fill({v: null})]); flow.into(target); flow.into(target, {bulk: false})");

    List<String> expected = new ArrayList<>(List.of(sent));
    expected.addAll(Collections.nCopies(9, null));
    assertThat(endpoint.received("INSERT BULK")).hasSize(1);
    assertThat(endpoint.last("INSERT BULK").rows())
        .map(row -> Objects.toString(row.get(0), null))
        .isEqualTo(expected);
    assertThat(endpoint.received("VALUES"))
        .map(row -> Objects.toString(row.parameters().get(0), null))
        .isEqualTo(expected);
  }

  @Test
  void copiesWithSafeHintsThenInsertsInOrderAndCommits() {
    server.intColumn("n").column("it's ]?", "datetime", 8, 23, 3);

    assertThat(run(NUMBERS + ".derive({\"it's ]?\": '(DT_DBDATE)\"2024-02-01\"'}).into(target)"))
        .contains("\"written\":20");

    assertThat(endpoint.last("INSERT BULK").sql())
        .endsWith("with (CHECK_CONSTRAINTS, FIRE_TRIGGERS, KEEP_NULLS, TABLOCK)");
    assertThat(endpoint.last("INSERT BULK").rows().get(19))
        .containsExactly(20L, "2024-02-01 00:00:00", 20L);
    assertThat(endpoint.last("INSERT INTO").sql())
        .startsWith(
            "INSERT INTO [dbo].[Target] ([n], \"it's ]?\") SELECT [c1], CAST(CAST([c2] AS datetime2(3)) AS datetime) FROM [#")
        .endsWith("ORDER BY [c3]");
    assertThat(endings()).containsExactly("COMMIT", "AUTO");
  }

  @Test
  void locksTheTableAndKeepsIdentitiesOnlyWhenAsked() {
    server.identity("n");
    assertThat(fail(NUMBERS + ".into(target)")).contains("keepIdentity");

    run(NUMBERS + ".into(target, {keepIdentity: true, tableLock: true})");

    assertThat(endpoint.received("[dbo].[Target]"))
        .map(request -> request.sql().replaceFirst(" \\(\\[n.*", ""))
        .containsExactly(
            "SELECT TOP 1 1 FROM [dbo].[Target] WITH (TABLOCKX, HOLDLOCK)",
            "SET IDENTITY_INSERT [dbo].[Target] ON",
            "INSERT INTO [dbo].[Target] WITH (TABLOCK)",
            "SET IDENTITY_INSERT [dbo].[Target] OFF");
  }

  @ParameterizedTest
  @CsvSource({
    "tinyint, 1, 300, 300",
    "varchar, 9, é, 1251",
    "varchar, 2, Привет, Привет",
    "datetime, 8, 1752-12-31, 1753",
    "smalldatetime, 4, 2024-01-01 10:00:30, whole minutes"
  })
  void sendsNothingThatTheDriverOrServerWouldChange(
      String type, int bytes, String text, String said) {
    server.column("v", type, bytes, 0, 0);

    assertThat(fail("rows([{v: '" + text + "'}]).into(target)")).contains(said);
    assertThat(endpoint.received("INSERT")).isEmpty();
  }

  @Test
  void tracesARefusedRowAndRollsBack() {
    server.intColumn("n");
    refuse(13, Reply.error(547, "The INSERT statement conflicted with the CHECK constraint"));

    assertThat(fail(NUMBERS + ".into(target)")).contains("13", "CHECK constraint");
    assertThat(endings()).containsExactly("ROLLBACK", "AUTO");
  }

  @Test
  void setsARefusedRowAsideAndCommitsTheRest() throws IOException {
    server.intColumn("n");
    refuse(13, Reply.error(2627, "Violation of PRIMARY KEY constraint"));

    assertThat(run(NUMBERS + ".into(target, {rejects: csv('rejects.csv')})"))
        .contains("\"written\":19", "\"rejected\":1");
    assertThat(Files.readAllLines(folder.resolve("rejects.csv")).get(1)).startsWith("13,");
    assertThat(endings()).containsExactly("COMMIT", "AUTO");
  }

  @Test
  void doesNotCountARowThatAnIndexIgnored() {
    server.intColumn("n");
    refuse(13, Reply.warning(3604, "Duplicate key was ignored."));

    assertThat(run(NUMBERS + ".into(target, {rejects: csv('rejects.csv')})"))
        .contains("\"written\":19", "\"rejected\":1");
  }

  @Test
  void sendsEarlierRowsAgainAfterATriggerEndsTheTransaction() {
    server.intColumn("n");
    endpoint.on("FROM sys.triggers t WHERE", request -> Reply.value("Target"));
    List<Object> uncommitted = new ArrayList<>();
    AtomicBoolean ended = new AtomicBoolean();
    endpoint.on(
        "INSERT INTO [dbo]",
        request -> {
          (request.rows().isEmpty() ? endpoint.last("INSERT BULK") : request)
              .rows()
              .forEach(row -> uncommitted.add(row.get(0)));
          if (!uncommitted.contains(13L)) {
            return Reply.count(1);
          }
          uncommitted.clear();
          ended.set(true);
          return Reply.error(50001, "unlucky")
              .then(Reply.error(3609, "The transaction ended in the trigger."));
        });
    endpoint.on("XACT_STATE()", request -> Reply.value(ended.get() ? 0 : 1));
    endpoint.on(
        "ROLLBACK TRAN",
        request -> {
          uncommitted.clear();
          ended.set(false);
          return Reply.done();
        });

    assertThat(run(NUMBERS + ".into(target, {rejects: csv('rejects.csv')})"))
        .contains("\"written\":19");
    assertThat(uncommitted).hasSize(19).doesNotHaveDuplicates().doesNotContain(13L);
    assertThat(endings()).endsWith("COMMIT", "AUTO");
  }

  @ParameterizedTest
  @CsvSource({
    "1205, chosen as the deadlock victim",
    "229, The INSERT permission was denied",
    "9002, The transaction log is full",
    "33557097, relation does not exist"
  })
  void blamesNoRowForAFailureOfTheServer(int number, String message) {
    server.intColumn("n");
    refuse(13, Reply.error(number, message));

    assertThat(fail(NUMBERS + ".into(target, {rejects: csv('rejects.csv')})")).contains(message);
    assertThat(endpoint.received("INSERT INTO")).hasSize(1);
    assertThat(endings()).containsExactly("ROLLBACK", "AUTO");
  }

  @Test
  void commitsNothingWhenTheConnectionDropsInAReplace() {
    server.intColumn("n");
    endpoint.on(
        "SELECT COUNT(*)", request -> Reply.value(endpoint.received("DELETE").isEmpty() ? 3 : 0));
    endpoint.on("INSERT BULK", request -> Reply.HANG_UP);

    assertThat(fail(NUMBERS + ".into(target, {mode: 'replace'})"))
        .contains("was lost")
        .doesNotContain(FakeServer.PASSWORD);
    assertThat(endpoint.received(""))
        .map(Request::sql)
        .map(String::strip)
        .containsSubsequence("set implicit_transactions on", "DELETE FROM [dbo].[Target]");
    assertThat(endings()).isEmpty();
  }

  @Test
  void cancelsAndRollsBackWhenTheTimeRunsOut() {
    server.intColumn("n");
    refuse(13, Reply.SILENCE);

    assertThat(
            fail(
                NUMBERS
                    + ".into(connect('"
                    + server.target()
                    + "', {timeout: 1}).table('Target'))"))
        .contains("timed out");
    assertThat(endpoint.received(TdsEndpoint.CANCEL)).hasSize(1);
    assertThat(endings()).containsExactly("ROLLBACK", "AUTO");
  }

  @Test
  void upsertsFromAStagingTableWithTheKeysCollation() {
    server.column("k", "varchar", 5, 0, 0).intColumn("n");
    endpoint.on("SELECT COUNT(*)", request -> Reply.value(20));
    endpoint.on(
        "SELECT [rowsh_action]", request -> Reply.rows(2, List.of(List.of(1, 15), List.of(2, 5))));
    endpoint.on("SELECT [rowsh_number] FROM", request -> Reply.rows(1, List.of()));
    endpoint.on("HAVING COUNT(*) > 1", request -> Reply.rows(1, List.of()));
    endpoint.on("ROW_NUMBER", request -> Reply.rows(2, List.of()));

    assertThat(
            run(NUMBERS + ".derive({k: '(DT_WSTR,5)n'}).into(target, {mode: 'upsert', key: 'k'})"))
        .contains("\"inserted\":15", "\"updated\":5");

    assertThat(endpoint.last("CREATE TABLE [#rowsh_staging").sql())
        .contains("[k] varchar(5) COLLATE Cyrillic_General_CI_AS NULL");
    assertThat(endpoint.last("UPDATE").sql())
        .startsWith("UPDATE t SET t.[n] = s.[n] FROM [dbo].[Target] AS t")
        .endsWith("ON t.[k] = s.[k]");
    assertThat(endpoint.last("INSERT INTO [dbo]").sql()).contains("WITH (UPDLOCK, HOLDLOCK)");
    assertThat(endings()).containsExactly("COMMIT", "AUTO");
  }

  @Test
  void createsColumnsThatHoldEveryValue() {
    String ddl =
        new Cli(folder)
            .eval(
                script(
                    "rows([{k: 'a', w: 'é', c: 'Ж', t: new Date(1)}], {types: {k: 'text', w: 'DT_STR,9,1252', c: 'DT_STR,9,1251', t: 'datetime'}})"
                        + ".ddl(target, {mode: 'upsert', key: 'k'})"));

    assertThat(ddl)
        .contains(
            "CREATE TABLE [dbo].[Target]",
            "[k] nvarchar(450) NOT NULL",
            "[w] varchar(",
            "[c] nvarchar(",
            "[t] datetime2(3)",
            "PRIMARY KEY ([k])");
  }

  @Test
  void sendsTheBatchesOfAGoScriptOneByOne() {
    run("db.exec(`PRINT 'a\\nGO\\n'\\ngo\\nPRINT 2; PRINT 3\\r\\nGO 2 -- twice\\n`)");

    assertThat(endpoint.received("PRINT"))
        .map(Request::sql)
        .containsExactly("PRINT 'a\nGO\n'", "PRINT 2; PRINT 3", "PRINT 2; PRINT 3");
  }

  @Test
  void limitsTheRowsOfAPlainQueryButNotOfAProcedure() {
    endpoint.on("Report", request -> Reply.value("x"));

    run("db.query('EXEC Report').schema().length");
    assertThat(endpoint.received("SET ROWCOUNT 8192")).isEmpty();

    run("db.query('SELECT * FROM Report').schema().length");
    assertThat(endpoint.received("SET ROWCOUNT 8192")).hasSize(1);
  }

  @Test
  void failsAScriptThatLeavesATransactionOpen() {
    endpoint.on("@open", request -> Reply.value(1));

    assertThat(fail("db.exec('BEGIN TRAN; DELETE FROM Target')"))
        .contains("left a transaction open");
  }

  @Test
  void failsATransactionThatAProcedureEndedQuietly() {
    endpoint.on(
        "XACT_STATE()", request -> Reply.value(endpoint.received("EXEC Tidy").isEmpty() ? 1 : 0));

    assertThat(
            fail("db.transaction(() => { db.exec('EXEC Tidy'); db.exec('DELETE FROM Target') })"))
        .contains("has ended the transaction");
    assertThat(endpoint.received("DELETE")).isEmpty();
  }

  @Test
  void hidesThePasswordInWhateverTheServerSays() {
    endpoint.on(
        TdsEndpoint.LOGIN,
        request -> Reply.error(18456, "Login failed with " + FakeServer.PASSWORD));

    assertThat(fail("target.exists()"))
        .contains("Login failed", "check the user name")
        .doesNotContain(FakeServer.PASSWORD);
  }
}
