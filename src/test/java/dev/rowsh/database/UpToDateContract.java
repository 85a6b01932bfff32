package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.Test;

/** The part of {@link DatabaseContract} on keeping tables up to date. */
abstract class UpToDateContract extends DatabaseFixture {
  private static final String HELPERS =
      """
      const day = n => `2024-01-${String(n).padStart(2, '0')}`
      const named = (...pairs) => rows(pairs.map(([id, name, at]) => at ? {id, name, at: day(at)} : {id, name}))
      const counts = ({read, written, rejected, errors, rows, ...others}) =>
        Object.entries(others).filter(([, n]) => n).map(([name, n]) => name + '=' + n).join(',') || 'nothing'
      const show = (...columns) => list(a.select(...columns)).replace(/2024-01-| 00:00:00/g, '')
      const days = table => table.convert({since: 'text', upto: 'text'})
      const history = (...columns) =>
        list(days(a).select('id', 'name', 'since', 'upto', ...columns)).replace(/2024-01-| 00:00:00/g, '')
      const scd = {mode: 'scd2', key: 'id', from: 'since', to: 'upto'}, upsert = {mode: 'upsert', key: 'id'}
      """;
  private static final String DIMENSION =
      "id int, name varchar(10), since date NOT NULL, upto date";

  /** Whether the catalog tells CHECK constraints and foreign keys. */
  boolean knowsConstraints() {
    return true;
  }

  private boolean is(String database) {
    return target().contains(database);
  }

  private boolean isSqlite() {
    return target().endsWith(".db");
  }

  private String timestamp() {
    return is("sqlserver") ? "datetime" : "timestamp";
  }

  /** Code that creates the table {@code a} with a key {@code sk} that the database numbers. */
  private String numbered(String columns) {
    if (is("duckdb")) {
      return "db.exec('CREATE SEQUENCE numbers');"
          + create("a", "sk int PRIMARY KEY DEFAULT nextval('numbers'), " + columns);
    }
    String type =
        isSqlite()
            ? "INTEGER PRIMARY KEY AUTOINCREMENT"
            : is("sqlserver")
                ? "int IDENTITY PRIMARY KEY"
                : "int GENERATED ALWAYS AS IDENTITY PRIMARY KEY";
    return create("a", "sk " + type + ", " + columns);
  }

  private String lines(String setUp, String code) {
    return eval(HELPERS + setUp + code) + "\n";
  }

  @Test
  void anOlderFullExtractChangesNothing() {
    assertThat(
            lines(
                create("a", DIMENSION),
                """
        const full = {...scd, missing: 'close', maxMissing: 9}
        const load = (options, ...pairs) => {
          try { return counts(named(...pairs).into(a, {...full, ...options})) }
          catch (e) { return e.category + ':' + e.message.includes('older extract') }
        }
        load({asOf: day(1)}, [1, 'a'], [2, 'b'], [3, 'c'])
        load({asOf: day(5)}, [1, 'a'], [2, 'b'])
        const late = {asOf: day(3)}
        print(load(late, [1, 'a']), load(late, [1, 'a'], [2, 'b'], [4, 'd']), load(late, [1, 'x'], [2, 'b']))
        print(load({...late, overwrite: 'name'}, [1, 'old'], [2, 'b']), load({asOf: 'at'}, [1, 'a', 3]))
        print(load(late, [1, 'a'], [2, 'b']), load({asOf: day(5)}, [1, 'e'], [2, 'b']))
        print(counts(named([2, 'late']).into(a, {...scd, ...late})), history())
        """))
        .isEqualTo(
            """
        data:true data:true data:true
        data:true data:true
        unchanged=2 updated=1,versioned=1,unchanged=1
        updated=1,versioned=1 1|a|01|05 1|e|05|null 2|b|01|03 2|late|03|null 3|c|01|05
        """);
  }

