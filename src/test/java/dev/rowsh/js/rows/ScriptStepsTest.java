package dev.rowsh.js.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When functions run, and what their columns become. */
class ScriptStepsTest {
  private static final String MANY =
      "const many = rows(function* () { for (let N = 0; N < 5000; N++) yield {N} }); const types = f => f.schema().map(c => c.type).join(' '); ";

  @TempDir Path folder;

  private String eval(String code) {
    return new Cli(folder).eval(MANY + code);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "derive({A: next})",
        "script(next)",
        "filter(next)",
        "split({a: next}).a",
        "flatMap((r, i) => ({A: next(r, i)}))"
      })
  void aFunctionRunsAtOnceAndOnceForEachRowInOrder(String step) {
    assertThat(
            eval(
                "let calls = 0, ordered = true; const next = (row, i) => { ordered &&= row.N === calls && i === calls; return ++calls };"
                    + "const flow = many."
                    + step
                    + "; const atOnce = calls; flow.count(); flow.toArray(); flow.errors().count(); [atOnce, calls, ordered]"))
        .isEqualTo("[5000, 5000, true]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      1                       | 2                                | DT_I4            | 1          | 2
      1                       | 2 ** 40                          | DT_I8            | 1          | 1099511627776
      1                       | 0.5                              | DT_R8            | 1          | 0.5
      1.5                     | 'x'                              | DT_WSTR,255      | 1.5        | x
      null                    | true                             | DT_BOOL          | ~~         | true
      1                       | 10n ** 20n                       | DT_NUMERIC,21,0  | 1          | 100000000000000000000
      new Date(0)             | new Date(1500)                   | DT_DBTIMESTAMP   | 1970-01-01 00:00:00 | 1970-01-01 00:00:01.5
      new Date(0)             | 7                                | DT_WSTR,255      | 1970-01-01 | 7
      """)
  void aNewColumnsTypeComesFromAllItsValues(
      String usual, String last, String type, String usualText, String lastText) {
    assertThat(
            eval("const f = many.derive({A: row => row.N < 4999 ? "
                    + usual
                    + " : "
                    + last
                    + "}).select('A'); print(types(f)); f")
                .lines()
                .distinct())
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo(type),
            line -> assertThat(line).isEqualTo("A"),
            line -> assertThat(line).isEqualTo(usualText),
            line -> assertThat(line).startsWith(lastText));
  }

  @Test
  void anAssignedColumnKeepsItsTypeWhileItsValuesFit() {
    String prices =
        "const prices = rows([{P: '1.10'}, {P: '2.20'}], {types: {P: 'DT_NUMERIC,5,2'}}); ";
    assertThat(
            eval(
                prices
                    + "const f = prices.script((row, i) => { if (i) row.P = 19.99 }); print(types(f)); f"))
        .isEqualTo("DT_NUMERIC,5,2\nP\n1.10\n19.99");
    assertThat(
            eval(
                prices
                    + "const f = prices.script((row, i) => { if (i) row.P = 0.125 }); print(types(f)); f"))
        .isEqualTo("DT_R8\nP\n1.1\n0.125");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      DT_I8                  | 9007199254740993
      DT_UI8                 | 18446744073709551615
      DT_NUMERIC,38,10       | 1234567890123456789012345678.0123456789
      DT_CY                  | 19.9900
      DT_R4                  | 0.1
      DT_DBTIMESTAMP2,7      | 0001-01-01 02:30:00.1234567
      DT_DBTIMESTAMPOFFSET,7 | 2024-03-10 02:30:00.1234567 -03:30
      DT_DBTIME2,7           | 23:59:59.9999999
      DT_GUID                | {6F9619FF-8B86-D011-B42D-00C04FC964FF}
      DT_BYTES,4             | 00FF80
      DT_STR,5,1252          | café
      """)
  void aValueSurvivesTheTripThroughJavaScript(String type, String text) {
    assertThat(
            eval(
                "const one = rows([{A: '"
                    + text
                    + "'}], {types: {A: '"
                    + type
                    + "'}});"
                    + "const f = one.flatMap(row => ({...row})).script(row => { row.B = row.A }, {types: {B: '"
                    + type
                    + "'}}); print(types(f)); f"))
        .isEqualTo(type + " " + type + "\nA,B\n" + text + "," + text);
  }

  @Test
  void aLaterInputIsReadOnlyAfterTheFunctionHasSeenTheEarlierRows() {
    assertThat(
            eval(
                """
                const db = connect(':memory:'); db.exec('CREATE TABLE B (Id int)')
                rows([{Id: 1}, {Id: 2}]).into(csv('a.csv'))
                csv('a.csv').union(db.table('B')).script(row => { if (row.Id > 0) db.exec('INSERT INTO B VALUES (0)') }).count()
                """))
        .isEqualTo("4");
  }

  @Test
  void wideNumbersArriveWhole() {
    String wide =
        "const {A, B, C} = rows([{A: '9007199254740993', B: '12345678901234567.89', C: '19.99'}], {types: {A: 'DT_I8', B: 'DT_NUMERIC,20,2', C: 'DT_CY'}}).toArray()[0]; ";
    assertThat(eval(wide + "[A, B.plus('0.01'), B.times(2).dividedBy(-3, 1), C]"))
        .isEqualTo("[9007199254740993n, 12345678901234567.90, -8230452600823045.3, 19.99]");
    assertThat(new Cli(folder).fail(wide + "B + 1")).contains("exact decimal");
    assertThat(new Cli(folder).fail(wide + "B * 1")).contains("exact decimal");
  }

  @Test
  void datesShowTheStoredWallClock() {
    assertThat(
            eval(
                "const f = rows([{D: '2024-03-10 02:30:00'}], {types: {D: 'DT_DBTIMESTAMP'}});"
                    + "f.script(row => { row.T = row.D.getHours() + ' ' + row.D.toISOString() + ' ' + row.D.toLocaleDateString(); row.D.setDate(11) })"))
        .isEqualTo("D,T\n2024-03-11 02:30:00,2 2024-03-10T02:30:00.000Z 3/10/2024");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "{ throw new Error('no') } | no",
        "return NaN | the result is NaN",
        "return new Date('x') | the result is an invalid date",
        "return Java.type('java.lang.Integer').parseInt('x') | NumberFormatException"
      })
  void aBadResultFailsOnlyItsRow(String statement, String message) {
    assertThat(
            eval(
                "const f = many.derive({A: row => { if (row.N === 3000) "
                    + statement
                    + "; return 1 }});"
                    + "print(f.dropErrors().count(), types(f)); f.errors().select('N', 'ErrorSource', 'ErrorMessage')"))
        .startsWith("4999 DT_I4 DT_I4\nN,ErrorSource,ErrorMessage\n3000,rows() row 3001,")
        .contains(message);
  }

  @Test
  void anUnknownColumnStopsAtTheFirstRow() {
    assertThat(
            eval(
                "let calls = 0; try { many.script(row => { calls++; row.X = row.M }) } catch (e) { print(e.kind, calls) }"))
        .isEqualTo("compile 1");
  }

  @Test
  void namesMatchButForCase() {
    assertThat(eval("many.limit(1).script(row => { row.n = row.n + 5 }).derive({n: 'n + 1'})"))
        .isEqualTo("N\n6");
  }

  @Test
  void aColumnThatNoRowSetsStillExists() {
    assertThat(
            eval(
                "many.limit(1).script(row => { if (row.N > 9) row.Flag = 'big' /* row.Old = 1 */ })"))
        .isEqualTo("N,Flag\n0,");
  }

  @Test
  void aFunctionMayUseTheWholeRow() {
    assertThat(
            eval(
                "rows([{A: ' a', B: 'b ', 'row.C': 1}]).script(row => { for (const k in row) row[k] = String(row[k]).trim(); row.All = JSON.stringify(Object.keys(row)); delete row.B })"))
        .isEqualTo("A,row.C,All\na,1,\"[\"\"A\"\",\"\"B\"\",\"\"row.C\"\"]\"");
  }

  @Test
  void rulesSeeTheIncomingRowAndKeepTheirOrder() {
    assertThat(
            eval(
                "many.limit(1).derive({B: row => row.N + 1, N: 'N + 10', C: row => row.N, D: 'N'})"))
        .isEqualTo("N,B,C,D\n10,1,0,0");
  }

  @Test
  void variablesAreTakenWhenTheStepIsAdded() {
    assertThat(
            eval(
                "vars.K = 1; const f = many.limit(1).derive({A: '@[User::K]', B: ssis`${'\" + N'}`}); vars.K = 2; f"))
        .isEqualTo("N,A,B\n0,1,\"\"\" + N\"");
  }

  @Test
  void aValueInsideAnSsisStringIsRefused() {
    assertThat(new Cli(folder).fail("ssis`\"id-${1}\"`")).contains("inside a string");
  }

  @Test
  void aReusedDateIsTakenAsItWasForEachRow() {
    assertThat(
            eval(
                "rows(function* () { const Day = new Date(0); for (let n = 0; n < 3; n++, Day.setDate(n + 1)) yield n == 1 ? {} : {Day} })"))
        .isEqualTo("Day\n1970-01-01\n\n1970-01-03");
  }

  @Test
  void awkwardColumnNamesStayData() {
    assertThat(
            eval(
                "rows([{['__proto__']: 1, '\"};x`${': 2, 2024: 3}]).select('__proto__', '\"};x`${', '2024').script(row => { for (const k in row) row[k]++ }).flatMap(row => row).toArray().map(Object.values)"))
        .isEqualTo("[[4, 2, 3]]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "++row.N + 1",
        "row.N++",
        "row.N ||= 1",
        "[row.N] = [1]",
        "(row.N) = row.N + 1",
        "for (row.N of [1]);",
        "void ({a: row.N} = {a: 1})"
      })
  void everyFormOfAssignmentCounts(String statement) {
    assertThat(eval("many.limit(1).script(row => { " + statement + " })")).isEqualTo("N\n1");
  }

  @Test
  void aLoopCanStopEarly() {
    assertThat(
            eval(
                "let last; for (const row of many) { last = row.N; if (last === 2500) break }; last"))
        .isEqualTo("2500");
  }
}
