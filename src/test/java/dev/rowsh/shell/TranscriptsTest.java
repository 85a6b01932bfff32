package dev.rowsh.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs each {@code .transcript} in a folder of its own. A line after {@code > } is typed, with
 * those after {@code | }; one after {@code $ } is a command line; {@code @ FILE} shows a file, and
 * {@code @ FILE =} writes its {@code | } lines to it. Every other line is what must be printed.
 */
class TranscriptsTest {
  private static final int WIDTH = 80;
  private static final Map<String, String> ENVIRONMENT = Map.of("FROM_OUTSIDE", "0pen-sesame");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "input",
        "expressions",
        "commands",
        "undo",
        "save",
        "next-month",
        "guesses",
        "passwords"
      })
  void printsWhatTheTranscriptShows(String name) throws IOException {
    String expected;
    try (InputStream in = getClass().getResourceAsStream(name + ".transcript")) {
      expected = new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
    StringBuilder actual = new StringBuilder();
    try (Transcript shell =
        new Transcript(new Setup(folder, ENVIRONMENT, Map.of(), false, false), WIDTH)) {
      Matcher step = Pattern.compile("(?m)^([>$@#]) (.*\n(?:\\|.*\n)*)").matcher(expected);
      while (step.find()) {
        String text = step.group(2).replaceAll("\n\\| ?", "\n").stripTrailing();
        actual
            .append(step.group())
            .append(
                switch (step.group(1)) {
                  case ">" -> shell.run(text).text();
                  case "$" -> commandLine(text);
                  case "@" -> file(text);
                  default -> "";
                });
      }
    }
    assertThat(actual.toString()).isEqualTo(expected);
  }

  private String commandLine(String text) {
    String[] parts = (text + "\n").split("\n", 2);
    Cli.Run run =
        new Cli(folder)
            .withInput(parts[1])
            .run(Stream.of(parts[0].split(" ")).skip(1).toArray(String[]::new));
    return run.out() + run.err() + (run.status() == 0 ? "" : "(status " + run.status() + ")\n");
  }

  private String file(String text) throws IOException {
    String[] parts = text.split(" =\n", 2);
    if (parts.length == 1) {
      return Files.readString(folder.resolve(text));
    }
    Files.writeString(folder.resolve(parts[0]), parts[1] + "\n");
    return "";
  }
}
