package dev.rowsh.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.output.BrokenOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LostOutputTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  private int runWithoutOutput(String... arguments) {
    return new Rowsh(
            new Surroundings(
                folder,
                Map.of(),
                InputStream.nullInputStream(),
                new PrintStream(new BrokenOutputStream(), true, UTF_8),
                new PrintStream(err, true, UTF_8),
                false))
        .run(arguments);
  }

  @ParameterizedTest
  @ValueSource(strings = {"print('x')", "1", "rows([{a: 1}])", "rows([{a: 1}]).into(csv('-'))"})
  void lostOutputFailsTheRun(String code) {
    assertThat(runWithoutOutput("-e", code)).isEqualTo(1);
    assertThat(err.toString(UTF_8)).containsOnlyOnce("standard output is closed or full");
  }

  @Test
  void theLoadsAfterALostLineStillRun() {
    assertThat(runWithoutOutput("-e", "print('x'); rows([{a: 1}]).into(csv('a.csv'))"))
        .isEqualTo(1);
    assertThat(folder.resolve("a.csv")).hasContent("a\n1\n");
  }
}
