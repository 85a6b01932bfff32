package dev.rowsh.steps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmptyColumnsTest {
  @TempDir Path folder;

  private Cli cli() {
    return new Cli(folder)
        .withFile("empty.csv", "k,v,w\n1,,\n")
        .withFile("header.csv", "k,v,w\n")
        .withFile("text.csv", "k,v,w\n1,a,b\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          ISNULL(v) || v > 0                    # true
          0.5 < v                               # null
          -v * w % 2                            # null
          v + w > k                             # null
          !v && FALSE                           # false
          v ? 1 : 2                             # null
          ISNULL(v) ? 0 : v                     # 0
          YEAR(v) + ROUND(w, 1)                 # null
          v < GETDATE()                         # null
          REPLACENULL(v, 1) + REPLACENULL(w, 2) # 3
          REPLACENULL(v, w) * 2                 # null
          REPLACENULL(v, "a") + "b"             # "ab"
          """)
  void anExpressionGivesItTheTypeThatItNeeds(String rule, String expected) {
    assertThat(
            cli()
                .eval(
                    "const of = file => csv(file).derive({x: '%s'}).toArray();".formatted(rule)
                        + "print(JSON.stringify(of('empty.csv')[0].x), of('header.csv').length)"))
        .isEqualTo(expected + " 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          f.expect({rules: {r: 'ISNULL(v) || v > 0'}})                  # 1
          f.filter('v')                                                 # 0
          f.aggregate({s: 'SUM(v)', m: 'MEDIAN(v)'}).filter('ISNULL(s)') # 1
          f.derive({x: 'v + w'}).aggregate({s: 'SUM(x)'})               # 1
          f.aggregate({m: 'MAX(v)'}).filter('ISNULL(m * 2)')            # 1
          f.pivot('k', 'v').filter('ISNULL([1] * 2)')                   # 1
          f.unpivot(['v', 'w']).filter('ISNULL(Value * 2)')             # 2
          f.join(f, {on: 'v', type: 'full'}).filter('ISNULL(v * 2)')    # 2
          f.pivot('k', 'v', {aggregate: 'avg'})                         # 1
          f.lookup(rows([{v: 1, n: 2}]), {on: 'v', noMatch: 'null'})    # 1
          rows([{v: 1}]).lookup(f, {on: 'v', noMatch: 'null'})          # 1
          f.join(rows([{v: 1}]), {on: 'v', type: 'full'})               # 2
          rows([{k: 1}]).join(f, 'k').filter('ISNULL(v * 2)')           # 1
          rows([{k: 1}]).lookup(f, {on: 'k'}).filter('ISNULL(v * 2)')   # 1
          """)
  void stepsTakeItButStillRefuseText(String flow, String count) {
    assertThat(cli().eval("const f = csv('empty.csv');" + flow + ".count()")).isEqualTo(count);
    assertThat(cli().fail("const f = csv('text.csv');" + flow + ".count()")).contains("DT_WSTR");
  }

  @ParameterizedTest
  @CsvSource({"csv,csv", "json,json", "excel,xlsx"})
  void aSavedScriptLeavesItsTypeOpen(String source, String extension) {
    String write = "rows([{k: 1, v: %s}, {k: 2, v: %s}]).into(%s('in.%s'), {mode: 'replace'})";
    cli().eval(write.formatted("null", "null", source, extension));
    String typed = "print(%s('in.%s').sort('v').toArray().map(row => row.v))\n.save s.js\n";
    cli().withInput(typed.formatted(source, extension)).run();
    assertThat(folder.resolve("s.js")).content().contains("v: 'any'", "'*': 'unexpected'");

    cli().eval(write.formatted("10", "9", source, extension));
    Cli.Run replay = cli().run("run", "s.js");
    assertThat(replay.out().strip()).isEqualTo("[9, 10]");
    assertThat(replay.err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          csv('empty.csv', {types: 'text'})
          csv('header.csv').union(csv('empty.csv', {types: 'text'}))
          csv('empty.csv', {types: 'text'}).script(row => { row.k = 2 })
          csv('empty.csv', {types: {v: 'text'}}).sort('v')
          rows([{k: 1}]).join(csv('empty.csv', {types: {v: 'text'}}), 'k')
          csv('empty.csv', {types: 'text'}).aggregate({v: 'max'})
          csv('empty.csv').rename({v: 'z'}).splitColumn('z', '-', ['v', 'y'])
          """)
  void aColumnThatIsTextOnEveryDayStaysText(String flow) {
    assertThat(cli().eval(flow + ".derive({x: 'REPLACENULL(v, 0) + \"a\"'}).select('x')"))
        .isEqualTo("x\n0a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          f.derive({x: 'v + w'})                                             # true
          f.filter('v < w')                                                  # true
          f.sort('v')                                                        # true
          f.aggregate({v: 'max'})                                            # true
          f.lookup(f, {between: {v: ['v', 'w']}, add: [], noMatch: 'null'})  # true
          f.distinct('v')                                                    # true
          f.aggregate('v', {n: 'COUNT(*)'})                                  # true
          f.union(csv('header.csv'))                                         # true
          f.unpivot(['v'])                                                   # true
          f.sql('SELECT max(v) FROM input')                                  # true
          csv('empty.csv', {types: 'text'}).inferTypes()                     # true
          f.derive({x: 'v / 2'})                                             # false
          f.fillNull({v: 0})                                                 # false
          f.aggregate({v: 'sum'})                                            # false
          f.union(rows([{k: 2, v: 1, w: 1}]))                                # false
          f.unpivot(['k', 'v'])                                              # false
          """)
  void valuesThatArriveLaterStopTheRunUnlessTheyAreTextAndSuitIt(String flow, boolean takesText) {
    String script =
        "const f = csv('empty.csv'), g = %s; writeText('empty.csv', 'k,v,w\\n1,%s\\n'); g.count()";
    String[] stale = {"'v' had no values when the flow was built", "build the flow again"};
    assertThat(cli().fail(script.formatted(flow, "7.0,10"))).contains(stale);
    assertThat(cli().eval(script.formatted(flow, ",\\n"))).matches("\\d");
    if (takesText) {
      assertThat(cli().eval(script.formatted(flow, "007,b"))).isEqualTo("1");
    } else {
      assertThat(cli().fail(script.formatted(flow, "007,b"))).contains(stale);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          json('a.json')             # ``
          excel('a.xlsx', 'S')       # ``
          connect('a.db').table('T') # .inferTypes()
          """)
  void aLoadThatGivesItValuesStopsTheOldFlowButNotANewOne(String table, String typing) {
    String script =
        """
        const fill = values => rows(values.map(v => ({k: 1, v}))).into(%1$s, {mode: 'replace'})
        const build = () => %1$s%2$s.sort('v')
        fill([null])
        const old = build()
        fill([10, 9])
        """
            .formatted(table, typing);
    assertThat(cli().fail(script + "old.count()")).contains("'v' had no values");
    assertThat(cli().eval(script + "build().select('v')")).endsWith("v\n9\n10");
  }
}
