package dev.rowsh.shell.complete;

import dev.rowsh.runtime.Workspace;
import dev.rowsh.shell.complete.Completion.Suggestion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Completes the name of a file or folder. */
final class PathCompletion {
  private PathCompletion() {}

  static Completion of(String typed, Workspace workspace) {
    int start = typed.lastIndexOf('/') + 1;
    String name = typed.substring(start);
    try (Stream<Path> files = Files.list(workspace.resolve(typed.substring(0, start)))) {
      return Completion.of(
          start,
          name,
          files
              .sorted()
              .map(file -> file.getFileName() + (Files.isDirectory(file) ? "/" : ""))
              .filter(file -> !file.startsWith(".") || name.startsWith("."))
              .map(Suggestion::of));
    } catch (IOException | UncheckedIOException e) {
      return Completion.NONE;
    }
  }
}
