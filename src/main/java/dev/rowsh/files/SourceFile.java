package dev.rowsh.files;

import dev.rowsh.flow.Resource;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file to read, or standard input.
 *
 * @param label its path as the user wrote it, for messages
 * @param name what {@code fileColumn} holds: its path below the glob's first wildcard
 */
public record SourceFile(Path path, String label, String name, Workspace workspace) {
  static final String STANDARD_INPUT = "-";

  /** The file at a path that is no glob. It need not exist. */
  public static SourceFile of(Workspace workspace, String typed) {
    Path path = workspace.resolve(typed);
    return new SourceFile(path, typed, String.valueOf(path.getFileName()), workspace);
  }

  public boolean isStandardInput() {
    return label.equals(STANDARD_INPUT);
  }

  public InputStream open() throws IOException {
    return isStandardInput() ? workspace.standardInput() : Files.newInputStream(path);
  }

  /** The size in bytes, or 0 if it cannot be known. */
  public long size() throws IOException {
    return isStandardInput() ? 0 : Files.size(path);
  }

  /** A value that differs once the file has changed. A pipe's stays the same: it is read once. */
  public Object version() {
    try {
      return isStandardInput() ? List.of() : version(path);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  static Object version(Path path) throws IOException {
    BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
    return file.isRegularFile()
        ? Arrays.asList(file.size(), file.lastModifiedTime(), file.fileKey())
        : List.of();
  }

  /** The file, or one of its sheets, as something that a load may also write. */
  public Resource resource(@Nullable String sheet) {
    try {
      return new Resource(
          isStandardInput() ? "standard input" : path.toRealPath().toString(), sheet);
    } catch (IOException e) {
      // A pipe has no real path.
      return new Resource(path.toString(), sheet);
    }
  }

  public RowshException unreadable(IOException cause) {
    String reason =
        cause instanceof AccessDeniedException
            ? "permission denied"
            : cause instanceof NoSuchFileException ? "it no longer exists" : cause.getMessage();
    return new RowshException("cannot read " + label + ": " + reason, null, cause);
  }

  /** The refusal of a file whose bytes are not what its format requires. */
  public RowshException damaged(String detail, @Nullable Throwable cause) {
    return new RowshException(
        label + " is damaged or cut off: " + JsLiteral.visible(detail),
        "get a fresh copy, or open it in the program that made it and save it again",
        cause);
  }
}
