package dev.rowsh.js.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mistakes that JavaScript lets pass, in several spellings, and the correct code beside each. */
class RowFunctionTypesTest {
  private static final String FLOW =
      """
      const day = text => new Date(text), xs = ['a'], since = '2020-01-01', start = day(since), seen = new Set()
      const f = rows([
        {Name: 'a', N: 1, Day: day('2021-05-05'), d2: day('2021-05-05'), info: '{"title":"T"}', Updated: '2021-01-01', settlement: ' s'},
        {Name: 'b', N: 2, Day: day('2019-05-05'), d2: null, info: null, Updated: null, settlement: 't'}]);
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
          f.filter(r => { xs.some(x => { return x === r.Name }) })       # returns nothing
          f.split({a: function (r) { if (!r.N) throw 'x'; r.N > 1 }})    # returns nothing
          f.derive({B: r => { if (r.N) return }})                        # returns nothing
          f.flatMap(r => { xs.map(function (x) { return {x} }) })        # returns nothing
          f.filter(r => xs.forEach(x => x === r.Name))                   # use some
          f.filter(r => xs.filter(x => x === r.Name))                    # use some
          f.script(r => r.settlement.trim())                             # would be lost
          f.script(function ({settlement: s}) { s.trim() })              # would be lost
          f.script(r => { r['Name'].split('').reverse(); r.B = 1 })      # would be lost
          f.script(r => r.Name && String(r.Name).toUpperCase())          # would be lost
          f.forEach(r => r.Name.trim())                                  # would be lost
          const tidy = s => s.trim(); f.script(r => tidy(r.Name))        # would be lost
          f.script(r => { let {Name} = r; Name = Name.trim() })          # variable 'Name' does not change
          f.filter(r => r.Day >= '2020-01-01')                           # write r.Day >= new Date('2020-01-01')
          f.filter(r => '2020-01-01' === r['Day'])                       # write +new Date('2020-01-01') === +r['Day']
          f.split({a: ({Day}) => Day < since})                           # write Day < new Date(since)
          f.script(r => { const d = r.Day; if (d > `${2020}`) r.B = 1 }) # date with text
          f.flatMap(function (r) { const o = r, {Day: d} = o; return d > since ? [r] : [] }) # date with text
          f.forEach((r = {}) => { if (r.day == since) seen.add(1) })     # date with text
          (from => f.filter(r => r.Day >= from))('2020')                 # date with text
          vars.From = since; f.filter(r => r.Day >= vars.From)           # date with text
          f.filter(r => [since].some(x => x === r.Day))                  # date with text
          f.filter(r => r.Updated > start)                               # convert({Updated: 'DT_DBDATE'})
          f.script(r => { r.Day = r.Day > since })                       # date with text
          f.filter(r => r.Day != r.d2)                                   # +r.Day != +r.d2
          f.derive({B: r => r.Day === new Date(since)})                  # +r.Day === +new Date(since)
          f.filter(r => start !== r.Day)                                 # two Date objects
          let last = null; f.filter(r => { const same = r.Day === last; last = r.Day; return same }) # two Date objects
          f.filter(r => r.Day === start.getTime())                       # date with a number
          f.filter(r => [since].includes(r.Day))                         # never finds a date
          const ok = r => { r.N > 1 }; f.filter(r => ok(r))              # add return to ok
          f.filter(r => r.Day === '')                                    # a missing date is null
          f.filter(r => r.Day > 2020)                                    # milliseconds since 1970
          f.filter(r => Object.keys(r).length && r.Day >= since)         # date with text
          f.derive({t: r => (r.info || {}).title})                       # JSON.parse(r.info)?.title
          f.filter(r => r.N[0])                                          # is a number
          f.filter(r => seen.has(r.Day))                                 # never finds a date
          f.script(r => { switch (r.Day) { case since: r.B = 1 } })      # never finds a date
          f.derive({t: r => r.info.title})                               # JSON.parse(r.info)?.title
          f.derive({t: r => r.info?.['a b']})                            # JSON.parse(r.info)?.['a b']
          f.derive({t: ({info: {title}}) => title})                      # JSON.parse(row.info)?.title
          f.script(r => { r.info = r.info.title })                       # no property 'title'
          f.filter(r => r.info.link)                                     # JSON.parse(r.info)?.link
          f.filter(r => r.Name.lenght > 1)                               # did you mean length
          f.filter(r => r.N.length > 1)                                  # r.N?.toString().length
          f.derive({y: r => r.Day.year})                                 # getFullYear()
          f.filter(r => xs.some(x => r.N.value))                         # is a number
          f.derive({d: r => new Date(r.Updated)}).count()                # new Date was given NULL
          f.filter(({Updated: u}) => new Date(u) > start).count()        # new Date was given NULL
          f.script(r => { r.d = day(r.Updated) }).count()                # row.Day === null ? null
          f.derive({d: r => r.Updated || r.N ? new Date(r.Updated) : null}).count() # new Date was given NULL
          f.script(r => { const d = new Date(r.Updated); r.B = r.Updated === null; r.C = d }).count() # new Date was given NULL
          f.forEach(r => seen.add(new Date(r.d2)))                       # new Date was given NULL
          f.filter(r => xs.some(x => { x === r.Name }))                  # given to some returns nothing
          f.derive({t: r => ['a'].find(x => { x === r.Name })})          # given to find returns nothing
          f.script(r => { r.B = r.Name.split('').map(c => { c + c }).join() }) # given to map returns nothing
          const isA = x => { x === 'a' }; f.filter(r => xs.some(isA))    # add return
          const ok = r => xs.some(x => { x === r.Name }); f.filter(r => ok(r)) # add return
          f.derive({B: r => `${r.Day}`})                                 # toISOString
          f.derive({B: r => r.d2 ? 'on ' + r.d2 + '!' : null})           # toISOString
          f.script(r => { const s = String(r.Day); r.B = s })            # toISOString
          f.flatMap(r => ({B: r.Name + r.Day}))                          # toISOString
          const K = 'Day'; f.filter(r => r[K] >= since)                  # date with text
          f.filter(r => ['Day'].some(c => r[c] !== r.d2))                # two Date objects
          const cs = ['Day', 'd2']; f.script(r => { for (const c of cs) if (r[c] < since) r.B = 1 }) # date with text
          const cs = ['Name', 'Day']; f.derive({xName: 'Name', xDay: 'Day'}).filter(r => cs.some(c => r[c] !== r[`x${c}`])) # ?.valueOf()
          const by = {'2021-05-05': 1}; f.derive({t: r => by[r.Day]})    # finds nothing
          f.filter(r => Object.is(r.Day, r.d2))                          # +r.Day === +r.d2
          const ok = r => r.N > 0; f.filter(r => ok(r) && r.Day >= since) # date with text
          f.forEach(r => { xs.push(r); if (r.Day >= since) print(1) })   # date with text
          const by = {}; f.forEach(r => { by[r.N] = r; if (r.Day >= since) print(1) }) # date with text
          const tidy = r => { r.Name = r.Name.trim() }; f.script(r => { tidy(r); r.B = r.Day >= since }) # date with text
          const recent = r => r.Day >= since; f.filter(r => recent(r))   # in recent, r.Day >= since compares
          const is = {after: d => d !== null && d >= since}; f.filter(r => is.after(r.Day)) # date with text
          const title = i => i.title; f.derive({t: r => title(r.info)})  # JSON.parse(i)?.title
          f.script(r => { for (const c of ['Name', 'N']) r[c].trim() })  # would be lost
          f.script(r => { Object.keys(r).forEach(c => String(r[c]).trim()) }) # would be lost
          f.script(r => { xs.forEach(c => { r[c].trim() }) })            # would be lost
          f.flatMap(r => [{...r.info}])                                  # JSON.parse(r.info)
          f.script(r => { Object.assign(r, r.info) })                    # JSON.parse(r.info)
          f.derive({d: r => new Date(+r.d2 + 864e5)}).count()            # d2' is NULL
          f.script(r => { r.d2 = new Date(r.d2 - 1) }).count()           # d2' is NULL
          const filled = v => v.length > 0; f.filter(r => filled(r.N))   # no property
          const after = (r, c) => r[c] >= since; f.filter(r => after(r, 'Day')) # date with text
          """)
  void aMistakeStopsTheStepWithAFix(String code, String words) {
    assertThat(new Cli(folder).fail(FLOW + code)).contains(words, "fix:");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
          r => { return xs.some(x => { return x === r.Name }) }          # a
          r => { const k = `${r.N}|${r.Day}`; return !seen.has(k) && seen.add(k) } # a,b
          r => String(r.Day) === '' + r.d2                               # a
          r => { if (r.N > 5) throw new Error('late: ' + r.Day); return r.N > 1 } # b
          r => { if (r.N > 1) return true }                              # b
          r => { if (r.N > 5) return true }                              # ~~
          r => r.Day >= new Date('2020-01-01')                           # a
          r => r.Day < start && r.Day < Date.now()                       # b
          r => +r.Day !== +r.d2                                          # b
          r => (r.Day === 'n/a' ? null : new Date(r.Day)) > start        # a
          r => ['', 'NULL', null].includes(r.d2)                         # b
          r => r.Day.getTime() === r.d2?.getTime()                       # a
          r => r.d2 != null && r.d2 !== undefined && r.d2 !== ''         # a
          r => r.Day.toISOString().slice(0, 10) >= since                 # a
          r => { let d = r.Day; d = d.toISOString(); return d >= since } # a
          r => { const later = r.Day > start ? r.Day : start; return later === r.Day } # a
          r => [{Day: '2021'}].some(r => r.Day > since) && r.N === 1     # a
          r => { { const r = {info: {title: 1}}; if (!r.info.title) return } return r.N > 1 } # b
          (since => r => r.Day >= since)(start)                          # a
          r => JSON.parse(r.info)?.title === 'T'                         # a
          r => r.settlement.length > 1 && r.Name[0] === 'a'              # a
          r => r.N.toString().length === 1 && r.N.toFixed(1) === '2.0'   # b
          r => (r.Updated ? new Date(r.Updated) : null) !== null         # a
          r => { const d = new Date(r.Updated); return r.Updated !== null && d > start } # a
          r => { const d = new Date(r.Updated); if (!r.Updated) return; return d > start } # a
          r => (typeof r.Day === 'string' ? r.Day >= since : r.Day >= start) # a
          r => (r.N.trim?.() ?? r.N) === 1                               # a
          r => (r.N.trim ? r.N.trim() : r.N) === 1                       # a
          (String.prototype.isA = function () { return this == 'a' }, r => r.Name.isA()) # a
          r => r.Day instanceof Date && r.Day.constructor === Date && new Date(2020, 0) < r.Day && Date.UTC(2020) < r.Day # a
          ({test(r) { return r.N > 1 }}).test                            # b
          (function (r) { return r.N > this }).bind(1)                   # b
          """)
  void aCorrectConditionRuns(String condition, String names) {
    String code = "'<' + f.filter(" + condition + ").toArray().map(r => r.Name) + '>'";
    assertThat(new Cli(folder).eval(FLOW + code)).isEqualTo("<" + names + ">");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
          f.script(r => seen.add(r.N)); seen.size                                                  # 2
          f.script(r => xs.push(r.Name.trim())); xs.join('')                                       # aab
          f.script(r => { r.B = r.Name; return r.B }).count()                                      # 2
          f.forEach(r => { seen.add(1); return r.N * 2 })                                          # 2
          const ok = r => { return r.N > 1 }; f.filter(r => ok(r)).count()                         # 1
          let last; f.script(r => last = r.Name); last                                             # b
          const log = s => (xs.push(s), s); f.script(r => { log(r.Name) }); xs.length              # 3
          f.script(r => r.Day.setDate(1)).toArray()[0].Day.getDate()                               # 1
          f.script(r => r.Name.replace(/a/, m => seen.add(m)) && 1); seen.size                     # 1
          f.script(r => { const p = r.Name.split(); p.push('x'); r.B = p.join('') }).toArray()[0].B # ax
          f.script(r => { r.info = JSON.parse(r.info); r.info = r.info?.title }).toArray()[0].info # T
          const parse = r => { r.info = JSON.parse(r.info) }; f.script(r => { parse(r); r.info = r.info?.title }).toArray()[0].info # T
          f.script(r => { JSON.parse(r.Name) }).errors().count()                                   # 2
          f.derive({d: r => new Date(r.Updated)}).errors().toArray().map(r => r.Name).join()       # b
          f.filter(r => true); new Date(null).getTime()                                            # 0
          rows([{Day: null}]).filter(r => r.Day > start || r.Day?.getDate()).count()               # 0
          f.forEach(r => xs.map(x => { seen.add(r.N) })); seen.size                                # 2
          f.filter(r => { xs.some(x => { seen.add(x) }); return true }).count()                    # 2
          f.filter(r => xs.some(x => { if (x === r.Name) return true })).count()                   # 1
          const K = 'Day'; f.filter(r => r[K] >= start).count()                                    # 1
          f.filter(r => ['Name', 'Day', 'd2'].some(c => r[c] === null || r[c] === '')).count()     # 1
          f.derive({xN: 'N', xDay: 'Day'}).filter(r => ['N', 'Day'].some(c => c === 'Day' ? +r[c] !== +r.xDay : r[c] !== r['x' + c])).count() # 0
          const n = {}; f.forEach(r => { n[r.Day] = 1 }); f.filter(r => n[r.Day]).count()          # 2
          const iso = (r, c) => { r[c] = r[c].toISOString() }; f.script(r => { iso(r, 'Day'); r.B = r.Day >= since }).filter('B').count() # 1
          const iso = r => Object.assign(r, {Day: '2021'}), all = [iso]; f.script(r => { all.forEach(g => g(r)); r.B = r.Day >= since }).filter('B').count() # 2
          let cur; const iso = () => { cur.Day = '2021' }; f.script(r => { cur = r; iso(); r.B = r.Day >= since }).filter('B').count() # 2
          class C { iso(r) { r.Day = '2021' } }; const c = new C(); f.script(r => { c.iso(r); r.B = r.Day >= since }).filter('B').count() # 2
          const title = r => r.info?.title; f.script(r => { r.info = JSON.parse(r.info); r.info = title(r) }).toArray()[0].info # T
          const show = (v, isDay) => isDay ? v.toISOString() : v.trim(); f.filter(r => show(r.Day, true) > show(r.Name)).count() # 0
          const same = (a, b) => a === b || +a === +b; f.filter(r => same(r.Day, r.d2)).count()    # 1
          let last = ''; const later = d => d > last; f.filter(r => { last = start; return later(r.Day) }).count() # 1
          const down = (r, n) => n === 0 ? r.N : down(r, n - 1); f.filter(r => down(r, 9) && r.Day > start).count() # 1
          f.script(r => { Object.keys(r).forEach(c => r[c] = String(r[c] ?? '').trim()) }).toArray()[0].settlement # s
          f.flatMap(r => [{...JSON.parse(r.info), N: [...r.Name].length}]).toArray()[0].title      # T
          f.derive({d: r => r.d2 && new Date(+r.d2 + 864e5)}).count()                              # 2
          f.script(r => { if (!r.d2) return; r.B = new Date(+r.d2 + 1) }).count()                  # 2
          const one = connect(':memory:').firstRow('SELECT 1 AS N'); f.flatMap(r => one).count()   # 2
          const blank = v => !v || v.length === 0; f.filter(r => !blank(r.Day) && !blank(r.Name)).count() # 2
          const isDate = v => v instanceof Date, show = r => isDate(r.Name) ? r.Name.getTime() : r.Name; f.filter(r => show(r)).count() # 2
          """)
  void aCorrectStepRuns(String code, String result) {
    assertThat(new Cli(folder).eval(FLOW + code)).isEqualTo(result);
  }

  @Test
  void bracesAreNotAdvisedForACallThatHasNoEffect() {
    assertThat(new Cli(folder).fail(FLOW + "f.script(r => { r.Name.trim() })"))
        .contains("would be lost")
        .doesNotContain("braces");
  }

  @Test
  void aRowIsNotTakenApartAsAnArray() {
    assertThat(new Cli(folder).fail("const [a] = connect(':memory:').firstRow('SELECT 1 AS N')"))
        .contains("not an array", "row[0]");
  }

  @Test
  void aValueThatDerivePassesOnKeepsItsSpelling() {
    Cli cli = new Cli(folder).withFile("a.csv", "Code,N\n250.1,1\n250.10,2\n401,3\n,4\n");
    assertThat(cli.eval("csv('a.csv').derive({Code: r => r.Code ?? 0}).select('Code')"))
        .startsWith("Code\n250.1\n250.10\n401\n0");
    assertThat(cli.eval("csv('a.csv').derive({Code: r => Math.round(r.Code)}).schema()[0].type"))
        .isEqualTo("DT_I4");
  }

  @Test
  void aTodoIsFoundBesideAVariableOfThatName() {
    assertThat(new Cli(folder).fail("[1].map(todo => todo);\nif (false) todo('port this')"))
        .contains("line 2: port this");
  }
}
