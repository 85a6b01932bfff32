package dev.rowsh.store.duck;

import dev.rowsh.data.RowshException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The folder that DuckDB spills to: only its owner can enter it, and it goes when the JVM does. */
public final class SpillFolder {
  private static @Nullable Path root;

  private SpillFolder() {}

  /** A place for one database, which DuckDB creates when it first spills and removes on closing. */
  public static synchronized Path named(String name) {
    if (root == null) {
      Path created = create();
      Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(created.toFile())));
      root = created;
    }
    return root.resolve(name);
  }

  private static Path create() {
    try {
      return Files.createTempDirectory("rowsh-");
    } catch (IOException e) {
      throw new RowshException(
          "cannot make a folder in " + System.getProperty("java.io.tmpdir"),
          "name one that you can write to: ROWSH_OPTS=-Djava.io.tmpdir=FOLDER",
          e);
    }
  }

  // Goes on past any failure: a query may still be adding and removing files.
  private static void delete(File file) {
    File[] children = file.listFiles();
    if (children != null) {
      Arrays.stream(children).forEach(SpillFolder::delete);
    }
    file.delete();
  }
}
