package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is particular to SQLite, which has no types of its own to go by. */
class SqliteTest extends DatabaseFixture {
  @Override
  String target() {
    return "what? é.db";
  }

  @Test
  void lookingAndDryRunsDoNotCreateTheFile() {
    assertThat(eval("print(a.exists(), db.tables().count(), ids(1).check(a).count())"))
        .isEqualTo("false 0 0");
    Cli.Run dry =
        run(
            create("a", "id int")
                + "ids(2).into(a); db.exec(\"VACUUM INTO 'copy.db'\"); print(list(a))",
            "--dry-run");
    assertThat(dry.out()).as(dry.err()).isEqualTo("1 2\n");
    assertThat(run("db.exec(\"ATTACH 'other.db' AS other\")", "--dry-run").err())
        .contains("a dry run works on a copy");
    assertThat(folder.toFile().list()).containsExactly("script.js");
    eval("ids(1).into(a)");
    assertThat(folder.resolve(target())).exists();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          at = ? AND day = ?
          ? = r.[At] AND ? >= r.day
          at BETWEEN ? AND ?
          at <= ? AND day >= ?
          at IN ('x', ?) AND date(at) = ?
          day = ?2 AND "at" = ?1
          short = ? AND short IN (?)
          NOT short < ? AND NOT short > ?
          NOT ? < at AND NOT ? > short
          short BETWEEN ? AND ?
          at >= ? AND ? BETWEEN day AND day
          ? = date(at) AND day <= ?
          NOT at <> ? AND EXISTS (SELECT 1 FROM (SELECT date(short) AS short) WHERE short = ?)
          """)
  void aMidnightMatchesBothADateAndATimestamp(String condition) {
    assertThat(
            eval(
                create("a", "day date, at datetime, short datetime DEFAULT '2024-01-02'")
                    + "const d = new Date('2024-01-02'); rows([{day: d, at: d}]).into(a)\n"
                    + "print(db.query(`SELECT 1 AS n FROM rowsh_a r WHERE "
                    + condition
                    + "`, d, d).count())"))
        .isEqualTo("1");
  }

  @Test
  void aCommandStoresAMidnightAsALoadDoes() {
    assertThat(
            eval(
                create("a", "day date, at datetime")
                    + """
        const d = new Date('2024-01-02')
        db.exec('INSERT INTO rowsh_a VALUES (?, ?), (date(?), ?)', d, d, d, d)
        db.exec('INSERT INTO main.rowsh_a (at, day) VALUES (?, ?)', d, d)
        a.limit(1).into(db.command('INSERT INTO rowsh_a (day, at) VALUES (?, ?)', 'at', 'day'))
        print(list(db.query("SELECT day || ',' || at AS stored, count(*) AS n FROM rowsh_a GROUP BY 1")))
        """))
        .isEqualTo("2024-01-02,2024-01-02 00:00:00|4");
  }

  @ParameterizedTest
  @CsvSource({
    "datetime, 2024-01-01T10:00:00",
    "datetime, 2024-01-01 10:00:00.500",
    "datetime, 2024-01-02",
    "time, 10:00",
    "uuid, 6f9619ff-8b86-d011-b42d-00c04fc964ff"
  })
  void aKeyInAnotherSpellingIsRefusedAndNotDuplicated(String type, String key) {
    String upsert = "a.derive({v: 'v + 1'}).into(a, {mode: 'upsert', key: 'k'});";
    eval(
        create("a", "k " + type + " PRIMARY KEY, v int")
            + "db.exec(`INSERT INTO rowsh_a VALUES ('"
            + key
            + "', 1)`)");
    assertThat(fail(upsert)).contains(key, "{mode: 'replace'}");
    assertThat(eval("a.into(a, {mode: 'replace'});" + upsert + "print(list(a.select('v')))"))
        .isEqualTo("2");
  }

  @Test
  void aFileDestinationDoesNotOverwriteTheDatabase() {
    eval("ids(1).into(a)");
    assertThat(fail("a.into(csv('" + target() + "'), {mode: 'replace'})"))
        .contains("would overwrite the database");
    assertThat(eval("print(list(a))")).isEqualTo("1");
  }

  @Test
  void valuesThatContradictTheirColumnAreKept() {
    assertThat(
            eval(
                create("a", "n int, d date, p numeric(4,2), v varchar(2), x, big")
                    + """
        db.exec(`INSERT INTO rowsh_a VALUES (1, '2020-01-01', 1.5, 'ok', 1, 9007199254740993), ('n/a', 'soon', 1.005, 'long', '007', 0.5)`)
        print(a.schema().map(column => column.type).join(' '), list(a))
        """))
        .isEqualTo(
            "DT_NTEXT DT_NTEXT DT_R8 DT_NTEXT DT_NTEXT DT_NTEXT 1|2020-01-01|1.5|ok|1|9007199254740993 n/a|soon|1.005|long|007|0.5");
  }

  @Test
  void aTablesLastRowCountsTowardsItsTypes() {
    assertThat(
            eval(
                create(
                        "a",
                        "n int, d date, t datetime, p decimal(6,2), v varchar(2), b bit, x, fine int")
                    + """
        db.exec(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)
          INSERT INTO rowsh_a SELECT i, '2020-01-01', '2020-01-01 10:00:00.5', i / 100.0, 'ok', 1, i, i FROM n;
          INSERT INTO rowsh_a VALUES (3e9, '2021-02-30', '2020-01-01 25:00:00', 1.005, 'long', 2, 0.5, NULL)`)
        print(a.schema().map(column => column.type).join(' '), a.count())
        """))
        .isEqualTo("DT_I8 DT_NTEXT DT_NTEXT DT_R8 DT_NTEXT DT_I8 DT_R8 DT_I4 5001");
  }

  @Test
  void rowsThatTheTableDiscardsAreNotCountedAsWritten() {
    assertThat(
            eval(
                create("a", "id int, n int UNIQUE ON CONFLICT IGNORE")
                    + """
        db.exec('CREATE VIEW v AS SELECT id FROM rowsh_a; CREATE TRIGGER t INSTEAD OF INSERT ON v BEGIN INSERT INTO rowsh_a (id) VALUES (new.id); END')
        print(JSON.stringify(ids(70, id => ({n: id % 2})).into(a)))
        print(JSON.stringify(ids(3, id => ({n: id % 2})).into(a, {mode: 'upsert', key: 'id'})))
        print(ids(3).into(db.table('v')).written)
        """))
        .isEqualTo(
            """
        {"read":70,"written":2,"rejected":0,"discarded":68}
        {"read":3,"written":2,"rejected":0,"inserted":0,"updated":0,"unchanged":2,"discarded":1}
        3""");
  }

  @Test
  void aRowMayReferToALaterRowOfItsLoad() {
    assertThat(
            eval(
                create("a", "id int PRIMARY KEY, boss int REFERENCES rowsh_a (id)")
                    + """
        const staff = ids(200, id => ({boss: id === 200 ? null : id === 2 ? 999 : id + 1}))
        print(staff.into(a, {rejects: bad}).written, list(bad.select('id', 'ErrorColumn', 'ErrorValue')))
        """))
        .isEqualTo("198 1|boss|2 2|boss|999");
  }

  @Test
  void theFixesThatACheckOffersMakeTheLoadWork() {
    assertThat(
            eval(
                create(
                        "a",
                        "code text COLLATE NOCASE PRIMARY KEY, FirstName text, PostCode text, starts time NOT NULL, token uuid NOT NULL")
                    + """
        let flow = rows(['a', 'A'].map(code => ({code, 'First Name': 'x', 'Post Code': 'y'}))), options = {}
        for (let round = 0; round < 2; round++) {
          for (const {fix} of flow.check(a, options)) {
            if (fix.startsWith('.')) flow = eval('flow' + fix); else Object.assign(options, eval(`(${fix})`))
          }
        }
        print(flow.into(a, options).written, list(a.select('code', 'FirstName', 'PostCode')))
        """))
        .isEqualTo("1 a|x|y");
  }

  @Test
  void aValueThatContradictsAQuerysSampleFailsItsRow() {
    assertThat(
            eval(
                """
        const late = db.query(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT iif(i = 100002, 'x', i) AS v FROM n`)
        print(late.limit(2).count(), list(late.errors().limit(1).select('v', 'ErrorSource')))
        """))
        .isEqualTo("2 x|query row 100002");
  }

  @Test
  void declaredTypesAreEnforced() {
    assertThat(
            eval(
                create(
                        "a",
                        "t varchar(3), u nvarchar(3), i smallint, d date, n numeric(20,2), s string")
                    + """
        for (const row of [{t: 'four'}, {t: '日本'}, {u: '日本語で'}, {i: 40000}, {i: 1.5}, {d: '03/04/2021'}, {n: '123456789012345.67'}, {s: '007'}])
          print(rows([row]).check(a).toArray()[0].problem)
        rows([{t: 'é€', u: '日本', i: '12', d: '2021-03-04', n: 0.1 + 0.2, s: 'x'}]).into(a)
        rows([{t: '日本😀'}]).into(connect('what? é.db', {unicode: true}).table('rowsh_a'))
        print(list(db.query('SELECT t, u, typeof(i), d || "", n FROM rowsh_a')))
        """))
        .isEqualTo(
            """
        truncation: too long for varchar(3)
        Unicode text that varchar(3) cannot hold in code page 1252
        truncation: too long for nvarchar(3)
        overflow: out of range for smallint
        lost decimals: too fine for smallint
        invalid value for date
        invalid value for numeric(20,2)
        invalid value for string
        é€|日本|integer|2021-03-04|0.3 日本😀|null|null|null|null""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      name varchar(3)                  | {name: 'coffee'}, {name: 'a'}
      "full name" varchar(9)           | {'full name': '日本'}
      price decimal(5,2)               | {price: 1.005}
      moment datetime2(0)              | {moment: '2021-01-01 10:00:00.4'}
      n smallint                       | {n: 40000}
      name text NOT NULL               | {name: null}, {name: 'a'}
      due date NOT NULL                | {due: null}, {due: '2021-01-01'}
      name text                        | {nmae: 'a'}
      name text                        | {name: 'a', other: 1}
      name text, needed int NOT NULL   | {name: 'a'}
      id int PRIMARY KEY               | {id: 1}, {id: 1}
      id integer PRIMARY KEY AUTOINCREMENT | {id: 5}
      """)
  void eachFixThatCheckOffersWorks(String columns, String rows) {
    assertThat(
            eval(
                create("a", columns)
                    + "const flow = rows(["
                    + rows
                    + "]);\n"
                    + """
        const findings = flow.check(a).toArray(), fix = findings[0].fix
        const [fixed, options] = fix.startsWith('.') ? [eval('flow' + fix), {}] : [flow, eval(`(${fix})`)]
        print(findings.length, failure(() => flow.into(a)) !== 'no failure', fixed.check(a, options).count(), fixed.into(a, options).written > 0)
        """))
        .isEqualTo("1 true 0 true");
  }

  @Test
  void keysCompareAsTheirCollationDoes() {
    assertThat(
            fail(
                create("a", "code text COLLATE NOCASE, n int")
                    + "rows([{code: 'a', n: 1}, {code: 'A', n: 2}]).into(a, {mode: 'upsert', key: 'code'})"))
        .contains("rows() row 2", "more than once");
  }

  @Test
  void rowsAreSentAgainWhenATriggerRollsBack() {
    assertThat(
            eval(
                create("a", "id int")
                    + """
        ids(1).into(a)
        db.exec(`CREATE TRIGGER guard BEFORE INSERT ON rowsh_a BEGIN SELECT CASE WHEN new.id = 4500 THEN RAISE(ROLLBACK, 'not this one') END; END;`)
        print(ids(5000).into(a, {mode: 'replace', rejects: bad, maxRejects: 1}).written, a.count(), list(bad.select('id', 'ErrorMessage')))
        """))
        .isEqualTo("4999 4999 4500|rowsh_a refused the row: not this one");
  }

  @Test
  void aDeferredForeignKeyIsTracedAndReplaceDoesNotCascade() {
    assertThat(
            eval(
                create("a", "id int PRIMARY KEY")
                    + create(
                        "b",
                        "id int REFERENCES rowsh_a ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED")
                    + """
        db.transaction(() => { ids(1).into(b); ids(1).into(a) })
        print(failure(() => ids(2).into(b)))
        print(failure(() => ids(1).into(a, {mode: 'replace'})), b.count())
        """))
        .isEqualTo(
            """
        rows() row 2: into, column 'id': foreign key: rowsh_a has no row for id = 2
        replacing the rows of rowsh_a would delete or change 1 row of rowsh_b through a foreign key 1""");
  }

  @Test
  void aScriptNeverLeavesATransactionOpen() {
    assertThat(
            eval(
                create("a", "id int PRIMARY KEY")
                    + """
        print(failure(() => db.exec('BEGIN; INSERT INTO rowsh_a VALUES (1)')))
        print(failure(() => db.exec('BEGIN;\\nINSERT INTO rowsh_a VALUES (1);\\nINSERT INTO rowsh_a VALUES (1);\\nCOMMIT')).split(':')[0])
        print(failure(() => db.transaction(() => db.exec('COMMIT'))))
        print(ids(1).into(a).written)
        """))
        .isEqualTo(
            """
        this script would leave a transaction open
        line 3 of the SQL
        a script cannot begin or end a transaction inside transaction()
        1""");
  }

  @Test
  void aQueryThatWritesIsRefused() {
    assertThat(
            eval(
                "ids(2).into(a); print(failure(() => db.query('WITH x AS (SELECT 1) DELETE FROM rowsh_a RETURNING id').count()), a.count())"))
        .startsWith("query is for reading")
        .endsWith(" 2");
  }

  @Test
  void parametersOfEveryKindAreBound() {
    assertThat(
            eval(
                create("a", "due date, n int")
                    + """
        db.exec('INSERT INTO rowsh_a VALUES (?, ?)', new Date('2021-03-04'), null)
        print(db.query("SELECT 1 FROM rowsh_a WHERE due = ? AND due = '2021-03-04' AND n IS ?", new Date('2021-03-04'), null).count())
        """))
        .isEqualTo("1");
  }

  @Test
  void mistakesAreExplained() {
    assertThat(fail("db.exec('CREATE TABLE dbo.X (a int)')")).contains("leave out 'dbo.'");
    assertThat(fail("db.exec('CREATE TABLE X (a nvarchar(max))')")).contains("SQLite has no (max)");
    assertThat(fail("ids(1).into(a); db.table('dbo.rowsh_x').count()"))
        .contains("there is no table 'dbo.rowsh_x'", "did you mean 'rowsh_a'?");
    assertThat(fail("connect('script.js')")).contains("not a database", "csv()");
    assertThat(fail("connect('nowhere/a.db')")).contains("no such folder");
    assertThat(
            fail(
                "connect('x.db', {timeout: 1}).query('WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n')"))
        .contains("timed out after 1 second");
  }
}
