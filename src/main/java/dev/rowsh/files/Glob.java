package dev.rowsh.files;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.FileVisitor;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Finds the files that a typed path stands for. */
public final class Glob {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  private Glob() {}

  /** The file itself if it exists, else the glob's matches in name order; never none. */
  public static List<SourceFile> files(Workspace workspace, String typed) {
    Matcher wildcard = WILDCARD.matcher(typed);
    if (wildcard.find() && !exists(workspace, typed)) {
      return matches(workspace, typed, wildcard.start());
    }
    SourceFile file = SourceFile.of(workspace, typed);
    if (file.isStandardInput()) {
      return List.of(file);
    }
    if (Files.isDirectory(file.path())) {
      throw new RowshException(
          JsLiteral.quote(typed) + " is a folder",
          "name a file, or a glob such as "
              + JsLiteral.quote(typed.replaceAll("/+$", "") + "/*.csv"));
    }
    if (!Files.exists(file.path())) {
      throw new RowshException("there is no file " + JsLiteral.quote(typed), suggestion(file));
    }
    return List.of(file);
  }

  private static boolean exists(Workspace workspace, String typed) {
    // Unlike a Path, a File can hold a wildcard on Windows.
    File file = new File(typed);
    return (file.isAbsolute() ? file : new File(workspace.resolve("").toFile(), typed)).exists();
  }

  private static List<SourceFile> matches(Workspace workspace, String typed, int firstWildcard) {
    String slashed = typed.replace(File.separatorChar, '/');
    String folder = slashed.substring(0, slashed.lastIndexOf('/', firstWildcard) + 1);
    String pattern = slashed.substring(folder.length());
    Path base = workspace.resolve(folder);
    int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
    List<SourceFile> files = List.of();
    if (Files.isDirectory(base)) {
      try {
        // As in a shell, **/ also stands for no folder at all.
        PathMatcher matcher =
            base.getFileSystem().getPathMatcher("glob:" + pattern.replace("**/", "{**/,}"));
        files =
            list(base, depth, typed).stream()
                .map(base::relativize)
                .filter(matcher::matches)
                .map(path -> path.toString().replace(File.separatorChar, '/'))
                .filter(name -> !isScratch(name))
                .sorted()
                .map(name -> new SourceFile(base.resolve(name), folder + name, name, workspace))
                .toList();
      } catch (PatternSyntaxException e) {
        throw new RowshException(
            JsLiteral.quote(typed) + " is neither a file nor a valid glob: " + e.getDescription());
      }
    }
    if (files.isEmpty()) {
      throw new RowshException("no file matches " + JsLiteral.quote(typed), "looked in " + base);
    }
    return files;
  }

  /**
   * The regular files in a folder, down to a depth. A file or subfolder that another process
   * removes meanwhile, such as its temporary file, is left out.
   *
   * @param typed what the user wrote, for the error
   */
  static List<Path> list(Path folder, int depth, String typed) {
    List<Path> files = new ArrayList<>();
    FileVisitor<Path> collector =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            if (e instanceof NoSuchFileException) {
              return FileVisitResult.CONTINUE;
            }
            throw e;
          }
        };
    try {
      Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), depth, collector);
    } catch (IOException e) {
      throw new RowshException(
          "cannot list the files of " + JsLiteral.quote(typed) + ": " + e.getMessage(), null, e);
    }
    return files;
  }

  // Hidden files, files being written, and the lock that Excel keeps beside an open workbook.
  static boolean isScratch(String name) {
    return Stream.of(name.split("/"))
        .anyMatch(part -> part.startsWith(".") || part.startsWith("~$"));
  }

  private static String suggestion(SourceFile file) {
    File folder = file.path().toFile().getParentFile();
    String[] siblings = folder == null ? null : folder.list();
    if (siblings == null) {
      return "there is no folder " + folder;
    }
    Arrays.sort(siblings);
    String nearest = Names.nearest(file.name(), List.of(siblings));
    if (nearest == null || !file.label().endsWith(file.name())) {
      return "looked in " + folder;
    }
    String typedFolder = file.label().substring(0, file.label().length() - file.name().length());
    return "did you mean " + JsLiteral.quote(typedFolder + nearest) + "?";
  }
}
