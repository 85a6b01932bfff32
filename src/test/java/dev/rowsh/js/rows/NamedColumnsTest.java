package dev.rowsh.js.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** A function given only the columns that it names gives what it gives with the whole row. */
class NamedColumnsTest {
  // A bound function has no source, so it is given whole rows. New columns are compared by name,
  // since their order is that of the source in one case and of the first assignment in the other.
  private static final String COMPARE =
      """
      const f = rows([
        {A: 'x', N: 1, 'Two words': 2.5, Day: new Date('2020-01-31')},
        {A: null, N: 0, 'Two words': null, Day: new Date('2021-06-01')},
        {A: ' y', N: null, 'Two words': 7, Day: null}])
      const key = 'N', pick = row => row.A, types = {types: {X: 'DT_WSTR,99', Y: 'DT_WSTR,99'}}
      const steps = [
        fn => f.script(fn, types), fn => f.derive({Z: fn}), fn => f.flatMap(fn), fn => f.filter(fn)]
      const cells = flow => flow.toArray().map(row => Object.entries(row).sort())
      function outcome(step, fn) {
        const flow = step(fn)
        return JSON.stringify([flow.schema().map(c => c.name + c.type).sort(), cells(flow.dropErrors()), cells(flow.errors())])
      }
      function differs([index, source]) {
        // Only a function with source is checked for NULL, unless it mentions this.
        const fn = eval(source.replace('{ ', '{ this; '))
        return outcome(steps[index], fn) !== outcome(steps[index], fn.bind(null))
      }
      """;

  private static Arbitrary<String> values() {
    Arbitrary<String> reads =
        Arbitraries.of(
            "r.A",
            "r.a",
            "r['N']",
            "r[`Two words`]",
            "r?.N",
            "r['\\x41']",
            "r[key]",
            "pick(r)",
            "i",
            "r.A.trim()",
            "r.Day?.getDate()",
            "({N: 5}).N",
            "[{A: 'inner'}].map(r => r.A)[0]",
            "(() => r.N)()",
            "(({A}) => A)(r)",
            "Object.keys(r).length",
            "('Day' in r)",
            "`${r.A}`",
            "r.hasOwnProperty('N')",
            "eval('r.N')",
            "({...r}).N",
            "({r}).r.A",
            "'r.N'",
            "(() => { const o = r, {N, A: a = 1} = o; return N + a })()",
            "(() => { const {A, ...rest} = r; return rest.N })()",
            "(() => { let o = {}; o = r; return o.N })()",
            "(() => { try { throw {N: 9} } catch (r) { return r.N } })()",
            "(() => { for (const k in r) return k })()");
    return Arbitraries.oneOf(
        reads,
        Combinators.combine(reads, Arbitraries.of(" + ", " ?? ", " && "), reads)
            .as((left, operator, right) -> "(" + left + operator + right + ")"));
  }

  private static Arbitrary<String> statements() {
    return Combinators.combine(
            Arbitraries.of(
                "r.X = @",
                "r['Y'] = @",
                "r.N = @",
                "r.n += @",
                "if (r.N) r.X = @",
                "r.N ??= @",
                "[r.N] = [@]",
                "({v: r.Y} = {v: @})",
                "for (r.N of [@]);",
                "if (@) r.N++",
                "if (@) r.Day?.setDate(2)",
                "{ const o = r; o.N = @ }",
                "if (@) throw 'no'",
                "if (@) delete r['Two words'], r['Two words'] = 1",
                "[{}].forEach(r => { r.N = 3 })"),
            values())
        .as((statement, value) -> statement.replace("@", value));
  }

  @Provide
  Arbitrary<List<String>> functions() {
    Arbitrary<String> bodies =
        Arbitraries.oneOf(
            statements()
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(list -> "0 " + String.join("; ", list)),
            values().map(value -> "1 return " + value),
            values().map(value -> "2 return [{V: " + value + "}]"),
            values().map(value -> "3 if (i >= 0) return " + value + "; return false"));
    return Combinators.combine(
            bodies, Arbitraries.of("(r, i) =>", "function (r, i)", "(r = {}, i) =>"))
        .as(
            (body, head) ->
                "["
                    + body.charAt(0)
                    + ", "
                    + JsLiteral.quote("(" + head + " {" + body.substring(1) + " })")
                    + "]")
        .list()
        .ofSize(30);
  }

  @Property(seed = "15", tries = 5, shrinking = ShrinkingMode.OFF)
  void namedColumnsGiveWhatTheWholeRowGives(@ForAll("functions") List<String> functions) {
    String code = COMPARE + "'differ: ' + " + functions + ".filter(differs).join('\\n')";
    assertThat(new Cli(Path.of("target")).eval(code).strip()).isEqualTo("differ:");
  }
}
