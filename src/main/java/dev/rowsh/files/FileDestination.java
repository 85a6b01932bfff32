package dev.rowsh.files;

import dev.rowsh.flow.Destination;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.flow.LoadOptions.Mode;
import dev.rowsh.flow.Resource;
import dev.rowsh.flow.Sink;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.AtomicFile;
import dev.rowsh.runtime.Drafts;
import dev.rowsh.runtime.FileTurns;
import dev.rowsh.runtime.PlannedFolders;
import dev.rowsh.runtime.Windows;
import dev.rowsh.runtime.Workspace;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file of any format as a destination: either the whole load shows, or the file is as it was. */
public final class FileDestination implements Destination {
  private static final String STANDARD_OUTPUT = "-";
  private static final Set<LoadOptions.Setting<?>> SETTINGS =
      Set.of(
          LoadOptions.MODE,
          LoadOptions.MAP,
          LoadOptions.EXTRA,
          LoadOptions.REJECTS,
          LoadOptions.MAX_REJECTS,
          LoadOptions.ALLOW_EMPTY,
          LoadOptions.ON_TRUNCATION);

  private final Workspace workspace;
  private final String path;
  private final FileFormat format;

  /** {@code path} is as the user wrote it; {@code -} is standard output. */
  public FileDestination(Workspace workspace, String path, FileFormat format) {
    this.workspace = workspace;
    this.path = path;
    this.format = format;
  }

  @Override
  public String label() {
    String file = path.equals(STANDARD_OUTPUT) ? "standard output" : path;
    return format.part() == null ? file : file + " " + format.part();
  }

  @Override
  public @Nullable Resource writes() {
    try {
      return path.equals(STANDARD_OUTPUT)
          ? null
          : new Resource(writableTarget().toString(), format.part());
    } catch (IOException e) {
      throw failure(label(), e);
    }
  }

  @Override
  public Sink begin(Flow flow, LoadOptions options) {
    checkOptions(options);
    try {
      Path target = path.equals(STANDARD_OUTPUT) ? null : writableTarget();
      Resource written = new Resource(Objects.toString(target, path), format.part());
      if (options.mode() == null
          && target != null
          && flow.reads().stream().anyMatch(written::overlaps)) {
        throw new RowshException(
            "this would overwrite " + label() + ", which the flow reads",
            "write somewhere else, or pass {mode: 'replace'} if that is what you want");
      }

      Path file = target == null ? null : Drafts.of(workspace).current(target);
      Output output = options.checkOnly() ? DirectOutput.nowhere() : output(target);
      try {
        return open(flow, options, file, output);
      } catch (IOException | RuntimeException e) {
        output.close();
        throw e;
      }
    } catch (IOException e) {
      throw failure(label(), e);
    }
  }

  private Sink open(Flow flow, LoadOptions options, @Nullable Path target, Output output)
      throws IOException {
    boolean appends = options.mode() == Mode.APPEND;
    if (appends) {
      // Lock the file first, since its present columns and content decide what is written.
      output.reserve();
    }
    Path appendTo = appends && hasContent(target) ? target : null;
    FileColumns columns =
        FileColumns.match(
            flow.schema(),
            appendTo == null ? format.fixedColumns() : format.existingColumns(appendTo),
            options,
            label());
    columns.match().noteUnfilled(label(), options, column -> true, workspace);
    return new FileSink(
        new FileLoad(label(), columns.schema(), options, appendTo, output, flow), format, columns);
  }

  /** Whether there is a file here with anything in it. */
  public static boolean hasContent(@Nullable Path file) throws IOException {
    return file != null && Files.isRegularFile(file) && Files.size(file) > 0;
  }

  private void checkOptions(LoadOptions options) {
    Mode mode = options.mode();
    if (mode != null && mode != Mode.APPEND && mode != Mode.REPLACE) {
      throw new RowshException(
          label() + " is a file, so its rows cannot be updated by key",
          "use mode 'append' or 'replace', or load into a database table");
    }
    options.requireOnly(
        Stream.concat(SETTINGS.stream(), format.loadSettings().stream()).toList(), label());
  }

