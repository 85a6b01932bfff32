package dev.rowsh.js.vector;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** A function gives the same values, types, spellings and failures on vectors as in the engine. */
class BothPathsTest {
  private static final String HARNESS =
      "load('../src/test/resources/dev/rowsh/js/vector/both-paths.js'); const word = 'ab', rate = 1.25;\n";
  private static final String TEXTS =
      """
      a¦ab¦Ab ab¦ a b ¦¦ ¦12¦-0¦ 3.50 ¦.5¦5.¦1e3¦0x1F¦12px¦-¦Infinity¦aab-abb.K¦x@y.zz¦É é¦ß¦İıſK¦ΑΣ¦a\\n¦\\ta\\u00a0¦\
      \\ufeffa\\u0085¦😀a¦$1¦2020-01-31¦null¦A1 b22¦abababab¦1,5¦1234567890123456789""";
  private static final List<String> COLUMNS =
      List.of(
          "A:DT_WSTR,40=" + TEXTS,
          "B:DT_NTEXT=" + TEXTS,
          "Two words:DT_WSTR,5=a¦b¦ c¦",
          "N:DT_I4=0¦1¦2¦-1¦-3¦7¦007¦2147483647¦-2147483648",
          "Big:DT_I8=0¦5¦-5¦4000000000¦9007199254740991¦9007199254740992",
          "Price:DT_NUMERIC,18,3=0¦250.10¦250.1¦-0.5¦1.005¦2.5¦-2.5¦0.001¦999999999999.999¦1234567890123.456",
          "Long:DT_NUMERIC,38,20=1¦0.12345678901234567891",
          "F:DT_R8=0¦-0¦0.1¦0.49999999999999994¦-0.2¦1e21¦1e-7¦0.000001¦4503599627370497¦0.30000000000000004¦1.45",
          "Single:DT_R4=0.1¦16777216¦-2.5",
          "Flag:DT_BOOL=true¦false",
          "Day:DT_DBDATE=2020-02-29¦1969-12-31¦0001-01-01¦9999-12-31¦1582-10-10¦2023-01-31",
          "At:DT_DBTIMESTAMP2,7=2020-02-29 00:00:00¦1969-12-31 23:59:59.999¦2021-06-01 12:30:45.1234567",
          "Offset:DT_DBTIMESTAMPOFFSET,3=2020-02-29 10:00:00 +02:00",
          "T:DT_DBTIME=10:20:30¦00:00:00",
          "When:DT_WSTR,40=2020-02-29¦2021-02-29¦0001-01-01¦1999-12-31T23:59¦1999-12-31T23:59:58Z¦"
              + "1969-12-31T23:59:58.123Z¦2020-01-01T24:00¦2020-01-01 10:00¦2020-01-01T10:00Z¦1 May 2020");

  /** A flow of random rows from a file, so that its values have spellings. */
  private static String flow(Random random, int rows) {
    StringBuilder text = new StringBuilder();
    text.append(COLUMNS.stream().map(column -> column.split(":", -1)[0]).collect(joining("|")));
    for (int row = 0; row < rows; row++) {
      text.append("\\n")
          .append(COLUMNS.stream().map(one -> cell(one, random)).collect(joining("|")));
    }
    String types =
        COLUMNS.stream()
            .map(column -> "'" + column.split("=", -1)[0].replace(":", "': '") + "'")
            .collect(joining(", "));
    return """
        Java.type('java.nio.file.Files').writeString(Java.type('java.nio.file.Path').of('target/both-paths.csv'), '%s')
        const flow = csv('both-paths.csv', {delimiter: '|', header: true, totals: 'keep', types: {%s}}).cache();
        """
        .formatted(text, types);
  }

  private static String cell(String column, Random random) {
    String[] choices = column.substring(column.indexOf('=') + 1).split("¦", -1);
    return random.nextInt(10) == 0 ? "" : '"' + choices[random.nextInt(choices.length)] + '"';
  }

