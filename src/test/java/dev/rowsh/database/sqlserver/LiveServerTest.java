package dev.rowsh.database.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a server that runs T-SQL can show, beyond the contract that all databases share. */
@EnabledIfEnvironmentVariable(named = "ROWSH_TEST_MSSQL_URL", matches = ".+")
class LiveServerTest {
  private static final String DROP =
      "DROP TABLE IF EXISTS rowsh_child; DROP TABLE IF EXISTS rowsh_live";

  @TempDir Path folder;

  /** What the code prints, with {@code t} a new table of these columns. */
  private String run(String columns, String code) {
    Cli.Run run =
        new Cli(folder)
            .withFile(
                "script.js",
                """
                const db = connect(%s), t = db.table('dbo.rowsh_live')
                const ids = (from, to) => rows(Array.from({length: to - from + 1}, (_, i) => ({n: from + i})))
                const failure = work => { try { work(); return 'no failure' } catch (e) { return e.message } }
                db.exec('%s'); db.exec('CREATE TABLE rowsh_live (%s)')
                try { %s
                } finally { db.exec('%s') }
                undefined
                """
                    .formatted(
                        JsLiteral.quote(System.getenv("ROWSH_TEST_MSSQL_URL")),
                        DROP,
                        columns,
                        code,
                        DROP))
            .run("run", "script.js");
    assertThat(run.status()).as(run.err()).isZero();
    return run.out().strip();
  }

  @Test
  void replaceThroughAViewDoesNotCascade() {
    assertThat(
            run(
                "n int PRIMARY KEY",
                """
                db.exec('CREATE TABLE rowsh_child (n int REFERENCES rowsh_live ON DELETE CASCADE)')
                db.exec('CREATE VIEW rowsh_seen AS SELECT n FROM rowsh_live')
                ids(1, 2).into(t); ids(1, 2).into(db.table('rowsh_child'))
                print(failure(() => ids(1, 2).into(db.table('rowsh_seen'), {mode: 'replace'})))
                db.exec('DROP VIEW rowsh_seen')
                print(db.table('rowsh_child').count())
                """))
        .contains("is a view")
        .endsWith("2");
  }

  @Test
  void everyTypeComesBackAsItWasLoaded() {
    String[][] samples = {
      {"bit", "true"},
      {"tinyint", "255"},
      {"smallint", "-32768"},
      {"bigint", "-9223372036854775808"},
      {"real", "0.1"},
      {"float", "0.30000000000000004"},
      {"money", "-922337203685477.5808"},
      {"smallmoney", "214748.3647"},
      {"decimal(38,10)", "-9999999999999999999999999999.9999999999"},
      {"char(2)", "é "},
      {"varchar(8000)", "€"},
      {"varchar(6) COLLATE Cyrillic_General_CI_AS", "Привет"},
      {"varchar(max) COLLATE Cyrillic_General_CI_AS", "Привет"},
      {"nchar(2)", "😀"},
      {"nvarchar(max)", "😀 "},
      {"nvarchar(1)", ""},
      {"text", "é"},
      {"ntext", "Ж"},
      {"xml", "<a>Ж</a>"},
      {"sql_variant", "abc"},
      {"binary(2)", "00FF"},
      {"varbinary(max)", "00FF"},
      {"image", "01"},
      {"uniqueidentifier", "{6F9619FF-8B86-D011-B42D-00C04FC964FF}"},
      {"date", "0001-01-01"},
      {"date", "1582-10-10"},
      {"datetime", "2021-03-14 02:30:00.997"},
      {"smalldatetime", "2079-06-06 23:59:00"},
      {"time(6)", "23:59:59.000001"},
      {"datetime2(6)", "2021-03-14 02:30:00.05"},
      {"datetimeoffset(6)", "2024-06-01 10:00:00.05 +02:00"}
    };
    StringJoiner columns = new StringJoiner(", ");
    StringJoiner row = new StringJoiner(", ", "{", "}");
    for (int i = 0; i < samples.length; i++) {
      columns.add("c" + i + " " + samples[i][0] + " NULL");
      row.add("c" + i + ": " + JsLiteral.quote(samples[i][1]));
    }
    String expected =
        Arrays.stream(samples).map(sample -> sample[1]).collect(Collectors.joining("|"));

    String printed =
        run(
            columns.toString(),
            """
            const flow = rows([%s, ...Array(8).fill({c0: null})])
            flow.into(t); flow.into(t, {bulk: false})
            const texts = t.convert(Object.fromEntries(t.schema().map(column => [column.name, 'text']))).toArray()
            const filled = texts.filter(row => Object.values(row).some(value => value !== null))
            print([texts.length, ...filled.map(row => Object.values(row).join('|'))].join('\\n'))
            """
                .formatted(row));

    assertThat(printed.lines()).containsExactly("18", expected, expected);
  }

