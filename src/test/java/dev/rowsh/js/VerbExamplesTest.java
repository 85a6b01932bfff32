package dev.rowsh.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import dev.rowsh.verbs.Verbs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Every verb's examples are its first tests. */
class VerbExamplesTest {
  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> examplesPrintWhatTheySay() {
    return Verbs.api().verbs().stream()
        .map(
            verb ->
                DynamicTest.dynamicTest(
                    verb.owner() + " " + verb.name(),
                    () -> {
                      assertThat(verb.examples()).as("examples of %s", verb.name()).isNotEmpty();
                      for (Verb.Example example : verb.examples()) {
                        Cli cli = new Cli(Files.createTempDirectory(folder, "example"));
                        assertThat(cli.eval(example.code()))
                            .as(example.code())
                            .isEqualTo(example.output());
                      }
                    }));
  }
}