  /** Requires equal outcomes, and gives the percentage of calls that ran on vectors. */
  private static int compare(String setUp, Stream<List<String>> cases) {
    String list =
        cases
            .map(one -> one.stream().map(JsLiteral::quote).toList().toString())
            .collect(joining(",\n"));
    Cli.Run run =
        new Cli(Path.of("target"))
            .run("-e", HARNESS + setUp + "print(compareAll(flow, [" + list + "]))");
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out().strip()).matches("\\d+");
    return Integer.parseInt(run.out().strip());
  }

  private static int derive(String setUp, String... functions) {
    return compare(setUp, Stream.of(functions).map(function -> List.of("derive", function)));
  }

  @Property(seed = "20", tries = 3, shrinking = ShrinkingMode.OFF)
  void randomFunctionsAgree(@ForAll Random random) {
    RandomFunctions functions = new RandomFunctions(random);
    assertThat(compare(flow(random, 24), Stream.generate(functions::next).limit(60)))
        .isGreaterThan(25);
  }

  @Test
  void everydayFunctionsNeverReachTheEngine() {
    String flow =
        "const flow = rows([{A: ' a-1', N: 2, Day: new Date(0)}, {A: 'B', N: 0.5, Day: null}]);";
    Stream<List<String>> cases =
        """
        derive ({A, N}, i) => N > 1 ? `${A.trim()} ${i}` : A.slice(0, 1) + word
        derive r => r.Day?.toISOString().slice(0, 10) ?? (r.N * rate).toFixed(2)
        filter r => /^[^@\\s]+(-\\d+)*$/i.test(r.A) && ['B'].includes(r.A)
        script r => { let x; switch (r.A) { case 'B': x = 1; break; default: x = Math.round(r.N) } r.X = x }
        script r => { if (r.N < 0) throw new Error('below 0'); r.Day ??= new Date('2020-01-01') }
        script r => { for (const k in r) if (typeof r[k] === 'string') r[k] = r[k].trim() }
        flatMap r => r.N > 1 ? [{...r, Copy: 1}, r] : []
        """
            .lines()
            .map(line -> List.of(line.split(" ", 2)));
    assertThat(compare(flow, cases)).isEqualTo(100);
  }

  @Test
  void everyCharacterAgrees() {
    // The padding keeps batches from being mostly deferred, and so from being left to the engine.
    String flow =
        """
        const codes = [[0, 0x500], [0x1670, 0x1820], [0x2000, 0x2200], [0x3000, 0x3100], [0xFEF0, 0xFF30]]
          .flatMap(([start, end]) => Array.from({length: end - start}, (_, i) => start + i))
        const flow = rows(codes.flatMap(c => [{A: String.fromCharCode(c)}, {A: 'a'}]));
        """;
    assertThat(
            derive(
                flow,
                "r => `${r.A.toUpperCase()} ${r.A.toLowerCase()}`",
                "r => `${r.A.trim()}${/\\s/.test(r.A)}${/./.test(r.A)}${/\\b/.test(r.A)}${/[a-z]/i.test(r.A)}${+r.A}`"))
        .isGreaterThan(80);
  }

  @Test
  void whatOnlyLooksPlainAgrees() {
    derive(
        flow(new Random(1), 8)
            + "let n = 0; Object.defineProperty(globalThis, 'next', {get: () => n++ % 8});",
        "r => r.N + 1n",
        "r => ['a', , 'b'][1]",
        "r => { r.N = 5; return r.N + r.A }",
        "r => { x = r.N; let x; return x }",
        "r => { let {A} = r; A += 1; return A }",
        "r => { if (r.N > 1) var x = 1; return x }",
        "r => { switch (r.N) { case 1: let x; default: return x } }",
        "r => { let s = ''; for (var k in r) s += k; return s + k }",
        "r => { const k = 1; for (k in r) return k }",
        "r => { let s = ''; for (const k in r) { let x; if (k === 'A') x = 1; s += x } return s }",
        "r => { const x = /a/g; return x.test(r.A) === x.test(r.A) }",
        "r => (r.A?.trim)()",
        "r => r.A?.[50].length",
        "r => typeof missing + r.N",
        "function f(r) { f = 1; return typeof f + r.N }",
        "function* (r) { return r.N }",
        "(r, a = b, b = 1) => r.N + a",
        "(Math => r => Math.abs(r.N))({abs: x => 'own'})",
        "(undefined => r => r.N + undefined)(5)",
        "(function () { with ({rate: 7}) return r => r.N * rate })()",
        "(function () { eval('var rate = 7'); return r => r.N * rate })()",
        "(function (x) { arguments[0] = 7; return r => r.N * x })(1)",
        "(function (y, f = r => r.N * rate + y) { var rate = 9; (() => rate); return f })(1)",
        "(y => { { let rate = 9; (() => rate) } return r => r.N * rate + y })(1)",
        "(x => r => x.length + r.N)(new String('ab'))",
        "(n = 0, r => next > 100 ? r.N : n)");
  }

  @Test
  void aPatchedMethodIsCalled() {
    assertThat(
            new Cli(Path.of("target"))
                .eval(
                    "String.prototype.trim = () => 'own'; rows([{A: ' a'}]).derive({A: r => r.A.trim()})"))
        .isEqualTo("A\nown");
  }

  @Test
  void aVariableThatAnotherRuleChangesIsReadAgain() {
    String code =
        """
        let seen = 0
        rows(Array.from({length: 5000}, (_, N) => ({N})))
          .derive({A: r => ++seen, B: r => seen}).select('B').distinct()""";
    assertThat(new Cli(Path.of("target")).eval(code)).isEqualTo("B\n2048\n4096\n5000");
  }

  @Test
  void aMethodThatAnotherRulePatchesLaterIsCalled() {
    String code =
        """
        rows(Array.from({length: 5000}, () => ({A: ' a'})))
          .derive({P: (r, i) => { if (i === 3000) String.prototype.trim = () => 'own'; return 1 }, B: r => r.A.trim()})
          .select('B').distinct()""";
    assertThat(new Cli(Path.of("target")).eval(code)).isEqualTo("B\na\nown");
  }

  @Test
  void aLongGroupThatRepeatsOftenDoesNotOverflowTheStack() {
    String flow = "const flow = rows([{A: 'a'.repeat(300000)}]);";
    assertThat(derive(flow, "r => /(?:" + "a".repeat(390) + ")+/.test(r.A)")).isZero();
  }

  @Test
  void aPatternThatBacktracksWithoutEndIsLeftToTheEngine() {
    String flow = "const flow = rows([{A: 'a'.repeat(60) + '!'}, {A: 'ab'.repeat(50000)}]);";
    assertThat(derive(flow, "r => /^(a+)+$/.test(r.A) + /^(?:a|b)*$/.test(r.A)")).isZero();
  }
}
