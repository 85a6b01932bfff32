package dev.rowsh.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.TypeKind;
import dev.rowsh.testing.Cli;
import dev.rowsh.verbs.Verbs;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HelpOverviewTest {
  @TempDir Path folder;

  private String[] words(String command) {
    return new Cli(folder).withInput(command + "\n").run().out().split("\\W+", -1);
  }

  @Test
  void namesEveryVerb() {
    assertThat(words(".help"))
        .containsAll(Verbs.api().verbs().stream().map(verb -> verb.name()).toList());
  }

  @Test
  void namesEveryType() {
    String[] words = words(".help types");
    assertThat(TypeKind.values())
        .allSatisfy(kind -> assertThat(words).contains("DT_" + kind.name()));
  }
}
