package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NullDefaultsTest {
  @TempDir Path folder;

  private static String table(String file, String columns) {
    return "const db = connect('%s'), t = db.table('T'); db.exec(`CREATE TABLE T (Id int, %s)`);\n"
        .formatted(file, columns);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.db", "a.duckdb"})
  void aNullGetsTheDefaultOnlyWhenAsked(String file) {
    assertThat(
            new Cli(folder)
                .eval(
                    table(
                            file,
                            "S varchar(9) DEFAULT 'null', N decimal(5,2) DEFAULT 1.5, Z varchar(9) DEFAULT NULL")
                        + """
                    const flow = rows([{Id: 1, S: null, N: null, Z: null}, {Id: 2, S: 'x', N: 2, Z: 'z'}]).cache()
                    flow.into(t, {keepNulls: false})
                    flow.limit(1).into(t)
                    t
                    """))
        .endsWith("1,null,1.50,\n2,x,2.00,z\n1,,,");
  }

  @Test
  void aFixedDefaultIsTheValueThatTheDatabaseGivesIt() {
    String columns = "A text DEFAULT 007, B text DEFAULT true, C real DEFAULT (CAST(1.5 AS int))";
    assertThat(
            new Cli(folder)
                .eval(
                    table("a.db", columns)
                        + "rows([{Id: 1, A: null, B: null, C: null}]).into(t, {keepNulls: false}); t"))
        .endsWith("1,7,1,1");
  }

  @Test
  void theClockIsReadFromTheDatabase() {
    assertThat(
            new Cli(folder)
                .eval(
                    table(
                            "a.db",
                            "At datetime NOT NULL DEFAULT CURRENT_TIMESTAMP, Day date DEFAULT CURRENT_DATE, Made datetime NOT NULL DEFAULT (datetime('now'))")
                        + """
                    rows([{Id: 1, At: null, Day: null, Made: null}]).into(t, {keepNulls: false})
                    db.query("SELECT count(*) AS N FROM T WHERE At > datetime('now', '-1 hour') AND Day >= date('now', '-1 day')")
                    """))
        .endsWith("N\n1");
  }

  @ParameterizedTest
  @CsvSource({"a.db,(hex(randomblob(16)))", "a.duckdb,uuid()"})
  void aComputedDefaultIsComputedForEachRow(String file, String random) {
    assertThat(
            new Cli(folder)
                .eval(
                    table(
                            file,
                            "U varchar(40) NOT NULL DEFAULT %s, N int DEFAULT (1 + 2), S text DEFAULT CURRENT_DATE, D date DEFAULT CURRENT_TIMESTAMP"
                                .formatted(random))
                        + """
                    rows(Array.from({length: 2500}, (_, Id) => ({Id, U: null, N: Id ? null : 7, S: null, D: null}))).into(t, {keepNulls: false})
                    db.query('SELECT count(DISTINCT U) AS U, sum(N) AS N, count(*) FILTER (WHERE S = CAST(D AS text)) AS S FROM T')
                    """))
        .endsWith("2500,7504,2500");
  }

  @Test
  void aLiteralThatOnlyTheDatabaseReadsIsComputed() {
    assertThat(
            new Cli(folder)
                .eval(
                    table(
                            "a.duckdb",
                            "B boolean DEFAULT false, D date DEFAULT 'epoch', F real DEFAULT 0.1, U varchar DEFAULT uuid(), T timestamp DEFAULT now()")
                        + "rows([{Id: 1, B: null, D: null, F: null, U: null, T: null}]).into(t, {keepNulls: false}); t.select('B', 'D', 'F')"))
        .endsWith("false,1970-01-01,0.1");
  }

  @Test
  void sqliteTakesANameAsADefaultText() {
    assertThat(
            new Cli(folder)
                .eval(
                    table("a.db", "A text DEFAULT none, B text DEFAULT \"it's\"")
                        + "rows([{Id: 1, A: null, B: null}]).into(t, {keepNulls: false}); t"))
        .endsWith("1,none,it's");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "mode: 'upsert', key: 'Id'"})
  void theReturnedRowsHaveTheDefaults(String mode) {
    assertThat(
            new Cli(folder)
                .eval(
                    table(
                            "a.db",
                            "K INTEGER PRIMARY KEY AUTOINCREMENT, S varchar(9) DEFAULT 'new', N int DEFAULT 9")
                        + """
                    rows([{Id: 1, Status: null, N: null}, {Id: 2, Status: 'x', N: null}])
                      .into(t, {keepNulls: false, returning: 'K', map: {S: 'Status'}, %s}).rows
                    """
                            .formatted(mode)))
        .endsWith("Id,Status,N,K\n1,new,9,1\n2,x,9,2");
  }

  @Test
  void anIgnoredBadValueIsNullAndNotTheDefault() {
    assertThat(
            new Cli(folder)
                .eval(
                    table("a.db", "N int DEFAULT 9")
                        + "rows([{Id: 1, N: 'x'}, {Id: 2, N: null}]).into(t, {keepNulls: false, onError: 'ignore'}); t"))
        .endsWith("1,\n2,9");
  }
}
