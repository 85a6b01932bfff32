package dev.rowsh.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.flow.Destination;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.KeptFlow;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.flow.Sink;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.testing.Cli;
import dev.rowsh.text.CsvDestination;
import dev.rowsh.text.LineMarks;
import dev.rowsh.text.TextOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileDestinationTest {
  private static final String OLD = "id\n0\n";
  private static final String TWO_ROWS = "rows([{id: 1}, {id: 2}])";

  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void writeOldFile() {
    cli = new Cli(folder).withFile("out.csv", OLD);
  }

  private List<String> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> !name.equals(".rowsh"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"csv('out.csv')", "csv('new.csv')", "json('new.json')", "excel('new.xlsx')"})
  void aLateFailureLeavesNothingBehind(String destination) throws IOException {
    String error =
        cli.fail(
            "rows(Array.from({length: 9000}, (_, i) => ({id: i < 8999 ? `${i}` : 'x'})))"
                + ".convert({id: 'DT_I4'}).into("
                + destination
                + ")");
    assertThat(error).contains("'x'");
    assertThat(folder.resolve("out.csv")).hasContent(OLD);
    assertThat(files()).containsExactly("out.csv");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void keepsPermissionsAndWritesThroughLinks() throws IOException {
    Path file = folder.resolve("out.csv");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    Files.createSymbolicLink(folder.resolve("link.csv"), Path.of("out.csv"));
    Files.createSymbolicLink(folder.resolve("dangling.csv"), Path.of("made.csv"));
    cli.eval(TWO_ROWS + ".into(csv('link.csv'));" + TWO_ROWS + ".into(csv('dangling.csv'))");
    assertThat(folder.resolve("link.csv")).isSymbolicLink();
    assertThat(file).hasContent("id\n1\n2\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
    assertThat(folder.resolve("dangling.csv")).isSymbolicLink();
    assertThat(folder.resolve("made.csv")).hasContent("id\n1\n2\n");
  }

  @Test
  void overwritingWhatTheFlowReadsMustBeAskedFor() {
    String flow = "csv('out.csv').derive({id: 'id + 1'}).cache()";
    assertThat(cli.fail(flow + ".into(csv('./out.csv'))"))
        .contains("which the flow reads", "mode: 'replace'");
    assertThat(folder.resolve("out.csv")).hasContent(OLD);
    cli.eval(flow + ".into(csv('out.csv'), {mode: 'replace'})");
    cli.eval("csv('out.csv').into(csv('out.csv'), {mode: 'append'})");
    assertThat(folder.resolve("out.csv")).hasContent("id\n1\n1\n");
  }

  @Test
  void aDryRunAndACheckWriteNothing() throws IOException {
    cli.withFile(
        "load.js",
        "for (const to of [csv('out.csv'), json('a.json'), excel('a.xlsx')]) console.log("
            + TWO_ROWS
            + ".into(to).written)");
    assertThat(cli.run("run", "load.js", "--dry-run").out()).isEqualTo("2\n2\n2\n");
    assertThat(cli.eval("rows([{id: '=1'}]).check(csv('out.csv')).select('column', 'rows')"))
        .isEqualTo("column,rows\nid,1");
    assertThat(folder.resolve("out.csv")).hasContent(OLD);
    assertThat(files()).containsExactly("load.js", "out.csv");
  }

  @Test
  void mapRenamesAndExtraLeavesOut() {
    cli.eval("rows([{a: 1, b: 2, c: 3}]).into(csv('out.csv'), {map: {Key: 'a'}, extra: ['b']})");
    assertThat(folder.resolve("out.csv")).hasContent("Key,c\n1,3\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          csv('out.csv'), {mode: 'upsert', key: 'id'} | cannot be updated by key
          csv('out.csv'), {tableLock: true}           | 'tableLock' does not apply
          json('a.json'), {formulas: 'keep'}          | 'formulas' does not apply
          csv('out.csv', {skipFooter: 1})             | an option for reading
          csv('missing/a.csv')                        | there is no folder
          csv('.')                                    | is a folder
          csv('a.xlsx')                               | the name of a workbook
          csv('*.csv')                                | is a pattern
          csv('out.csv'), {rejects: csv('./out.csv')} | cannot both go to
          csv('new.csv'), {rejects: csv('new.csv')}   | cannot both go to
          """)
  void refusesWhatAFileCannotDo(String arguments, String message) throws IOException {
    assertThat(cli.fail(TWO_ROWS + ".into(" + arguments + ")")).contains(message);
    assertThat(folder.resolve("out.csv")).hasContent(OLD);
    assertThat(files()).containsExactly("out.csv");
  }

  @Test
  void anAppendDoesNotUndoAnotherProgramsChange() throws IOException {
    Workspace workspace = Workspace.in(folder, note -> {});
    Flow flow = KeptFlow.of(Schema.of(new Column("id", DataType.I4)), List.of(), workspace);
    Destination file =
        CsvDestination.of(
            workspace,
            "out.csv",
            TextOptions.DEFAULTS,
            FileOptions.defaults("csv", HeaderOption.FIND),
            LineMarks.DEFAULTS);
    try (Sink sink =
        file.begin(flow, LoadOptions.of(LoadOptions.Mode.APPEND, LoadOptions.Formulas.FAIL))) {
      sink.prepare(row -> {});
      Files.writeString(folder.resolve("out.csv"), "7\n", StandardOpenOption.APPEND);
      assertThatThrownBy(sink::commit).hasMessageContaining("changed by another program");
    }
    assertThat(folder.resolve("out.csv")).hasContent(OLD + "7\n");
    assertThat(files()).containsExactly("out.csv");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aKillLeavesTheOldFileWholeAndTheNextLoadTidiesUp() throws Exception {
    // Each row is repeated over and over, so the load is still writing when it is killed.
    String endless =
        "let f = rows(Array.from({length: 5000}, (_, id) => ({id})));"
            + "for (let i = 0; i < 12; i++) f = f.union(f);"
            + "f.into(csv('out.csv'))";
    Process load =
        new ProcessBuilder(Cli.command(List.of(), "-e", endless))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    try {
      while (load.isAlive() && !isPartlyWritten()) {
        Thread.sleep(10);
      }
    } finally {
      load.destroyForcibly();
    }
    assertThat(load.waitFor()).as("killed by signal 9").isEqualTo(128 + 9);
    assertThat(folder.resolve("out.csv")).hasContent(OLD);
    assertThat(files()).hasSize(2);

    cli.eval(TWO_ROWS + ".into(csv('out.csv'))");
    assertThat(files()).containsExactly("out.csv");
  }

  private boolean isPartlyWritten() throws IOException {
    return files().stream()
        .anyMatch(
            name -> name.endsWith(".rowsh-tmp") && folder.resolve(name).toFile().length() > 0);
  }
}
