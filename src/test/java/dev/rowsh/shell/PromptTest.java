package dev.rowsh.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drives a real process on a pseudo-terminal, which util-linux's {@code script} provides. */
class PromptTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String CTRL_C = "\003";

  @TempDir Path folder;
  private Process process;
  private Path screen;
  private int seen;

  @BeforeEach
  void start() throws IOException {
    Assumptions.assumeTrue(
        System.getProperty("os.name").equals("Linux")
            && Files.isExecutable(Path.of("/usr/bin/script")));
    Files.writeString(folder.resolve("people.csv"), "CustomerName,Age\nAnn,31\n");
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> new File(entry).getAbsolutePath())
            .collect(Collectors.joining(File.pathSeparator));
    String rowsh =
        Cli.command(List.of(), "people.csv").stream()
            .map(
                word ->
                    "'"
                        + (word.equals(System.getProperty("java.class.path")) ? classPath : word)
                        + "'")
            .collect(Collectors.joining(" "));
    screen = folder.resolve("screen");
    // A shell starts background jobs with SIGINT ignored, and children inherit that.
    ProcessBuilder builder =
        new ProcessBuilder(
                "perl",
                "-e",
                "$SIG{INT} = 'DEFAULT'; exec @ARGV",
                "/usr/bin/script",
                "-qec",
                "stty cols 100 rows 30; exec " + rowsh,
                "/dev/null")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(screen.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "TERM",
                "xterm",
                "SHELL",
                "/bin/sh",
                "NO_COLOR",
                "1",
                "ROWSH_HOME",
                folder.resolve("home").toString()));
    process = builder.start();
  }

  @AfterEach
  void stop() {
    if (process != null) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  @Test
  void completesInterruptsAndKeepsPasswordsOutOfTheHistory() throws Exception {
    await("1 row");
    enter("data.deri\t{N: 'LEN(Cus\t) * 1111'})", "3333");
    enter("const key = 'hunter-2'; const db = connect('shop.db'); key.length * 111", "888");
    enter("print(6 * 7); while (true) {}", "42");
    await("running");
    type(CTRL_C);
    await("interrupted");
    enter("db.transaction(() => { data.into(db.table('T')); for (;;); })", "running");
    type(CTRL_C);
    await("interrupted");
    enter("db.table('T').exists() + '/' + data.count()", "'false/1'");
    enter(".view data", "rows 1-1 of 1");
    type("q");
    enter("secret('ASKED').length * 111", "ASKED: ");
    type("typed-unseen\r");
    await("1332");
    enter("conect('Server=s', {password: key})", "did you mean connect?");
    await("rowsh> ");
    type("\004");
    assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
    assertThat(process.exitValue()).isZero();

    assertThat(Files.readString(screen))
        .doesNotContain("typed-unseen")
        .doesNotContainPattern("\033\\[(\\d;)?3\\dm");
    Path history = folder.resolve("home/history");
    assertThat(Files.readString(history))
        .contains(
            "data.derive({N: 'LEN(CustomerName) * 1111'})", "const key = secret('DB_PASSWORD')")
        .doesNotContain("hunter", "typed-unseen");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(history)))
        .isEqualTo("rw-------");
  }

  private void enter(String line, String reply) throws Exception {
    await("rowsh> ");
    type(line + "\r");
    await(reply);
  }

  private void type(String keys) throws IOException {
    process.getOutputStream().write(keys.getBytes(StandardCharsets.UTF_8));
    process.getOutputStream().flush();
  }

  private void await(String text) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    String shown = "";
    while (!shown.contains(text) && process.isAlive() && Instant.now().isBefore(deadline)) {
      Thread.sleep(20);
      shown = Files.readString(screen, StandardCharsets.ISO_8859_1).substring(seen);
    }
    assertThat(shown).contains(text);
    seen += shown.indexOf(text) + text.length();
  }
}
