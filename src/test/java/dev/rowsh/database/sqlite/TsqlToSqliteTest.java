package dev.rowsh.database.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TsqlToSqliteTest {
  private static final String CONNECT = "const db = connect('t.db', {tsql: true}); ";

  private Cli cli;

  @BeforeEach
  void open(@TempDir Path folder) {
    cli = new Cli(folder);
    cli.eval(
        """
        connect('t.db').exec(`CREATE TABLE T (a nvarchar(9), b varchar(9), n int, price decimal(9,2), day date, x, y);
          INSERT INTO T VALUES ('1', '2 ', 3, 5, '2021-03-04', 1, 2), ('7', NULL, 4, 1.25, NULL, 1, 2);
          CREATE TABLE "stg.U" (a int); INSERT INTO "stg.U" VALUES (8); CREATE TABLE Empty (a int)`)""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      value = {
        "TRUNCATE TABLE [dbo].[T] truncate table Shop.stg.U SELECT (SELECT COUNT(*) FROM T) + COUNT(*) FROM stg.U => 0",
        "SET NOCOUNT ON DELETE T WHERE a <> N'dbo.x' SELECT COUNT_BIG(*) FROM T => 0",
        "DELETE FROM Missing; SELECT 1 => 1",
        "CREATE TABLE New (a int) INSERT New VALUES (1) DELETE FROM New SELECT COUNT(*) FROM New => 0",
        "INSERT INTO stg.U SELECT 1 UNION SELECT 2 UPDATE stg.U SET a = a + U.a SELECT SUM(U.a) FROM stg.U => 22",
        "SELECT TOP 1 dbo.T.a + ISNULL(T.b, 'x') FROM dbo.T WITH (NOLOCK) ORDER BY n DESC => 7x",
        "IF OBJECT_ID('dbo.No', 'U') IS NOT NULL DROP TABLE dbo.No SELECT 1 => 1",
        "CREATE TABLE K (Id int IDENTITY(1,1), Note nvarchar(max)) INSERT INTO K (Note) OUTPUT inserted.Id AS n VALUES (1) => 1",
        "SELECT (SELECT TOP (1) n FROM T ORDER BY n DESC) /* a /* b */ c */ => 4",
        "SELECT COUNT(*) FROM (SELECT TOP 1 n FROM T UNION ALL SELECT TOP 1 n FROM T) u => 2",
        "SELECT a + a FROM T => 11",
        "SELECT a + a + n FROM T => 14",
        "SELECT n + a + a FROM T => 5",
        "SELECT (n) + N'1' + a FROM T => 5",
        "SELECT LEN(b) + n FROM T => 4",
        "SELECT (a) + CASE WHEN n + n > 1 THEN LEFT(b, 1) END + CAST(n * 111 AS varchar(max)) FROM T => 12333",
        "SELECT p + q FROM (SELECT MAX(a) AS p, MIN(a) AS q FROM T) s => 71",
        "SELECT x - y FROM T => -1",
        "SELECT price / 2 FROM T => 2.5",
        "SELECT n / 2 FROM T => 1",
        "SELECT CAST(n AS decimal(9, 2)) / 2 FROM T => 1.5",
        "SELECT CAST(LEFT('123', 2) AS int) + CAST('' AS int) => 12",
        "SELECT CAST(1.26 AS numeric(9, 1)) => 1.3",
        "SELECT CAST('abcdef' AS varchar(2)) + RIGHT('xyz', 1) => abz",
        "SELECT CAST(n AS bit) + CAST('False' AS bit) FROM T => 1",
        "SELECT UPPER('Côte') + LOWER('ÅI') + ISNULL(UPPER(NULL), '-') + ISNULL(UPPER(''), '?') => CÔTEåi-",
        "SELECT AVG(n) FROM T => 3",
        "SELECT a = a + 'x', n FROM T => 1x"
      })
  void theAnswerIsSqlServers(String sql, String first) {
    assertThat(cli.eval(CONNECT + "String(db.firstRow(`" + sql + "`)[0])")).isEqualTo(first);
  }

  @Test
  void boundValuesKeepTheirTypes() {
    assertThat(cli.eval(CONNECT + "db.query('SELECT ? + ? AS a, ? + ? AS b', 1, 2, '1', '2')"))
        .isEqualTo("a,b\n3,12");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      value = {
        "SELECT CAST('abc' AS int) => cannot convert 'abc' to a number",
        "SELECT CAST('1,5' AS decimal(9, 2)) => cannot convert '1,5' to a number",
        "SELECT CAST(a AS date) FROM T => would make a number",
        "SELECT day + 1 FROM T => would take the date",
        "DELETE FROM T WHERE day < GETDATE() - 30 => would take the date",
        "SELECT x + y FROM T => cannot tell whether",
        "SELECT a FROM T WHERE a LIKE '[0-9]%' => GLOB",
        "DELETE old FROM T AS old => syntax error",
        "TRUNCATE TABLE stg.T => it has rows",
        "DELETE FROM stg.Empty DELETE FROM dbo.Empty => needs both"
      })
  void whatSqliteWouldGetWrongIsRefused(String sql, String reason) {
    assertThat(cli.fail(CONNECT + "db.exec(`" + sql + "`)")).contains(reason);
  }

  @Test
  void anEmptyTableMayLeaveOutItsSchema() {
    cli.eval(CONNECT + "for (const a of [1, 2]) rows([{a}]).into(db.table('[stg].[Empty]'))");
    assertThat(cli.eval("connect('t.db').table('Empty')")).isEqualTo("a\n1\n2");
  }
}
