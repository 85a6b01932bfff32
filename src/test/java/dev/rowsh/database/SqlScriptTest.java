package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsh.syntax.SqlTokens;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlScriptTest {
  private static List<String> split(String script, SqlTokens.Syntax syntax) {
    return SqlScript.split(script, syntax).stream().map(SqlScript.Piece::sql).toList();
  }

  @Test
  void tsqlIsSplitOnlyAtGoLines() {
    assertThat(
            split(
                "SELECT 1; SELECT [a]]\nGO\n]\r\n go \r\n/* /* */\nGO\n*/ SELECT 2 AS go\nGO 2 -- twice\n",
                SqlTokens.Syntax.TSQL))
        .containsExactly(
            "SELECT 1; SELECT [a]]\nGO\n]",
            "/* /* */\nGO\n*/ SELECT 2 AS go",
            "/* /* */\nGO\n*/ SELECT 2 AS go");
  }

  @Test
  void bodiesAndQuotesKeepTheirSemicolons() {
    List<String> statements =
        List.of(
            "CREATE FUNCTION f() RETURNS int AS $x$ BEGIN RETURN 1; END $x$ LANGUAGE plpgsql",
            "CREATE FUNCTION g() RETURNS int BEGIN ATOMIC SELECT CASE WHEN true THEN 1 END; END",
            "CREATE TRIGGER t BEFORE INSERT ON a EXECUTE FUNCTION f()",
            "SELECT E'\\';', ARRAY[';'] -- ;",
            "CREATE RULE r AS ON INSERT TO a DO (SELECT 1; SELECT 2)");
    assertThat(split(String.join("\n;;", statements), SqlTokens.Syntax.STANDARD))
        .isEqualTo(statements);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Orders", "dbo.Order Lines", "db.[a.b].[c]][d]", "[ padded ]"})
  void aTableNameReadsBackAsItIsWritten(String name) {
    assertThat(TableNames.format(TableNames.parse(name))).isEqualTo(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "dbo.", "a.b.c.d"})
  void anIncompleteTableNameIsRefused(String name) {
    assertThatThrownBy(() -> TableNames.parse(name)).hasMessageContaining("is not a table name");
  }
}
