package dev.rowsh.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsh.data.DataType;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DuckTest {
  private final Duck duck = new Duck();

  @AfterEach
  void close() {
    duck.close();
  }

  @Test
  void ignoresTheMachinesZoneAndNeverFetchesAnExtension() {
    assertThat(duck.value("SELECT (TIMESTAMPTZ '2024-01-01 01:00:00+01')::VARCHAR"))
        .isEqualTo("2024-01-01 00:00:00+00");
    assertThat(duck.value("SELECT current_setting('autoinstall_known_extensions')"))
        .isEqualTo("false");
    assertThat(duck.value("SELECT current_setting('autoload_known_extensions')"))
        .isEqualTo("false");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void spillsWhereOnlyItsOwnerCanLook() throws IOException {
    Path folder = Path.of(duck.value("SELECT current_setting('temp_directory')")).getParent();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
        .isEqualTo("rwx------");
  }

  @Test
  void sealedDatabaseReadsNoFile(@TempDir Path folder) throws IOException {
    String file = Files.writeString(folder.resolve("a.csv"), "a\n1\n").toString();
    duck.seal();
    assertThatThrownBy(() -> duck.count("read_csv(?)", file)).hasMessageContaining("disabled");
  }

  @Test
  void failureInMidStreamIsNotTheEnd() {
    ResultReader reader =
        duck.stream("SELECT if(i = 600000, error('late'), i) FROM range(700000) t(i)", 700_000);
    assertThatThrownBy(
            () -> {
              while (reader.next() != null) {}
            })
        .hasMessage("late");
  }

  @Test
  void takesMoreMemoryForRowsThatCannotSpill() {
    String limit = "SELECT current_setting('memory_limit')";
    duck.execute("SET memory_limit = '10MB'");
    assertThat(duck.value("SELECT len(list(i)) FROM range(3000000) t(i)")).isEqualTo("3000000");
    assertThat(duck.value(limit)).isEqualTo("732.4 MiB");
  }

  @Test
  void cancelStopsAQuery() {
    CompletableFuture<Long> endless =
        CompletableFuture.supplyAsync(() -> duck.count("range(1000000000000000)"));
    while (!endless.isDone()) {
      duck.cancel();
      Thread.onSpinWait();
    }
    assertThatThrownBy(endless::join).hasCauseInstanceOf(RowshException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "'0.01, 0.01, 0.00', 0.006667",
    "'-0.01, -0.01, 0.00', -0.006667",
    "'12345678901234567890.12, 0.01', 6172839450617283945.065000"
  })
  void averagesDecimalsWithoutADouble(String values, String expected) {
    String average = DecimalSql.average("sum(x)", "count(x)", DataType.numeric(22, 2));
    assertThat(
            duck.value(
                "SELECT " + average + " FROM unnest([" + values + "]::DECIMAL(22,2)[]) t(x)"))
        .isEqualTo(expected);
  }

  @Test
  void valuesThatNoSsisTypeHoldsAreProblems() {
    ResultReader.Rows rows =
        duck.run(
                "SELECT 1 / 0, DATE 'infinity', TIMESTAMP '10000-01-01', TIME '24:00:00',"
                    + " TIMESTAMP_NS '2020-01-01 00:00:00.123456789', 170141183460469231731687303715884105727")
            .next();
    assertThat(rows.problems()).allSatisfy(problems -> assertThat(problems.get(0)).isNotNull());
  }
}