  @Test
  void anOlderExtractDoesNotUndoANewerOverwrite() {
    assertThat(
            lines(
                create("a", DIMENSION + ", mail varchar(9)"),
                """
        const load = (asOf, mail, ...pairs) => {
          try { return counts(named(...pairs).derive({mail: () => mail}).into(a, {...scd, asOf, overwrite: 'mail'})) }
          catch (e) { return e.category + ':' + e.message.includes('older extract') }
        }
        load(day(1), 'old', [1, 'a'], [2, 'b'])
        load('2900-01-01', 'old', [3, 'to come'])
        print(load(day(5), 'new', [1, 'a'], [2, 'c']), load(day(5), 'new', [1, 'a'], [2, 'c']), load(day(5), 'fixed', [1, 'a']))
        print(load(day(3), 'old', [1, 'a']), load(day(3), 'old', [1, 'x']), load('at', 'old', [1, 'a', 2], [1, 'x', 3]))
        print(load(day(3), 'fixed', [1, 'x']), load('at', 'last', [1, 'x', 4], [2, 'c', 6]))
        """))
        .isEqualTo(
            """
        updated=2,versioned=1 unchanged=2 updated=1
        data:true data:true data:true
        updated=1,versioned=1 updated=2
        """);
  }

  @Test
  void anOverwrittenAsOfColumnDatesADayThatMadeNoVersion() {
    assertThat(
            lines(
                create("a", DIMENSION + ", seen date"),
                """
        const load = (name, n) => counts(rows([{id: 1, name, seen: day(n)}])
          .into(a, {...scd, asOf: 'seen', overwrite: ['name', 'seen']}))
        print(load('a', 1), load('new', 5), load('new', 5), failure(() => load('old', 3)).includes('asOf is before'), history())
        """))
        .isEqualTo("inserted=1 updated=1 unchanged=1 true 1|new|01|null\n");
  }

  @Test
  void aMomentIsCutToTheLatestThatItsColumnHolds() {
    String type = is("sqlserver") ? "datetime" : "timestamp(2)";
    assumeTrue(is("sqlserver") || is("postgresql"));
    assertThat(
            lines(
                create(
                    "a", "id int, name varchar(10), since %s, upto %<s, gone date".formatted(type)),
                """
        const at = fraction => new Date('2024-01-01T10:00:00.' + fraction + 'Z')
        named([1, 'a']).into(a, {...scd, asOf: at('030')})
        named([1, 'b']).into(a, {...scd, asOf: at('501')})
        print(a.sort('since').toArray().map(row => row.since.getMilliseconds()).join())
        const mark = {...upsert, missing: {gone: at('501'), upto: at('501')}, maxMissing: 2}
        print(named([2, 'c']).into(a, mark).missing, named([2, 'c']).into(a, mark).missing)
        """))
        .isEqualTo("30,500\n2 0\n");
  }

  @Test
  void aFlowThatDoesNotSuitItsTableIsAFaultOfTheData() {
    assertThat(
            lines(
                create("a", "id int NOT NULL, name varchar(10)"),
                """
        const category = load => { try { load() } catch (e) { return e.category } }
        named([1, 'a'], [2, 'b']).into(a)
        print(category(() => named([1, 'a']).into(a, {...upsert, missing: 'delete', maxMissing: 0})),
          category(() => named([1, 'a']).drop('id').into(a)),
          category(() => named([1, 'a']).drop('id').into(a, upsert)))
        """))
        .isEqualTo("data data data\n");
  }

  @Test
  void aChangeClosesTheCurrentVersionAndAddsOne() {
    assertThat(
            lines(
                numbered(DIMENSION + ", live int"),
                """
        const load = (n, ...pairs) => print(counts(named(...pairs).into(a, {...scd, current: 'live', asOf: day(n)})))
        load(1, [1, 'ann'], [2, null], [3, 'cy'])
        load(2, [1, 'Ann'], [2, null], [3, null], [4, 'dan'])
        load(2, [1, 'Ann'], [2, null], [3, null], [4, 'dan'])
        load(2, [1, 'Ann '])
        print(history('live', 'sk'))
        """))
        .isEqualTo(
            """
        inserted=3
        inserted=1,updated=2,versioned=2,unchanged=1
        unchanged=4
        updated=1,versioned=1
        1|Ann |02|null|1|7 1|Ann|02|02|0|4 1|ann|01|02|0|1 2|null|01|null|1|2 3|cy|01|02|0|3 3|null|02|null|1|5 4|dan|02|null|1|6
        """);
  }

