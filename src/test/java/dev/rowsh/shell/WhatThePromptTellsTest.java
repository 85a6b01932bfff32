package dev.rowsh.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WhatThePromptTellsTest {
  @TempDir Path folder;

  @Test
  void aStepAfterAnExpressionOnlyShows() {
    try (Transcript shell = new Transcript(folder, 80)) {
      shell.run("const d = rows([{N: 1}, {N: 2}])");
      shell.run("= N + 1");
      assertThat(shell.run(".limit(1)").text()).contains("not kept: d is unchanged");
      shell.run("const g = d.limit(9)");
      assertThat(shell.run(".frequencies('N')").text()).contains("not kept: g is unchanged");
      assertThat(shell.run("d.count()").text()).isEqualTo("2\n");
    }
  }

  @Test
  void saveTellsOfClustersThatPassThroughCode() {
    try (Transcript shell = new Transcript(folder, 300)) {
      shell.run("const s = rows(['Texas', 'Texas', 'Texsa'].map(State => ({State})))");
      shell.run("s.clusters('State').toArray()");
      assertThat(shell.run(".save a.js").text()).doesNotContain("clusters");
      shell.run(
          "const m = Object.fromEntries(s.clusters('State').toArray().map(r => [r.value, r.proposed]))");
      assertThat(shell.run(".save b.js").text()).contains("finds the clusters of 'State' anew");
    }
  }
}
