package dev.rowsh.files;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells whether a file is copied or moved to a new name or into a folder. Were a missing folder
 * taken for a name, each file would land on the one before.
 */
final class TransferTargets {
  private static final Pattern FOLDER_END = Pattern.compile("[/\\\\]+\\.?$");

  /** Such as {@code .csv} and {@code .7z}, but not the end of {@code 2024.01} or {@code .done}. */
  private static final Pattern EXTENSION = Pattern.compile("(?<=.)\\.\\d*\\p{L}[\\p{L}\\d]*$");

  private final Workspace workspace;

  /** Where each file that this session copied or moved came from. */
  private final Map<Path, Path> sources = new HashMap<>();

  private TransferTargets(Workspace workspace) {
    this.workspace = workspace;
  }

  static TransferTargets of(Workspace workspace) {
    return workspace.shared(TransferTargets.class, () -> new TransferTargets(workspace));
  }

  /** The path that the file will have, in a folder that exists. */
  Path choose(Path source, String to, boolean asFile) {
    Matcher end = FOLDER_END.matcher(to);
    boolean saysFolder = end.find();
    Path named = workspace.resolve(saysFolder ? end.replaceFirst("/") : to);
    Path target = saysFolder || isFolder(named) ? named.resolve(name(source)) : named;
    Path folder = target.resolveSibling(".").normalize();
    if (!isFolder(folder)) {
      throw new RowshException(
          "there is no folder " + folder, "create it first, with makeFolder(...)");
    }
    if (target.equals(named) && !asFile && mayBeFolder(source, target)) {
      throw new RowshException(
          "there is no folder "
              + JsLiteral.quote(to)
              + ", and it may not be meant as the new name of "
              + JsLiteral.quote(name(source)),
          (Files.exists(target)
                  ? "for a folder, rename the file that has that name, and call makeFolder("
                  : "for a folder, first call makeFolder(")
              + JsLiteral.quote(to)
              + "); if it is the name of one file, pass {asFile: true}");
    }
    return target;
  }

  void record(Path source, Path target) {
    sources.put(target, source);
  }

  void forget(Path file) {
    sources.remove(file);
  }

  private boolean isFolder(Path path) {
    return Files.isDirectory(path) || workspace.isPlannedFolder(path);
  }

  private boolean mayBeFolder(Path source, Path target) {
    if (!sources.getOrDefault(target, source).equals(source)) {
      // As in latest.csv for each CSV file in turn, but not archive.old.
      return extension(target).isEmpty() || !extension(target).equalsIgnoreCase(extension(source));
    }
    // As in app.log.1 for app.log.
    boolean extendsName = name(target).matches(Pattern.quote(name(source)) + "(\\P{L}.*)?");
    return extension(target).isEmpty()
        && !extendsName
        && (!extension(source).isEmpty() || Files.exists(target));
  }

  private static String extension(Path file) {
    Matcher extension = EXTENSION.matcher(name(file));
    return extension.find() ? extension.group() : "";
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }
}