  /** The file that the path leads to, through any symbolic links; it need not exist yet. */
  private Path writableTarget() throws IOException {
    Path file = workspace.resolve(path);
    requireFileName(path, workspace);
    refuseArchive(file);
    if (isDevice(file)) {
      return file;
    }
    if (Files.exists(file)) {
      file = file.toRealPath();
      if (!Windows.mayBeWritable(file)) {
        throw new AccessDeniedException(path, null, "the file is read-only");
      }
      Windows.requireNotInUse(file);
      refuseDatabase(file);
    } else if (path.contains("*") || path.contains("?")) {
      throw new RowshException(
          JsLiteral.quote(path) + " is a pattern, but a load writes one file",
          "give the file's name");
    }
    file = AtomicFile.resolveLinks(file);
    Path folder = Objects.requireNonNull(file.getParent());
    if (!Files.isDirectory(folder)) {
      if (PlannedFolders.of(workspace).contains(folder)) {
        return file.normalize();
      }
      throw new RowshException(
          "cannot write " + label() + ": there is no folder " + JsLiteral.quote(folder.toString()),
          "create the folder first");
    }
    if (!Windows.mayBeWritable(folder)) {
      throw new AccessDeniedException(path, null, "its folder is read-only");
    }
    return folder.toRealPath().resolve(file.getFileName());
  }

  /** A path that ends in a separator names a folder, even if there is none. */
  static void requireFileName(String path, Workspace workspace) {
    if (Files.isDirectory(workspace.resolve(path))
        || path.endsWith("/")
        || path.endsWith(File.separator)) {
      throw new RowshException(JsLiteral.quote(path) + " is a folder", "add the name of a file");
    }
  }

  private void refuseArchive(Path file) {
    for (Path part = file; part != null && !Files.isDirectory(part); part = part.getParent()) {
      if (ZipArchive.hasZipName(part.toString()) && !PlannedFolders.of(workspace).contains(part)) {
        throw new RowshException(
            "cannot write " + label() + ": zip archives can only be read",
            "write a file outside the archive; a name such as 'out.csv.gz' compresses text");
      }
    }
  }

  private void refuseDatabase(Path file) throws IOException {
    if (!Files.isReadable(file)) {
      return;
    }
    try (InputStream bytes = Files.newInputStream(file)) {
      String start = new String(bytes.readNBytes(16), StandardCharsets.ISO_8859_1);
      if (start.equals("SQLite format 3\0")
          || (start.startsWith("DUCK", 8) && start.endsWith("\0\0\0"))) {
        throw new RowshException(
            "this would overwrite the database " + JsLiteral.quote(path),
            "load one of its tables, as in connect(%s).table('Name'), or write another file"
                .formatted(JsLiteral.quote(path)));
      }
    }
  }

  private static boolean isDevice(Path file) {
    return Files.exists(file) && !Files.isRegularFile(file);
  }

  private Output output(@Nullable Path target) throws IOException {
    if (target == null || isDevice(target)) {
      return workspace.isDryRun()
          ? DirectOutput.nowhere()
          : target == null
              ? DirectOutput.of(workspace.standardOutput())
              : DirectOutput.device(target);
    }
    return staged(target, path, workspace);
  }

  /** The output for an ordinary file: to itself, its transaction's draft, or a dry run's copy. */
  static Output staged(Path file, String label, Workspace workspace) throws IOException {
    Drafts drafts = Drafts.of(workspace);
    return workspace.isDryRun() && drafts.find(file) == null
        ? new PlannedFile(file, workspace)
        : new StagedFile(drafts.current(file), label, FileTurns.of(workspace));
  }

  /** The error for a write that the system refused. */
  public static RowshException failure(String label, IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return new RowshException(
          "cannot write " + label + ": its folder does not exist",
          "create the folder first; in a script, makeFolder does",
          cause);
    }
    String reason =
        cause instanceof FileSystemException refusal ? refusal.getReason() : cause.getMessage();
    return new RowshException(
        "cannot write " + label + ": " + Objects.requireNonNullElse(reason, "access is denied"),
        cause instanceof FileSystemException
            ? "check its permissions, and close it in any program that has it open"
            : null,
        cause);
  }
}
