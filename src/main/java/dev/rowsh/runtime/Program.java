package dev.rowsh.runtime;

import dev.rowsh.message.Diagnosis;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Another program, which is given its arguments as they are, with no shell in between.
 *
 * @param folder its working directory
 */
public record Program(
    String name, List<String> arguments, String folder, @Nullable Long timeoutSeconds) {
  /** What it wrote. */
  public record Output(String stdout, String stderr) {}

  private static final int MOST_MEGABYTES = 64;
  private static final int LINES_IN_ERROR = 10;

  /** Waits for it, and fails unless its status is 0. A dry run only says what it would run. */
  public Output run(Workspace workspace) {
    if (Windows.IS_HOST && name.matches("(?is).*\\.(bat|cmd)[. ]*")) {
      throw new RowshException(
          "Windows runs " + JsLiteral.quote(name) + " with a shell, which rewrites its arguments",
          "if you trust them, name the shell: runProgram('cmd', ['/c', %s])"
              .formatted(JsLiteral.quote(name)));
    }
    if (workspace.isDryRun()) {
      workspace.note("dry run: would run " + commandLine());
      return new Output("", "");
    }
    Path out = Scratch.newPath();
    Path err = Scratch.newPath();
    try {
      int status = await(start(workspace, out, err), workspace.cancellation(), out, err);
      Output output = new Output(read(out), read(err));
      if (status != 0) {
        String said = output.stderr().isBlank() ? output.stdout() : output.stderr();
        throw failure("ended with status " + status + lastLines(said, workspace), null)
            .diagnosed(new Diagnosis(Diagnosis.Category.SCRIPT, status, false));
      }
      return output;
    } catch (IOException e) {
      Throwable reason = e.getCause() == null ? e : e.getCause();
      throw failure(
          "could not be started: "
              + String.valueOf(reason.getMessage()).replaceFirst(".*=\\d+, ", ""),
          "give only the program's name or path, and its arguments as a list: runProgram('gzip', ['-9', file])");
    } finally {
      Scratch.delete(out);
      Scratch.delete(err);
    }
  }

  private Process start(Workspace workspace, Path out, Path err) throws IOException {
    Path directory = workspace.resolve(folder);
    if (!Files.isDirectory(directory)) {
      throw new RowshException("there is no folder " + JsLiteral.quote(folder));
    }
    // By default Java on Windows leaves quotes in an argument unescaped.
    System.setProperty("jdk.lang.Process.allowAmbiguousCommands", "false");
    boolean isPath = name.contains("/") || name.contains(File.separator);
    List<String> command = new ArrayList<>(arguments);
    command.add(0, isPath ? workspace.resolve(name).toString() : name);
    Process process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    process.getOutputStream().close();
    return process;
  }

  private int await(Process process, Cancellation cancellation, Path out, Path err)
      throws IOException {
    long start = System.nanoTime();
    try {
      boolean ended = false;
      while (!ended) {
        ended = process.waitFor(50, TimeUnit.MILLISECONDS);
        cancellation.check();
        if (Files.size(out) + Files.size(err) > (long) MOST_MEGABYTES << 20) {
          throw failure(
              "printed more than " + MOST_MEGABYTES + " MB", "have it write to a file instead");
        }
        long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
        if (!ended && timeoutSeconds != null && seconds >= timeoutSeconds) {
          throw failure(
              "was stopped after " + Plural.count(timeoutSeconds, "second"),
              "allow more with the timeout option");
        }
      }
      return process.exitValue();
    } catch (InterruptedException e) {
      throw new CancelledException();
    } finally {
      if (process.isAlive()) {
        kill(process);
      }
    }
  }

  /** Waits briefly for the children too, since the script may go on to use their files. */
  private static void kill(Process process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    children.forEach(ProcessHandle::destroyForcibly);
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(2);
    // An orphan that has ended counts as alive until it is reaped, but has no command.
    while (System.nanoTime() - end < 0
        && children.stream().anyMatch(child -> child.info().command().isPresent())) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
    }
  }

  private static String read(Path file) throws IOException {
    return new String(
        Files.readAllBytes(file), Charset.forName(System.getProperty("native.encoding")));
  }

  private static String lastLines(String text, Workspace workspace) {
    // Masked first, so that no cut leaves part of a password.
    List<String> lines = PasswordMask.of(workspace).mask(text).strip().lines().toList();
    return lines.subList(Math.max(0, lines.size() - LINES_IN_ERROR), lines.size()).stream()
        .map(line -> "\n" + line)
        .collect(Collectors.joining());
  }

  private String commandLine() {
    return JsLiteral.quote(name)
        + arguments.stream().map(word -> " " + JsLiteral.quote(word)).collect(Collectors.joining());
  }

  private RowshException failure(String what, @Nullable String fix) {
    return new RowshException("the program " + JsLiteral.quote(name) + " " + what, fix);
  }
}
