package dev.rowsh.js.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExactDatesTest {
  @TempDir Path folder;

  @Test
  void datesWhoseOffsetsDifferAreNotComparedByTheirWallClocks() {
    Cli cli =
        new Cli(folder)
            .withFile(
                "a.csv",
                """
                A,B,C
                2024-03-31 01:00:00 +01:00,2024-03-31 03:00:00 +02:00,2024-03-31 03:00:00 +01:00
                """);
    String hours = "csv('a.csv').derive({X: r => (%s) / 36e5}).select('X')";
    assertThat(cli.fail(hours.formatted("r.B - r.A"))).contains("differ between 'B' and 'A'");
    assertThat(cli.fail(hours.formatted("r.B.getTime() > +r.A"))).contains("offsetMinutes");
    assertThat(cli.eval(hours.formatted("r.C - r.A"))).isEqualTo("X\n2");
    assertThat(
            cli.eval(
                hours.formatted(
                    "r.B - r.B.offsetMinutes * 60000 - (r.A - r.A.offsetMinutes * 60000)")))
        .isEqualTo("X\n1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          10:00:00.1234567        # d = new Date(r.When)                      # 01 10:00:00.1234567
          10:00:00.1234567        # d = r.When && new Date(r.When)            # 01 10:00:00.1234567
          10:00:00.1234567        # d = copy(r.When)                          # 01 10:00:00.1234567
          10:00:00.1234567        # d = copy(r.When); d.setDate(2)            # 02 10:00:00.1234567
          10:00:00.0004567        # d = r.When; d.setHours(11)                # 01 11:00:00.0004567
          10:00:00.0004567        # d = copy(r.When); d.setHours(0, 0, 0, 0)  # 01 00:00:00
          10:00:00.1234567        # d = r.When; copy(d).setMilliseconds(0)    # 01 10:00:00.1234567
          10:00:00.1234567 +02:00 # d = new Date(r.When); d.setUTCMinutes(5)  # 01 10:05:00.1234567 +02:00
          """)
  void aCopyOrAChangeKeepsWhatItDoesNotSet(String time, String code, String expected) {
    String script =
        """
        const copy = date => new Date(date)
        csv('a.csv').script(r => { let d; %s; r.X = d }, {types: {X: '%s,7'}}).select('X')"""
            .formatted(code, time.contains("+") ? "DT_DBTIMESTAMPOFFSET" : "DT_DBTIMESTAMP2");
    assertThat(new Cli(folder).withFile("a.csv", "When\n2024-01-01 " + time + "\n").eval(script))
        .isEqualTo("X\n2024-01-" + expected);
  }
}
