package dev.rowsh.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransferTargetsTest {
  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void writeFiles() {
    cli = new Cli(folder).withFile("a.csv", "a").withFile("b.csv", "b");
  }

  private static String both(String verb, String to) {
    return "for (const f of ['a.csv', 'b.csv']) " + verb + "(f, '" + to + "', {overwrite: true})";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "archive",
        "archive/",
        "archive\\\\",
        "archive/.",
        "2024.01",
        ".done",
        "old/archive"
      })
  void aMissingFolderIsNoFileName(String to) {
    for (String verb : new String[] {"moveFile", "copyFile"}) {
      assertThat(cli.fail(both(verb, to))).contains("there is no folder", "makeFolder");
      assertThat(cli.run("-e", both(verb, to), "--dry-run").err()).contains("there is no folder");
    }
    assertThat(folder.toFile().list((unused, name) -> !name.equals(".rowsh")))
        .containsExactlyInAnyOrder("a.csv", "b.csv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"archive", "archive/", "archive\\\\"})
  void aFolderThatIsMadeFirstTakesTheFiles(String to) {
    String code = "makeFolder('archive'); " + both("moveFile", to);
    assertThat(cli.run("-e", code, "--dry-run").status()).isZero();
    cli.eval(code);
    assertThat(folder.resolve("archive/a.csv")).hasContent("a");
    assertThat(folder.resolve("archive/b.csv")).hasContent("b");
  }

  @Test
  void oneFileDoesNotLandOnAnotherUnderADoubtfulName() {
    assertThat(cli.fail(both("moveFile", "archive.old"))).contains("asFile: true");
    assertThat(folder.resolve("archive.old")).hasContent("a");
    assertThat(folder.resolve("b.csv")).hasContent("b");

    cli.withFile("x", "x").withFile("y", "y").eval("moveFile('x', 'archive')");
    assertThat(cli.fail("moveFile('y', 'archive', {overwrite: true})")).contains("asFile: true");
    assertThat(folder.resolve("archive")).hasContent("x");
  }

  @Test
  void norOnOneThatAnEarlierRunLeftThere() {
    cli.eval("moveFile('a.csv', 'archive.old', {overwrite: true})");
    assertThat(cli.fail("moveFile('b.csv', 'archive.old', {overwrite: true})"))
        .contains("asFile: true");
    assertThat(folder.resolve("archive.old")).hasContent("a");
  }

  @Test
  void aDataFileOrABackupIsOverwrittenInEveryRun() {
    for (int run = 0; run < 2; run++) {
      cli.eval(both("copyFile", "latest.txt") + "; copyFile('a.csv', 'a.bak', {overwrite: true})");
    }
    assertThat(folder.resolve("latest.txt")).hasContent("b");
    assertThat(folder.resolve("a.bak")).hasContent("a");
  }

  @Test
  void aFileNameIsStillAName() {
    cli.eval(
        both("copyFile", "latest.csv")
            + "; for (const to of ['a.bak', 'a.csv.1', 'a.bak', 'a.csv.1']) copyFile('a.csv', to, {overwrite: true})"
            + "; moveFile('b.csv', 'plain', {asFile: true})");
    assertThat(folder.resolve("latest.csv")).hasContent("b");
    assertThat(folder.resolve("a.bak")).hasContent("a");
    assertThat(folder.resolve("a.csv.1")).hasContent("a");
    assertThat(folder.resolve("plain")).hasContent("b");
  }
}
