package dev.rowsh.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A replay tells of a column that the saved session's file did not have. */
class NewColumnTest {
  @TempDir Path folder;

  private void write(String row) {
    new Cli(folder)
        .eval(
            "const one = rows([%s]); one.into(csv('a.csv'), {mode: 'replace'});".formatted(row)
                + "one.into(json('a.json'), {mode: 'replace'});"
                + "one.into(excel('a.xlsx', 'S'), {mode: 'replace'})");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "csv('a.csv')",
        "csv('a.csv', {types: {Id: 'DT_I2'}})",
        "json('a.json')",
        "excel('a.xlsx')",
        "workbook('a.xlsx').query('SELECT * FROM [S$]')"
      })
  void aReplayNamesIt(String source) {
    write("{Id: 1, Name: 'a'}");
    new Cli(folder).withInput("print(" + source + ".count())\n.save job.js\n").run();
    assertThat(new Cli(folder).run("run", "job.js")).isEqualTo(new Cli.Run(0, "1\n", ""));

    write("{Id: 1, Zip: 'x', Name: 'a'}");
    Cli.Run run = new Cli(folder).run("run", "job.js");
    assertThat(run.status()).isZero();
    assertThat(run.err()).containsOnlyOnce("1 column that the saved session's file did not: 'Zip'");
  }

  @Test
  void typesForSomeColumnsSayNothingOfTheOthers() {
    write("{Id: 1, Zip: 'x', Name: 'a'}");
    assertThat(
            new Cli(folder)
                .run("-e", "csv('a.csv', {types: {Id: 'whole', Name: 'text'}}).count()")
                .err())
        .isEmpty();
  }
}
