package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** What a command does with text that is to be a number or a date, and with a row that fails. */
class CommandValuesTest {
  abstract static class Contract extends DatabaseFixture {
    private static final String TABLE =
        create(
                "a",
                "id int PRIMARY KEY, v decimal(12,3) CHECK (v >= 0), n int, s varchar(9), d date")
            + """
            ids(3).into(a)
            const set = (sql, ...columns) => db.command(`UPDATE rowsh_a SET ${sql}`, ...columns)
            const values = (...all) => rows(all.map((v, i) => ({id: i + 1, v})))
            """;

    @Test
    void aDoubtfulPointStopsWhereverItWouldBeANumber() {
      assertThat(
              eval(
                  TABLE
                      + """
                      writeText('op.csv', 'Id;Menge\\n4;1.200\\n5;950\\n')
                      const op = csv('op.csv'), insert = db.command('INSERT INTO rowsh_a (id, v) VALUES (?, ?)', 'Id', 'Menge')
                      const uses = ['v = ?', 'n = ?', 'v = NULLIF(?, 0)', 'v = v + ?', 'v = COALESCE(v, 0) + ?', 'v = 2 * ?', 'v = CAST(? AS decimal(9,3))', 'n = 1 WHERE v = ?', 'n = 1 WHERE v > ?']
                      print(uses.filter(sql => !failure(() => op.into(set(sql, 'Menge'))).includes('may mark thousands')).length)
                      print(failure(() => op.into(insert)).includes('may mark thousands'), a.count())
                      op.convert({Menge: {type: 'decimal(12,3)', locale: 'de-DE'}}).into(insert)
                      op.into(set('s = ? WHERE id = ?', 'Menge', 'Id'))
                      print(list(a.filter('id > 3').select('v', 's')))
                      """))
          .isEqualTo("0\ntrue 3\n1200|1.200 950|950");
    }

    @Test
    void textIsConvertedAsInALoad() {
      assertThat(
              eval(
                  TABLE
                      + """
                      for (const [column, ...texts] of [['n', '5', 'n/a', '7'], ['n', '5', '1,200', ' 7 '], ['n', '6', '3000000000', '7'], ['d', '2024-01-31', '01/02/2024', '2024-02-01']]) {
                        const flow = values(...texts), command = set(column + ' = ? WHERE id = ?', 'v', 'id')
                        try { flow.into(command) } catch (e) { print(e.category, e.message.includes('rows() row 2')) }
                        const rejected = flow.into(command, {rejects: 'keep'}).rejected
                        flow.rename({v: column}).into(a, {mode: 'update', key: 'id', rejects: 'keep'}).updated && print('differs')
                        print(rejected, list(a.select(column).convert({[column]: 'text'})))
                      }
                      """))
          .isEqualTo(
              """
              data true
              1 5 7 null
              data true
              1 5 7 null
              data true
              1 6 7 null
              data true
              1 2024-01-31 2024-02-01 null""");
    }

    @Test
    void aDateWithoutMarksGoesIn() {
      assertThat(
              eval(
                  TABLE
                      + """
                      const counts = values('20240131', '20241331', '20240131T103000').into(set('d = ? WHERE id = ?', 'v', 'id'), {rejects: 'keep'})
                      print(counts.rejected, list(a.select('d').convert({d: 'text'})))
                      """))
          .isEqualTo("2 2024-01-31 null null");
    }

    @Test
    void theSqlMayCleanTheTextItself() {
      String value =
          target().contains("postgres") ? "CAST(NULLIF(?, 'n/a') AS int)" : "NULLIF(?, 'n/a')";
      assertThat(
              eval(
                  TABLE
                      + "values('5', 'n/a').into(set(`n = %s WHERE id = ?`, 'v', 'id'))\n"
                          .formatted(value)
                      + "print(list(a.select('n')))"))
          .isEqualTo("5 null null");
    }

    @Test
    void aRowThatTheDatabaseRefusesIsNamedOrSetAside() {
      assertThat(
              eval(
                  TABLE
                      + """
                      const flow = values(5, -1, 7, 8), add = set('v = COALESCE(v, 0) + ? WHERE id = ?', 'v', 'id')
                      try { flow.into(add) } catch (e) { print(e.category, e.message.includes('rows() row 2'), list(a.select('v'))) }
                      const counts = flow.into(add, {rejects: 'keep'})
                      print(counts.written, counts.changed, counts.rejected, list(a.select('v')))
                      const keys = rows([{k: '1'}, {k: 'n/a'}, {k: '3'}]).into(set('n = 1 WHERE id = ?', 'k'), {rejects: 'keep'})
                      print(keys.changed, list(a.select('n')))
                      """))
          .isEqualTo("data true null null null\n3 2 1 5 7 null\n2 1 1 null");
    }
  }

