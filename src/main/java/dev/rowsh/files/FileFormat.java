package dev.rowsh.files;

import dev.rowsh.flow.LoadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How one kind of file is written. {@link FileDestination} does the rest. */
public interface FileFormat {
  FormatWriter open(FileLoad load) throws IOException;

  /** The options of {@code into} that it takes beyond those that every file does. */
  default Set<LoadOptions.Setting<?>> loadSettings() {
    return Set.of();
  }

  /** The columns that even a new file must have, or none if the flow's own will do. */
  default List<String> fixedColumns() {
    return List.of();
  }

  /**
   * The columns that rows appended to this file must have, or none if the flow's own will do. Flow
   * columns are matched to them by name, and the rest are NULL.
   */
  default List<String> existingColumns(Path file) throws IOException {
    return List.of();
  }

  /**
   * The part of the file that a load writes, such as a sheet, or null for all of it. The other
   * parts are kept, so {@link FormatWriter#finish} is called again if they change before the
   * commit.
   */
  default @Nullable String part() {
    return null;
  }
}
