package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** A command's value is converted to the kind of the column that it meets. */
class CommandOperandsTest {
  abstract static class Contract extends DatabaseFixture {
    String columns() {
      return "flag boolean, g uuid, ts timestamp";
    }

    /** {@code run} gives how many rows a statement changed, or why its row failed a check. */
    final String check(String code) {
      return eval(
          create(
                  "a",
                  "id int, amt decimal(9,2), n int, s varchar(12), d date, t time, " + columns())
              + """
              const guid = 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'
              rows([
                {id: 1, amt: 1, n: 5, s: '5001', d: '2024-01-02', t: '10:30:00', flag: true, g: guid, ts: '2024-01-02 10:30:00'},
                {id: 2, amt: 2, n: 6, s: 'A7', d: '2024-02-01', t: null, flag: false, g: null, ts: null}]).into(a)
              const run = (sql, v, type) => {
                const flow = type ? rows([{v}]).convert({v: type}) : rows([{v}])
                const command = db.command(sql, ...sql.match(/\\?/g).map(() => 'v'))
                try { return flow.into(command).changed }
                catch (e) { return /row 1.*\\((\\S*rowsh_a\\.|its variable|the SQL comp)/s.test(e.message) ? 'fails' : e.message }
              }
              const where = (sql, v, type) => run('UPDATE rowsh_a SET id = id WHERE ' + sql, v, type)
              const set = (sql, v, type) => run(`UPDATE rowsh_a SET ${sql} WHERE id = 1`, v, type)
              const first = name => list(a.filter('id == 1').select(name).convert({[name]: 'text'}))
              """
              + code);
    }

    @Test
    void whatALoadRefusesIsNotComparedOrAdded() {
      assertThat(
              check(
                  """
                  print(...['d = ?', 'd < ?', '? <= d', 'd IN (?)', 'd BETWEEN ? AND ?', '? BETWEEN d AND d', "d = NULLIF(?, '')"].map(sql => where(sql, '01/02/2024')))
                  print(...['1,250.50', '$12.50', '12,50', 'n/a'].map(v => set('amt = amt + ?', v)), set('amt = amt * ?', 'n/a'), set('amt = amt - COALESCE(?, 0)', 'n/a'))
                  print(set('d = ?', 20240115), where('d > ?', 20240115), where('g = ?', 'none'), first('amt'))
                  const counts = rows([{v: 'TBD'}, {v: '2024-02-01'}]).into(db.command('DELETE FROM rowsh_a WHERE d = ?', 'v'), {rejects: 'keep'})
                  print(counts.rejected, list(a.select('id')))
                  """))
          .isEqualTo(
              """
              fails fails fails fails fails fails fails
              fails fails fails fails fails fails
              fails fails fails 1.00
              1 1""");
    }

    @Test
    void onlyAStoredValueMustFit() {
      assertThat(
              check(
                  """
                  print(where('amt < ?', '1.005'), where('amt < ?', 1.005), where('amt = ?', '1.001'), where('n < ?', '5.5'), where('id = ?', '3000000000'), where('id = ?', ' 2 '))
                  print(where('d < ?', '2024-01-02 10:30'), where('d = ?', '20240201'), where('ts = ?', '2024-01-02T10:30:00'), where('ts > ?', '2024-01-02'), where('t = ?', '10:30'), where('d = ?', null))
                  print(where('s LIKE ?', '%%%%%%%%%%%%%7'), where('s = ?', 'x'.repeat(16)), where("? = 'all' OR s = ?", 'all'))
                  print(set('amt = amt * ?', '1.19'), set('amt = amt + ?', '1.5'), set('amt = amt * ?', 2), first('amt'))
                  """))
          .isEqualTo("1 1 0 1 0 1\n1 1 1 1 1 0\n1 0 2\n1 1 1 5.38");
    }

    @Test
    void numbersBooleansAndGuidsTakeTheColumnsKind() {
      assertThat(
              check(
                  """
                  print(where('s = ?', 5001, 'DT_R8'), set('s = ?', 5002, 'DT_R8'), first('s'))
                  print(where('flag = ?', 1), set('flag = ?', 0, 'DT_R8'), where('flag = ?', 'false'), set('n = ?', true), where('n = ?', true), set('n = n + ?', true), first('n'))
                  print(...[guid, guid.toUpperCase(), a.filter('id == 1').toArray()[0].g].map(v => where('g = ?', v)))
                  """))
          .isEqualTo("1 1 5002\n1 1 2 1 1 1 2\n1 1 1");
    }

