package dev.rowsh.steps.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateShiftsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          2024-01-31 10:00:00.1234567 # W + INTERVAL 1 MONTH x FROM input                  # 2024-02-29 10:00:00.1234567
          1960-01-31 10:00:00.1234567 # INTERVAL 1 DAY + W - INTERVAL 1 HOUR x FROM input  # 1960-02-01 09:00:00.1234567
          2024-01-01 10:00:00.1234567 # date_add(W, to_days(-1 + 2)) x FROM input          # 2024-01-02 10:00:00.1234567
          2024-01-01 10:00:00.1234567 # W + to_days(1) x FROM input GROUP BY w + to_days(1) # 2024-01-02 10:00:00.1234567
          2024-01-01 10:00:00.1234567 # W::TIMESTAMP + INTERVAL 500 YEAR x FROM input      # 2524-01-01 10:00:00.123456
          2024-01-01 10:00:00.1234567 # year(W::DATE + INTERVAL 500 YEAR) x FROM input     # 2524
          2024-01-01 10:00:00.1234567 # epoch(W + to_days(1) - W)::INT x FROM input        # 86400
          9999-01-01 10:00:00.1234560 # W + INTERVAL 1 DAY x FROM input                    # 9999-01-02 10:00:00.123456
          """)
  void anIntervalKeepsTheSeventhDecimal(String value, String query, String expected) {
    String script = "rows([{W: '%s'}]).convert({W: 'DT_DBTIMESTAMP2,7'}).sql('SELECT %s')";
    assertThat(new Cli(folder).eval(script.formatted(value, query))).startsWith("x\n" + expected);
  }
}
