package dev.rowsh.database.tsql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TsqlToSqliteTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      value = {
        "TRUNCATE TABLE [dbo].[T] truncate table Shop.stg.T => DELETE FROM \"T\"; DELETE FROM \"stg.T\"",
        "SET NOCOUNT ON DELETE T WHERE a = N'dbo.x' => DELETE FROM T WHERE a = 'dbo.x'",
        "DELETE FROM Missing; SELECT 1 => SELECT 1",
        "CREATE TABLE Missing (a int) DELETE FROM Missing => CREATE TABLE Missing (a int); DELETE FROM Missing",
        "INSERT INTO T SELECT 1 UNION SELECT 2 UPDATE T SET a = 1 => INSERT INTO T SELECT 1 UNION SELECT 2; UPDATE T SET a = 1",
        "SELECT TOP 2 dbo.T.a, ISNULL(t.b, 0) FROM dbo.T WITH (NOLOCK) => SELECT \"T\".a, IFNULL(t.b, 0) FROM \"T\" LIMIT 2",
        "SELECT a + ' ' + b, c + 1, LEN(d) FROM T => SELECT a || ' ' || b, c + 1, length(rtrim(d)) FROM T",
        "IF OBJECT_ID('dbo.T', 'U') IS NOT NULL DROP TABLE dbo.T => DROP TABLE IF EXISTS \"T\"",
        "CREATE TABLE T (Id int IDENTITY(1,1), Note nvarchar(max)) => CREATE TABLE T (Id INTEGER PRIMARY KEY, Note nvarchar)",
        "INSERT INTO T (a) OUTPUT inserted.Id AS n VALUES (1) => INSERT INTO T (a) VALUES (1) RETURNING Id AS n"
      })
  void plainFormsAreTranslated(String tsql, String sqlite) {
    assertThat(
            TsqlToSqlite.translate(tsql, name -> !name.equals("Missing")).replaceAll("\\s+", " "))
        .isEqualTo(sqlite);
  }

  @Test
  void aCastThatSqliteWouldGetWrongIsRefused() {
    assertThatThrownBy(() -> TsqlToSqlite.translate("SELECT CAST(a AS date) FROM T", name -> true))
        .hasMessageContaining("would make a number");
  }
}
