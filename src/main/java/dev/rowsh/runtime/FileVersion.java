package dev.rowsh.runtime;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;

/** What differs once a file has been changed or replaced. */
public record FileVersion(@Nullable Object key, long size, FileTime modified) {
  /** Null if there is no such file. */
  public static @Nullable FileVersion of(Path path) throws IOException {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      return new FileVersion(file.fileKey(), file.size(), file.lastModifiedTime());
    } catch (NoSuchFileException e) {
      return null;
    }
  }
}
