package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rowsh.testing.Cli;
import org.junit.jupiter.api.Test;

/** What every database must do. Each subclass runs all of it. */
abstract class DatabaseContract extends UpToDateContract {
  private static final String PEOPLE =
      create("a", "id int NOT NULL PRIMARY KEY, name varchar(10), note varchar(10) DEFAULT 'none'")
          + "db.exec(\"INSERT INTO rowsh_a VALUES (1, 'ann', 'old'), (2, 'bob', 'old')\");\n";
  private static final String GUARDED =
      create("a", "id int NOT NULL PRIMARY KEY")
          + create(
              "b",
              "id int NOT NULL PRIMARY KEY, parent int REFERENCES rowsh_a (id), amount int CHECK (amount >= 0)")
          + "ids(1).into(a); rows([{id: 7000, parent: 1, amount: 0}]).into(b);\n"
          + "const orders = ids(5000, n => ({id: n === 30 ? 7000 : n === 4100 ? 5 : n, parent: n === 2500 ? 9 : 1, amount: n === 4999 ? -1 : n}));\n";

  @Test
  void everyTypeComesBackFromACreatedTable() {
    assertThat(
            eval(
                """
        const types = {flag: 'DT_BOOL', small: 'DT_UI1', big: 'DT_I8', huge: 'DT_UI8', float: 'DT_R8', cash: 'DT_CY', wide: 'DT_NUMERIC,38,10',
          text: 'DT_WSTR,50', bytes: 'DT_BYTES,4', guid: 'DT_GUID', day: 'DT_DBDATE', time: 'DT_DBTIME2,6', moment: 'DT_DBTIMESTAMP2,6', zoned: 'DT_DBTIMESTAMPOFFSET,3'}
        const nothing = Object.fromEntries(Object.keys(types).map(name => [name, null]))
        const source = rows([
          {id: 1, flag: 'true', small: '255', big: '-9223372036854775808', huge: '18446744073709551615', float: '0.30000000000000004', cash: '922337203685477.5807',
           wide: '1234567890123456789012345678.0123456789', text: 'a\\t\\\\N\\r\\n\\'"é日😀', bytes: '00FF5C27', guid: '{0E984725-C51C-4BF4-9960-E1C80E27ABA0}',
           day: '0001-01-01', time: '23:59:59.999999', moment: '2021-03-14 02:30:00.000001', zoned: '2024-06-01 10:00:00.05 +00:00'},
          {id: 2, ...nothing},
          {id: 3, ...nothing, flag: 'false', text: '', cash: '-0.0001', wide: '19.99', day: '1582-10-10', moment: '9999-12-31 23:59:59.999999'},
        ]).convert(types)
        const asText = flow => list(flow.convert(types).convert(Object.fromEntries(Object.keys(types).map(name => [name, 'text']))))
        source.into(a)
        source.into(b, {bulk: false})
        print(asText(a) === asText(source) || asText(a), asText(b) === asText(source) || asText(b))
        """))
        .isEqualTo("true true");
  }

  @Test
  void replacingRowsThatOthersReferToIsForeseenAndExplained() {
    assumeTrue(knowsConstraints());
    assertThat(
            eval(
                create("a", "id int NOT NULL PRIMARY KEY")
                    + create("b", "id int REFERENCES rowsh_a (id)")
                    + """
        ids(2).into(a); ids(1).into(b)
        print(list(ids(1).check(a, {mode: 'replace'}).select('problem')))
        print(failure(() => ids(1).into(a, {mode: 'replace'})), list(a))
        """))
        .contains(
            "would be refused for 1 row of", "mode 'replace' cannot delete the rows of rowsh_a")
        .endsWith("1 2");
  }

  @Test
  void namesAreQuotedAndValuesBound() {
    assertThat(
            eval(
                """
        const odd = db.table('[rowsh_o"dd]]; --]'), value = "'); DROP TABLE x; --?"
        rows([{'se lect': value, 'a"b]?\\'': 1}]).into(odd)
        rows([{'se lect': value, 'a"b]?\\'': 2}]).into(odd, {mode: 'upsert', key: 'se lect'})
        print(list(odd), db.tables().toArray().some(table => table.name.includes('dd]') && db.table(table.name).count() === 1))
        """))
        .isEqualTo("'); DROP TABLE x; --?|2 true");
  }

