package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Procedures, messages, settings and commands on PostgreSQL. */
@EnabledIfEnvironmentVariable(named = "ROWSH_TEST_POSTGRES_URL", matches = ".+")
class PostgresCommandsTest extends DatabaseFixture {
  private static final String ROUTINES =
      create("a", "id int PRIMARY KEY")
          + """
          db.exec(`DROP SCHEMA IF EXISTS rowsh_calls CASCADE; CREATE SCHEMA rowsh_calls;
            CREATE PROCEDURE rowsh_calls.add(id smallint, OUT total numeric, INOUT "Tag" text DEFAULT 'none', at timestamptz DEFAULT NULL)
            LANGUAGE plpgsql AS $$ BEGIN
              RAISE NOTICE 'adding %', id; INSERT INTO rowsh_a VALUES (id);
              total := id * 1.25; "Tag" := concat("Tag", '!', at);
            END $$;
            CREATE PROCEDURE rowsh_calls.two(INOUT one refcursor, INOUT other refcursor) LANGUAGE plpgsql AS $$ BEGIN
              OPEN one FOR SELECT n AS id, n * 0.5 AS half FROM generate_series(1, 3000) n; OPEN other FOR SELECT 'x' AS x WHERE false;
            END $$;
            CREATE PROCEDURE rowsh_calls.commits() LANGUAGE plpgsql AS $$ BEGIN INSERT INTO rowsh_a VALUES (9); COMMIT; END $$;
            CREATE FUNCTION rowsh_calls.upto(n int) RETURNS TABLE (id int) LANGUAGE sql AS 'SELECT generate_series(1, n)';
            CREATE FUNCTION rowsh_calls.upto(low int, n int) RETURNS TABLE (id int) LANGUAGE sql AS 'SELECT generate_series(low, n)';
            CREATE FUNCTION rowsh_calls.twice(char, OUT word text) LANGUAGE sql AS 'SELECT $1 || $1';
            CREATE FUNCTION rowsh_calls.nothing() RETURNS void LANGUAGE sql AS 'INSERT INTO rowsh_a VALUES (8)'`)
          const call = (name, values) => db.call('rowsh_calls.' + name, values);
          """;

  @Override
  String target() {
    return System.getenv("ROWSH_TEST_POSTGRES_URL");
  }

  @Test
  void aProcedureCommitsAndGivesItsOutputsAndMessages() {
    Cli.Run run =
        run(
            ROUTINES
                + """
                const r = call('Add', {ID: 2, at: new Date('2024-01-31T10:00:00Z')})
                print(r.returnCode, r.out.Total, r.out.tag, r.results.length, r.messages.join())
                print(call('add', {id: '3', tag: "it's"}).out.Tag)
                call('commits'); print(call('nothing').results.length, list(a))
                """);
    assertThat(run.out())
        .as(run.err())
        .isEqualTo("0 2.5 none!2024-01-31 10:00:00+00 0 adding 2\nit's!\n0 2 3 8 9\n");
    assertThat(run.err()).contains(": adding 2").doesNotContain("skipping");
  }

  @Test
  void cursorsAndFunctionsGiveFlows() {
    assertThat(
            eval(
                ROUTINES
                    + """
                    const [halves, none] = call('two').results
                    halves.select('id').into(a)
                    print(a.count(), halves.toArray()[2].half, none.count())
                    print(list(call('upto', {n: 2}).results[0]), list(call('upto', {n: 3, low: 3}).results[0]))
                    print(call('twice', {$1: 'ab'}).out.word)
                    """))
        .isEqualTo("3000 1.5 0\n1 2 3\nabab");
  }

  @Test
  void theServersOwnTimeoutIsTransient() {
    assertThat(
            eval(
                """
                db.exec('SET statement_timeout = 500')
                try { db.exec('SELECT pg_sleep(30)') } catch (e) { print(e.code, e.transient) }
                """))
        .isEqualTo("57014 true");
  }