    @Test
    void aNameThatTwoTablesHaveMeansTheNearestOrTheNamedOne() {
      assertThat(
              check(
                  create("b", "id int, d varchar(10)")
                      + """
                      rows([{id: 1, d: '01/02/2024'}]).into(b)
                      print(...['d = ? AND id IN (SELECT id FROM rowsh_b)', 'id IN (SELECT id FROM rowsh_b WHERE d = ?)', 'EXISTS (SELECT 1 FROM rowsh_b WHERE rowsh_a.d = ?)', 'id IN (SELECT x.id FROM rowsh_b x JOIN rowsh_a y ON x.id = y.id WHERE x.d = ?)'].map(sql => where(sql, '01/02/2024')))
                      """))
          .isEqualTo("fails 1 fails 1");
    }

    @Test
    void aTableAfterACommaAndAnAliasHaveTheirOwnTypes() {
      assertThat(
              check(
                  create("b", "id varchar(5), n int")
                      + """
                      rows([{id: '005', n: 1}, {id: 'K', n: 2}]).into(b)
                      print(...['005', 'K'].map(v => where('id IN (SELECT y.n FROM rowsh_a x, rowsh_b y WHERE y.id = ?)', v)))
                      print(...['s AS n', 's n'].map(item => where(`id IN (SELECT q.id FROM (SELECT id, ${item} FROM rowsh_a) q WHERE q.n = ?)`, 'A7')))
                      print(run('WITH c (k, n) AS (SELECT id, s FROM rowsh_a) UPDATE rowsh_a SET id = id WHERE id IN (SELECT k FROM c WHERE n = ?)', 'A7'))
                      print(...['d', 'd AS d'].map(item => where(`id IN (SELECT q.id FROM (SELECT id, ${item} FROM rowsh_a) q WHERE q.d = ?)`, '01/02/2024')))
                      """))
          .isEqualTo("1 1\n1 1\n1\nfails fails");
    }

    @Test
    void aNumberWithAPointDividesExactly() {
      assertThat(
              check(
                  """
                  for (const [sql, v] of [['n / ?', '2.00'], ['n / ?', '2e0'], ['? / 2', '5.0'], ['(n + ?) / 2', '0.0']])
                    print(set('amt = ' + sql, v), first('amt'))
                  print(set('n = n + ?', '2.0'), first('n'))
                  """))
          .isEqualTo("1 2.50\n".repeat(4) + "1 7");
    }

    final void assertLengthIsChecked() {
      assertThat(
              check(
                  """
                  print(set('s = ?', 'x'.repeat(13)), set('s = ?', 1234567890123), set('s = ?', 'x'.repeat(12)), set('s = TRIM(?)', ' '.repeat(12) + 'x'), set('s = ?', 'x'.padEnd(20)))
                  rows([{v: 'x'.repeat(13)}]).check(db.command('UPDATE rowsh_a SET s = ?', 'v')).toArray().forEach(row => print(JSON.stringify(row)))
                  """))
          .startsWith("fails fails 1 1 1")
          .contains("it has 13");
    }

    final void assertDaysAreAdded() {
      assertThat(
              check(
                  """
                  print(set('d = d + ?', '2'), set('d = d + ?', 3, 'DT_R8'), set('d = d - ?', 1), first('d'))
                  print(where("DATE '2024-01-10' - d > ?", 3), where('d - ? > 0', '01/02/2024'))
                  print(...['CAST(ts AS date) = ?', 'ts::date = ?'].flatMap(sql => [where(sql, '01/02/2024'), where(sql, '2024-01-02')]))
                  print(where('d - CAST(ts AS date) > ?', 1), where('d - ts::date > ?', 1))
                  """))
          .isEqualTo("1 1 1 2024-01-06\n1 fails\nfails 1 fails 1\n1 1");
    }
  }

  @Nested
  class OnSqlite extends Contract {
    @Override
    String target() {
      return "test.db";
    }

    @Test
    void storedTextMustFit() {
      assertLengthIsChecked();
    }

    @Test
    void aGuidIsFoundHoweverItWasStored() {
      assertThat(
              check(
                  """
                  const find = () => [guid, `{${guid}}`, guid.toUpperCase()].map(g => db.exec('UPDATE rowsh_a SET n = 2 WHERE g = ?', g) + where('g = ?', g) + db.query('SELECT id FROM rowsh_a WHERE g IN (?)', g).count())
                  print(...find(), set('g = ?', `{${guid}}`), db.firstRow('SELECT g || 1 FROM rowsh_a')[0])
                  db.exec('UPDATE rowsh_a SET g = lower(g)')
                  print(...find())
                  """))
          .isEqualTo("3 3 3 1 A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A111\n3 3 3");
    }

    @Test
    void numberedParametersMeetTheirOwnColumns() {
      assertThat(
              check(
                  """
                  rows([{k: 'A7', v: '009'}]).into(db.command('UPDATE rowsh_a SET n = ?2 WHERE s = ?1', 'k', 'v'))
                  print(list(a.select('n')), db.exec('UPDATE rowsh_a SET n = ?2 WHERE g = ?1', guid, 3), where('?1 = g', guid), where('d = ?1', '01/02/2024'))
                  """))
          .isEqualTo("5 9 1 1 fails");
    }

