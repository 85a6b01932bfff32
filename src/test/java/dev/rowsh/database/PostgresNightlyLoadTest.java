package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Defaults, views and dry runs as a warehouse load meets them on PostgreSQL. */
@EnabledIfEnvironmentVariable(named = "ROWSH_TEST_POSTGRES_URL", matches = ".+")
class PostgresNightlyLoadTest extends DatabaseFixture {
  @Override
  String target() {
    return System.getenv("ROWSH_TEST_POSTGRES_URL");
  }

  @Test
  void aDefaultIsTheValueThatTheServerGivesIt() {
    Cli.Run run =
        run(
            create(
                    "a",
                    "n numeric DEFAULT 1.5::int, s text DEFAULT 'abc'::varchar(2), t text DEFAULT true, b bool DEFAULT false,"
                        + " u timestamp DEFAULT (now() AT TIME ZONE 'utc'), z timestamp DEFAULT timezone('utc', now()),"
                        + " c timestamp(0) DEFAULT current_timestamp(0)")
                + """
                rows([{n: null, s: null, t: null, b: null, u: null, z: null, c: null}]).into(a, {keepNulls: false})
                print(db.firstRow("SELECT concat_ws(' ', n, s, t, b, num_nulls(u, z, c)) FROM rowsh_a")[0])
                """);
    assertThat(run.out()).as(run.err()).isEqualTo("2 ab true f 0\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rowsh_night.listed()", "rowsh_night.whole"})
  void aViewMayShowATableThatItDoesNotName(String source) {
    Cli.Run run =
        run(
            """
            db.exec(`DROP SCHEMA IF EXISTS rowsh_night CASCADE; CREATE SCHEMA rowsh_night;
              CREATE TABLE rowsh_night.whole (id int) PARTITION BY RANGE (id);
              CREATE TABLE rowsh_night.rest PARTITION OF rowsh_night.whole DEFAULT;
              INSERT INTO rowsh_night.whole VALUES (1);
              CREATE FUNCTION rowsh_night.listed() RETURNS TABLE (id int) LANGUAGE sql AS 'SELECT id FROM rowsh_night.rest';
              CREATE VIEW rowsh_night.shown AS SELECT id FROM %s`)
            const flow = db.table('rowsh_night.shown').derive({id: 'id + 1'})
            try {
              flow.into(db.table('rowsh_night.rest'))
              flow.into(csv('log.csv'))
            } finally {
              db.exec('DROP SCHEMA rowsh_night CASCADE')
            }
            """
                .formatted(source));
    assertThat(run.err()).contains("an earlier load of this flow changed");
  }

  @Test
  void aDryRunSaysThatATableLacksTheRowsOfASkippedLoad() {
    run(create("a", "id int"));
    Cli.Run run =
        run(
            """
            const dim = db.table('rowsh_a')
            dim.count()
            rows([{id: 1}]).into(dim)
            print(dim.count(), dim.count())
            """,
            "--dry-run");
    assertThat(run.out()).as(run.err()).isEqualTo("0 0\n");
    assertThat(run.err()).containsOnlyOnce("rowsh_a is read without the changes listed above");
  }

  @ParameterizedTest
  @ValueSource(strings = {"DELETE FROM rowsh_a", "EXECUTE 'DELETE FROM rowsh' || '_a'"})
  void aTriggerMayChangeTheSource(String action) {
    assertThat(
            fail(
                create("a", "id int")
                    + create("b", "id int")
                    + """
                    db.exec(`CREATE OR REPLACE FUNCTION rowsh_sent() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN %s; RETURN NULL; END$$;
                      CREATE TRIGGER sent AFTER INSERT ON rowsh_b EXECUTE FUNCTION rowsh_sent()`)
                    ids(2).into(a)
                    const flow = a.filter('id > 0')
                    try { flow.into(b); flow.into(csv('log.csv')) } finally { db.exec('DROP FUNCTION rowsh_sent CASCADE') }
                    """
                        .formatted(action)))
        .contains("an earlier load of this flow changed");
  }

  @Test
  void aSequenceGivesItsDefaultToALoadAndNotToACheck() {
    assertThat(
            eval(
                """
                db.exec(`DROP SEQUENCE IF EXISTS rowsh_next; DROP DOMAIN IF EXISTS rowsh_state;
                  CREATE SEQUENCE rowsh_next; CREATE DOMAIN rowsh_state AS text DEFAULT 'new';
                  CREATE TABLE rowsh_a (id int, n int UNIQUE DEFAULT nextval('rowsh_next'), s rowsh_state,
                    u uuid NOT NULL DEFAULT gen_random_uuid(), j jsonb DEFAULT jsonb_build_array(1), z timestamptz DEFAULT now())`)
                const flow = ids(3, () => ({n: null, s: null, u: null, j: null, z: null}))
                print(flow.check(a, {keepNulls: false}).count())
                flow.into(a, {keepNulls: false})
                print(list(a.select('n', 's', 'j')), a.distinct('u').count(), flow.check(a, {keepNulls: false}).count())
                db.exec('DROP TABLE rowsh_a; DROP SEQUENCE rowsh_next; DROP DOMAIN rowsh_state')
                """))
        .isEqualTo("0\n1|new|[1] 2|new|[1] 3|new|[1] 3 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          codes.into(a, {mode: 'insertMissing', key: 'code'})                  # a
          codes.into(a, {mode: 'insertMissing', key: 'code'})                  # db.query('SELECT * FROM rowsh_a').cache()
          codes.into(db.command('INSERT INTO rowsh_a (code) VALUES (?)', 'code')) # a
          db.exec('DO $$BEGIN NULL; END$$')                                    # a
          """)
  void aDryRunChecksTheFactsOfADimensionThatItDidNotLoad(String load, String reference) {
    eval(
        create("a", "sk serial PRIMARY KEY, code text")
            + create("b", "sk int PRIMARY KEY REFERENCES rowsh_a, n smallint")
            + "rows([{code: 'old'}]).into(a)");
    Cli.Run run =
        run(
            """
            const codes = rows([{code: 'x'}, {code: 'y'}]), sold = rows([{code: 'old', n: 1}, {code: 'x', n: 2}, {code: 'y', n: 99999}])
            const facts = dim => sold.lookup(dim, {on: 'code', add: 'sk'}).drop('code'), before = a.cache()
            print(failure(() => facts(a).count()).includes('no match'))
            %s
            const {written, rejected} = facts(%s).into(b, {rejects: 'keep'})
            print(written, rejected, failure(() => facts(before).count()).includes('no match'))
            """
                .formatted(load, reference),
            "--dry-run");
    assertThat(run.out()).as(run.err()).isEqualTo("true\n2 1 true\n");
    assertThat(run.err()).containsOnlyOnce("not checked in lookup").contains("such as 'x'");
  }
}
