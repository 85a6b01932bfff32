package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A Date at midnight has two spellings in SQLite, and only one of them matches. */
class SqliteMidnightTest extends DatabaseFixture {
  private static final String TABLES =
      create("a", "id int, day date, at datetime, never datetime, stamp TEXT, note TEXT")
          + create("b", "id int, at date")
          + """
          db.exec(`INSERT INTO rowsh_a VALUES (1, '2024-01-02', '2024-01-02 00:00:00', NULL, '2024-01-02 00:00:00', 'x');
                   INSERT INTO rowsh_b VALUES (1, '2024-01-02')`)
          const d = new Date('2024-01-02')
          const bound = sql => [sql, ...Array(sql.includes('?1') ? 1 : sql.split('?').length - 1).fill(d)]
          """;

  @Override
  String target() {
    return "a.db";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "coalesce(never, at) = ?",
        "? = ifnull(at, '9999-12-31')",
        "at = coalesce(?, never)",
        "at <= coalesce(?, '1900-01-01') AND day >= coalesce(?, '2900-01-01')",
        "datetime(day) = ? AND date(at) = ? AND datetime(at, '+0 days') IN (?)",
        "strftime('%Y-%m-%d', at) = ? AND strftime('%Y-%m-%d %H:%M:%S', day) = ?",
        "substr(at, 1, 10) = ? AND at LIKE ? || '%'",
        "julianday(at) = julianday(?) AND date(?) = day AND at = datetime(?)",
        "(SELECT max(at) FROM rowsh_a) = ?",
        "? IN (SELECT at FROM rowsh_a) AND day IN (SELECT ?)",
        "(id, at) = (1, ?)",
        "(at) = (?)",
        "CASE WHEN id = 1 AND note = 'x' THEN at END = ?",
        "at = CASE WHEN id = 1 AND note = 'x' THEN ? END",
        "CASE at WHEN ? THEN 1 END",
        "nullif(at, ?) IS NULL",
        "(? IS NULL OR at = ?) AND (? IS NULL OR day = ?)",
        "stamp = ?",
        "at BETWEEN ?1 AND ?1",
        "day >= ?1 AND day <= ?1",
        "EXISTS (SELECT 1 FROM (SELECT max(at) AS latest FROM rowsh_a) WHERE latest = ?)",
        "EXISTS (WITH p AS (SELECT ? AS asof) SELECT 1 FROM p WHERE at = asof)",
        "r.at = ? AND EXISTS (SELECT 1 FROM rowsh_b o WHERE o.at = ?)"
      })
  void itMatchesInsideAnExpression(String condition) {
    String query = "`SELECT id FROM rowsh_a r WHERE " + condition + "`";
    assertThat(eval(TABLES + "print(db.query(...bound(" + query + ")).count())")).isEqualTo("1");
  }

  @Test
  void itIsStoredAsItsColumnSpellsIt() {
    assertThat(
            eval(
                TABLES
                    + """
        db.exec(...bound('INSERT INTO rowsh_a (day, at) SELECT ?, ? WHERE 1'))
        db.exec(...bound('INSERT INTO rowsh_a (day, at) VALUES (coalesce(?, 0), coalesce(?, 0))'))
        db.exec(...bound('UPDATE rowsh_a SET at = coalesce(?, at), day = max(?, day) WHERE id = 1'))
        print(list(db.query("SELECT day || ',' || at AS stored, count(*) AS n FROM rowsh_a GROUP BY 1")))
        print(db.query(...bound('SELECT day, at, ? AS asof FROM rowsh_a')).count())
        """))
        .isEqualTo("2024-01-02,2024-01-02 00:00:00|3\n3");
  }

  @Test
  void whereBothSpellingsMeetItFailsAndTheFixWorks() {
    String count =
        "print(db.query(...bound('SELECT id FROM rowsh_a WHERE (day, at) = (%s)')).count())\n";
    Cli.Run run = run(TABLES + count.formatted("date(?), datetime(?)") + count.formatted("?, ?"));
    assertThat(run.out()).isEqualTo("1\n");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("value 1", "date(?)", "datetime(?)");
  }
}