  @Test
  void modesCountWhatTheyDo() {
    assertThat(
            eval(
                PEOPLE
                    + """
        const load = (options, ...people) => print(JSON.stringify(rows(people.map(([id, name]) => ({id, name}))).into(a, options)), list(a))
        load({}, [3, null])
        load({mode: 'upsert', key: 'id'}, [1, 'Ann'], [4, 'dan'])
        load({mode: 'update', key: 'id'}, [2, 'Bob'], [5, 'eve'])
        load({mode: 'insertMissing', key: 'id'}, [2, 'no'], [6, 'fay'])
        load({mode: 'replace'}, [1, 'only'])
        """))
        .isEqualTo(
            """
        {"read":1,"written":1,"rejected":0} 1|ann|old 2|bob|old 3|null|none
        {"read":2,"written":2,"rejected":0,"inserted":1,"updated":1,"unchanged":0} 1|Ann|old 2|bob|old 3|null|none 4|dan|none
        {"read":2,"written":1,"rejected":0,"inserted":0,"updated":1,"unchanged":0,"skipped":1} 1|Ann|old 2|Bob|old 3|null|none 4|dan|none
        {"read":2,"written":1,"rejected":0,"inserted":1,"updated":0,"skipped":1} 1|Ann|old 2|Bob|old 3|null|none 4|dan|none 6|fay|none
        {"read":1,"written":1,"rejected":0,"deleted":5} 1|only|none""");
  }