  @Test
  void aMissingDimensionIsCreatedWithItsHistoryColumns() {
    assertThat(
            lines(
                "",
                """
        print(counts(named([1, 'b', 2], [1, 'a', 1]).into(a, {...scd, current: 'live', asOf: 'at'})))
        print(a.schema().map(column => column.name).join(), history('live'))
        named([1, 'a']).into(b, {...scd, current: {live: ['yes', 'no']}})
        named([1, 'b']).into(b, {...scd, current: 'live'})
        const [old, current] = b.sort('name').toArray()
        print(old.live, current.live, +old.upto === +current.since, current.upto, Math.abs(now() - current.since) < 600000)
        """))
        .isEqualTo(
            """
        created=true,inserted=1,updated=1,versioned=1
        id,name,since,upto,live 1|a|01|02|false 1|b|02|null|true
        no yes true null true
        """);
  }

  @Test
  void aTablesOwnFlagsAndOpenEndAreKept() {
    assertThat(
            lines(
                create(
                        "a",
                        "id int, name varchar(10), since %s, upto %<s, live varchar(7)"
                            .formatted(timestamp()))
                    + create("b", DIMENSION + " NOT NULL, live char(1)"),
                """
        rows([{id: 1, name: 'a', since: day(1), upto: '9999-12-31 23:59:59', live: 'Current'}]).into(a)
        named([1, 'b'], [2, 'c']).into(a, {...scd, current: 'live', asOf: day(2)})
        print(history('live'))
        named([2, 'd']).into(a, {...scd, asOf: day(3)})
        print(history())
        named([1, 'a']).into(b, {...scd, current: 'live', asOf: new Date('2024-01-01T10:30:00.001Z')})
        named([1, 'b']).into(b, {...scd, current: 'live', asOf: '2024-01-02 23:59'})
        print(list(days(b)))
        db.exec("UPDATE rowsh_b SET live = 'A'")
        print(failure(() => named([1, 'c']).into(b, {...scd, current: 'live'})))
        """))
        .isEqualTo(
            """
        1|a|01|02|Expired 1|b|02|9999-12-31 23:59:59|Current 2|c|02|9999-12-31 23:59:59|Current
        1|a|01|02 1|b|02|9999-12-31 23:59:59 2|c|02|03 2|d|03|9999-12-31 23:59:59
        1|a|2024-01-01|2024-01-02|N 1|b|2024-01-02|9999-12-31|Y
        cannot tell which rows of rowsh_b are current: 'live' holds 'A'
        """);
  }

  @Test
  void overwrittenColumnsChangeInEveryVersionAndUnloadedOnesAreCarriedOver() {
    assertThat(
            lines(
                create(
                    "a",
                    DIMENSION
                        + ", mail varchar(9), note varchar(9), tier varchar(9) DEFAULT 'new', loaded "
                        + timestamp()
                        + " DEFAULT CURRENT_TIMESTAMP"),
                """
        const load = (n, name, mail) => print(counts(rows([{id: 1, name, mail}, {id: n, name: 'z', mail}].slice(0, n === 3 ? 2 : 1)).into(a, {...scd, overwrite: 'mail', asOf: day(n)})))
        load(1, 'a', 'x')
        db.exec("UPDATE rowsh_a SET note = 'kept', tier = 'gold', loaded = NULL")
        load(2, 'a', 'y')
        load(3, 'b', 'z')
        print(history('mail', 'note', 'tier'), a.filter('ISNULL(loaded)').count())
        """))
        .isEqualTo(
            """
        inserted=1
        updated=1
        inserted=1,updated=1,versioned=1
        1|a|01|03|z|kept|gold 1|b|03|null|z|kept|gold 3|z|03|null|z|null|new 1
        """);
  }

