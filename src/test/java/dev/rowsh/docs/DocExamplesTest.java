package dev.rowsh.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.shell.Transcript;
import dev.rowsh.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each {@code js} block of the README and the manual as if pasted at the prompt, one session
 * to a page. A {@code text} block right after one is what it must print.
 */
class DocExamplesTest {
  private static final int WIDTH = 100;
  private static final Pattern EXAMPLE =
      Pattern.compile("(?ms)^```js\\n(.*?)^```\\n(?:\\s*^```text\\n(.*?)^```$)?");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)]+))?\\)");

  @TempDir Path folder;

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("docs"))) {
      return Stream.concat(
              Stream.of(Path.of("README.md")),
              docs.filter(page -> page.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void examplesPrintWhatThePageShows(Path page) throws IOException {
    Samples.copyTo(folder);
    try (Transcript session = new Transcript(folder, WIDTH)) {
      for (Matcher example = EXAMPLE.matcher(read(page)); example.find(); ) {
        Transcript.Reply reply = session.run(example.group(1));
        if (example.group(2) == null) {
          assertThat(reply.succeeded())
              .as("%s: %s printed %s", page, example.group(1), reply.text())
              .isTrue();
        } else {
          assertThat(timeless(reply.text()))
              .as("%s: %s", page, example.group(1))
              .isEqualTo(timeless(example.group(2)));
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadSomewhere(Path page) throws IOException {
    for (Matcher link = LINK.matcher(read(page).replaceAll("(?s)```.*?```|`[^`\\n]*`", ""));
        link.find(); ) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).as("a link in %s", page).exists();
      if (link.group(2) != null) {
        assertThat(
                read(target)
                    .lines()
                    .filter(line -> line.startsWith("#"))
                    .map(DocExamplesTest::anchor))
            .as("a link in %s", page)
            .contains(link.group(2));
      }
    }
  }

  private static String anchor(String heading) {
    return heading.replaceAll("[^\\w -]", "").strip().toLowerCase(Locale.ROOT).replace(' ', '-');
  }

  private static String read(Path page) throws IOException {
    return Files.readString(page).replace("\r\n", "\n");
  }

  private static String timeless(String text) {
    return text.replaceAll(" in [\\d.]+ s", "").replaceAll("(?m) +$", "").strip();
  }
}
