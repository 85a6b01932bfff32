package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.testing.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a flow gives to a second load, once the script has written to what it reads. */
class SecondLoadTest extends DatabaseFixture {
  private static final String CHANGED = "the reference's rows are not those";
  private static final String DIMENSION =
      create("a", "id int, city text, live int, seen int")
          + """
          db.exec("INSERT INTO rowsh_a VALUES (1, 'Oslo', 1, 0), (2, 'Lima', 1, 0)")
          const source = rows([{id: 1, city: 'Oslo'}, {id: 2, city: 'Rome'}, {id: 3, city: 'Bern'}])
          const live = db.query('SELECT id, city AS old FROM rowsh_a WHERE live = 1')
          const matched = source.lookup(live, {on: 'id', noMatch: 'null'})
          const {fresh, changed} = matched.split({fresh: 'ISNULL(old)', changed: 'old != city'})
          const EXPIRE = 'UPDATE rowsh_a SET live = 0 WHERE id = ?'
          const expire = db.command(EXPIRE, 'id')
          const loaded = flow => { flow.into(csv('out.csv')); return list(csv('out.csv').select('id')) }
          // As another program would, unknown to the script's own writes.
          const outside = sql => {
            const Config = Java.type('org.sqlite.SQLiteConfig')
            const connection = new Config().createConnection('jdbc:sqlite:' + FILE)
            connection.createStatement().execute(sql)
            connection.close()
          }
          """;

  @Override
  String target() {
    return "a.db";
  }

