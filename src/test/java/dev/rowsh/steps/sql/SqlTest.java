package dev.rowsh.steps.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTest {
  private static final String DATA =
      """
      const pay = rows([
        {Id: 1, 'Full Name': 'Ana', Pay: '0.01', Day: '2020-01-05'},
        {Id: 2, 'Full Name': 'Bo', Pay: '0.01', Day: '2021-01-05'},
        {Id: 3, 'Full Name': 'Ana', Pay: '900000000000000.02', Day: null}]).convert({Pay: 'DT_CY', Day: 'DT_DATE'});
      const times = rows([
        {Id: 1, T: '2024-01-01 10:00:00.1234567 +02:00', F: '9999-12-31 23:59:59.9999999'},
        {Id: 2, T: '2024-01-01 08:00:00.1234567 +00:00', F: '2024-01-01 00:00:00.0000001'},
        {Id: 3, T: '2025-01-01 00:00:00.0000001 -03:30', F: null}])
        .convert({T: 'DT_DBTIMESTAMPOFFSET,7', F: 'DT_DBTIMESTAMP2,7'});
      """;

  @TempDir Path folder;

  private String eval(String code) {
    return new Cli(folder).eval(DATA + code).replace('\n', ' ');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "SELECT TOP 1 [Full Name] FROM input WHERE Id > 1;"               | Full Name Bo
          "SELECT ?2 /* a /* ; */ ? */ AS n, $1 AS m", 1, 2                 | n,m 2,1
          "select distinct top (?) [full name] n from [input]", 1           | n Ana
          "SELECT TOP 1 Id FROM input UNION ALL SELECT TOP 1 9 FROM input ORDER BY 1 DESC" | Id 9 1
          "SELECT Id FROM (SELECT TOP 2 * FROM input ORDER BY Id DESC) WHERE Id < 3" | Id 2
          "SELECT '[a] ? TOP 1' top /* ? */ FROM input LIMIT 1 -- ?"        | top [a] ? TOP 1
          "SELECT [10, 20][i.[Id]] n, ['a'] l FROM input i WHERE Id = 2"    | n,l 20,"[""a""]"
          "SELECT Id FROM input WHERE Day > ?", '2020-06-01'                | Id 2
          "SELECT Id FROM input WHERE Day < ?", new Date('2020-06-01')      | Id 1
          "SELECT [Price [USD]]] FROM (SELECT 1 [Price [USD]]])"            | Price [USD] 1
          "SELECT ? v", "x'; --"                                            | v x'; --
          "SELECT Id FROM input WHERE ? IS NULL AND Id = ?", null, 3        | Id 3
          "SELECT Id FROM input WHERE Id = ? AND ? IS NULL", 3, null        | Id 3
          "SELECT * FROM (SELECT Id FROM input) a, o WHERE a.Id = o.Id", {o: times.select('Id').limit(1)} | Id,Id_1 1,1
          "WITH input AS (SELECT max(Id) m FROM input) FROM input"          | m 3
          "SELECT avg(Pay) FROM input"                                      | avg(Pay) 300000000000000.01333333
          "SELECT TOP 1 avg(DISTINCT Pay) FILTER (Id < 3) OVER () a FROM input" | a 0.01000000
          "SELECT Pay / 2 h, Id / 2 f, Pay::DOUBLE / 2 > 0 d FROM input WHERE Id = 3" | h,f,d 450000000000000.010000000000,1.5,true
          "SELECT -Pay * 2 / 3 / 2 q FROM input WHERE Id = 1"               | q -0.003333333334
          "SELECT 'é' e, [Pay] / 4 q FROM input WHERE Id < 3 GROUP BY Pay/4" | e,q é,0.002500000000
          "SELECT avg(Pay / Id) / count(*) q FROM input WHERE Id < 3"       | q 0.0037500000000000
          "SELECT Pay / (Id - 1) q FROM input WHERE Id = 2 AND Pay / (Id - 1) > 0" | q 0.010000000000
          "SELECT median(x) m FROM (VALUES (1.01), (1.02)) t(x)"            | m 1.015000
          "PIVOT input ON [Full Name] IN ('Ana') USING avg(Pay) GROUP BY Id ORDER BY Id" | Id,Ana 1,0.01000000 2, 3,900000000000000.02000000
          "SELECT Pay * ? p FROM input WHERE Id = 3", 1.1                   | p 990000000000000.02200
          """)
  void answers(String arguments, String expected) {
    assertThat(eval("pay.sql(" + arguments + ")")).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT Pya FROM input                  | did you mean 'Pay'?
          SELECT * FROM orders                   | sql(query, {'orders': flow})
          DELETE FROM input                      | only a query can run here
          SELECT 1; SELECT 2                     | exactly one query
          SELECT ?                               | has 1 parameter but was given 0 values
          SELECT TOP 5 PERCENT * FROM input      | LIMIT 10%
          SELECT * FROM read_csv('a.csv')        | disabled
          FROM enable_logging(storage = 'file', storage_path = 'logs') | disabled
          COPY input TO 'b.csv'                  | only a query can run here
          ATTACH 'b.duckdb'                      | only a query can run here
          SELECT Pay / (Id - 2) FROM input       | division by zero
          SELECT 1 / (Id - 2) x FROM input       | rows() row 2: sql, column 'x': Infinity
          """)
  void refuses(String query, String message) {
    assertThat(
            new Cli(folder).withFile("a.csv", "a\n1\n").fail(DATA + "pay.sql(\"" + query + "\")"))
        .contains(message);
  }

  @Test
  void repeatedColumnsKeepTheirTypesAndComputedOnesDoNotBorrowThem() {
    assertThat(
            eval(
                "pay.sql('SELECT [Full Name] n, max(Pay), min(Day), repeat(n, 200) AS [Full Name] FROM input GROUP BY 1')"
                    + ".schema().map(column => column.type).join(' ')"))
        .contains("DT_WSTR,255 DT_CY DT_DATE DT_NTEXT");
  }

  @Test
  void offsetsAndSeventhDigitsSurviveJoinsAndGroups() {
    assertThat(
            eval("times.sql('SELECT b.T FROM input a JOIN input b ON a.T = b.T WHERE a.Id = 2')"))
        .isEqualTo("T 2024-01-01 10:00:00.1234567 +02:00 2024-01-01 08:00:00.1234567 +00:00");
    assertThat(eval("times.sql('SELECT max(T) T, max(F) F FROM input')"))
        .isEqualTo("T,F 2025-01-01 00:00:00.0000001 -03:30,9999-12-31 23:59:59.9999999");
  }

  @Test
  void valueThatCouldBeEitherOfTwoIsRefusedUntilItIsCast() {
    assertThat(new Cli(folder).fail(DATA + "times.sql('SELECT min(T) FROM input')"))
        .contains("date_trunc('microsecond', ...)");
    assertThat(eval("times.sql(`SELECT date_trunc('microsecond', min(T)) T FROM input`)"))
        .isEqualTo("T 2024-01-01 08:00:00.123456 +00:00");
  }

  @Test
  void seventhDigitIsComparedWhereTheYearsAllow() {
    assertThat(eval("times.filter('Id > 1').sql('SELECT Id FROM input WHERE F > ?', '2024-01-01')"))
        .isEqualTo("Id 2");
  }
}
