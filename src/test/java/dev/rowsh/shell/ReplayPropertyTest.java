package dev.rowsh.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

class ReplayPropertyTest {
  private static final String START =
      """
      const source = csv('in.csv')
      let flow = source
      const list = [3, 1]
      const tally = {n: 0}
      var a = 1, b = 2
      function bump() { return ++tally.n }
      const next = (() => { let hidden = 0; return () => ++hidden })()
      const endless = (function* () { for (let n = 0; ; n++) yield n })()
      """;
  private static final String STATE =
      """
      print(JSON.stringify([a, b, typeof c, typeof c === 'number' ? c : 0, list, tally, vars, next(), endless.next().value,
        typeof f === 'function' ? f() : 0, typeof K === 'function' ? K.n : 0, flow.toArray()]))
      """;
  // X and Y stand for names, and # for a digit.
  private static final List<String> STATEMENTS =
      List.of(
          "const X = #",
          "let X = Y * # // why",
          "let X",
          "var X = Y",
          "X = Y + #",
          "X++",
          "const [X, {k: c}] = [Y, {k: #}]",
          "let X = #, c = X",
          "[a, b] = [b, a]",
          "const X = #; X + 1",
          "for (var X = 0; X < #; X++) list.push(X)",
          "if (X > #) {\n  Y = 0\n} else {\n  Y = 1\n}",
          "function f() { return a + # }",
          "const f = () => #",
          "const X = f()",
          "class K { static n = # }",
          "X + Y",
          "(X, #)",
          "`${X}`.length",
          "-X",
          "{n: X}",
          "#\nconst X = _",
          "X + #\n_ * 2\nlist.push(_)",
          "list.sort()",
          "list.length",
          "list.slice(1)",
          "bump()",
          "next()",
          "list.map(next)",
          "endless.next()",
          "tally.n += #",
          "vars.V = #",
          "flow.count()",
          "flow",
          "const flow = source.derive({Unit: 'Amount / Qty'})",
          "const flow = flow.derive({V: '@V'})",
          "const flow = flow\n  .filter(ssis`Qty != ${#}`)\n  // more\n  .derive({Next: () => bump()})",
          "flow.derive({N: next})",
          "flow.limit(#)\nconst flow = _",
          "source\n= LEN(Name)",
          "const X = missing",
          "flow.select('missing')",
          "const X = (",
          "1 +* 2",
          "const X = #\n.undo",
          "list.push(#); tally.k = #\n.undo",
          "vars.V = #\n.undo",
          "// a remark");

  private Path folder;

  @BeforeProperty
  void makeFolder() throws IOException {
    folder = Files.createTempDirectory("replay");
    Files.writeString(
        folder.resolve("in.csv"),
        "Name;Qty;Amount;Day\nAnn;3;10,50;13/01/2024\nBob;7;20,25;02/03/2024\n");
  }

  @AfterProperty
  void deleteFolder() throws IOException {
    for (String name : List.of("in.csv", "saved.js", "")) {
      Files.deleteIfExists(folder.resolve(name));
    }
  }

  @Provide
  Arbitrary<List<String>> sessions() {
    Arbitrary<String> name = Arbitraries.of("a", "b", "c");
    return Combinators.combine(
            Arbitraries.of(STATEMENTS), name, name, Arbitraries.integers().between(0, 9))
        .as(
            (statement, x, y, digit) ->
                statement.replace("X", x).replace("Y", y).replace("#", digit.toString()))
        .list()
        .ofMinSize(10)
        .ofMaxSize(25);
  }

  @Property(tries = 20, seed = "6", shrinking = ShrinkingMode.OFF)
  void aSavedSessionReplaysToTheSameState(@ForAll("sessions") List<String> statements)
      throws IOException {
    String live;
    try (Transcript shell = new Transcript(folder, 80)) {
      shell.run(START);
      statements.forEach(shell::run);
      Transcript.Reply state = shell.run(STATE);
      assertThat(state.succeeded()).as(state.text()).isTrue();
      live = state.text();
      shell.run(".save --force saved.js");
    }
    String script = Files.readString(folder.resolve("saved.js"));
    Cli.Run replay = new Cli(folder).run("run", "saved.js");
    // A failure that changed something cannot be replayed, and the script says so.
    Assume.that(!script.contains("NOT REPLAYED"));
    assertThat(replay.out() + replay.err()).as(script).isEqualTo(live);
  }
}