  @Test
  void identitiesFollowTheRowsOrAreKept() {
    assertThat(
            run(
                "id int IDENTITY PRIMARY KEY, n int, twice AS n * 2, d int NOT NULL DEFAULT 7",
                """
            ids(1, 20).into(t)
            ids(101, 120).derive({id: 'n'}).into(t, {keepIdentity: true, tableLock: true})
            ids(111, 130).derive({id: 'n'}).into(t, {keepIdentity: true, mode: 'upsert', key: 'id'})
            failure(() => ids(1, 20).derive({id: 'n'}).into(t, {keepIdentity: true}))
            ids(131, 131).into(t)
            print(t.count(), t.filter('id == n && twice == 2 * n && d == 7').count())
            """))
        .isEqualTo("51 51");
  }

  @Test
  void aNullIsNotReplacedByTheDefault() {
    assertThat(
            run(
                "n int NULL DEFAULT 7",
                "ids(1, 20).derive({n: 'NULL(DT_I4)'}).into(t); print(t.filter('ISNULL(n)').count())"))
        .isEqualTo("20");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "THROW 50001, 'unlucky', 1",
        "BEGIN RAISERROR('unlucky', 16, 1); ROLLBACK TRAN END",
        "RAISERROR('unlucky', 16, 1)"
      })
  void aTriggerFiresAndItsRefusalIsTraced(String refusal) {
    assertThat(
            run(
                "n int",
                """
            db.exec(`CREATE TABLE rowsh_child (n int)
              GO
              CREATE TRIGGER rowsh_guard ON rowsh_live AFTER INSERT AS BEGIN
                INSERT INTO rowsh_child SELECT n FROM inserted;
                IF EXISTS (SELECT 1 FROM inserted WHERE n = 13) %s;
              END`)
            ids(1, 20).into(t, {rejects: csv('bad.csv')})
            print(t.count(), db.table('rowsh_child').count(), csv('bad.csv').toArray().map(row => row.n).join())
            """
                    .formatted(refusal)))
        .isEqualTo("19 19 13");
  }

  @Test
  void lookingAtAQueryChangesNeitherItsColumnsNorTheTransaction() {
    assertThat(
            run(
                    "n int",
                    """
            db.transaction(() => {
              ids(1, 3).into(t)
              const pivot = db.query(`DECLARE @s varchar(99) = '';
                SELECT @s = CAST(n AS varchar) FROM rowsh_live ORDER BY n; EXEC('SELECT 0 AS c' + @s)`)
              const columns = Object.keys(pivot.toArray()[0]).join()
              ids(4, 3000).into(t)
              print(columns, t.limit(2).count())
            })
            print(t.count())
            """)
                .lines())
        .containsExactly("c3 2", "3000");
  }

  @Test
  void keysCompareAsTheCollationHasIt() {
    assertThat(
            run(
                "k varchar(5) COLLATE Latin1_General_CI_AS PRIMARY KEY, n int",
                """
            rows([{k: 'a', n: 1}]).into(t)
            const counts = rows([{k: 'A', n: 2}]).into(t, {mode: 'upsert', key: 'k'})
            print(counts.updated, failure(() => rows([{k: 'b', n: 1}, {k: 'B', n: 2}]).into(t, {mode: 'upsert', key: 'k'})))
            """))
        .startsWith("1 ")
        .contains("more than once");
  }

  @Test
  void replaceDoesNotCascadeIntoAnotherTable() {
    assertThat(
            run(
                "n int PRIMARY KEY",
                """
            db.exec('CREATE TABLE rowsh_child (n int REFERENCES rowsh_live (n) ON DELETE CASCADE)')
            ids(1, 2).into(t); ids(1, 2).into(db.table('rowsh_child'))
            print(failure(() => ids(1, 2).into(t, {mode: 'replace'})))
            """))
        .contains("would delete or change 2 rows");
  }

  @Test
  void anEarlierScriptCannotSpoilALoad() {
    assertThat(
            run(
                "n int PRIMARY KEY",
                """
            print(failure(() => db.exec('BEGIN TRAN; INSERT INTO rowsh_live VALUES (99)')))
            db.exec('SET XACT_ABORT ON; SET NOCOUNT ON; SET ROWCOUNT 2')
            ids(1, 20).union(ids(5, 5)).into(t, {rejects: csv('bad.csv')})
            print(t.count())
            """))
        .contains("left a transaction open")
        .endsWith("20");
  }

  @Test
  void aRowLimitThatAScriptLeftCutsNeitherAReplaceNorARead() {
    assertThat(
            run(
                    "n int",
                    """
            ids(1, 100).into(t)
            db.exec('SET ROWCOUNT 20')
            print(ids(1, 50).into(t, {mode: 'replace'}).deleted)
            db.exec('SET ROWCOUNT 20')
            print(db.table('rowsh_live').toArray().length)
            """)
                .lines())
        .containsExactly("100", "50");
  }

  @Test
  void aTriggerMayReturnRows() {
    assertThat(
            run(
                "n int",
                """
            db.exec('CREATE TRIGGER rowsh_noisy ON rowsh_live AFTER INSERT AS SELECT n FROM inserted')
            ids(1, 20).into(t); ids(1, 3).into(t); ids(1, 9).into(t, {bulk: false})
            print(t.count())
            """))
        .isEqualTo("32");
  }

  @Test
  void oneBadRowDoesNotUseUpASmallIdentity() {
    assertThat(
            run(
                "id smallint IDENTITY, n int CHECK (n <> 16999)",
                """
            ids(1, 17000).into(t, {rejects: csv('bad.csv')})
            print(t.count(), t.filter('id > 22000').count())
            """))
        .isEqualTo("16999 0");
  }

  @Test
  void anIdentityThatRunsOutFailsTheLoad() {
    assertThat(
            run(
                "id smallint IDENTITY(32760, 1), n int",
                "print(failure(() => ids(1, 12).into(t, {rejects: csv('bad.csv')})), t.count())"))
        .doesNotContain("no failure", "refused the row", "rejected")
        .endsWith(" 0");
  }

  @Test
  void aCommandChangesNoValueAndDefaultsAreComputed() {
    assertThat(
            run(
                "n int, z datetimeoffset, v varchar(9), g uniqueidentifier DEFAULT NEWID(), d datetime DEFAULT GETDATE(), m decimal(5,2) DEFAULT -1.5",
                """
                ids(1, 2).derive({g: () => null, d: () => null, m: () => null}).into(t, {keepNulls: false})
                rows([{z: '1500-03-01 01:00:00 +02:00'}]).convert({z: 'datetimeoffset'}).into(db.command('UPDATE rowsh_live SET z = CAST(? AS datetimeoffset)', 'z'))
                print(t.distinct('g').filter('!ISNULL(d) && m == -1.5').count(), t.convert({z: 'text'}).toArray()[0].z)
                print(failure(() => rows([{v: 'Да'}]).into(db.command('UPDATE rowsh_live SET v = ?', 'v'))))
                """))
        .startsWith("2 1500-03-01 01:00:00 +02:00")
        .contains("code page");
  }

  @Test
  void aTriggerMayChangeTheSource() {
    assertThat(
            run(
                "n int",
                """
                db.exec('CREATE TABLE rowsh_child (n int)')
                db.exec('CREATE TRIGGER rowsh_sent ON rowsh_child AFTER INSERT AS DELETE FROM rowsh_live')
                ids(1, 2).into(t)
                const flow = t.filter('n > 0')
                flow.into(db.table('rowsh_child'))
                print(failure(() => flow.into(csv('log.csv'))))
                """))
        .contains("an earlier load of this flow changed");
  }
}