  @Test
  void aLateRowOrTwoCurrentVersionsFailThatRow() {
    String load =
        """
        const late = named([1, 'x'], [2, 'x'], [3, 'x'], [null, 'x'], [4, 'same']), options = {...scd, asOf: day(3)}
        """;
    assertThat(
            lines(
                create("a", DIMENSION),
                load
                    + """
        rows([[1, 5], [2, 1], [2, 2], [3, 1], [4, 5]].map(([id, n]) => ({id, name: 'same', since: day(n)}))).into(a)
        print(list(late.check(a, options).select('problem', 'rows')))
        print(/rows\\(\\) row 4/.test(failure(() => late.into(a, options))), a.count())
        const result = late.into(a, {...options, rejects: 'keep'})
        print(counts(result), list(result.errors.select('ErrorSource')), a.count())
        """))
        .isEqualTo(
            """
        NULL in the key|1 ambiguous key: the table has several current rows|1 asOf before the latest version|1
        true 5
        updated=1,versioned=1,unchanged=1 rows() row 1 rows() row 2 rows() row 4 6
        """);
  }

  @Test
  void severalVersionsInOneFlowAreLoadedInTheOrderOfTheirDates() {
    assertThat(
            lines(
                create("a", DIMENSION + ", CHECK (name <> 'bad')"),
                """
        const options = {...scd, asOf: 'at', rejects: 'keep'}
        named([1, 'a', 1]).into(a, options)
        const changes = named([1, 'c', 5], [2, 'x', 2], [1, 'a', 2], [1, 'b', 3], [1, 'bad', 4], [1, 'c', 6], [2, 'y', 9])
        for (const flow of [changes, changes.filter('name != "bad"')]) {
          const result = flow.into(a, options)
          print(counts(result), result.rejected, history())
        }
        """))
        .isEqualTo(
            """
        inserted=1,updated=3,versioned=3,unchanged=2 1 1|a|01|03 1|b|03|05 1|c|05|null 2|x|02|09 2|y|09|null
        unchanged=6 0 1|a|01|03 1|b|03|05 1|c|05|null 2|x|02|09 2|y|09|null
        """);
  }

  @Test
  void onlyAKeysLastRowOverwritesAlsoWhileARefusalIsTraced() {
    assertThat(
            lines(
                create("a", DIMENSION + ", mail varchar(9), CHECK (name <> 'bad')"),
                """
        const changes = named([2, 'bad', 1], [1, 'a', 1], [1, 'a', 2]).derive({mail: row => 'm' + row.at.slice(-1)})
        const load = () => counts(changes.into(a, {...scd, asOf: 'at', overwrite: 'mail', rejects: 'keep'}))
        load()
        print(load(), history('mail'))
        """))
        .isEqualTo("unchanged=2 1|a|01|null|m2\n");
  }

  @Test
  void aClosedMemberComesBackAsANewVersion() {
    assertThat(
            lines(
                create("a", DIMENSION),
                """
        const load = (n, ...pairs) => counts(named(...pairs).into(a, {...scd, asOf: day(n), missing: 'close', maxMissing: 1}))
        print(load(1, [1, 'a'], [2, 'b']), load(3, [1, 'a']), load(4, [1, 'a']))
        print(failure(() => load(2, [1, 'a'], [2, 'b'])).includes('asOf is before'), load(5, [1, 'a'], [2, 'b']))
        print(failure(() => load(4, [1, 'a'])))
        const dated = {...scd, asOf: 'at', missing: 'close', maxMissing: 1, rejects: 'keep'}
        print(counts(named([2, 'b', 7], [1, 'no date']).into(a, dated)))
        print(counts(named([2, 'b', 7]).into(a, dated)), history())
        """))
        .isEqualTo(
            """
        inserted=2 unchanged=1,missing=1 unchanged=1
        true inserted=1,unchanged=1
        the flow is an older extract than rowsh_a holds: a version of id = 2 started or was closed after asOf
        unchanged=1
        unchanged=1,missing=1 1|a|01|07 2|b|01|03 2|b|05|null
        """);
  }

