package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Codes that look like numbers reach a text column through SQL as their file spelt them. */
class SpeltSqlTest extends DatabaseFixture {
  private String file = "test.db";

  @Override
  String target() {
    return file;
  }

  @BeforeEach
  void writeFiles() throws IOException {
    Files.writeString(
        folder.resolve("k.csv"),
        "Id,One,Two,Whole,Name\n1,250.1,250.10,7,x\n2,401,250.1,,y\n3,,3.25,9,z\n");
  }

  private static String load(String query) {
    return create("a", "Code varchar(20)")
        + "csv('k.csv').sql(`"
        + query
        + "`).into(a); print(list(a))";
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      value = {
        "SELECT One AS Code FROM input UNION SELECT Whole FROM input => 250.1 401 7 9 null",
        "SELECT One AS Code FROM input UNION ALL SELECT Whole FROM input => 250.1 401 7 9 null null",
        "SELECT coalesce(One, Two) AS Code FROM input WHERE Id > 1 => 3.25 401",
        "SELECT CASE WHEN Id = 2 THEN Two ELSE Whole END AS Code FROM input => 250.1 7 9",
        "SELECT coalesce(Two, 0) AS Code FROM input => 250.1 250.10 3.25",
        "SELECT One AS Code FROM input UNION ALL SELECT Name FROM input => 250.1 401 null x y z",
        "SELECT * FROM (SELECT Two AS Code FROM input) => 250.1 250.10 3.25",
        "WITH n AS (SELECT *, row_number() OVER (ORDER BY Id) AS r FROM input) SELECT Two AS Code FROM n WHERE r > 1 => 250.1 3.25",
        "SELECT Two AS Code FROM input UNION ALL SELECT Two FROM input WHERE Id = 1 => 250.1 250.10 250.10 3.25",
        "SELECT CAST(One AS decimal(9, 2)) AS Code FROM input => 250.10 401.00 null",
        "SELECT max(One) AS Code FROM input => 401",
        "SELECT min(Two) AS Code FROM input WHERE Id < 3 => 250.10",
        "SELECT max(Two) AS Code FROM input GROUP BY Id > 2 => 250.10 3.25",
        "SELECT One + 1 AS Code FROM input => 251.1 402.0 null"
      })
  void aQueryKeepsTheSpelling(String query, String codes) {
    assertThat(eval(load(query))).isEqualTo(codes);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT One AS Code FROM input UNION SELECT Two FROM input",
        "SELECT coalesce(One, Two) AS Code FROM input",
        "SELECT lag(Two) OVER (ORDER BY Id) AS Code FROM input",
        "SELECT DISTINCT Code FROM (SELECT Two AS Code FROM input)"
      })
  void mergedSpellingsAreRefused(String query) {
    assertThat(fail(load(query))).contains("in more than one way", "types");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO rowsh_a VALUES (?, ?)",
        "INSERT INTO rowsh_a (Code, n) SELECT ?, ? + 0",
        "INSERT INTO main.rowsh_a (\"Code\", n) VALUES (?, ?)"
      })
  void aCommandSendsTheSpellingToTextColumns(String insert) {
    assertThat(
            eval(
                create("a", "Code varchar(20), n real")
                    + "const k = csv('k.csv'); k.into(db.command('"
                    + insert
                    + "', 'Two', 'Two'));"
                    + "k.limit(1).into(db.command('UPDATE rowsh_a SET n = ? WHERE Code = ?', 'Id', 'Two'));"
                    + "print(list(a))"))
        .isEqualTo("250.10|1 250.1|250.1 3.25|3.25");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      value = {
        "INSERT INTO rowsh_a VALUES (?, 1), (?, 2) => 250.1|1 250.1|2 250.1|9",
        "INSERT INTO rowsh_a SELECT ?, 1 UNION ALL SELECT ?, 2 => 250.1|1 250.1|2 250.1|9",
        "INSERT INTO rowsh_a AS a (n, Code) VALUES (? * 0, coalesce(NULL, ?)) => 250.1|0 250.1|9",
        "INSERT INTO rowsh_a VALUES (CASE WHEN 1 THEN trim(?) ELSE ? END, 1) => 250.1|1 250.1|9",
        "INSERT INTO rowsh_a VALUES (round(?), ? * 0) => 250.0|0 250.1|9",
        "UPDATE rowsh_a SET n = 1 WHERE Code IN ('x', ?, ?) => 250.1|1",
        "UPDATE rowsh_a SET n = 1 WHERE Code NOT IN (?, ?) => 250.1|9",
        "UPDATE rowsh_a SET n = 1 WHERE Code BETWEEN ? AND ? => 250.1|1",
        "UPDATE rowsh_a SET n = 1 WHERE n + 241.1 IN (?, ?) => 250.1|1"
      })
  void aCommandFindsTextColumnsInAnyClause(String command, String expected) {
    assertThat(eval(commandScript(command))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "USING (SELECT 1) s ON false WHEN NOT MATCHED THEN INSERT (n, Code) VALUES (? * 0, ?)",
        "USING (SELECT 1) s ON false WHEN NOT MATCHED THEN INSERT VALUES (?, ? * 0)",
        "USING (SELECT ? AS c, ? AS m) s ON false WHEN NOT MATCHED THEN INSERT VALUES (s.c, s.m * 0)",
        "USING (VALUES (?, ?)) AS s (m, c) ON false WHEN NOT MATCHED THEN INSERT VALUES (c, m * 0)"
      })
  void aMergeSendsTheSpellingToTextColumns(String clauses) {
    file = "test.duckdb";
    assertThat(eval(commandScript("MERGE INTO rowsh_a t " + clauses))).isEqualTo("250.1|0 250.1|9");
  }

  /** Runs a command with 250.1, from a column of two decimals, for both of its parameters. */
  private static String commandScript(String command) {
    return create("a", "Code varchar(20), n int")
        + "db.exec(`INSERT INTO rowsh_a VALUES ('250.1', 9)`);"
        + "csv('k.csv').filter('Id == 2').into(db.command(`"
        + command
        + "`, 'Two', 'Two')); print(list(a))";
  }
}
