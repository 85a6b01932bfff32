package dev.rowsh.excel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A saved script stops when a sheet has outgrown the range that it reads. */
class OutgrownRangeTest {
  @TempDir Path folder;

  private void sheet(String values) {
    new Cli(folder).eval("rows([" + values + "].map(N => ({N}))).into(excel('a.xlsx', 'S'))");
  }

  private void save(String source) {
    new Cli(folder).withInput(source + ".into(csv('out.csv'))\n.save job.js\n").run();
  }

  private Cli.Run replay() {
    return new Cli(folder).run("run", "job.js");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "excel('a.xlsx', 'S$A1:A3')",
        "excel('*.xlsx', 'S$A1:A3')",
        "workbook('a.xlsx').table('S$A1:A3')",
        "workbook('a.xlsx').query('SELECT * FROM [S$A1:A3]')"
      })
  void stopsAtNewRowsBelowTheRange(String source) {
    sheet("1, 5");
    save(source);
    sheet("7, 9");
    assertThat(replay().status()).isZero();
    for (String grown : new String[] {"1, 5, 8", "1, 5, null, 8"}) {
      sheet(grown);
      Cli.Run run = replay();
      assertThat(run.status()).isEqualTo(1);
      assertThat(run.err()).contains("leaves out 1 row", "'S$A1:A'", "{rowsBelow: 1}");
      assertThat(folder.resolve("out.csv")).hasContent("N\n7\n9\n");
    }
  }

  @Test
  void allowsAsManyRowsAsTheSessionLeftOut() {
    sheet("1, 5, 6");
    save("excel('a.xlsx', 'S$A1:A3')");
    sheet("2, 5, 7, null, null, 99");
    assertThat(replay().status()).isZero();
    sheet("2, 5, 1, 8");
    assertThat(replay().err()).contains("leaves out 2 rows");
  }

  @Test
  void aRangeWithoutALastRowGrows() {
    sheet("1, 5");
    save("excel('a.xlsx', 'S$A1:A')");
    sheet("1, 5, 8");
    assertThat(replay().status()).isZero();
    assertThat(folder.resolve("job.js")).content().doesNotContain("rowsBelow");
    assertThat(folder.resolve("out.csv")).hasContent("N\n1\n5\n8\n");
  }
}