  @Test
  void aSecondChangeOnOneDayReplacesAVersionThatMayNotBeEmpty() {
    assertThat(
            lines(
                create(
                    "a",
                    DIMENSION.replace("id int", "id int NOT NULL") + ", PRIMARY KEY (id, since)"),
                """
        for (const [n, name] of [[1, 'a'], [2, 'b'], [2, 'c']]) print(counts(named([1, name]).into(a, {...scd, asOf: day(n)})))
        print(history())
        """))
        .isEqualTo("inserted=1\nupdated=1,versioned=1\nupdated=1\n1|a|01|02 1|c|02|null\n");
  }

  @Test
  void aFlagAloneIsEnoughAlsoUnderAFilteredUniqueIndex() {
    String flag = is("sqlserver") ? "bit" : "boolean";
    String index =
        is("duckdb") || is("h2:")
            ? ""
            : "db.exec('CREATE UNIQUE INDEX rowsh_live ON rowsh_a (id) WHERE live = %s');"
                .formatted(is("sqlserver") ? "1" : "true");
    assertThat(
            lines(
                create("a", "id int, name varchar(10), live " + flag + " NOT NULL") + index,
                """
        for (const name of ['a', 'b', 'b', 'a']) named([1, name]).into(a, {mode: 'scd2', key: 'id', current: 'live'})
        print(list(a))
        """))
        .isEqualTo("1|a|false 1|a|true 1|b|false\n");
  }

  @Test
  void equalRowsAreNotRewrittenAndValuesCompareExactly() {
    String text =
        isSqlite() || is("duckdb")
            ? "varchar(9) COLLATE NOCASE"
            : is("h2:") ? "varchar_ignorecase(9)" : "varchar(9)";
    assertThat(
            lines(
                create(
                    "a",
                    "id int, name "
                        + text
                        + ", code char(4), price decimal(5,2), seen "
                        + timestamp()),
                """
        const load = (...names) => print(counts(rows(names.map((name, id) => ({id, name, code: 'ab', price: id ? 1.5 : null, seen: '2024-01-01 10:00:00.12'}))).into(a, upsert)))
        load('a', 'b', 'e', null, null, '', 'same')
        load('A', 'b ', 'é', null, '', null, 'same')
        load('A', 'b ', 'é', null, '', null, 'same')
        """))
        .isEqualTo("inserted=7\nupdated=5,unchanged=2\nunchanged=7\n");
  }

  @Test
  void missingRowsAreDeletedOrMarkedUpToALimit() {
    assertThat(
            lines(
                create("a", "id int, name varchar(10), gone int, since " + timestamp()),
                """
        named([1, 'a'], [2, 'b'], [3, 'c'], [null, 'unknown']).into(a)
        const one = named([1, 'a']), remove = {...upsert, missing: 'delete', maxMissing: 2}
        print(failure(() => one.into(a, {...remove, maxMissing: 1})).replace(/id = [23]/, 'one'))
        for (const n of [1, 2]) print(counts(one.into(a, {...remove, missing: {gone: 1, since: day(n)}})))
        print(list(a.convert({since: 'text'})))
        print(counts(one.into(a, remove)), counts(one.into(a, remove)), show('name'))
        print(failure(() => rows([]).into(a, remove)))
        print(counts(rows([]).into(a, {...remove, allowEmpty: true})), show('name'))
        """))
        .isEqualTo(
            """
        the flow lacks 2 rows of rowsh_a, which is more than maxMissing (1), such as one
        unchanged=1,missing=2
        unchanged=1
        1|a|null|null 2|b|1|2024-01-01 00:00:00 3|c|1|2024-01-01 00:00:00 null|unknown|null|null
        unchanged=1,missing=2 unchanged=1 a unknown
        the flow has no rows, so every row of rowsh_a is missing
        missing=1 unknown
        """);
  }

