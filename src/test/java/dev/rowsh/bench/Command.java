package dev.rowsh.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A process to time.
 *
 * @param product the file that it writes, deleted before each run
 */
record Command(
    String name, List<String> words, Map<String, String> environment, @Nullable String product) {
  private static final Path GNU_TIME = Path.of("/usr/bin/time");

  /** One run: wall seconds, peak resident megabytes (NaN without GNU time), and what it printed. */
  record Timing(double seconds, double megabytes, String printed) {}

  static Command of(String name, @Nullable String product, String... words) {
    return new Command(name, List.of(words), Map.of(), product);
  }

  Command with(String variable, String value) {
    return new Command(name, words, Map.of(variable, value), product);
  }

  Command named(String newName) {
    return new Command(newName, words, environment, product);
  }

  Timing run(Path folder) throws IOException, InterruptedException {
    if (product != null) {
      Files.deleteIfExists(folder.resolve(product));
    }
    List<String> line =
        new ArrayList<>(
            Files.isExecutable(GNU_TIME)
                ? List.of(GNU_TIME.toString(), "-f", "%M", "-o", "peak.txt")
                : List.of());
    boolean measuresMemory = !line.isEmpty();
    line.addAll(words);
    ProcessBuilder builder =
        new ProcessBuilder(line)
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("out.txt").toFile())
            .redirectError(folder.resolve("err.txt").toFile());
    builder.environment().putAll(environment);
    long start = System.nanoTime();
    int status = builder.start().waitFor();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (status != 0) {
      throw new IOException(
          name + " exited with " + status + ": " + Files.readString(folder.resolve("err.txt")));
    }
    double megabytes =
        measuresMemory
            ? Double.parseDouble(Files.readString(folder.resolve("peak.txt")).strip()) / 1024
            : Double.NaN;
    return new Timing(seconds, megabytes, Files.readString(folder.resolve("out.txt")).strip());
  }
}
