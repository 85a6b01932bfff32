package dev.rowsh.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchTest {
  @TempDir Path temporary;

  private Path folder(String name, String... files) throws IOException {
    Path folder = Files.createDirectory(temporary.resolve(name));
    for (String file : files) {
      Files.createFile(folder.resolve(file));
    }
    return folder;
  }

  @Test
  void removesOnlyTheFoldersWhoseProcessesHaveEnded() throws IOException {
    Path own = folder("rowsh-spill-1");
    Path killed = folder("rowsh-spill-2", "lock", "rows");
    Path running = folder("rowsh-spill-3", "lock", "rows");
    Path unrelated = folder("other", "lock");
    Files.createSymbolicLink(killed.resolve("link"), unrelated);
    try (FileChannel lock = FileChannel.open(running.resolve("lock"), StandardOpenOption.WRITE)) {
      lock.lock();
      Scratch.removeAbandonedBeside(own);
    }
    assertThat(killed).doesNotExist();
    assertThat(List.of(own, running.resolve("rows"), unrelated.resolve("lock")))
        .allMatch(Files::exists);
  }
}