  @Test
  void aRejectedRowIsNeverMissing() {
    assertThat(
            lines(
                create("a", "id int, name varchar(3) CHECK (name <> 'bad'), n smallint"),
                """
        ids(6).into(a)
        const remove = {...upsert, missing: 'delete', maxMissing: 9, rejects: 'keep'}
        const source = (...all) => rows(all.map(([id, name, n]) => ({id, name, n: n ?? '1'}))).convert({n: 'int'})
        const bad = [[1, 'ok'], [2, 'ok', '99999'], [3, 'bad'], [4, 'ok', 'x'], [7, 'new', 'x']]
        print(failure(() => source(...bad, [null, 'who']).into(a, remove)).split('\\n')[0])
        print(failure(() => source(...bad).derive({id: row => row.id + 1}).into(a, remove)).includes('whose key is not known'), show('id'))
        const result = source(...bad, [5, 'ok']).into(a, remove)
        print(counts(result), result.rejected, show('id'))
        print(counts(source(...bad, [5, 'ok'], [null, 'who']).into(a, remove)))
        """))
        .isEqualTo(
            """
        the flow lacks 2 rows of rowsh_a, but a row failed whose key is not known and may be among them
        true 1 2 3 4 5 6
        updated=2,missing=1 4 1 2 3 4 5
        unchanged=2
        """);
  }

  @Test
  void aMissingRowMakesRoomForANewOneButTakesNoOtherRowWithIt() {
    assumeTrue(knowsConstraints());
    String cascade = is("duckdb") ? "" : " ON DELETE CASCADE";
    assertThat(
            lines(
                create("a", "id int NOT NULL PRIMARY KEY, name varchar(10) NOT NULL UNIQUE")
                    + create("b", "id int REFERENCES rowsh_a (id)" + cascade),
                """
        named([1, 'a'], [2, 'b']).into(a); ids(1).into(b)
        const remove = {...upsert, missing: 'delete', maxMissing: 9}
        print(named([1, 'a'], [3, 'b']).check(a, remove).count(), counts(named([1, 'a'], [3, 'b']).into(a, remove)))
        print(named([3, 'b']).check(a, remove).count(), /delete/.test(failure(() => named([3, 'b']).into(a, remove))), list(a), list(b))
        """))
        .isEqualTo("0 inserted=1,unchanged=1,missing=1\n1 true 1|a 3|b 1\n");
  }

  @Test
  void returningGivesEachLoadedRowItsGeneratedValues() {
    assertThat(
            lines(
                numbered(
                    "id int, name varchar(10) CHECK (name <> 'bad'), tier varchar(9) DEFAULT 'new'"),
                """
        const agrees = flow => list(flow.select('id', 'sk')) === list(a.filter(`id <= ${flow.sort('id').toArray().at(-1).id}`).select('id', 'sk'))
        const many = ids(2500, n => ({name: n === 2400 ? 'bad' : 'x', line: -n}))
        const {rows: added} = many.into(a, {returning: ['sk', 'tier'], extra: 'line', rejects: 'keep'})
        print(added.schema().map(column => column.name).join(), added.count(), agrees(added), added.filter('line == -id && tier == "new"').count())
        const merged = named([1, 'x'], [2, 'y'], [3, 'bad'], [2400, 'z']).into(a, {...upsert, returning: 'sk', rejects: 'keep'}).rows
        print(list(merged.select('id')), merged.toArray().every(row => a.filter(`sk == ${row.sk}`).toArray()[0].id === row.id))
        for (const mode of ['update', 'insertMissing']) print(list(named([1, 'x'], [3000, 'x']).into(a, {mode, key: 'id', returning: 'tier'}).rows))
        """))
        .isEqualTo(
            """
        id,name,line,sk,tier 2499 true 2499
        1 2 2400 true
        1|x|new
        3000|x|new
        """);
  }

  @Test
  void returningNeedsNoIdentityAndGivesEachVersionsOwnKey() {
    assertThat(
            lines(
                numbered(DIMENSION) + create("b", "id int, tier varchar(9) DEFAULT 'new'"),
                """
        print(list(ids(2).into(b, {returning: 'tier'}).rows))
        const versions = named([1, 'b', 3], [1, 'a', 1], [1, 'a', 2])
        for (const again of [1, 2]) print(versions.into(a, {...scd, asOf: 'at', returning: 'sk'}).rows.toArray().map(row => row.sk).join())
        """))
        .isEqualTo("1|new 2|new\n2,1,1\n2,1,1\n");
  }

