package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Loads into tables whose triggers, rules or heirs change what a statement does. */
class TriggeredLoadsTest {
  @Nested
  class Sqlite extends DatabaseFixture {
    @Override
    String target() {
      return "test.db";
    }

    @Test
    void aReplaceWhoseDeletesAreCancelledFails() {
      assertThat(
              eval(
                  create("a", "id int")
                      + """
          db.exec('CREATE TRIGGER keep BEFORE DELETE ON rowsh_a WHEN old.id = 2 BEGIN SELECT RAISE(IGNORE); END')
          ids(1).into(a); ids(3).into(a, {mode: 'replace'})
          print(failure(() => ids(1).into(a, {mode: 'replace'})), list(a))
          """))
          .endsWith("a trigger, a rule or row security keeps 1 row in it 1 2 3");
    }

    @Test
    void rowsThatATriggerOrAConflictRemovesAreCounted() {
      assertThat(
              eval("""
          db.exec(`CREATE TABLE rowsh_a (id int PRIMARY KEY ON CONFLICT REPLACE) WITHOUT ROWID; CREATE TABLE rowsh_b (id int);
            CREATE TRIGGER latest BEFORE INSERT ON rowsh_b BEGIN DELETE FROM rowsh_b WHERE id = new.id; END`)
          for (const t of [a, b]) {
            ids(2).into(t)
            db.transaction(() => print(JSON.stringify(rows([{id: 2}, {id: 3}, {id: 3}]).into(t)), list(t)))
          }
          """)
                  .lines())
          .hasSize(2)
          .containsOnly(
              "{\"read\":3,\"written\":2,\"rejected\":0,\"discarded\":1,\"displaced\":1} 1 2 3");
    }

    @Test
    void rollbacksThatCannotBeRehearsedAreTracedUpToALimit() {
      assertThat(
              eval(
                  create("a", "id int")
                      + """
          db.exec("CREATE TEMP TRIGGER guard BEFORE INSERT ON rowsh_a WHEN new.id % 2 = 0 BEGIN SELECT RAISE(ROLLBACK, 'no'); END")
          print(ids(20).into(a, {rejects: 'keep'}).written, failure(() => ids(6000).into(a, {rejects: 'keep'})), a.count())
          """))
          .startsWith("10 ")
          .endsWith("refuses too many to trace: no 10");
    }

    /** Sending the accepted rows again for each refusal would pass the limit on that. */
    @Test
    void manyRollbacksAreTracedWithTheEarlierRowsInPlaceAndTheSchemaStays() {
      assertThat(
              eval(
                  create("a", "id int PRIMARY KEY")
                      + create("b", "id int")
                      + """
          db.exec(`CREATE TRIGGER guard BEFORE INSERT ON rowsh_a BEGIN INSERT INTO rowsh_b VALUES (new.id);
            SELECT RAISE(ROLLBACK, 'rollback!') WHERE EXISTS (SELECT 1 FROM rowsh_a WHERE id = new.id - 1); END`)
          const schema = () => list(db.query('SELECT sql FROM sqlite_schema')) + db.firstRow('PRAGMA schema_version')[0], before = schema()
          failure(() => ids(6000).into(a))
          const {written, errors} = ids(6000).into(a, {rejects: 'keep'})
          print(written, a.filter('id % 2 == 1').count(), b.count(), errors.count(), schema() === before)
          print(failure(() => db.transaction(() => rows([{id: 2}]).into(a))))
          """))
          .startsWith("3000 3000 3000 3000 true\nrowsh_a refused a row and ended the transaction");
    }
  }

  @Nested
  class DuckDb extends DatabaseFixture {
    @Override
    String target() {
      return "test.duckdb";
    }

    @Test
    void refusalsThatEndTheTransactionLoseNoOtherRow() {
      assertThat(
              eval(create("a", "id int, size ENUM ('s', 'm')")
                      + create("b", "id int PRIMARY KEY, size ENUM ('s', 'm')")
                      + """
          for (const t of [a, b]) {
            const {written, errors} = ids(5000, n => ({size: n % 1000 === 1 ? 'xl' : 's'})).into(t, {rejects: 'keep'})
            print(written, t.count(), list(errors.select('id')))
          }
          """)
                  .lines())
          .hasSize(2)
          .containsOnly("4995 4995 1 1001 2001 3001 4001");
    }
  }

  @Nested
  @EnabledIfEnvironmentVariable(named = "ROWSH_TEST_POSTGRES_URL", matches = ".+")
  class Postgres extends DatabaseFixture {
    @Override
    String target() {
      return System.getenv("ROWSH_TEST_POSTGRES_URL");
    }

    @Test
    void replaceSparesHeirsButNotPartitions() {
      assertThat(
              eval(
                  """
          db.exec(`CREATE TEMP TABLE parent (id int); CREATE TEMP TABLE heir () INHERITS (parent); CREATE TEMP VIEW seen AS TABLE parent;
            CREATE TEMP TABLE whole (id int) PARTITION BY RANGE (id); CREATE TEMP TABLE part PARTITION OF whole DEFAULT`)
          const [parent, heir, seen, whole] = ['parent', 'heir', 'seen', 'whole'].map(name => db.table(name)), replace = {mode: 'replace'}
          ids(1).into(parent, replace); ids(2).into(heir); ids(2).into(whole)
          for (const t of [parent, seen]) print(failure(() => ids(1).into(t, replace)).includes('would also delete 2 rows'), ids(1).check(t, replace).count())
          print(list(heir), ids(1).into(whole, replace).deleted, list(whole))
          """))
          .isEqualTo("true 1\ntrue 1\n1 2 2 1");
    }

    @Test
    void aRuleThatCancelsDeletesFailsAReplaceAndRowsRoutedToAnHeirAreWritten() {
      assertThat(
              eval(
                  """
          db.exec(`CREATE TEMP TABLE kept (id int); CREATE RULE keep AS ON DELETE TO kept DO INSTEAD NOTHING;
            CREATE TEMP TABLE parent (id int); CREATE TEMP TABLE heir () INHERITS (parent);
            CREATE FUNCTION pg_temp.route() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN INSERT INTO heir SELECT new.id WHERE new.id > 1; RETURN NULL; END $$;
            CREATE TRIGGER route BEFORE INSERT ON parent FOR EACH ROW EXECUTE FUNCTION pg_temp.route()`)
          ids(2).into(db.table('kept'))
          print(failure(() => ids(1).into(db.table('kept'), {mode: 'replace'})).includes('keeps 2 rows'))
          print(JSON.stringify(ids(3).into(db.table('parent'))))
          """))
          .isEqualTo("true\n{\"read\":3,\"written\":2,\"rejected\":0,\"discarded\":1}");
    }

    @Test
    void aFailedCommitOrALostConnectionRetractsTheLoads() {
      String load =
          "db.exec('CREATE TEMP TABLE t (id int UNIQUE DEFERRABLE INITIALLY DEFERRED)'); db.transaction(() => { ids(2).into(db.table('t')); db.exec('%s') })";
      assertThat(fail(load.formatted("INSERT INTO t VALUES (1)")))
          .contains("were undone: 2 rows into t");
      assertThat(fail(load.formatted("SELECT pg_terminate_backend(pg_backend_pid())")))
          .contains("were undone: 2 rows into t");
    }
  }
}
