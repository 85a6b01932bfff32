package dev.rowsh.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleErrorsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          expect # {rules: {low: true}}
          expect # {rules: {low: 'b < 1'}}
          split  # {low: true}
          split  # {low: 'b < 1'}
          derive # {low: []}
          """)
  void anErrorNamesItsStepAndItsRuleOnce(String step, String rules) {
    assertThat(new Cli(folder).fail("rows([{a: 1}]).%s(%s)".formatted(step, rules)))
        .containsOnlyOnce(step + ":")
        .containsOnlyOnce("low");
  }
}
