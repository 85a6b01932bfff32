package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A load from a view is watched only if the view may show the table that is loaded. */
class ViewSourcesTest {
  private static final String SCRIPT =
      """
      const db = connect('%s')
      db.exec('CREATE TABLE Jobs (Id INTEGER PRIMARY KEY, Done INTEGER)')
      db.exec('INSERT INTO Jobs VALUES (1, 0), (2, 0)')
      db.exec('CREATE VIEW Waiting AS SELECT Id FROM Jobs WHERE Done = 0')
      db.exec('CREATE VIEW Drawn AS SELECT Id, random() AS Lot FROM Waiting')
      const flow = %s.derive({Done: '1'})
      %s
      flow.into(csv('log.csv')).written
      """;

  @TempDir Path folder;

  @Test
  void aViewMayShowItsTableThroughAMacro() {
    String script =
        SCRIPT.formatted(
            "jdbc:duckdb:",
            "db.table('Waiting')",
            """
            db.exec('CREATE MACRO unfinished() AS TABLE SELECT Id FROM Jobs WHERE Done = 0')
            db.exec('CREATE VIEW Called AS SELECT * FROM unfinished()')
            const called = db.table('Called').derive({Done: '1'})
            called.into(db.table('Jobs'), {mode: 'update', key: 'Id'})
            called.into(csv('called.csv'))
            """);
    assertThat(new Cli(folder).fail(script)).contains("an earlier load of this flow changed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          :memory:      # db.table('Drawn')
          :memory:      # db.query('SELECT * FROM drawn')
          jdbc:duckdb:  # db.table('Drawn')
          """)
  void aViewWhoseRowsVaryLoadsTwiceUnlessItsTableIsLoaded(String url, String source) {
    Cli cli = new Cli(folder);
    assertThat(cli.eval(SCRIPT.formatted(url, source, "flow.into(db.table('Other'))")))
        .isEqualTo("2");
    String update = "flow.drop('Lot').into(db.table('Jobs'), {mode: 'update', key: 'Id'})";
    assertThat(cli.fail(SCRIPT.formatted(url, source, update)))
        .contains("an earlier load of this flow changed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          db.table('Jobs')                 # UPDATE Jobs SET Id = Id + 9 WHERE Id = 2 # true
          db.table('Drawn')                # UPDATE Jobs SET Done = 1         # true
          db.query('SELECT Id FROM Jobs')  # INSERT INTO Relay VALUES (new.Id) # true
          db.table('Steps')                # INSERT INTO Relay VALUES (new.Id) # true
          db.table('Drawn')                # DELETE FROM Steps                # false
          """)
  void aLoadIsFollowedThroughTriggersAndCascades(String source, String action, boolean stops) {
    String load =
        """
        db.exec(`CREATE TABLE Sent (Id int); CREATE TABLE Relay (Id int);
          CREATE TRIGGER relayed AFTER INSERT ON Relay BEGIN DELETE FROM Jobs WHERE Id = new.Id; END;
          CREATE TRIGGER sent AFTER INSERT ON Sent BEGIN %s; END`)
        flow.select('Id').into(db.table('Sent'))
        """
            .formatted(action);
    String script =
        SCRIPT
            .formatted(":memory:", source, load)
            .replace(
                "const flow",
                "db.exec('CREATE TABLE Steps (Id int REFERENCES Jobs ON DELETE CASCADE); INSERT INTO Steps VALUES (1)')\nconst flow")
            .replace("derive({Done: '1'})", "derive({Next: 'Id + 1'})");
    if (stops) {
      assertThat(new Cli(folder).fail(script)).contains("an earlier load of this flow changed");
    } else {
      assertThat(new Cli(folder).eval(script)).isEqualTo("2");
    }
  }
}
