package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the other flows of a file get once one of them has replaced it. */
class ReplacedFileTest extends DatabaseFixture {
  private static final String START =
      """
      ids(3).into(csv('q.csv'))
      const s = csv('q.csv'), done = s.filter('id == 1'), rest = s.filter('id != 1')
      const replace = flow => flow.into(csv('q.csv'), {mode: 'replace', allowEmpty: true})
      const out = flow => { flow.into(csv('out.csv')); print(list(csv('out.csv'))) };
      """;

  @Override
  String target() {
    return "a.db";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "replace(rest); out(done)",
        "replace(rest.cache()); out(done)",
        "replace(rest); out(done.cache())",
        "replace(rest); out(rest.union(done))",
        "replace(rest); done.forEach(row => print(row.id))",
        "replace(csv('q.csv').filter('id != 1')); out(done)",
        "replace(s.split({one: 'id == 1'}).rest); out(done)",
        "replace(rest); out(ids(3).join(done, 'id'))",
        "done.into(a); replace(rest); out(done)",
        "const all = s.filter('id > 0'); replace(all.filter('id != 1')); out(all.filter('id == 1'))"
      })
  void aFlowThatWasBuiltBeforeStops(String code) {
    assertThat(fail(START + code)).contains("an earlier load replaced", "q.csv", "cache()");
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      value = {
        "out(done); replace(rest) => 1",
        "const kept = done.cache(); replace(rest); out(kept) => 1",
        "const known = ids(3).join(s, 'id'); replace(rest); out(known) => 2 3",
        "const kept = done.cache(); replace(rest); out(ids(3).join(kept, 'id')) => 1",
        "replace(rest); out(ids(3).join(rest, 'id')) => 2 3",
        "replace(rest); out(s) => 2 3",
        "replace(rest); out(rest) => 2 3",
        "replace(rest); out(s.filter('id < 3')) => 2",
        "replace(rest); out(csv('q.csv')) => 2 3",
        "replace(s.filter('id > 0')); out(done) => 1",
        "rest.into(s, {mode: 'append'}); out(done) => 1",
        "const next = s.limit(1), tail = s.sql('FROM input OFFSET 1'); for (const n of [1, 2]) { next.into(csv(n + '.csv')); replace(tail) }; out(csv('2.csv')) => 2",
        "s.into(excel('b.xlsx', 'In')); const x = excel('b.xlsx', 'In'), one = x.limit(1); x.limit(2).into(excel('b.xlsx', 'Two')); out(one) => 1"
      })
  void ordinaryScriptsRun(String code, String ids) {
    assertThat(eval(START + code)).isEqualTo(ids);
  }
}