  @Test
  void withoutKeepNullsANullGetsTheDefault() {
    assertThat(
            eval(
                create(
                        "a",
                        "id int, s text DEFAULT 'it''s', n int DEFAULT -1, at timestamptz DEFAULT now()")
                    + """
                    rows([{id: 1, s: null, n: null, at: null}]).into(a, {keepNulls: false})
                    const row = db.firstRow("SELECT s, n, at > now() - interval '1 hour' AND at <= now() AS fresh FROM rowsh_a")
                    print(row.s, row.n, row.fresh)
                    """))
        .endsWith("it's -1 true");
  }

  @Test
  void isAPartOfATransaction() {
    assertThat(
            eval(
                ROUTINES
                    + """
                    failure(() => db.transaction(() => { call('add', {id: 1}); throw new Error('no') }))
                    db.transaction(() => { call('add', {id: 2}); print(failure(() => call('add', {id: 2}))); call('add', {id: 3}) })
                    print(list(a))
                    """))
        .contains("duplicate key")
        .endsWith("\n2 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          call('ad')                      | did you mean 'add'?
          call('add', {idd: 1})           | did you mean 'id'?
          call('add', {id: 1}).out.totl   | there is no output parameter 'totl'
          call('commits').out.total       | there is no output parameter 'total'
          call('add')                     | needs
          call('add', {id: 1.5})          | parameter 'id'
          call('add', {id: 1, total: 2})  | only an output
          call('add', {id: undefined})    | is undefined
          call('upto', {low: 1})          | no procedure of that name takes
          connect(':memory:').call('add') | SQL Server and PostgreSQL
          """)
  void explainsMisuse(String code, String message) {
    assertThat(fail(ROUTINES + code)).contains(message);
  }

  @Test
  void aDryRunChecksAndListsTheCall() {
    eval(ROUTINES);
    Cli.Run dry =
        run(
            "const r = db.call('rowsh_calls.add', {id: 4}); print(r.returnCode, r.out.total, a.count())",
            "--dry-run");
    assertThat(dry.out()).isEqualTo("0 null 0\n");
    assertThat(dry.err()).contains("would call", "rowsh_calls.add(id = 4)");
    assertThat(run("db.call('rowsh_calls.add', {idd: 4})", "--dry-run").status()).isEqualTo(1);
    assertThat(
            run(ROUTINES.replace("add(", "fresh(") + "call('fresh', {id: 4})", "--dry-run")
                .status())
        .isZero();
  }

  @Test
  void aSavedSessionKeepsTheCall() throws IOException {
    eval(ROUTINES);
    new Cli(folder)
        .withInput(
            "const db = connect('"
                + target()
                + "')\ndb.call('rowsh_calls.add', {id: 4})\ndb.close()\n.save saved.js\n")
        .run();
    assertThat(Files.readString(folder.resolve("saved.js"))).contains("db.call(", "db.close()");
    assertThat(eval("print(list(a))")).isEqualTo("4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "db.query('CALL rowsh_calls.add(1::smallint, NULL)').count()",
        "db.query('SELECT rowsh_calls.nothing()').toArray()",
        "db.query('SELECT rowsh_calls.nothing() FROM generate_series(1, 1)').limit(1).toArray()",
        "db.query('SELECT CASE n WHEN 9000 THEN rowsh_calls.nothing()::text END FROM generate_series(1, 9000) n').count()",
        "db.transaction(() => { db.exec('INSERT INTO rowsh_a VALUES (1)'); db.query('SELECT rowsh_calls.nothing()').count() })"
      })
  void aQueryThatWritesThroughARoutineIsStopped(String code) {
    assertThat(eval(ROUTINES + "print(failure(() => " + code + "), a.count())"))
        .contains("wrote to 'rowsh_a' was undone")
        .endsWith(" 0");
  }

  @Test
  void aQueryMayLockRowsFillTemporaryTablesAndFollowWrites() {
    String code =
        """
        db.exec(`CREATE FUNCTION rowsh_calls.report() RETURNS SETOF int LANGUAGE plpgsql AS $$ BEGIN
          CREATE TEMP TABLE work (n int); INSERT INTO work SELECT id FROM rowsh_a; RETURN QUERY TABLE work; END $$`)
        const counts = () => ['SELECT rowsh_calls.report()', 'SELECT * FROM rowsh_a FOR UPDATE'].map(sql => db.query(sql).count())
        db.transaction(() => { call('nothing', {}); print(...counts()) })
        print(...counts())
        """;
    assertThat(eval(ROUTINES + code)).isEqualTo("1 1\n1 1");
  }

  @Test
  void aWrongLoginOrDatabaseSaysWhatToChange() {
    String url = JsLiteral.quote(target());
    String code =
        """
        const user = db.firstRow('SELECT current_user')[0]
        print(failure(() => connect(%s, {user: 'rowsh_nobody'})) !== 'no failure', connect(%1$s, {user}).firstRow('SELECT 1')[0])
        connect(%1$s.replace(/(\\/\\/[^/]*\\/)[^?]*/, '$1rowsh_none'))
        """;
    Cli.Run run = run(code.formatted(url));
    assertThat(run.out()).isEqualTo("true 1\n");
    assertThat(run.err()).contains("check the database's name");
  }

  @Test
  void committedSettingsOutlastALostConnection() {
    assertThat(
            eval(
                """
                db.transaction(() => db.exec('SET search_path = elsewhere; SET LOCAL lock_timeout = 7'))
                print(failure(() => db.exec('SELECT pg_terminate_backend(pg_backend_pid())')))
                print(db.firstRow('SHOW search_path')[0], db.firstRow('SHOW lock_timeout')[0])
                """))
        .contains("was lost")
        .endsWith("elsewhere 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Day <= ?                         | Day | 3
          ? > rowsh_a.Day                  | Day | 2 3
          trim(Day) BETWEEN ? AND '2025-01-01' | Day | 1
          ? >= Day::date                   | Day | 3
          Code < ?                         | n   | 2 3
          Code = ?                         | n   | 1 3
          """)
  void aCommandComparesATextColumnWithAValue(String condition, String column, String left)
      throws IOException {
    Files.writeString(folder.resolve("f.csv"), "Day,n\n31/01/2024,10\n");
    String code =
        """
        db.exec(`INSERT INTO rowsh_a VALUES ('2023-01-01', '9', 1), ('2024-01-31 00:00:00', '10', 2), ('2025-01-01', '100', 3)`)
        csv('f.csv').into(db.command(`DELETE FROM rowsh_a WHERE %s`, /^%s$/)); print(list(a.select('n')))
        """;
    assertThat(
            eval(
                create("a", "Day varchar(30), Code text, n int")
                    + code.formatted(condition, column)))
        .isEqualTo(left);
  }

  @Test
  void datesInAnotherFormAreNotOrdered() {
    String code =
        """
        db.exec(`INSERT INTO rowsh_a VALUES ('01/02/2024')`)
        const drop = where => rows([{d: new Date('2024-01-15')}]).into(db.command('DELETE FROM rowsh_a WHERE ' + where, 'd'))
        print(failure(() => drop('Day <= ?'))); drop(`to_date(Day, 'DD/MM/YYYY') <= ?`); print(a.count())
        """;
    assertThat(eval(create("a", "Day text") + code)).contains("holds '01/02/2024'").endsWith("\n1");
  }

  @Test
  void aCommandSendsNoRoundedTime() {
    assertThat(
            fail(
                create("a", "at timestamp")
                    + """
                    rows([{at: '2024-01-31 23:59:59.9999999'}]).convert({at: 'datetime2(7)'})
                      .into(db.command('DELETE FROM rowsh_a WHERE at <= ?', 'at'))
                    """))
        .contains("round: true");
  }
}
