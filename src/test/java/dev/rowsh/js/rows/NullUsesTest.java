package dev.rowsh.js.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NullUsesTest {
  private static final String SET_UP =
      """
      const f = csv('a.csv'), limit = new Date('2024-06-01'), seen = new Set(), log = []
      let total = 0, least = 99, best = null, running = null
      const totals = {}, sums = new Map(), days = (a, b) => a && b ? (b - a) / 864e5 : null
      const orZero = n => n === null ? 0 : n, isNil = v => v == null
      const money = new (class { format(n) { return n === null ? 'n/a' : '$' + n } })
      const own = {base: 1, plus(n) { return this.base + (n ?? 0) }}
      const age = year => 2020 - year, fullName = r => r.First + ' ' + r.Last
      const safeAge = year => year === null ? null : 2020 - year, round = x => Math.round(x)
      const unlessNull = (test, value) => test === null ? null : value
      let last, names = '', warned = 0
      const warn = text => { warned++; if (warned < 0) print(text) }, keep = text => { log.push(text) }
      const i18n = parts => parts[0], small = n => n < 5, tools = {twice(n) { return n * 2 }}
      """;

  @TempDir Path folder;

  private Cli cli() {
    return new Cli(folder)
        .withFile(
            "a.csv", "Id,First,Last,N,Day\n1,Bo,Ek,3,2024-01-01\n2,Ann,,,\n3,Cy,Oh,9,2025-01-01\n");
  }

  /** Each step must fail just these rows, on vectors and in the engine. */
  private void assertFailures(String expected, String steps) {
    List<String> list =
        steps.lines().map(step -> JsLiteral.quote(step.replace('¶', '\n'))).toList();
    String script =
        """
        for (const inEngine of [false, true]) {
          if (inEngine) Math.patched = true
          for (const step of %s) {
            const failed = (0, eval)('f.' + step).errors().toArray()
            const found = failed.map(r => r.Id + (/' (is|are) NULL, /.test(r.ErrorMessage) ? ' is NULL' : r.ErrorMessage)).join()
            if (found !== '%s') print(inEngine, step, found)
          }
        }
        print('done')"""
            .formatted(list, expected);
    assertThat(cli().eval(SET_UP + script)).isEqualTo("done");
  }

  @Test
  void aFunctionKeepsItsOwnPropertiesInARowWithNull() {
    String script =
        """
        function fee(r) { return r.N > 5 ? r.N : fee.base }
        fee.base = 1
        csv('a.csv').derive({Fee: fee}).toArray().map(r => r.Fee).join()""";
    assertThat(cli().eval(script)).isEqualTo("1,1,9");
  }

  @Test
  void aNullThatChangesTheResultFailsItsRow() {
    assertFailures(
        "2 is NULL",
        """
        derive({X: r => 2020 - r.N})
        derive({X: r => (r.N) * (r.Id + 1)})
        derive({X: r => -r['n']})
        derive({X: ({N}) => N / 2})
        derive({X: ({N: n, Id}) => Id > 1 ? n / 2 : 0})
        derive({X(r) { return r.N * 2 }})
        derive({X: function (r) { 'use strict'; const n = r.N; return n ** 2 }})
        derive({X: r => r.First + ' ' + r.Last})
        derive({X: r => `${r.First} ${r.Last}`})
        derive({X: r => r.First + ' ' + r.Last?.trim()})
        derive({X: r => String(r.N).padStart(3, '0')})
        derive({X: r => Number(r.N)})
        derive({X: r => Math.round(r.N)})
        derive({X: r => (r.Id > 1 ? r.N : 0) + 1})
        derive({X: r => (r.N ?? 0) + r.N * 2})
        derive({X: r => r.N < 5 ? 'small' : 'big'})
        derive({X: r => r.N > 0 ? r.N : r.N * -1})
        derive({X: r => { const a = 2020 - r.N; return a > 60 ? 'old' : 'young' }})
        derive({X: r => { let x; if (r.Id > 1) x = r.N * 2; else x = 0; x += 1; return x }})
        derive({X: r => { let s = r.First; s += r.Last; return s }})
        derive({X: r => { const low = r.N < 5¶ return !low }})
        derive({X: r => ['Id', 'N'].map(k => r[k] * 2).join()})
        derive({X: r => age(r.N)})
        derive({X: r => fullName(r)})
        derive({X: fullName})
        derive({X: r => round(r.N * 2)})
        derive({X: r => tools.twice(r.N)})
        derive({X: r => { const d = new Date(+r.Day + 864e5); return r.Id > 1 ? d : limit }})
        derive({X: r => r.Id > 1 ? new Date(+r.Day + round(864e5)) : new Date(r.Id)})
        derive({X: r => { const s = 'a' + r.Last + 'b'; return s }})
        derive({X: r => { const s = `a${r.Last}b`, t = `${s}`; return t }})
        derive({X: r => { let s = ''; s = ("x" + r.Last); s = /x/.source + s; return(s) }})
        derive({X: r => { let x = -1; x = new Date(0); x = () => 1; x = [r.N + 1]; return x[0] }})
        derive({X: r => { let x = function () {}; x = {a: -r.N}; return x.a /* c */ }})
        derive({X: ({N = 1}) => ((N)) + 1 + i18n`é${1}`.length})
        filter(r => ('5') > r.N && (r.Id) && 'a')
        filter(r => `5` > r.N && !!(r.Id) && new Date)
        filter(r => '5' > r.N && typeof r.Id && r.Id++)
        filter(r => r.Day < limit)
        filter(r => r.N >= 0 && r.First !== '')
        filter(r => r.Id > r.N)
        filter(r => r.N * 2 === 0)
        filter(r => small(r.N))
        script(r => { r.N += 1 })
        script(r => { const a = r.Id¶ r.N++¶ r.Y = a })
        script(r => { r.Last += '!'; delete r.First })
        script(r => { if (r.N <= 5) r.Size = 'small' })
        flatMap(r => ({...r, X: r.N + 1}))
        flatMap(r => { const X = r.N + 1; return {X} })
        flatMap(r => { const out = []¶ out.push({X: r.Last + '!'})¶ return out })
        flatMap(function* (r) { yield {X: r.N + 1} })
        expect({rules: {low: r => r.N < 10}})
        """);
  }

  @Test
  void aNullIsSeenWhereverItCameFrom() {
    assertFailures(
        "2 is NULL",
        """
        derive({X: r => { let name = r.Last; if (r.First) name += ' ' + r.First; return name }})
        script(r => { r.X = r.Last; r.X += ' ' + (r.First ?? '') })
        derive({X: r => { let p = r.N; if (r.Id) p *= 1 - r.Id; return p }})
        derive({X: r => { let t = r.N; t -= r.Id; return t }})
        derive({X: r => { let q = r.N; q++; return q }})
        script(r => { const nm = r.Last ? r.Last.trim() : null; r.X = 'Mr ' + nm })
        script(r => { const d = r.Day ? new Date(r.Day) : null; r.X = d < limit })
        script(r => { const q = r.N || null; r.X = q * 2 })
        derive({X: r => { let q = null; if (r.N) q = r.N; return q * 2 }})
        derive({X: r => { const nm = r.Last?.trim(); return `Mr ${nm}` }})
        derive({X: r => 'Q' + Math.ceil((r.Day?.getMonth() + 1) / 3)})
        derive({X: r => `${r.Day?.getMonth() + 1}`})
        derive({X: r => (r.Last?.length * 2).toFixed(1)})
        script(r => { const m = r.Day?.getMonth() + 1; r.X = 'M' + m })
        flatMap(r => ({X: 'Y' + (r.Day?.getFullYear() - 2000)}))
        derive({X: r => days(limit, r.Day) < 5 ? 'fast' : 'slow'})
        derive({X: r => Math.round((r.Day - limit) / 864e5) || 0})
        derive({X: r => ['First', 'Last'].reduce((a, k) => a + r[k], '')})
        derive({X: r => ['Id', 'N'].reduce((a, k) => a * r[k], 1)})
        derive({X: r => [r.N].map(y => 2020 - y)[0]})
        derive({X: r => [r.N].map(age)[0]})
        derive({X: r => { const o = {n: r.N}; return o.n * 2 }})
        derive({X: r => { const o = {n: r.N}; o.n += 1; return o.n }})
        derive({X: r => { const [a, b] = [r.N, r.Id]; return a * b }})
        derive({X: r => { try { return r.N * 2 } catch { return -1 } }})
        derive({X: r => { try { return r.N * 2 } catch (e) { return e.message } }})
        derive({X: r => { try { return r.N * 2 } catch ({name}) { return name } }})
        derive({X: r => { try { least = Math.min(least, r.N) } catch {} return 1 }})
        derive({X: r => { function f() { return r.N * 2 } return f() }})
        derive({X: r => { switch (r.Id) { case 2: return r.N + 1; default: return 0 } }})
        derive({X: r => { let s = ''; for (const [k, v] of Object.entries(r)) s += k + v; return s }})
        derive({X: r => r.Id && r.Id * r.N})
        derive({X: r => r.N * 2 + orZero(r.N)})
        derive({X: r => r.First + r.Last + (r.Last ? '!' : '')})
        derive({X: r => /^[a-z]+$/i.test(r.Last)})
        derive({X: r => 'Mr '.concat(r.Last)})
        derive({X: r => 'Dear X'.replace('X', r.Last)})
        derive({X: r => encodeURIComponent(r.Last)})
        derive({X: r => new Intl.DateTimeFormat('en-US').format(r.Day)})
        derive({X: r => { const d = new Date(limit); d.setDate(r.N); return d }})
        derive({X: r => Date.UTC(2020, r.N)})
        derive({X: r => Math.min(...[r.N, r.Id])})
        derive({X: r => Math.max(r.N, -r.Id)})
        script(r => { least = Math.min(least, r.N) })
        script(r => { r.X = r.N * 2; if (r.N === null) r.Missing = true })
        script(r => { if (r.N < 5) r.Low = true; if (r.N === null) r.Missing = true })
        script(r => { Object.assign(r, {X: r.First + r.Last}) })
        script(r => { if (r.N < 1) throw new Error('too low') })
        script(r => r.Id > 1 && log.push({name: r.First + ' ' + r.Last}))
        script(r => { keep(`${r.First} ${r.Last}`) })
        script(r => { names += r.First + ' ' + r.Last })
        script(r => { names += r.Last })
        script(r => { totals[r.Id] = fullName(r) })
        """);
  }

  @Test
  void aWrongValueFailsBeforeItHasAnEffect() {
    String script =
        """
        let least = 99, low = 0, calls = 0
        const kept = [], f = csv('a.csv')
        f.script(r => { calls++; least = Math.min(least, r.N) })
        f.script(r => { if (r.N < 5) low++ })
        f.script(r => { kept.push(r.N * 2) })
        print(calls, least, low, kept)""";
    assertThat(cli().eval(script)).isEqualTo("3 3 1 [6, 18]");
  }

  @Test
  void onlyAMessageMaySpellOutANull() {
    String script =
        """
        const db = connect(':memory:'), sql = 'INSERT INTO t VALUES (?)', f = csv('a.csv').cache()
        db.exec('CREATE TABLE t (s text)')
        for (const fn of [
          r => { db.exec(sql, r.First + ' ' + r.Last) },
          r => { const changed = db.exec(sql, `${r.First} ${r.Last}`) },
        ]) try { f.forEach(fn) } catch (e) { print(e.message.includes("'Last' is NULL")) }
        print(db.firstRow("SELECT COUNT(*) FROM t WHERE s LIKE 'Ann%'")[0])
        f.forEach(r => { if (r.Id === 2) { print('no ' + r.Last); console.log(`no ${r.Last}`, r.Id) } })
        db.close()""";
    assertThat(cli().eval(script)).isEqualTo("true\ntrue\n0\nno null\nno null 2");
  }

  @Test
  void theChecksChangeNoResult() {
    String script =
        """
        let pick = n => 'first'
        const swap = () => { pick = n => 'second' }
        for (const fn of [
          r => { switch (r.N) { case null: return 'none'; default: return r.N + 1 } },
          r => { let s = 0; outer: for (const [k, v = 1] of Object.entries(r)) { do { if (!v) continue outer } while (s++ < 1) } return s + r.Id },
          (r, i, [a, b = a + 1] = [r.Id], {c = 2, ...more} = {}) => a + b + c + Object.keys(more).length,
          r => { var a = 1, b = (a++, a + r.Id), o = {a, b, [a + b]: 1, get c() { return b * 2 }}; [a, b] = [b, a]; return JSON.stringify(o) + a },
          r => { class A { n = r.Id + 1; static of = () => new A } const f = () => 1; return A.of().n + f.name + typeof missing },
          r => { const o = {t: r.Last}; delete o.u; return o?.t?.trim().length ?? o.f?.(r.Id + 1) ?? (-r.Id) ** 2 },
          r => { try { return JSON.parse(String(r.Last && '{"a": 1}')).a } catch ({name}) { return name } finally { total = r.Id + 1 } },
          r => { swap(); return pick(r.N) + own.plus(r.N) + r.Id },
        ]) {
          const rows = f.derive({X: fn}).toArray()
          if (rows.some((row, i) => row.X != fn(f.toArray()[i], i))) print(String(fn))
        }
        print('done')""";
    assertThat(cli().eval(SET_UP + script)).isEqualTo("done");
  }

  @Test
  void aNullThatIsAllowedForOrGivesWhatSqlWouldRuns() {
    assertFailures(
        "",
        """
        derive({X: r => 2020 - (r.N ?? 0)})
        derive({X: r => (r.N || 0) * 2})
        derive({X: r => r.N && r.N * 2})
        derive({X: r => r.N == null ? null : 2020 - r.N})
        derive({X: r => typeof r.N === 'number' ? r.N * 2 : null})
        derive({X: r => { if (!Number.isFinite(r.N)) return null; return r.N * 2 }})
        derive({X: r => r.Id === 2 ? 0 : r.N * 2})
        derive({X: r => r.N > 5 ? 'big' : 'small'})
        derive({X: r => r.N > 0 ? 100 / r.N : null})
        derive({X: r => r.N % 2 ? 'odd' : 'other'})
        derive({X: r => +r.N || 0})
        derive({X: r => r.N * r.Id || null})
        derive({X: r => r.N | 0})
        derive({X: r => Math.max(r.N, 0)})
        derive({X: r => [r.First, r.Last].join(' ')})
        derive({X: r => r.First + (r.Last ? ' ' + r.Last : '')})
        derive({X: r => `${r.Last?.trim() ?? ''}!`})
        derive({X: r => { let n = r.N; n ??= 0; return n * 2 }})
        derive({X: r => { const a = 2020 - r.N; return r.N === null ? null : a }})
        derive({X: r => { const a = r.N * 2; if (r.Id === 2) return 0; return a }})
        derive({X: r => { let a = r.N * 2; if (r.Id === 2) a = 0; return a }})
        derive({X: r => { const low = r.N < 5; return r.N !== null && low }})
        derive({X: r => { let sum = 0; for (const k of ['Id', 'N']) sum += r[k]; return sum }})
        derive({X: r => ['Id', 'N'].reduce((sum, k) => sum + r[k], 0)})
        derive({X: r => total += r.N})
        derive({X: r => safeAge(r.N)})
        derive({X: r => unlessNull(r.N, r.N * 2)})
        derive({X: r => r.N ? age(r.N) : null})
        derive({X: r => { try { return JSON.parse('[' + r.N + ']')[0] } catch { return -1 } }})
        derive({X: r => { let x = r.N * 2; x = i18n`a`; return x }})
        derive({X: r => { let t = 100; t -= r.N; t = t - r.N; return t }})
        derive({X: r => { let t = null; for (const v of [r.Id, r.N]) if (v !== null) t += v; return t }})
        derive({X: r => { let m = null; for (const v of [r.Id, r.N]) if (v > m) m = v; return m }})
        derive({X: r => [r.Id, r.N].reduce((a, v) => a + v, null)})
        derive({X: r => [r.N, r.Id].sort((a, b) => b - a)[0]})
        derive({X: r => r.Id > r.N ? r.Id : r.N})
        derive({X: r => Math.max(r.N, r.Id)})
        derive({X: r => { const t = r.N * r.Id; return t > 0 ? t : -1 }})
        derive({X: r => { const w = r.N < 5 ? 'low' : 'high'; return r.N === null ? 'none' : w }})
        derive({X: r => { let w = 'high'; if (r.N < 5) w = 'low'; if (r.N === null) w = 'none'; return w }})
        derive({X: r => { if (r.N < 5) { if (r.N === null) return 'none'; return 'low' } return 'high' }})
        derive({X: r => { const n = parseFloat(String(r.N)); return isNaN(n) ? 0 : n }})
        derive({X: r => String(r.Last) === 'null' ? '-' : r.Last})
        derive({X: r => 'M' + (r.Day?.getMonth() + 1 || '')})
        derive({X: r => { const m = r.Day?.getMonth() + 1; return isNaN(m) ? 'none' : 'M' + m }})
        derive({X: r => r.Last?.length < 3 ? 'short' : 'other'})
        script(r => { const m = r.Day?.getMonth() * 2; r.X = m > 3 })
        derive({X: r => money.format(r.N)})
        derive({X: r => [r.First].concat(r.Last).length})
        derive({X: r => r.First.replace(r.Last, '')})
        derive({X: r => /^E/.test(r.Last)})
        filter(r => r.N < 5 || isNil(r.N))
        script(r => { if (r.N < 1) r.N = null })
        script(r => { r.X = r.N * 2; if (r.N === null) delete r.X })
        script(r => { running += r.Id; if (r.Id > best) best = r.Id; r.X = r.N })
        script(r => { total += r.N * r.Id; total = total + r.N + r.Id })
        script(r => { totals[r.First + r.Last] = (totals[r.First + r.Last] ?? 0) + r.N })
        script(r => { sums.set(r.Last, (sums.get(r.Last) ?? 0) + r.N) })
        script(r => { warn('no name: ' + r.Last) })
        script(r => { assert(r.Id > 0, 'no name: ' + r.Last) })
        script(r => { const key = r.First + '|' + r.Last; r.New = r.Id; if (key !== last) last = key })
        filter(r => r.N > 0)
        filter(r => r.Day >= limit)
        filter(r => r.N * r.Id > 5)
        filter(r => r.N < 10 && r.N > 0)
        filter(r => r.Day < limit && r.Day !== null)
        filter(r => r.N < 5 || r.N === null)
        filter(r => r.N === null || r.N < 5)
        filter(r => +r.Day !== +limit)
        filter(r => small(r.N) && r.N)
        filter(r => String(r.Last).startsWith('E'))
        filter(r => { const key = r.First + '|' + r.Last; return !seen.has(key) && seen.add(key) })
        filter(r => !seen.has(fullName(r)))
        script(r => { r.N ??= 0; r.N += 1 })
        script(r => { r.X = 2020 - r.N; if (r.N === null) r.X = null })
        script(r => { if (r.N < 0) throw new Error('bad ' + r.Last) })
        script(r => { for (let i = 0; i < r.N; i++) r.X = i })
        """);
  }

  @Test
  void theMessageNamesTheColumnAndTheFix() {
    assertThat(cli().fail("csv('a.csv').derive({Age: r => 2020 - r.N}).count()"))
        .contains("a.csv:3", "'N' is NULL, which JavaScript would take for 0", "(row.N ?? 0)");
    assertThat(cli().fail("csv('a.csv').derive({X: r => ['Last'].map(k => `${r[k]}`)[0]}).count()"))
        .contains("'Last' is NULL", "(row.Last ?? '')");
    assertThat(
            cli()
                .fail(
                    "csv('a.csv').derive({X: r => { const q = r.N || null; return q * 2 }}).count()"))
        .contains("'N' is NULL, and JavaScript would take q for 0", "(q ?? 0)");
  }

  @Test
  void aRowWithNullSeesAndChangesTheSameOuterVariables() {
    String script =
        """
        function main(step) {
          let calls = 0, names = ''
          const next = () => calls += step
          const f = csv('a.csv').derive({X: r => { next(); calls++; names += r.First; return r.N > 5 ? 0 : calls }})
          print(f.toArray().map(r => r.X), calls, names)
        }
        main(0.5)""";
    assertThat(cli().eval(script)).isEqualTo("[1.5, 3, 0] 4.5 BoAnnCy");
  }

  @Test
  void aMistakeThatOnlyARowWithNullReachesKeepsItsLine() {
    assertThat(cli().fail("\ncsv('a.csv').derive({X: r =>\n r.N > 0 ? 1 : missing})"))
        .contains("-e:3:", "missing is not defined");
  }
}