    @Test
    void aPartOfADateAndAStandInForNullAreNotConverted() {
      assertThat(
              check(
                  """
                  print(set("d = ? || '-01'", '2024-03'), first('d'), where("COALESCE(t, 'none') = ?", 'none'), where("COALESCE(t, 'none') = ?", 'other'))
                  """))
          .isEqualTo("1 2024-03-01 1 fails");
    }

    @Test
    void whatIsNotTheColumnsOwnValueIsLeftAlone() {
      assertThat(
              check(
                  """
                  print(where('d LIKE ?', '2024-01%'), where("d = ? || '-01'", '2024-02'), where("strftime('%Y', d) = ?", '2024'), where("? = 'all' OR id = ?", 'all'))
                  print(where("id IN (SELECT id FROM (SELECT id, strftime('%m', d) AS d FROM rowsh_a) WHERE d = ?)", '02'))
                  print(set('amt = (amt + 1) - ?', '12,50'), set("n = ? ->> '$.n'", '{"n": 5}'))
                  print(set('amt = n / ?', '2.0'), first('amt'), set("amt = amt + NULLIF(?, 'n/a')", 'n/a'))
                  db.exec('UPDATE rowsh_a SET ts = 1700000000')
                  print(where('ts > ?', 1600000000), where('date(d) = ?', '2024-01-02'), where('date(d) = ?', '01/02/2024'), set('flag = ?', 'maybe'))
                  """))
          .isEqualTo("1 1 2 2\n1\nfails 1\n1 2.50 1\n2 1 fails fails");
    }
  }

  @Nested
  class OnDuckDb extends Contract {
    @Override
    String target() {
      return "test.duckdb";
    }

    @Test
    void daysAreAddedToADate() {
      assertDaysAreAdded();
    }
  }

  @Nested
  @EnabledIfEnvironmentVariable(named = "ROWSH_TEST_POSTGRES_URL", matches = ".+")
  class OnPostgres extends Contract {
    @Override
    String target() {
      return System.getenv("ROWSH_TEST_POSTGRES_URL");
    }

    @Test
    void storedTextMustFit() {
      assertLengthIsChecked();
    }

    @Test
    void daysAreAddedToADate() {
      assertDaysAreAdded();
    }

    @Test
    void aDateFunctionIsNotLeftToGuessTheMonth() {
      assertThat(
              check(
                  """
                  for (const sql of ["date_trunc('month', d) = ?", "? = date_trunc('month', d)", 'CURRENT_DATE > ?', 'd + 30 = ?', "? <= d - interval '1 day'"])
                    print(where(sql, '01/02/2024'), where(sql, '2024-02-01'))
                  print(where("to_char(d, 'DD/MM/YYYY') = ?", '01/02/2024'), where('date_trunc(?, d) = d', 'month'))
                  """))
          .isEqualTo("fails 1\nfails 1\nfails 2\nfails 1\nfails 0\n1 1");
    }

    @Test
    void rowValuesArePairedByPosition() {
      assertThat(
              check(
                  "print(where('(id, d) = (1, ?)', '01/02/2024'), where('(id, d) = (1, ?)', '2024-01-02'), where('(s, d) <> (?, d)', '01/02/2024'), set('(n, d) = (1, ?)', '01/02/2024'))"))
          .isEqualTo("fails 1 2 fails");
    }

    @Test
    void theServerReadsIntervalsAndItsOwnWords() {
      assertThat(
              check(
                  "print(set('ts = ts + ?::interval', '2 hours'), set('ts = ts + ?', '1 day'), where('d < ?', 'infinity'), where('flag = ?', 'yes'), where('id = ANY(?)', '{1,2}'))"))
          .isEqualTo("1 1 2 1 2");
    }
  }

  @Nested
  @EnabledIfEnvironmentVariable(named = "ROWSH_TEST_MSSQL_URL", matches = ".+")
  class OnSqlServer extends Contract {
    @Override
    String target() {
      return System.getenv("ROWSH_TEST_MSSQL_URL");
    }

    @Override
    String columns() {
      return "flag bit, g uniqueidentifier, ts datetime";
    }

    @Test
    void storedTextMustFit() {
      assertLengthIsChecked();
    }

    @Test
    void aVariableHasATypeToo() {
      assertThat(
              check(
                  """
                  for (const start of ['DECLARE @d date = ?', 'DECLARE @n decimal(9,2) = 1, @d AS date; SET @d = ?'])
                    print(...['01/02/2024', '2024-03-04'].map(v => run(start + '; UPDATE rowsh_a SET d = @d', v) === 'fails'), first('d'))
                  print(set('amt += ?', '12,50'))
                  print(failure(() => db.query('USE x\\nGO\\nSELECT 1\\nGO')))
                  """))
          .isEqualTo(
              "true false 2024-03-04\ntrue false 2024-03-04\nfails\nquery takes one batch, but this SQL has 2");
    }
  }
}
