package dev.rowsh.shell.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.KeptFlow;
import dev.rowsh.runtime.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jline.utils.AttributedString;
import org.junit.jupiter.api.Test;

class ViewportTest {
  private static String screen(Viewport view) {
    return view.lines("keys").stream()
        .map(AttributedString::toString)
        .map(String::stripTrailing)
        .collect(Collectors.joining("\n", "", "\n"));
  }

  @Test
  void scrollsBothWaysAndFinds() {
    Workspace workspace = Workspace.in(Path.of("."), note -> {});
    Schema schema = Schema.of(new Column("N", DataType.I4), new Column("Text", DataType.NTEXT));
    Flow flow =
        KeptFlow.of(
            schema,
            IntStream.rangeClosed(1, 5000).mapToObj(n -> List.of(n, "row " + n)).toList(),
            workspace);
    try (Viewport view = new Viewport(flow)) {
      view.resize(40, 6);
      assertThat(screen(view))
          .isEqualTo(
              """
                 N  Text
             DT_I4  DT_NTEXT
             ─────  ────────
          1      1  row 1
          2      2  row 2
          rows 1-2 of 2,048 or more  keys
          """);
      assertThat(view.find("ROW 2048")).isTrue();
      assertThat(screen(view)).contains("2048   2048  row 2048\n2049   2049  row 2049\n");
      assertThat(view.find("row 2048")).isFalse();
      view.down(1_000_000);
      assertThat(screen(view)).contains("rows 4,999-5,000 of 5,000");
      view.resize(20, 6);
      view.sideways(true);
      view.down(-1_000_000);
      assertThat(screen(view)).startsWith("   Text\n").contains("1  row 1\n");
    }
  }
}
