package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Single values on their way from SQL into a script, and back. */
class FirstRowTest {
  private static final String ROW =
      "const db = connect(':memory:'), row = db.firstRow('SELECT 42 AS MaxId, 0');";

  @TempDir Path folder;

  @Test
  void namesMatchAsInOtherRows() {
    Cli cli = new Cli(folder);
    assertThat(cli.json(ROW + "const {maxid} = row; [row.MaxID, maxid, row[0], row[1]]"))
        .isEqualTo("[42,42,42,0]");
    assertThat(cli.json(ROW + "JSON.parse(JSON.stringify({...row}))"))
        .isEqualTo(cli.json(ROW + "JSON.parse(JSON.stringify(row))"))
        .isEqualTo(cli.json(ROW + "row"))
        .isEqualTo("{\"MaxId\":42}");
    assertThat(cli.fail(ROW + "row.MaxIdd")).contains("'MaxIdd'", "did you mean 'MaxId'?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          db.exec('SELECT ?, ?', 1, x)                    | exec: value 2
          db.query('SELECT ? AS n', x).count()            | query: value 1
          db.firstRow('SELECT ?', x)                      | firstRow: value 1
          rows([{n: 1}]).sql('SELECT ? AS n', x).count()  | sql: value 1
          ssis.eval(ssis`ISNULL(${x})`)                   | ssis: value 1
          vars.Mark = x; ssis.eval('ISNULL(@Mark)')       | vars.Mark
          param('P', () => x)                             | param: fallback's result
          """)
  void undefinedIsAnErrorAndNullIsNot(String code, String place) {
    Cli cli = new Cli(folder);
    assertThat(cli.fail(ROW + "let x;" + code)).contains(place + " is undefined", "write null");
    assertThat(cli.eval(ROW + "let x = null;" + code + "; 'fine'")).isEqualTo("fine");
  }

  @Test
  void aParameterWithoutADefaultIsStillSet() {
    assertThat(new Cli(folder).run("-e", "print(param('P'))", "--set", "P=7").out())
        .isEqualTo("7\n");
  }

  @Test
  void aDryRunListsIt() {
    Cli.Run dry = new Cli(folder).run("-e", ROW + "row[0]", "--dry-run");
    assertThat(dry.out()).isEqualTo("42\n");
    assertThat(dry.err()).contains("dry run: would run firstRow on", "SELECT 42 AS MaxId");
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "ROWSH_TEST_POSTGRES_URL", matches = ".+")
  void aDryRunCallsNoRoutineThatWritesOnPostgres() {
    Cli cli = new Cli(folder);
    String db = connect("ROWSH_TEST_POSTGRES_URL");
    String calls =
        db
            + "print(db.firstRow('CALL rowsh_p(NULL)').n, db.firstRow('SELECT rowsh_f()')[0], db.firstRow('SELECT abs(-7)')[0])";
    cli.eval(
        db
            + """
            db.exec(`DROP SEQUENCE IF EXISTS rowsh_s; CREATE SEQUENCE rowsh_s;
              CREATE OR REPLACE PROCEDURE rowsh_p(INOUT n bigint) LANGUAGE sql AS $$ SELECT nextval('rowsh_s') $$;
              CREATE OR REPLACE FUNCTION rowsh_f() RETURNS bigint LANGUAGE sql AS $$ SELECT nextval('rowsh_s') $$`)
            """);
    assertThat(cli.run("-e", calls, "--dry-run").out()).isEqualTo("null null 7\n");
    assertThat(cli.run("-e", db + "db.query('CALL rowsh_p(NULL)')", "--dry-run").err())
        .contains("runs no procedure", "if (!dryRun)");
    assertThat(cli.run("-e", calls).out()).isEqualTo("1 2 7\n");
    cli.eval(
        db + "db.exec('DROP PROCEDURE rowsh_p; DROP FUNCTION rowsh_f; DROP SEQUENCE rowsh_s')");
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "ROWSH_TEST_MSSQL_URL", matches = ".+")
  void aDryRunCallsNoProcedureOnSqlServer() {
    String calls =
        """
        for (const sql of ['EXEC missing', 'dbo.missing 1', 'DECLARE @n int; EXECUTE @n = missing; SELECT @n', 'DECLARE @n int = 7; SELECT @n'])
          print(db.firstRow(sql)[0])
        """;
    assertThat(
            new Cli(folder).run("-e", connect("ROWSH_TEST_MSSQL_URL") + calls, "--dry-run").out())
        .isEqualTo("null\nnull\nnull\n7\n");
  }

  private static String connect(String variable) {
    return "const db = connect(" + JsLiteral.quote(System.getenv(variable)) + ");\n";
  }
}
