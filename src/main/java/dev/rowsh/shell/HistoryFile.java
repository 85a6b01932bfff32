package dev.rowsh.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowsh.runtime.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What was typed, kept between sessions: UTF-8 text with one entry on a line, in which {@code \n}
 * is a line break and {@code \\} a backslash. Every later release must be able to read it.
 */
record HistoryFile(Path folder) {
  static final int MOST_ENTRIES = 5000;
  private static final Pattern ESCAPE = Pattern.compile("\\\\([n\\\\])");

  Path path() {
    return folder.resolve("history");
  }

  /** The newest entries, oldest first. Creates the file, or makes it private again. */
  List<String> open() throws IOException {
    Files.createDirectories(folder);
    Files.write(path(), new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    PosixFileAttributeView permissions =
        Files.getFileAttributeView(path(), PosixFileAttributeView.class);
    if (permissions != null) {
      permissions.setPermissions(PosixFilePermissions.fromString("rw-------"));
    }
    List<String> entries = read();
    if (entries.size() > MOST_ENTRIES) {
      entries = entries.subList(entries.size() - MOST_ENTRIES, entries.size());
      write(entries);
    }
    return entries;
  }

  void append(String entry) throws IOException {
    if (!Files.exists(path())) {
      open();
    }
    Files.write(path(), line(entry).getBytes(UTF_8), StandardOpenOption.APPEND);
  }

  /** Rewrites every entry, those of other open sessions too. */
  void revise(UnaryOperator<String> revision) throws IOException {
    List<String> entries = read();
    List<String> revised = entries.stream().map(revision).toList();
    if (!revised.equals(entries)) {
      write(revised);
    }
  }

  private List<String> read() throws IOException {
    return new String(Files.readAllBytes(path()), UTF_8)
        .lines()
        .filter(line -> !line.isBlank())
        .map(HistoryFile::entry)
        .toList();
  }

  private void write(List<String> entries) throws IOException {
    AtomicFile.write(path(), entries.stream().map(HistoryFile::line).collect(Collectors.joining()));
  }

  private static String line(String entry) {
    return entry.replace("\\", "\\\\").replace("\r", "").replace("\n", "\\n") + "\n";
  }

  private static String entry(String line) {
    return ESCAPE.matcher(line).replaceAll(escape -> escape.group(1).equals("n") ? "\n" : "\\\\");
  }
}
