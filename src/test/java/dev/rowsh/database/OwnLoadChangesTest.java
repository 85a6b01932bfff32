package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a flow gives after its own load has changed what it reads. */
class OwnLoadChangesTest extends DatabaseFixture {
  static final String CHANGED = "an earlier load of this flow changed";
  static final String START =
      create("a", "id int, city text, live int")
          + """
          db.exec("INSERT INTO rowsh_a VALUES (1, 'Oslo', 1), (2, 'Lima', 1)")
          const source = rows([{id: 1, city: 'Oslo'}, {id: 2, city: 'Rome'}])
          const LIVE = 'SELECT id, city AS old FROM rowsh_a WHERE live = 1', live = db.query(LIVE)
          const EXPIRE = 'UPDATE rowsh_a SET live = 0 WHERE id = ?'
          const expire = db.command(EXPIRE, 'id')
          const x = live.join(source, 'id').filter('old != city')
          const loaded = flow => flow.into(csv('out.csv')).written
          """;

  @Override
  String target() {
    return "a.db";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "c.forEach(row => db.exec(EXPIRE, row.id))",
        "{ for (const row of c) db.exec(EXPIRE, row.id) }",
        "c.toArray()",
        "c.count()",
        "c.derive({n: row => 1}).count()"
      })
  void aChangedReferenceStopsEveryUseButAPreview(String use) {
    String code =
        """
        const c = source.lookup(live, {on: 'id', noMatch: 'null'}).filter('old != city')
        c.into(expire); c.preview(); print(failure(() => %s))
        """;
    assertThat(eval(START + code.formatted(use))).contains("the reference's rows are not those");
  }

  @Test
  void theStopComesBeforeAMissingMatch() {
    assertThat(fail(START + "const c = source.lookup(live, {on: 'id'}); c.into(expire); [...c]"))
        .contains("the reference's rows are not those")
        .doesNotContain("noMatch");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x.into(expire); loaded(x)",
        "x.select('id').into(expire); loaded(x.drop('old'))",
        "x.into(expire); x.into(db.command('INSERT INTO rowsh_a (id) VALUES (?)', 'id'))",
        "x.into(expire); source.into(b); x.forEach(row => {})",
        "x.forEach(row => db.exec(EXPIRE, row.id)); loaded(x)",
        "for (const row of x) db.exec(EXPIRE, row.id); loaded(x)",
        "x.derive({n: row => 1}).into(expire); loaded(x)",
        "x.into(expire); loaded(x.derive({n: row => 1}))",
        "x.into(expire); loaded(x.cache())",
        "x.select('id').derive({live: '0'}).into(a, {mode: 'update', key: 'id'}); loaded(x)",
        "const y = live.lookup(source, {on: 'id'}); y.into(expire); loaded(y)",
        "const y = live.sql('SELECT id FROM input JOIN source USING (id)', {source}); y.into(expire); loaded(y)",
        "live.into(expire); loaded(live)",
        "a.into(db.command('DELETE FROM rowsh_a WHERE id = ?', 'id')); loaded(a)",
        "source.into(csv('f.csv')); const y = csv('f.csv').derive({id: 'id + 1'}); y.into(csv('f.csv'), {mode: 'replace'}); loaded(y)"
      })
  void aSecondDestinationStops(String code) {
    assertThat(fail(START + code)).contains(CHANGED, "cache()", "build the flow again");
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const y = x.cache(); y.into(expire); print(loaded(y))",
        "const y = x.derive({n: row => 1}); x.into(expire); print(loaded(y))",
        "x.into(expire); print(loaded(db.query(LIVE)))",
        "x.into(expire); print(loaded(live))",
        "live.into(b); db.exec(EXPIRE, 1); print(loaded(live))",
        "live.into(db.command('UPDATE rowsh_a SET live = 1 WHERE id = ?', 'id')); db.exec(EXPIRE, 1); print(loaded(live))",
        "live.into(expire); print(live.count() + live.toArray().length + 1)",
        "failure(() => db.transaction(() => { x.into(expire); throw Error('no') })); print(loaded(x))",
        "const y = a.select('id').limit(1); y.into(expire); print(loaded(y))",
        "const y = live.sort('id'); source.join(y, 'id').limit(1).into(expire); print(loaded(y))",
        "a.filter('id == 1').into(a, {mode: 'replace'}); print(loaded(a))",
        "source.into(csv('f.csv')); const y = csv('f.csv').filter('id == 1'); y.into(csv('f.csv'), {mode: 'replace'}); print(loaded(y))"
      })
  void theOrdinaryTwinGoesOn(String code) {
    assertThat(eval(START + code)).isEqualTo("1");
  }

  @Test
  void aQueueIsDrainedInALoop() {
    String code =
        """
        const next = live.sort('id').limit(1)
        while (next.count() > 0) {
          next.into(b); next.forEach(row => print(row.id)); next.into(db.command(EXPIRE, 'id'))
        }
        print(list(b))
        """;
    assertThat(eval(START + code)).isEqualTo("1\n2\n1|Oslo 2|Lima");
  }

  @Test
  void aStagingTableIsRefilledForEachFile() {
    String code =
        """
        ids(1).into(a); const staged = a.filter('id > 0')
        for (const n of [1, 2, 3]) {
          ids(n).into(a, {mode: 'replace'}); staged.into(b); print(staged.into(csv(n + '.csv')).written)
        }
        """;
    assertThat(eval(code)).isEqualTo("1\n2\n3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv('q.csv')", "excel('q.xlsx', 'Queue')"})
  void aSplitKeepsItsRowsWhenABranchReplacesItsFile(String file) {
    String code =
        """
        const file = () => %s
        ids(2).into(file())
        const {done, rest} = file().split({done: 'id == 1'})
        rest.into(file(), {mode: 'replace'}); done.into(a); print(list(a), list(file()))
        """;
    assertThat(eval(code.formatted(file))).isEqualTo("1 2");
  }
}
