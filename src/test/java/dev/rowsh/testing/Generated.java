package dev.rowsh.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Files in the repository that a test writes from declarations in the source. */
public final class Generated {
  private Generated() {}

  /** Fails unless the file holds this text, which it leaves in {@code target/} for copying. */
  public static void assertCurrent(Path file, String text) throws IOException {
    Path fresh =
        Files.writeString(
            Files.createDirectories(Path.of("target")).resolve(file.getFileName()), text);
    assertThat(Files.readString(file).replace("\r\n", "\n").equals(text))
        .as("the file is current; if not, copy %s to %s", fresh, file)
        .isTrue();
  }
}
