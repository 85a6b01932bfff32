package dev.rowsh.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.cli.Main;
import dev.rowsh.cli.Rowsh;
import dev.rowsh.cli.Surroundings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs rowsh's command line inside the test's process, in a folder of its own. */
public final class Cli {
  /** How a run ended. */
  public record Run(int status, String out, String err) {}

  private final Path folder;
  private final Map<String, String> environment = new HashMap<>();
  private byte[] input = {};

  public Cli(Path folder) {
    this.folder = folder;
    environment.put("ROWSH_HOME", folder.resolve(".rowsh").toString());
  }

  public Cli withEnvironment(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public Cli withInput(String text) {
    input = text.getBytes(StandardCharsets.UTF_8);
    return this;
  }

  /** Writes a UTF-8 file in the folder. */
  public Cli withFile(String name, String text) {
    try {
      Files.writeString(folder.resolve(name), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Run run(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        new Rowsh(
                new Surroundings(
                    folder,
                    environment,
                    new ByteArrayInputStream(input),
                    new PrintStream(out, true, StandardCharsets.UTF_8),
                    new PrintStream(err, true, StandardCharsets.UTF_8),
                    false))
            .run(arguments);
    return new Run(
        status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }

  /** What {@code -e CODE --format csv} prints, without its last line end. It must succeed. */
  public String eval(String code) {
    return succeed(code, "csv");
  }

  /** As {@link #eval}, with {@code --format json}. */
  public String json(String code) {
    return succeed(code, "json");
  }

  /** What {@code -e CODE --format csv} says on standard error. It must exit with status 1. */
  public String fail(String code) {
    Run run = run("-e", code, "--format", "csv");
    assertThat(run.status())
        .as("status of %s, which printed %s%s", code, run.out(), run.err())
        .isEqualTo(1);
    return run.err();
  }

  private String succeed(String code, String format) {
    Run run = run("-e", code, "--format", format);
    assertThat(run.status()).as("status of %s, which said %s", code, run.err()).isZero();
    return run.out().replaceFirst("\n\\z", "");
  }

  /** The command that runs rowsh as a new process, for tests of signals and memory. */
  public static List<String> command(List<String> javaOptions, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.addAll(javaOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(arguments));
    return command;
  }
}
