package dev.rowsh.shell.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.verbs.Verbs;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jline.utils.AttributedString;
import org.junit.jupiter.api.Test;

class SyntaxColoursTest {
  private final SyntaxColours colours = new SyntaxColours(Verbs.api().verbs());

  /** The text that is coloured as a column. */
  private String columnsIn(String code) {
    AttributedString coloured = colours.of(code);
    assertThat(coloured.toString()).isEqualTo(code);
    return IntStream.range(0, code.length())
        .filter(i -> coloured.styleAt(i).equals(Palette.TOUCHED))
        .mapToObj(i -> code.substring(i, i + 1))
        .collect(Collectors.joining());
  }

  @Test
  void coloursSsisOnlyWhereAStringIsARule() {
    assertThat(
            columnsIn(
                "f.derive({'K': 'LEN(A) + \"t\"', J: row => 'x'}, {name: 'n'}).filter(\"B == \\\"t\\\"\").select('s')"))
        .isEqualTo("AB");
    assertThat(columnsIn("const rule = ssis`A + ${js} + [B]`")).isEqualTo("A[B]");
    assertThat(columnsIn("= UPPER(A)")).isEqualTo("A");
  }

  @Test
  void copesWithEveryUnfinishedLine() {
    String line = "f.filter(ssis`A${{a: [1]}}\"`).derive({B: \"\\\"x\", ...c}) /* é😀 */ }`${'";
    for (int end = 0; end <= line.length(); end++) {
      columnsIn(line.substring(0, end));
    }
  }
}