  @Test
  void repeatedAndNullKeysFailUnlessAChoiceIsMade() {
    assertThat(
            eval(PEOPLE
                    + """
        const twice = rows([{id: 1, name: 'first'}, {id: 9, name: 'x'}, {id: 1, name: 'last'}]), upsert = {mode: 'upsert', key: 'id'}
        print(failure(() => twice.into(a, upsert)))
        print(failure(() => rows([{id: 5}, {id: null}]).into(a, upsert)), list(a))
        print(twice.into(a, {...upsert, duplicates: 'first'}).duplicates, list(a))
        print(twice.into(a, {...upsert, duplicates: 'last'}).written, list(a))
        """)
                .lines())
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .contains(
                        "rows() row 3",
                        "id = 1 is in the flow more than once, first at rows() row 1"),
            line ->
                assertThat(line)
                    .contains("rows() row 2", "a key cannot be NULL")
                    .endsWith("1|ann|old 2|bob|old"),
            line -> assertThat(line).isEqualTo("1 1|first|old 2|bob|old 9|x|none"),
            line -> assertThat(line).isEqualTo("2 1|last|old 2|bob|old 9|x|none"));
  }

  @Test
  void aKeyThatMatchesSeveralRowsFailsItsRow() {
    assertThat(
            eval(
                create("a", "id int, v int")
                    + """
        rows([{id: 1, v: 0}, {id: 2, v: 0}, {id: 2, v: 0}]).into(a)
        const source = ids(2, () => ({v: 9})), upsert = {mode: 'upsert', key: 'id'}
        print(list(source.check(a, upsert).select('problem', 'rows')))
        print(failure(() => source.into(a, upsert)).includes('has several rows with id = 2'), list(a))
        """))
        .isEqualTo("ambiguous key: matches several rows of the table|1\ntrue 1|0 2|0 2|0");
  }

  @Test
  void aNewTableIsReportedAndAMisspeltOneRefused() {
    assertThat(run("print(ids(1).into(bad).created, ids(1).into(bad).created)"))
        .satisfies(run -> assertThat(run.out()).isEqualTo("true undefined\n"))
        .satisfies(run -> assertThat(run.err()).containsOnlyOnce("(new table)"));
    String slip = "ids(1).into(db.table('rowsh_bda'))";
    assertThat(fail(slip)).contains("did you mean 'rowsh_bad'?", "{create: true}");
    assertThat(run(slip, "--dry-run").err()).contains("did you mean 'rowsh_bad'?");
    assertThat(run(slip.replace("))", "), {create: true})"), "--dry-run").err())
        .contains("would load 1 row into rowsh_bda (new table)");
    assertThat(eval("print(list(" + slip.replace("into", "check") + ".select('fix')))"))
        .startsWith("did you mean 'rowsh_bad'?");
    assertThat(fail("ids(1).into(a, {create: false})")).contains("there is no table 'rowsh_a'");
  }

  @Test
  void aRollbackRetractsTheLoadsThatWereReportedInIt() {
    Cli.Run run =
        run(
            create("a", "id int")
                + """
        db.transaction(() => ids(1).into(a))
        failure(() => db.transaction(() => { ids(2).into(a); db.transaction(() => ids(3).into(a)); throw new Error('stop') }))
        failure(() => db.transaction(() => { throw new Error('stop') }))
        """);
    assertThat(run.err().strip())
        .containsOnlyOnce("rolled back")
        .endsWith("were undone: 2 rows into rowsh_a; 3 rows into rowsh_a");
  }

  @Test
  void aRefusedRowIsTracedAndNothingLoads() {
    assertThat(fail(GUARDED + "orders.into(b)")).contains("rows() row 30:");
    assertThat(eval("print(list(b))")).isEqualTo("7000|1|0");
  }

  @Test
  void withRejectsTheOtherRowsLoad() {
    assertThat(
            eval(
                GUARDED
                    + """
        print(JSON.stringify(orders.into(b, {rejects: bad})), b.count())
        print(list(bad.select('id', 'ErrorSource')))
        print(list(b.filter('id == 5')))
        """))
        .isEqualTo(
            """
        {"read":5000,"written":4996,"rejected":4} 4997
        2500|rows() row 2500 4999|rows() row 4999 5|rows() row 4100 7000|rows() row 30
        5|1|5""");
  }

  @Test
  void anUpsertSetsAsideWhatTheDatabaseRefuses() {
    assertThat(
            eval(
                GUARDED
                    + """
        const changes = rows([{id: 7000, amount: -5}, {id: 1, amount: 1}, {id: 2, amount: -2}, {id: 3, amount: 3}])
        print(JSON.stringify(changes.into(b, {mode: 'upsert', key: 'id', rejects: bad})), list(b), list(bad.select('ErrorSource')))
        """))
        .isEqualTo(
            "{\"read\":4,\"written\":2,\"rejected\":2,\"inserted\":2,\"updated\":0,\"unchanged\":0} 1|null|1 3|null|3 7000|1|0 rows() row 1 rows() row 3");
  }

  @Test
  void aFailedReplaceKeepsTheOldRowsAndAFailedCreateLeavesNoTable() {
    assertThat(
            eval(
                PEOPLE
                    + """
        failure(() => ids(5000, n => ({id: Math.min(n, 4999)})).into(a, {mode: 'replace'}))
        failure(() => ids(5000).derive({x: '1 / (5000 - id)'}).into(b))
        print(list(a), b.exists())
        """))
        .isEqualTo("1|ann|old 2|bob|old false");
  }

  @Test
  void checkFindsEveryProblemAndWritesNothing() {
    assertThat(
            eval(create(
                        "a",
                        "id int NOT NULL PRIMARY KEY, amount decimal(5,2), due date NOT NULL, needed int NOT NULL")
                    + """
        db.exec("INSERT INTO rowsh_a VALUES (1, 0, '2020-01-01', 0)")
        const due = '2021-01-01'
        const findings = rows([
          {id: 1, amount: 1, due, neded: 0}, {id: 2, amount: 1000, due}, {id: 3, amount: 1.005, due}, {id: 4, amount: 2.555, due},
          {id: 5, amount: 1, due: null}, {id: 6, amount: 1, due: 'soon'}, {id: 7, amount: 1, due}, {id: 7, amount: 1, due},
        ]).check(a)
        for (const f of findings) print(f.column, f.target, f.problem.split(/:| for /)[0], f.rows, f.example?.split(':')[0] ?? '-')
        print(a.count())
        """)
                .lines())
        .containsExactlyInAnyOrder(
            "neded needed unmatched column 8 -",
            "null needed missing required column 8 -",
            "amount amount overflow 1 rows() row 2",
            "amount amount lost decimals 2 rows() row 3",
            "due due NULL in a NOT NULL column 1 rows() row 5",
            "due due invalid value 1 rows() row 6",
            "id id duplicate key 1 rows() row 1",
            "id id duplicate key in the flow 1 rows() row 8",
            "1");
  }

  @Test
  void checkTestsForeignKeysAndCheckConstraints() {
    assumeTrue(knowsConstraints());
    assertThat(
            eval(
                GUARDED
                    + "print(orders.check(b).toArray().map(f => f.example.split(':')[0]).join())"))
        .isEqualTo("rows() row 30,rows() row 2500,rows() row 4100,rows() row 4999");
  }

  @Test
  void rowsFromATableKeepTheirTypesAndNumbersWhenTheyFail() {
    assertThat(
            eval(
                "ids(3).into(a); print(JSON.stringify(a.derive({x: '1 / (id - 2)'}).errors().select('id', 'ErrorSource').toArray()))"))
        .isEqualTo("[{\"id\":2,\"ErrorSource\":\"rowsh_a row 2\"}]");
  }

  @Test
  void aTableLoadsFromItself() {
    assertThat(
            eval(
                create("a", "id int")
                    + """
        ids(5000).into(a)
        print(a.derive({id: 'id + 5000'}).into(a).written, a.count())
        print(db.query('SELECT id FROM rowsh_a WHERE id > ?', 9998).into(a, {mode: 'replace'}).written, list(a))
        """))
        .isEqualTo("5000 10000\n2 10000 9999");
  }

  @Test
  void aCommandCanRunWhileRowsAreRead() {
    assertThat(
            eval(
                create("a", "id int")
                    + """
        ids(5000).into(a)
        let seen = 0
        for (const row of a) if (++seen % 2000 === 1) db.exec('INSERT INTO rowsh_a VALUES (?)', -row.id)
        print(seen, a.count(), a.limit(3).count())
        """))
        .isEqualTo("5000 5003 3");
  }

  @Test
  void aTransactionSpansLoadsAndCommands() {
    assertThat(
            eval(
                PEOPLE
                    + create("b", "id int")
                    + """
        const work = () => { ids(3).into(b); db.exec('DELETE FROM rowsh_a WHERE id = ?', 1); return b.count() }
        print(failure(() => db.transaction(() => { work(); throw new Error('stop') })), a.count(), b.count())
        print(failure(() => db.transaction(() => { work(); ids(2).into(a) })).includes('rows() row 2'), a.count(), b.count())
        print(db.transaction(work), a.count(), b.count())
        """))
        .isEqualTo("stop 2 0\ntrue 2 0\n3 1 3");
  }

  @Test
  void aLoadThatFailsInsideATransactionNeverCommitsInPart() {
    assertThat(
            eval(
                PEOPLE
                    + create("b", "id int")
                    + """
        const ended = failure(() => db.transaction(() => {
          ids(3).into(b)
          failure(() => ids(5000, n => ({id: n === 5000 ? 1 : n + 10})).into(a))
        }))
        print(a.count(), ended === 'no failure' ? b.count() === 3 : b.count() === 0 && ended.includes('rolled back'))
        """))
        .isEqualTo("2 true");
  }

  @Test
  void execTakesScriptsWithGoLines() {
    assertThat(
            eval(
                """
        db.exec(`CREATE TABLE rowsh_a (name varchar(20))
        go
        INSERT INTO rowsh_a VALUES ('a;
        GO
        b'); /*
        GO
        */ INSERT INTO rowsh_a VALUES (?)
        GO -- again
        INSERT INTO rowsh_a VALUES (?);
        GO 2`, 'c', 'd')
        print(JSON.stringify(list(a)), db.exec("DELETE FROM rowsh_a WHERE name = 'd'"))
        """))
        .isEqualTo("\"a;\\nGO\\nb c d d\" 2");
  }

  @Test
  void aQueryNeverWritesAndRunsEachTime() {
    assertThat(
            eval(
                PEOPLE
                    + """
        const names = db.query('SELECT name FROM rowsh_a WHERE id >= ?', 2)
        print(failure(() => db.query('DELETE FROM rowsh_a')))
        print(failure(() => db.query('SELECT name FROM rowsh_a WHERE id = ?')))
        print(list(names), db.exec("INSERT INTO rowsh_a (id, name) VALUES (3, 'cy')"), list(names))
        """))
        .isEqualTo(
            """
        query is for reading, and runs each time its flow does
        the SQL has 1 parameter but was given 0 values
        bob 1 bob cy""");
  }

  @Test
  void aDryRunCountsAndChangesNothing() {
    eval(PEOPLE);
    Cli.Run dry =
        run(
            create("b", "id int NOT NULL")
                + """
        print(JSON.stringify(rows([{id: 1, name: 'x'}, {id: 3, name: 'y'}]).into(a, {mode: 'upsert', key: 'id'})))
        print(b.exists(), ids(2).into(b).written, ids(1).into(bad).written, bad.exists())
        """,
            "--dry-run");
    assertThat(dry.status()).as(dry.err()).isZero();
    assertThat(dry.out())
        .isEqualTo(
            "{\"read\":2,\"written\":2,\"rejected\":0,\"inserted\":1,\"updated\":1,\"unchanged\":0}\ntrue 2 1 true\n");
    assertThat(dry.err())
        .contains("would exec", "CREATE TABLE rowsh_b", "would load 2 rows into rowsh_a");
    assertThat(run("ids(1).into(a)", "--dry-run").status()).isEqualTo(1);
    assertThat(
            run(create("b", "id int NOT NULL") + "rows([{id: null}]).into(b)", "--dry-run")
                .status())
        .isEqualTo(1);
    assertThat(eval("print(list(a), b.exists(), bad.exists())"))
        .isEqualTo("1|ann|old 2|bob|old false false");
  }

  @Test
  void aCommandStoresNoRoundedValueUnlessAsked() {
    assertThat(
            eval(
                create("a", "id int, price decimal(5,2), since date")
                    + """
                    const insert = db.command('INSERT INTO rowsh_a (id, price) VALUES (?, ?)', 'id', 'price')
                    const update = (value, sql, options) => rows([{value}]).into(db.command(`UPDATE rowsh_a SET ${sql} WHERE id = 1`, 'value'), options).written
                    const prices = rows([{id: 1, price: 1.25}, {id: 2, price: 1.239}, {id: 3.5, price: 1}])
                    print(prices.check(insert).count() > 0, prices.into(insert, {rejects: 'keep'}).rejected, list(a.select('id', 'price')))
                    for (const [value, sql] of [[1.239, 'price = ?'], ['1.239', 'price = ?'], [new Date('2024-01-31T10:00'), 'since = ?']]) {
                      try { print(update(value, sql)) } catch (e) { print(e.fix.includes('round: true')) }
                    }
                    print(update(1.239, 'price = ?', {round: true}), list(a.select('price')), update(1.111, 'price = CAST(? AS decimal(5,1))'))
                    """))
        .isEqualTo("true 2 1|1.25\ntrue\ntrue\ntrue\n1 1.24 1");
  }

  @Test
  void aCommandSendsDatesFromBeforeTheGregorianCalendar() {
    assertThat(
            eval(
                create("a", "since date")
                    + """
                    const days = rows([{since: '1582-10-10'}, {since: '1500-03-01'}]).convert({since: 'date'})
                    days.into(db.command('INSERT INTO rowsh_a VALUES (?)', 'since'))
                    print(list(a.convert({since: 'text'})), days.into(db.command('DELETE FROM rowsh_a WHERE since = ?', 'since')).changed)
                    """))
        .isEqualTo("1500-03-01 1582-10-10 2");
  }
}
