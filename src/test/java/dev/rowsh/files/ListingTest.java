package dev.rowsh.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.runtime.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ListingTest {
  @TempDir Path folder;

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a folder being listed cannot be made again")
  void filesAndFoldersThatVanishMeanwhileAreLeftOut() throws Exception {
    Path kept = Files.createFile(folder.resolve("a.csv"));
    Workspace workspace = Workspace.in(folder, note -> {});
    AtomicBoolean done = new AtomicBoolean();
    FutureTask<Boolean> churn =
        new FutureTask<>(
            () -> {
              while (!done.get()) {
                Files.delete(Files.createFile(folder.resolve(".a.csv.rowsh-tmp")));
                Files.delete(Files.createDirectory(folder.resolve("work")));
              }
              return true;
            });
    new Thread(churn).start();
    try {
      for (int listing = 0; listing < 2000; listing++) {
        assertThat(Glob.files(workspace, "**/*.csv"))
            .extracting(SourceFile::path)
            .containsExactly(kept);
        assertThat(new FileTasks(workspace).list(".", "*", true)).containsExactly(kept);
      }
    } finally {
      done.set(true);
      churn.get();
    }
  }
}