  @Test
  void aDryRunCountsVersionsAndMissingRowsAndChangesNothing() {
    eval(
        HELPERS
            + numbered(DIMENSION)
            + "named([1, 'a'], [2, 'b'], [3, 'c']).into(a, {...scd, asOf: day(1)})");
    String night =
        """
        const {rows: keys} = named([1, 'a'], [2, 'x'], [4, 'd']).into(a, {...scd, missing: 'close', maxMissing: 1, returning: 'sk'})
        print(keys.filter('!ISNULL(sk)').count())
        named([1, 'a', 1], [1, 'a', 2], [1, 'b', 3]).into(b, {...scd, asOf: 'at'})
        """;
    assertThat(run(HELPERS + night, "--dry-run"))
        .satisfies(run -> assertThat(run.out()).as(run.err()).isEqualTo("3\n"))
        .satisfies(
            run ->
                assertThat(run.err())
                    .contains(
                        "would load 3 rows into rowsh_a (1 inserted, 1 updated, 1 new version, 1 unchanged, 1 missing)",
                        "would load 3 rows into rowsh_b (new table, 1 inserted, 1 updated, 1 new version, 1 unchanged)"));
    assertThat(eval(HELPERS + "print(history(), b.exists())"))
        .isEqualTo("1|a|01|null 2|b|01|null 3|c|01|null false");
  }

  @Test
  void aKeyOnAnAppendBecomesANewTablesPrimaryKey() {
    assertThat(
            lines(
                "",
                """
        print(/row 2.*id = 1 is in the flow more than once/.test(failure(() => named([1, 'a'], [1, 'b']).into(a, {key: 'id'}))), a.exists())
        print(counts(named([1, 'a'], [1, 'b']).into(a, {key: 'id', duplicates: 'last'})))
        print(named([1, 'c'], [2, 'd']).into(a, {key: 'id', rejects: 'keep'}).rejected, list(a))
        """))
        .isEqualTo("true false\ncreated=true,duplicates=1\n1 1|b 2|d\n");
  }

  @Test
  void aCopyKeepsWhatItsTableDeclares() {
    assertThat(
            lines(
                "",
                """
        const there = connect('there.db'), original = there.table('original'), back = there.table('back')
        there.exec("CREATE TABLE original (n int, code nvarchar(3), name nvarchar(5) NOT NULL, note text, PRIMARY KEY (code, n))")
        there.exec("INSERT INTO original VALUES (1, 'a', 'ann', NULL)")
        original.into(a)
        const shape = (flow, options) => flow.ddl(back, options).replace(/CREATE TABLE "back"|["\\n]/g, '').replace(/ +/g, ' ').trim()
        print(shape(a))
        print(shape(a.filter('n > 0').rename({code: 'c'}).derive({name: 'UPPER(name)'}).drop('note').sort('n').cache()))
        print(shape(a.select('code')), shape(a.select('n', 'name'), {key: 'name'}))
        print(shape(a.union(a).select('n', 'code')))
        """))
        .isEqualTo(
            """
        ( n INTEGER NOT NULL, code NVARCHAR(3) NOT NULL, name NVARCHAR(5) NOT NULL, note TEXT NULL, PRIMARY KEY (code, n))
        ( n INTEGER NOT NULL, c NVARCHAR(3) NOT NULL, name TEXT NULL, PRIMARY KEY (c, n))
        ( code NVARCHAR(3) NOT NULL) ( n INTEGER NOT NULL, name NVARCHAR(5) NOT NULL, PRIMARY KEY (name))
        ( n INTEGER NULL, code TEXT NULL)
        """
                // DuckDB keeps no lengths.
                .replaceAll("NVARCHAR\\(.\\)", is("duckdb") ? "TEXT" : "$0"));
  }
}
