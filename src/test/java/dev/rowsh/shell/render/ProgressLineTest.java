package dev.rowsh.shell.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  @Test
  void showsABarOnlyWhenTheSizeIsKnown() {
    assertThat(ProgressLine.of("reading a.csv", 5000, 0.5, Duration.ofSeconds(2), 60))
        .isEqualTo("reading a.csv  █████░░░░░  50%  5,000 rows  2,500/s  2.0 s");
    assertThat(ProgressLine.of("loading T", 5000, Double.NaN, Duration.ofSeconds(2), 60))
        .isEqualTo("loading T  5,000 rows  2,500/s  2.0 s");
  }

  @Test
  void shortensTheLabelBeforeTheFigures() {
    assertThat(ProgressLine.of("\033" + "x".repeat(99), 1, Double.NaN, Duration.ofSeconds(1), 30))
        .isEqualTo("\\u001bxxxx…  1 row  1/s  1.0 s");
  }
}
