package dev.rowsh.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The repository's samples, for tests that run them in a scratch folder. */
public final class Samples {
  private Samples() {}

  /** Copies {@code samples/} into a folder, without the files that running them leaves behind. */
  public static void copyTo(Path folder) throws IOException {
    Files.createDirectories(folder.resolve("samples/data"));
    try (Stream<Path> files = Files.walk(Path.of("samples"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (file.getNameCount() > 2 || file.toString().matches(".*\\.(js|dtsx)")) {
          Files.createDirectories(folder.resolve(file).getParent());
          Files.copy(file, folder.resolve(file));
        }
      }
    }
  }
}
