package dev.rowsh.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlWritesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          TSQL     | SET NOCOUNT ON; UPDATE dbo.Jobs SET Sent = 1; SELECT * FROM Jobs            | Jobs
          TSQL     | DECLARE @n int DELETE TOP (5) FROM [Jobs] OUTPUT deleted.Id                 | Jobs
          TSQL     | SELECT * INTO #w FROM Jobs UPDATE j SET Sent = 1 FROM Jobs j SELECT 1       | j
          TSQL     | SELECT * INTO #w FROM Jobs UPDATE w SET Sent = 1 FROM #w AS w SELECT 1      |
          TSQL     | DECLARE @t TABLE (n int) INSERT INTO @t VALUES (1) SELECT * FROM @t         |
          TSQL     | WITH d AS (SELECT * FROM #w) DELETE FROM d; SELECT 'DELETE FROM Jobs'       |
          TSQL     | SELECT [Update] FROM a INNER MERGE JOIN b ON 1 = 1                          |
          TSQL     | SELECT 1 MERGE #w USING b ON 1 = 1 WHEN MATCHED THEN UPDATE SET n = 1;      |
          TSQL     | INSERT @t OUTPUT inserted.a, 5 INTO dbo.aud VALUES (1); SELECT 1            | aud
          TSQL     | DELETE #w OUTPUT deleted.a INTO @t; SELECT * FROM @t                        |
          TSQL     | SELECT * INTO Copy FROM Jobs; SELECT * FROM Copy                            | Copy
          TSQL     | DROP TABLE IF EXISTS Copy; SELECT 1                                         | Copy
          TSQL     | DROP TABLE IF EXISTS #w CREATE TABLE #w (n int) CREATE INDEX i ON #w (n)    |
          TSQL     | SELECT 1 n INTO #w; UPDATE STATISTICS #w; SELECT n FROM #w                  |
          TSQL     | DELETE TOP (5) PERCENT FROM #w; FETCH NEXT FROM c INTO @n; SELECT @n        |
          STANDARD | WITH gone AS (DELETE FROM jobs RETURNING *) SELECT * FROM gone              | jobs
          SQLITE   | WITH one AS (SELECT 1) UPDATE jobs SET sent = 1 RETURNING id                | jobs
          STANDARD | WITH a AS (SELECT max(update), delete FROM jobs FOR UPDATE) SELECT * FROM a |
          """)
  void findsTheTableThatIsWritten(SqlTokens.Syntax syntax, String sql, String table) {
    assertThat(SqlWrites.table(sql, syntax)).isEqualTo(table);
  }
}
