package dev.rowsh.store;

import dev.rowsh.runtime.Scratch;
import java.nio.file.Path;

/** Named places in the scratch folder. */
public final class SpillFolder {
  private SpillFolder() {}

  public static Path named(String name) {
    return Scratch.folder().resolve(name);
  }
}
