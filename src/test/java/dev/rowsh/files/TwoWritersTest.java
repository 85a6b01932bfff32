package dev.rowsh.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsh.runtime.CancelledException;
import dev.rowsh.runtime.FileTurns;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.testing.Cli;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real processes that write one file at the same time. */
@Timeout(300)
class TwoWritersTest {
  private static final int WRITERS = 3;
  private static final int LOADS = 12;
  private static final String APPEND = "rows([{Id: 2}]).into(csv('a.csv'), {mode: 'append'})";

  @TempDir Path folder;
  private final List<Process> started = new ArrayList<>();

  @AfterEach
  void endProcesses() {
    started.forEach(Process::destroyForcibly);
  }

  private Process start(String code) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(Cli.command(List.of(), "-e", code));
    builder.environment().put("ROWSH_HOME", folder.resolve(".rowsh").toString());
    Process process = builder.directory(folder.toFile()).redirectErrorStream(true).start();
    started.add(process);
    return process;
  }

  private static void awaitLine(Process process, String start) throws IOException {
    BufferedReader output = process.inputReader(StandardCharsets.UTF_8);
    String line;
    do {
      line = output.readLine();
      assertThat(line).as("a line that starts with '%s'", start).isNotNull();
    } while (!line.startsWith(start));
  }

  private List<String> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> !name.equals(".rowsh"))
          .toList();
    }
  }

  @Test
  void everyReportedLoadIsInTheFile() throws Exception {
    Files.createDirectory(folder.resolve("ready"));
    for (int writer = 0; writer < WRITERS; writer++) {
      start(
          "const me = "
              + writer
              + ", writers = "
              + WRITERS
              + ", loads = "
              + LOADS
              + """

              rows([{Id: 0}]).into(csv(`ready/${me}.csv`))
              while (files('ready').length < writers) {}
              const each = load => { for (let i = 0; i < loads; i++) load(me * loads + i) }
              for (const to of [csv('a.csv'), csv('a.csv.gz'), json('a.json'), json('a.jsonl'), excel('a.xlsx', 'All')])
                each(Id => rows([{Id}]).into(to, {mode: 'append'}))
              each(Id => rows([{Id}]).into(excel('sheets.xlsx', `S${Id}`)))
              for (const rejects of [csv('bad.csv'), excel('a.xlsx', 'Bad')])
                each(Id => rows([{Id, N: '1'}, {Id, N: 'x'}]).convert({N: 'DT_I4'}).into(csv(`ready/${me}.csv`), {rejects}))
              """);
    }
    for (Process process : started) {
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(process.waitFor()).as(output).isZero();
    }
    String ids = IntStream.range(0, WRITERS * LOADS).boxed().toList().toString().replace(" ", "");
    String found =
        new Cli(folder)
            .eval(
                """
                const ids = flow => flow.toArray().map(row => Number(row.Id))
                const sheets = workbook('sheets.xlsx').tables().toArray().flatMap(({name}) => ids(excel('sheets.xlsx', name)))
                const targets = [csv('a.csv'), csv('a.csv.gz'), json('a.json'), json('a.jsonl'), excel('a.xlsx', 'All'), csv('bad.csv'), excel('a.xlsx', 'Bad')]
                for (const all of [sheets, ...targets.map(ids)]) console.log(JSON.stringify(all.sort((a, b) => a - b)))
                """);
    assertThat(found.lines()).hasSize(8).containsOnly(ids);
    assertThat(files())
        .containsExactlyInAnyOrder(
            "ready", "a.csv", "a.csv.gz", "a.json", "a.jsonl", "a.xlsx", "sheets.xlsx", "bad.csv");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aWaitCanBeStoppedAndAKilledWriterBlocksNobody() throws Exception {
    Cli cli = new Cli(folder).withFile("a.csv", "Id\n1\n");
    Process holder =
        start(
            "connect('slow.db').query('WITH RECURSIVE n(Id) AS (SELECT 1 UNION ALL SELECT Id + 1 FROM n) SELECT Id FROM n')"
                + ".filter('Id < 0').into(csv('a.csv'), {mode: 'append'})");
    while (holder.isAlive() && !files().contains(".a.csv.rowsh-lock")) {
      Thread.sleep(10);
    }
    Process stopped = start(APPEND);
    Process patient = start(APPEND);
    awaitLine(stopped, "waiting for another process to finish writing a.csv");
    stopped.destroy();
    assertThat(stopped.waitFor()).isNotZero();
    awaitLine(patient, "waiting for another process");
    assertThat(folder.resolve("a.csv")).hasContent("Id\n1\n");

    holder.destroyForcibly();
    assertThat(patient.waitFor()).isZero();
    cli.eval(APPEND);
    assertThat(folder.resolve("a.csv")).hasContent("Id\n1\n2\n2\n");
    assertThat(files()).filteredOn(name -> name.contains("a.csv")).containsExactly("a.csv");
  }

  @Test
  void cancellingEndsAWait() throws IOException {
    Path file = folder.resolve("a.csv");
    List<Workspace> waiter = new ArrayList<>();
    waiter.add(Workspace.in(folder, note -> waiter.get(0).cancellation().cancel()));
    try (FileTurns.Turn held = FileTurns.of(Workspace.in(folder, note -> {})).take(file, "a.csv")) {
      assertThatThrownBy(() -> FileTurns.of(waiter.get(0)).take(file, "a.csv"))
          .isInstanceOf(CancelledException.class);
    }
    assertThat(files()).isEmpty();
  }
}
