package dev.rowsh.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Functions that would silently do nothing, and days on which no row reaches a function. */
class RowFunctionMistakesTest {
  private static final String FLOW = "const f = rows([{A: 'x', N: 1}]); ";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          f.derive({B: r => { r.N * 2 }})             | returns nothing
          f.filter(function (r) { r.N > 0 })          | returns nothing
          f.flatMap(r => {B: r.A})                    | in parentheses
          f.script(r => Object.assign({}, r, {B: 1})) | returned a new object
          f.script(r => ({...r, B: 1}))               | returned a new object
          f.script(r => { r = {...r, B: 1} })         | parameter 'r' does not change the row
          f.script(function (r, i) { if (i) r = {} }) | parameter 'r' does not change the row
          f.script(({A}) => { A = A.trim() })         | parameter 'A' does not change the row
          f.script(({A, N: n}, i) => { n += i })      | parameter 'n' does not change the row
          f.rename({A: 'Salary'}).script(r => { delete r.Salery }) | did you mean 'Salary'
          f.script(r => r.A.replace(/x/, 'y').trim()) | computes a value, which would be lost
          f.script(r => { if (r.N) return false })    | does not leave a row out
          f.filter(r => 'N > 1')                      | without row =>
          f.split({big: r => ssis`N > ${1}`})         | without row =>
          f.filter(r => r.A = 'y')                    | compare with ===
          connect(':memory:').transaction(function* () {}) | cannot be a generator
          f.filter(async r => false)                  | cannot be async
          f.forEach(async r => { throw 'lost' })      | cannot be async
          f.script(function* (r) { r.N = 2 })         | cannot be a generator
          f.flatMap(r => [new Map([['B', 1]])])       | each row must be an object
          f.derive({B: r => Java.type('no.Such')}); 1 | --classpath
          throw {code: 7}                             | {code: 7}
          (async () => f.select('Z'))(); 1            | there is no column 'Z'
          """)
  void aMistakeIsReported(String code, String words) {
    assertThat(new Cli(folder).fail(FLOW + code)).contains(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          f.script(r => new Set().add(r.A))                            | A:DT_WSTR N:DT_I4
          const o = {}; f.script(r => o[r.A] = {n: r.N})               | A:DT_WSTR N:DT_I4
          const o = {}; f.script(r => o[r.A] ??= [])                   | A:DT_WSTR N:DT_I4
          const o = {}; f.script(r => Object.assign(o, {n: r.N}))      | A:DT_WSTR N:DT_I4
          f.script(r => { r.A.match(/(x)/); r.B = RegExp.$1 })         | A:DT_WSTR N:DT_I4 B:DT_WSTR
          f.script(r => Object.assign(r, {B: 1}))                      | A:DT_WSTR N:DT_I4 B:DT_I4
          f.script(r => { if (r.N > 5) r.B = JSON.stringify(r) })      | A:DT_WSTR N:DT_I4 B:DT_WSTR
          f.script(r => { [{}].forEach((r, i) => { r.B = i }) })       | A:DT_WSTR N:DT_I4
          f.script(r => { delete r.a })                                | N:DT_I4
          f.script(r => { for (const k of ['n', 'Absent']) delete r[k]; r.a = 'y' }) | A:DT_WSTR
          f.script(r => { if (r.N > 5) r.A2 = 1; delete r.A2 })        | A:DT_WSTR N:DT_I4
          f.script(r => r.A.split('').forEach(String))                | A:DT_WSTR N:DT_I4
          f.script(r => { r.B = [1].some(() => { return false }) })    | A:DT_WSTR N:DT_I4 B:DT_BOOL
          f.flatMap(r => { delete r.n; return r })                     | A:DT_WSTR
          f.script(r => { r.B = [1].map(r => { r = 2; return r })[0] }) | A:DT_WSTR N:DT_I4 B:DT_I4
          f.script(r => { for (let r = 0; r < 1; r++); r.N = 2 })      | A:DT_WSTR N:DT_I4
          f.script(({N: n, A = N}) => { let N; N = n })                | A:DT_WSTR N:DT_I4
          f.derive({B: r => [1].map(x => { return r.N }).length})             | A:DT_WSTR N:DT_I4 B:DT_I4
          f.limit(0).derive({N: r => r.N * 2}).derive({B: 'N + 1'})    | A:DT_WSTR N:DT_I4 B:DT_I4
          f.flatMap(r => r.N > 5 ? [{...r}] : [])                      | A:DT_WSTR N:DT_I4
          """)
  void columnsAreThoseThatTheFunctionMeans(String code, String columns) {
    String names = ".schema().map(c => c.name + ':' + c.type.split(',')[0]).join(' ')";
    assertThat(new Cli(folder).eval(FLOW + code + names)).isEqualTo(columns);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          f.script(r => { const v = r.A; delete r.A; r.a = v })      | N,a/1,x
          f.script(r => { delete r.A2; for (const k of ['An']) delete r[k] }) | A,N/x,1
          f.script(r => r.N <<= 1)                                   | A,N/x,2
          f.script(r => { r.B = {ok(x) { return false }}.ok() })     | A,N,B/x,1,false
          f.script(({A}) => { A = A.trim(); if (!A) throw 'empty' }) | A,N/x,1
          f.script(r => { r = Object.assign(r, {B: 1}) })            | A,N,B/x,1,1
          f.script(r => { r.n += 1; r.B = r.a })                     | A,N,B/x,2,x
          f.script(r => { r.n += 1; r.B = r.N })                     | A,N,B/x,2,2
          f.script(r => { r.B = 1; r.b += r['n']; Object.keys(r) })  | A,N,B/x,1,2
          f.script(r => { delete r.A; r.C = 2; r[7] = 3; r.B = 4 })  | N,7,C,B/1,3,2,4
          f.union(f).flatMap((r, i) => i ? {N: 5, A: 'y'} : [{...r}]) | A,N/x,1/y,5
          """)
  void valuesReachTheirColumnsHoweverTheseAreSpelt(String code, String rows) {
    assertThat(new Cli(folder).eval(FLOW + code)).isEqualTo(rows.replace('/', '\n'));
  }

  @Test
  void aDateChangedInPlaceKeepsItsOffset() {
    assertThat(
            new Cli(folder)
                .eval(
                    "rows([{At: '2020-01-01 10:00 -02:30'}], {types: {At: 'datetimeoffset(0)'}}).script(r => { r.At.setDate(5) })"))
        .endsWith("2020-01-05 10:00:00 -02:30");
  }

  @Test
  void shortAndLongDecimalsKeepTheirScale() {
    assertThat(new Cli(folder).eval("rows([{A: decimal('1234567890123456.78')}, {A: 1.5}])"))
        .isEqualTo("A\n1234567890123456.78\n1.50");
  }
}
