package dev.rowsh.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rejects that go to a workbook without naming a sheet. */
class RejectsSheetTest {
  private static final String LOAD =
      "rows([{A: '1'}, {A: '%s'}]).convert({A: 'int'}).into(csv('z.csv'), {rejects: excel('c.xlsx')});";

  @Test
  void theOnlySheetIsNotOverwritten(@TempDir Path folder) {
    Cli cli = new Cli(folder);
    cli.eval("rows([{K: 'keep'}]).into(excel('c.xlsx', 'Data'))");
    assertThat(cli.fail(LOAD.formatted("2"))).contains("excel('c.xlsx', 'Rejects')");
    assertThat(cli.eval("print(excel('c.xlsx').toArray()[0].K)")).isEqualTo("keep");
  }

  @Test
  void anEarlierRunsRejectsAre(@TempDir Path folder) {
    Cli cli = new Cli(folder);
    String count = "print(excel('c.xlsx').count())";
    assertThat(cli.eval(LOAD.formatted("x") + count)).isEqualTo("1");
    assertThat(cli.eval(LOAD.formatted("2") + count)).isEqualTo("0");
    assertThat(cli.eval(LOAD.formatted("y") + count)).isEqualTo("1");
  }
}
