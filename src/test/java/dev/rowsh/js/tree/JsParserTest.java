package dev.rowsh.js.tree;

import static org.assertj.core.api.Assertions.assertThat;

import com.oracle.js.parser.Parser;
import dev.rowsh.js.DeclaredParameters;
import dev.rowsh.js.tree.JsNode.Kind;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pins what this package relies on in GraalJS, none of which is public API. */
class JsParserTest {
  private static Context context() {
    return Context.newBuilder("js").option("engine.WarnInterpreterOnly", "false").build();
  }

  @Test
  void theEngineIsTheOneThatTheAdapterWasWrittenFor() {
    assertThat(Parser.class.getProtectionDomain().getCodeSource().getLocation().getPath())
        .as(
            "after an upgrade, look for new node classes in com.oracle.js.parser.ir, map them in JsParser, and change this version")
        .endsWith("js-language-25.0.4.jar");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          r => r.A['b']            | DECLARE[NAME:r, ARGUMENT:0], RETURN[MEMBER[MEMBER[NAME:r, STRING:A], STRING:b]]
          function (a, b) { b++ }  | DECLARE[NAME:a, ARGUMENT:0], DECLARE[NAME:b, ARGUMENT:1], STATEMENT[ASSIGN:++[NAME:b]]
          ({A: a}) => a            | STATEMENT[DECLARE[OBJECT[PROPERTY[STRING:A, NAME:a]], ARGUMENT:0]], RETURN[NAME:a]
          (...all) => {}           | DECLARE[NAME:all, ARGUMENT:...]
          m() { return new D(null) } | RETURN[NEW[NAME:D, LITERAL:null]]
          () => f?.(`a${-1}`, ...b) | RETURN[CALL:?.[NAME:f, TEMPLATE[STRING:a, UNARY:-[LITERAL:1], STRING], SPREAD[NAME:b]]]
          () => a ? b ?? c : [d]   | RETURN[CONDITIONAL[NAME:a, BINARY:??[NAME:b, NAME:c], ARRAY[NAME:d]]]
          () => { for (a of b) throw a } | BLOCK[FOR_EACH:of[NAME:a, NAME:b, BLOCK[THROW[NAME:a]]]]
          """)
  void functionsGiveTheseTrees(String source, String tree) {
    assertThat(JsParser.function(source)).hasToString("FUNCTION[" + tree + "]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          r => [r, x => r, r => r, function r() { r }]      | 3
          r => { { let r; r } try {} catch (r) { r } r }    | 2
          r => { for (const r of []) r; { var r } r }       | 2
          (r, i = 0) => { var r; r }                        | 2
          r => ({r, a: b.r, [r]: 1, r() {}})                | 3
          """)
  void namesAreResolvedByScope(String source, int mentions) {
    JsNode parameter = JsParser.function(source).child(0).child(0);
    assertThat(parameter.is(Kind.NAME, "r")).isTrue();
    assertThat(parameter.binding().mentions()).hasSize(mentions);
  }

  @Test
  void whatCannotBeParsedHasNoTree() {
    assertThat(JsParser.script("f(")).isNull();
    assertThat(JsParser.function("function max() { [native code] }")).isNull();
  }

  @Test
  void parametersAreFoundWithTheSourceOfTheirDefaults() {
    for (String value :
        List.of(
            "'a'",
            "\"a\" + 'b'",
            "`a${1}`",
            "`a`",
            "() => 'P=' + secret('PW')",
            "() => 'a'",
            "(1 + 2) * (3)",
            "new Date('2020-01-01')",
            "-1.50",
            "true ? 'a' : 'b'",
            "[1, 2]",
            "''")) {
      assertThat(
              DeclaredParameters.of(
                  "#!/bin/rowsh\nlet x = param('A', "
                      + value
                      + " , {}); (param => param('B'))(x.param)"))
          .isEqualTo(new DeclaredParameters(Map.of("A", value), true));
    }
    assertThat(DeclaredParameters.of("['A'].map(param)").complete()).isFalse();
  }

  @Test
  void capturedVariablesAreReadFromEveryKindOfScope() {
    try (Context context = context()) {
      Value function =
          context.eval(
              "js",
              """
              const top = 'top'; var old = 'old'
              function make(argument) {
                { const top = 'out of scope' }
                let local = 'local'
                for (const item of ['item']) {
                  const made = (() => () => [top, old, argument, local, item, late])()
                  return made
                }
                let late
              }
              make('argument')
              """);
      for (String name : List.of("top", "old", "argument", "local", "item")) {
        assertThat(Closures.read(function, name).asString()).isEqualTo(name);
      }
      assertThat(Closures.read(function, "late")).isNull();
      assertThat(Closures.read(function, "absent")).isNull();
    }
  }
}