  @Nested
  class OnSqlite extends Contract {
    @Override
    String target() {
      return "test.db";
    }

    @Test
    void isoTextIsFoundAgainAsItWasStored() {
      assertThat(
              eval(
                  create("a", "at datetime")
                      + """
                      const flow = rows([{at: '2024-01-31T10:30:00Z'}, {at: '2024-01-31 10:31'}])
                      flow.into(db.command('INSERT INTO rowsh_a VALUES (?)', 'at'))
                      print(flow.into(db.command('DELETE FROM rowsh_a WHERE at = ?', 'at')).changed)
                      """))
          .isEqualTo("2");
    }
  }

  @Nested
  class OnDuckDb extends Contract {
    @Override
    String target() {
      return "test.duckdb";
    }

    @Test
    void theRowsBeforeARefusalRunAgainUnlessTheTransactionIsTheScripts() {
      assertThat(
              eval(
                  create("a", "id int CHECK (id NOT IN (3, 2100))")
                      + """
                      const insert = db.command('INSERT INTO rowsh_a VALUES (?)', 'id')
                      try { db.transaction(() => ids(4).into(insert, {rejects: 'keep'})) }
                      catch (e) { print(e.category, e.message.includes('row 3'), e.fix.includes('outside transaction()')) }
                      const counts = ids(2101).into(insert, {rejects: 'keep'})
                      print(counts.changed, counts.rejected, a.count(), a.distinct('id').count())
                      """))
          .isEqualTo("data true true\n2099 2 2099 2099");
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
    void theDatabasesOwnSpellingsGoIn() {
      assertThat(
              eval(
                  create("a", "b boolean, f float8, d date, t time, z timestamptz, g uuid, x bytea")
                      + """
                      const row = {b: 'Y', f: 'NaN', d: 'infinity', t: '24:00', z: '2024-01-31 10:30 Europe/Oslo', g: 'a0eebc999c0b4ef8bb6d6bb9bd380a11', x: 'AB'}
                      rows([row]).into(db.command('INSERT INTO rowsh_a VALUES (?, ?, ?, ?, ?, ?, ?)', ...Object.keys(row)))
                      print(db.firstRow("SELECT concat_ws(' ', b, f, d, t, z AT TIME ZONE 'UTC', g, x) FROM rowsh_a")[0])
                      """))
          .isEqualTo(
              "t NaN infinity 24:00:00 2024-01-31 09:30:00 a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 \\x4142");
    }

    @Test
    void aNumericWithoutASizeIsANumberToo() {
      assertThat(
              eval(
                  create("a", "id int, v numeric")
                      + """
                      writeText('op.csv', 'id;v\\n4;1.200\\n5;950\\n')
                      for (const target of [a, db.command('INSERT INTO rowsh_a (v) VALUES (?)', 'v'), db.command('DELETE FROM rowsh_a WHERE v = ?', 'v')])
                        print(failure(() => csv('op.csv').into(target)).includes('may mark thousands'))
                      """))
          .isEqualTo("true\ntrue\ntrue");
    }
  }

  @Nested
  @EnabledIfEnvironmentVariable(named = "ROWSH_TEST_MSSQL_URL", matches = ".+")
  class OnSqlServer extends Contract {
    @Override
    String target() {
      return System.getenv("ROWSH_TEST_MSSQL_URL");
    }

    @Test
    void aNullGoesIntoADatetimeoffset() {
      assertThat(
              eval(
                  create("a", "o datetimeoffset")
                      + """
                      for (const v of ['text', 'date', 'datetime2(7)', 'datetimeoffset(7)'])
                        rows([{v: null}, {v: '2024-01-31'}]).convert({v}).into(db.command('INSERT INTO rowsh_a VALUES (?)', 'v'))
                      print(a.count(), a.filter('ISNULL(o)').count())
                      """))
          .isEqualTo("8 4");
    }

    @Test
    void aQueryMayWriteOnlyToTemporaryTables() {
      assertThat(
              eval(
                  create("a", "id int")
                      + """
                      print(failure(() => db.query('DECLARE @t TABLE (a int); INSERT @t OUTPUT inserted.a INTO rowsh_a VALUES (1); SELECT 1 n')))
                      db.exec('CREATE TABLE #s (a int)')
                      const filled = db.query('INSERT #s VALUES (2); SELECT a FROM #s')
                      print(list(filled), list(filled))
                      """))
          .isEqualTo("query is for reading, and runs each time its flow does\n2 2");
    }
  }
}
