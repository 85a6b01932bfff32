package dev.rowsh.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongInputTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const a = [\n{b: 1},\n\n// ]\n]",
        "const a = `\nit's \\` ( ${ {b: `\n}`}.b\n} \\\n\\${\n`",
        "/*\n/ it's ( `\n*\n/ */",
        "f\n  .a()\n\n  // why\n  .b()",
        "f\n/*\nwhy\n*/\n  .b()",
        "const a = 1 +\n2 +\n// two\n3",
        "if (a)\nb()\nelse if (c)\nd()\nelse\ne()",
        "do {\n}\nwhile (a)",
        "try {\n}\ncatch {\n}",
        "function f()\n{\nreturn /[(]/\n}",
        "= (1 +\nLEN(\")\") + [a)]\n)",
        "f(\n]",
        "f(\n'open"
      })
  void linesOfOneStatementAreOneInput(String statement) {
    assertThat(InputReader.split(statement + "\nnext"))
        .containsExactly(
            new Input(statement, 1), new Input("next", (int) statement.lines().count() + 1));
  }

  @Test
  void undoTakesBackOneItemAtAnyDepth() {
    try (Transcript shell = new Transcript(folder, 80)) {
      shell.run("const a = [{b: [1]}], m = new Map()");
      for (String change : List.of("a.push({c: 2})", "a[0] = 3", "a[0].b.push(4)", "m.set(5, 6)")) {
        shell.run(change + "\n.undo");
        assertThat(shell.run("JSON.stringify([a, ...m])").text()).contains("[[{\"b\":[1]}]]");
      }
    }
  }

  @Test
  void undoAndSaveWorkAmongManyNames() throws IOException {
    try (Transcript shell = new Transcript(folder, 80)) {
      shell.run(
          IntStream.range(0, 120)
              .mapToObj(i -> "const v" + i + " = [" + i + "]")
              .collect(Collectors.joining("\n")));
      shell.run("v3.push(9)\n.undo\nv4 = 'new'\n.undo\nglobalThis['v' + 5] = 0\n.undo");
      assertThat(shell.run("[v3, v4, v5].join()").text()).contains("3,4,5");
      shell.run("v6.length\nv7.push(1)\n.save s.js");
    }
    assertThat(Files.readString(folder.resolve("s.js"))).endsWith("[119]\nv7.push(1)\n");
  }
}
