package dev.rowsh.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A load counts the rows that it wrote and that reading will skip. */
class EmptyRowCountTest {
  private static final String ROWS =
      "rows([{A: 'x', B: 'y'}, {A: null, B: null}, {A: '', B: null}, {A: ' ', B: null}, {A: 'z', B: 'w'}, {}])";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "csv('a.csv')",
        "csv('a.txt', {widths: {A: 3, B: 3}})",
        "excel('a.xlsx', 'S')",
        "json('a.json')",
        "parquet('a.parquet')"
      })
  void theCountsSayWhatIsReadBack(String file) {
    Cli cli = new Cli(folder);
    String kept = cli.eval("const n = " + ROWS + ".into(" + file + "); n.written - (n.empty ?? 0)");
    assertThat(cli.eval(file + ".count()")).isEqualTo(kept);
  }

  @Test
  void theSummaryNamesThemOnlyWhereTheyAreSkipped() {
    Cli cli = new Cli(folder);
    assertThat(cli.run("-e", ROWS + ".into(csv('a.csv'))").err())
        .contains("loaded 6 rows into a.csv (3 empty rows, which reading skips)");
    assertThat(cli.run("-e", ROWS + ".select('B').into(csv('b.csv'))").err())
        .contains("loaded 6 rows")
        .doesNotContain("empty");
    assertThat(cli.eval("csv('b.csv').count()")).isEqualTo("6");
  }
}
