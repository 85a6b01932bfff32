package dev.rowsh.database;

import static dev.rowsh.database.OwnLoadChangesTest.CHANGED;
import static dev.rowsh.database.OwnLoadChangesTest.START;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which later loads and loops get the new rows of a flow that changed its own source. */
class RepeatedLoadsTest extends DatabaseFixture {
  @Override
  String target() {
    return "a.db";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "print([...x].length); x.into(expire); for (const row of x) print(row.id)",
        "print([...x].length); x.into(expire); print([...x].length)",
        "x.forEach(row => {}); x.into(expire); x.forEach(row => db.exec('INSERT INTO rowsh_a (id) VALUES (?)', row.id))",
        "x.forEach(row => db.exec(EXPIRE, row.id)); x.forEach(row => db.exec('INSERT INTO rowsh_a (id) VALUES (?)', row.id))",
        "for (const to of [csv('audit.csv'), expire, csv('out.csv')]) x.into(to)",
        "const save = name => x.into(csv(name)); save('audit.csv'); x.into(expire); save('out.csv')",
        "failure(() => db.transaction(() => { x.into(b); throw Error('no') })); x.into(expire); x.into(b)"
      })
  void anotherUseLetsNoNewOneThrough(String code) {
    assertThat(fail(START + code)).contains(CHANGED);
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while (next.count() > 0) { next.into(csv(n++ + '.csv')); next.into(expire) }",
        "while (next.count() > 0) { const c = next.cache(); c.forEach(row => n++); c.forEach(row => db.exec(EXPIRE, row.id)) }",
        "while ([...next].length > 0) { next.into(expire); n++ }",
        "while (next.count() > 0) for (const row of next) { db.exec(EXPIRE, row.id); n++ }",
        "next.forEach(row => { db.exec(EXPIRE, row.id); n++ }); next.forEach(row => { db.exec(EXPIRE, row.id); n++ })",
        "const one = () => { next.forEach(row => n++); next.into(expire) }; one(); one()"
      })
  void aRepeatedCallGetsTheNewRows(String drain) {
    String code = "const next = live.sort('id').limit(1); let n = 0; %s; print(n, live.count())";
    assertThat(eval(START + code.formatted(drain))).isEqualTo("2 0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const up = a.derive({city: 'UPPER(city)'}); up.into(a, {mode: 'upsert', key: 'id'}); print(loaded(up))",
        "a.derive({live: 'live + 1'}).into(a, {mode: 'upsert', key: 'id'}); print(loaded(a))",
        "const f = csv('f.csv'); source.into(f); f.derive({id: 'id + 1'}).into(f, {mode: 'replace'}); print(loaded(f))",
        "for (const id of [3, 4]) { rows([{id}]).into(a); rows([{id}]).lookup(a, {on: 'id'}).into(b) }; print(loaded(b))"
      })
  void aSourceThatWasUpdatedInPlaceIsReadAgain(String code) {
    assertThat(eval(START + code)).isEqualTo("2");
  }
}
