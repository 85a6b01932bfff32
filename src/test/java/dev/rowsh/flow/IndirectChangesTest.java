package dev.rowsh.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IndirectChangesTest {
  private static final String SET_UP =
      """
      const db = connect(':memory:')
      db.exec(`CREATE TABLE Jobs (Id INTEGER PRIMARY KEY, Done INTEGER); INSERT INTO Jobs VALUES (1, 0), (2, 0);
        CREATE VIEW Waiting AS SELECT Id FROM Jobs WHERE Done = 0`)
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"db.table('Waiting')", "db.query('SELECT Id FROM waiting')"})
  void aLoadThatChangesItsSourceThroughAViewStopsTheNext(String source) {
    String code =
        SET_UP
            + "const f = "
            + source
            + ".derive({Done: '1'})\nf.into(%s)\nf.into(csv('log.csv')).written";
    Cli cli = new Cli(folder);
    assertThat(cli.fail(code.formatted("db.table('Jobs'), {mode: 'update', key: 'Id'}")))
        .contains("an earlier load of this flow changed");
    assertThat(cli.eval(code.formatted("db.table('Other')"))).isEqualTo("2");
  }

  @Test
  void writingFromAnArrayDoesNotQuietlyEmptyItsBranch() {
    String code =
        SET_UP
            + """
            const open = db.table('Jobs').split({open: 'Done == 0'}).open%s
            for (const job of open.toArray()) db.exec('UPDATE Jobs SET Done = %s WHERE Id = ?', job.Id)
            open.select('Id').into(csv('log.csv')).written
            """;
    Cli cli = new Cli(folder);
    assertThat(cli.fail(code.formatted("", 1))).contains("gave toArray() 2 rows, but has 0");
    assertThat(cli.eval(code.formatted(".cache()", 1))).isEqualTo("2");
    assertThat(cli.eval(code.formatted("", 0))).isEqualTo("2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".join(known, {on: 'Id', type: 'anti'})",
        ".sql('SELECT * FROM input WHERE Id NOT IN (SELECT Id FROM known)', {known})"
      })
  void writingFromAnArrayIntoAReferenceDoesNotQuietlyTakeRowsAway(String step) {
    String code =
        SET_UP
            + "const known = db.table('Jobs'), build = () => rows([{Id: 1}, {Id: 3}, {Id: 4}])"
            + step
            + "\nconst f = build()%s\nrows(f.toArray().slice(1)).into(known)\n%s";
    String load = "f.into(csv('log.csv')).written";
    Cli cli = new Cli(folder);
    assertThat(cli.fail(code.formatted("", load))).contains("gave toArray() 2 rows, but has 1");
    assertThat(cli.eval(code.formatted(".cache()", load))).isEqualTo("2");
    assertThat(cli.eval(code.formatted("", "build()" + load.substring(1)))).isEqualTo("1");
    assertThat(cli.eval(code.formatted("", "f.count()"))).isEqualTo("1");
    assertThat(cli.eval(code.formatted("", "f.toArray(); " + load))).isEqualTo("1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "db.query('SELECT * FROM Jobs WHERE Done = 0')",
        "db.table('Jobs').filter('Done == 0')",
        "db.table('Jobs').filter('Done == 0').lookup(rows([{Id: 1, N: 1}, {Id: 2, N: 2}]), {on: 'Id'})"
      })
  void aSourceMayBeCleanedOrDrainedAfterToArrayButNotEmptied(String source) {
    String code = SET_UP + "const f = " + source + "; f.toArray()\n";
    String change =
        "db.exec('UPDATE Jobs SET Done = 1 WHERE Id <= %s'); f.into(csv('a.csv')).written";
    String drain =
        "const done = db.command('UPDATE Jobs SET Done = 1 WHERE Id = ?', 'Id');"
            + " let rounds = 0; while (f.into(done).written) rounds++; rounds";
    Cli cli = new Cli(folder);
    assertThat(cli.fail(code + change.formatted(2))).contains("gave toArray() 2 rows, but has 0");
    assertThat(cli.eval(code + change.formatted(1))).isEqualTo("1");
    assertThat(cli.eval(code + drain)).isEqualTo("1");
  }
}
