package dev.rowsh;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reads the sources, since class files do not show an import that is hidden or inlined. */
class ArchitectureTest {
  private static final Path ROOT = Path.of("src/main/java/dev/rowsh");
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("cli"),
          List.of("shell", "dtsx"),
          List.of("verbs"),
          List.of("js"),
          List.of("database", "excel"),
          List.of("text", "json", "xml", "parquet"),
          List.of("files"),
          List.of("profile"),
          List.of("steps"),
          List.of("flow"),
          List.of("store"),
          List.of("runtime"),
          List.of("expr"),
          List.of("data"),
          List.of("syntax"),
          List.of("message"));

  /** A file in the top-level package {@code from} names something that starts with {@code to}. */
  private record Use(Path file, String from, String to) {}

  @Test
  void importsRunDownTheLayers() throws IOException {
    assertThat(uses("dev\\.rowsh\\.([a-z]+)"))
        .isNotEmpty()
        .filteredOn(use -> !use.to().equals(use.from()) && layer(use.to()) <= layer(use.from()))
        .isEmpty();
  }

  @Test
  void onlyTheJsPackageUsesGraalVm() throws IOException {
    assertThat(uses("(org\\.graalvm|com\\.oracle)\\.")).extracting(Use::from).containsOnly("js");
  }

  @Test
  void noTwoClassesShareAName() throws IOException {
    List<String> names = sources().stream().map(file -> file.getFileName().toString()).toList();
    assertThat(names).filteredOn(name -> Collections.frequency(names, name) > 1).isEmpty();
  }

  private static int layer(String name) {
    return IntStream.range(0, LAYERS.size())
        .filter(layer -> LAYERS.get(layer).contains(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError(name + " is in no layer"));
  }

  private static List<Use> uses(String regex) throws IOException {
    Pattern pattern = Pattern.compile(regex);
    List<Use> uses = new ArrayList<>();
    for (Path file : sources()) {
      String from = ROOT.relativize(file).getName(0).toString();
      pattern
          .matcher(Files.readString(file))
          .results()
          .forEach(match -> uses.add(new Use(file, from, match.group(1))));
    }
    return uses;
  }

  private static List<Path> sources() throws IOException {
    try (Stream<Path> files = Files.walk(ROOT)) {
      return files
          .filter(file -> file.toString().endsWith(".java") && !file.endsWith("package-info.java"))
          .toList();
    }
  }
}