  private String dimension(String code) {
    String file = JsLiteral.quote(folder.resolve(target()).toString());
    return eval("const FILE = " + file + "\n" + DIMENSION + code);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "changed.into(expire)",
        "changed.derive({at: row => row.id}).into(expire)",
        "changed.cache().into(expire)",
        "changed.sql('SELECT id FROM input').into(expire)",
        "changed.split({all: 'TRUE'}).all.into(expire)",
        "changed.forEach(row => db.exec(EXPIRE, row.id))",
        "for (const row of changed) db.exec(EXPIRE, row.id)",
        "db.transaction(() => changed.into(expire))",
        "fresh.into(b); db.exec(EXPIRE, 2)"
      })
  void aSplitKeepsTheRowsOfItsFirstLoad(String first) {
    assertThat(dimension(first + "\nprint(changed.count(), loaded(changed), loaded(fresh))"))
        .isEqualTo("1 2 3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "changed.count(); changed.toArray(); changed.check(b); [...changed]",
        "for (const row of changed) db.firstRow('SELECT 1')",
        "failure(() => changed.into(db.command('UPDATE nowhere SET id = ?', 'id')))",
        "failure(() => db.transaction(() => { changed.into(expire); throw Error('no') }))"
      })
  void looksFailuresAndRollbacksKeepNothing(String look) {
    assertThat(dimension(look + "\ndb.exec(EXPIRE, 2); print(loaded(fresh), loaded(matched))"))
        .isEqualTo("2 3 1 2 3");
  }

  @Test
  void aSplitOfAFileReadsItAgain() {
    assertThat(
            dimension(
                """
                ids(1).into(csv('in.csv'))
                const {all} = csv('in.csv').split({all: 'TRUE'})
                print(loaded(all)); ids(2).into(csv('in.csv')); print(loaded(all))
                """))
        .isEqualTo("1\n1 2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "db.exec(EXPIRE, 2)",
        "connect('./a.db').exec(EXPIRE, 2)",
        "db.firstRow(EXPIRE + ' RETURNING id', 2)",
        "ids(1).into(expire)",
        "rows([{id: 2, city: 'Rome', live: 1}]).into(a)",
        "db.exec('CREATE TABLE rowsh_b (id int); CREATE TRIGGER t AFTER INSERT ON rowsh_b BEGIN DELETE FROM rowsh_a; END'); ids(1).into(b)"
      })
  void aReferenceThatTheScriptChangedStopsTheNextLoad(String write) {
    String steps =
        """
        const flows = [matched, matched.errors(), source.lookup(live, {on: 'id'}).dropErrors(), source.join(live, {on: 'id', type: 'anti'}),
          source.sql('SELECT id FROM input JOIN live USING (id)', {live})]
        flows.forEach(loaded)
        """;
    String again =
        """

        flows.forEach(flow => print(failure(() => flow.into(csv('second.csv')))))
        print(files('.', 'second.csv').length)
        """;
    assertThat(dimension(steps + write + again).lines())
        .hasSize(6)
        .endsWith("0")
        .filteredOn(line -> line.contains(CHANGED))
        .hasSize(5);
  }

  @Test
  void bothFixesWork() {
    String missing = "source.join(a, {on: 'id', type: 'anti'})";
    assertThat(fail(DIMENSION + "const m = " + missing + "; m.into(a); m.into(b)"))
        .contains("join: " + CHANGED, "cache()", "build the step again");
    assertThat(
            eval(
                """
                const missing = () => ids(5).join(a, {on: 'id', type: 'anti'})
                const kept = missing().cache()
                print(kept.into(a).written, kept.into(b).written, missing().into(b).written)
                """))
        .isEqualTo("2 2 0");
  }

  @Test
  void aFunctionBetweenTheStepAndEitherLoadHidesNothing() {
    assertThat(
            dimension(
                """
                const copy = () => matched.derive({twice: row => row.id * 2})
                const early = copy()
                copy().into(expire)
                print(failure(() => loaded(copy())), failure(() => loaded(matched)), loaded(early))
                """))
        .matches("(lookup: " + CHANGED + ".*){2} 1 2 3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "matched.into(b)",
        "db.exec('UPDATE rowsh_a SET seen = 1')",
        "a.sort('id DESC').into(a, {mode: 'replace'})",
        "failure(() => db.transaction(() => { db.exec(EXPIRE, 1); throw Error('no') }))",
        "matched.into(b); outside('DELETE FROM rowsh_a')"
      })
  void aReferenceThatTheScriptLeftAloneGoesOn(String write) {
    assertThat(dimension("loaded(matched)\n" + write + "\nprint(loaded(matched))"))
        .isEqualTo("1 2 3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ids(%d).into(csv('ref.csv'))",
        "ids(%d).into(csv('new.csv')); moveFile('new.csv', 'ref.csv', {overwrite: true})"
      })
  void aReferenceFileThatTheScriptRewroteStopsItToo(String write) {
    assertThat(
            eval(
                "ids(1).into(csv('ref.csv')); const m = ids(3).join(csv('ref.csv'), 'id'); m.into(a)\n"
                    + write.formatted(1)
                    + "; m.into(a)\n"
                    + write.formatted(2)
                    + "; print(failure(() => m.into(a)), list(a))"))
        .contains(CHANGED)
        .endsWith(" 1 1");
  }

  @Test
  void aDryRunStopsWhereTheRunWould() {
    Cli.Run dry = run(DIMENSION + "matched.into(expire); matched.into(b)", "--dry-run");
    assertThat(dry.status()).isEqualTo(1);
    assertThat(dry.err()).contains(CHANGED);
  }

  @Test
  void cachedRowsOutliveTheirTable() {
    assertThat(
            dimension(
                "const kept = changed.cache(); db.exec('DROP TABLE rowsh_a'); print(loaded(kept))"))
        .isEqualTo("2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "t.count()", "t.schema(); [...t]", "ids(1).join(t, 'id').count()"})
  void aLookDoesNotFixTheColumns(String look) {
    String alter = "db.exec('ALTER TABLE rowsh_a ADD more int DEFAULT 7')";
    String rewrite = "ids(1, () => ({more: 7})).into(csv('a.csv'))";
    String steps =
        "{ const t = %s; %s; %s; print(list(t), list(t.filter('more > 0')), [...t][0].more) }\n";
    String setUp =
        "db.exec('DROP TABLE IF EXISTS rowsh_a'); ids(1).into(a); ids(1).into(csv('a.csv'))\n";
    assertThat(
            eval(setUp
                    + steps.formatted("a", look, alter)
                    + setUp
                    + steps.formatted("db.query('SELECT * FROM rowsh_a')", look, alter)
                    + setUp
                    + steps.formatted("csv('a.csv')", look, rewrite))
                .lines())
        .containsExactly("1|7 1|7 7", "1|7 1|7 7", "1|7 1|7 7");
  }

  @Test
  void aStepKeepsTheColumnsThatItWasGiven() {
    assertThat(
            eval(
                """
                ids(1).into(a); const before = a.filter('id > 0')
                db.exec('ALTER TABLE rowsh_a ADD more int DEFAULT 7'); print(list(a), list(before))
                """))
        .isEqualTo("1|7 1");
  }
}
