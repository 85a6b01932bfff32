package dev.rowsh.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
  @TempDir Path folder;

  @Test
  void leavesTheTargetAloneUnlessCommitted() throws IOException {
    Path target = Files.writeString(folder.resolve("a.js"), "old");
    try (AtomicFile file = new AtomicFile(target)) {
      file.stream().write('x');
      file.prepare();
    }
    assertThat(target).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("a.js");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void writesThroughLinksAndKeepsPermissions() throws IOException {
    Path target = folder.resolve("a.js");
    Path link = Files.createSymbolicLink(folder.resolve("link.js"), target);
    AtomicFile.write(link, "first");
    Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwxr-----"));
    AtomicFile.write(link, "second");
    assertThat(link).isSymbolicLink();
    assertThat(target).hasContent("second");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
        .isEqualTo("rwxr-----");
  }
}
