package dev.rowsh.cli;

import dev.rowsh.data.Names;
import dev.rowsh.data.RowshException;
import dev.rowsh.flow.Workspace;
import dev.rowsh.js.Engine;
import dev.rowsh.js.Host;
import dev.rowsh.js.JsValue;
import dev.rowsh.js.syntax.DeclaredParameters;
import dev.rowsh.js.verbs.Verbs;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** {@code rowsh run} and {@code rowsh -e}. */
final class ScriptCommand {
  private static final int ROLLBACK_SECONDS = 30;

  private final Surroundings surroundings;
  private final Arguments arguments;

  ScriptCommand(Surroundings surroundings, Arguments arguments) {
    this.surroundings = surroundings;
    this.arguments = arguments;
  }

  int runFile() {
    return run(readScript(), arguments.subject(), false);
  }

  int evaluate() {
    return run(arguments.subject(), "-e", true);
  }

  String describeParameters() {
    DeclaredParameters declared = DeclaredParameters.of(readScript());
    StringBuilder text =
        new StringBuilder(
            "Usage: rowsh run " + arguments.subject() + " [--set NAME=VALUE]... [--dry-run]\n\n");
    text.append(
        declared.defaults().isEmpty() ? "It declares no parameters by name.\n" : "Parameters:\n");
    int width = declared.defaults().keySet().stream().mapToInt(String::length).max().orElse(0);
    declared
        .defaults()
        .forEach(
            (name, fallback) ->
                text.append("  ")
                    .append(name)
                    .append(" ".repeat(width - name.length() + 2))
                    .append(fallback.isEmpty() ? "required" : "default " + fallback)
                    .append('\n'));
    return text.toString();
  }

  private String readScript() {
    String name = arguments.subject();
    try {
      return Files.readString(surroundings.directory().resolve(name));
    } catch (NoSuchFileException e) {
      throw new WrongCall("there is no script " + Names.quote(name), null);
    } catch (CharacterCodingException e) {
      throw new RowshException(name + " is not UTF-8 text", "save the script as UTF-8", e);
    } catch (IOException e) {
      throw new RowshException("cannot read " + name + ": " + e.getMessage(), null, e);
    }
  }

  private int run(String code, String name, boolean printsResult) {
    DeclaredParameters declared =
        arguments.settings().isEmpty()
            ? new DeclaredParameters(Map.of(), true)
            : DeclaredParameters.of(code);
    if (declared.complete()) {
      requireDeclared(declared.defaults().keySet());
    }
    CountDownLatch ended = new CountDownLatch(1);
    Output output = new Output(surroundings.out(), arguments.format());
    try (Workspace workspace =
        new Workspace(
            surroundings.directory(),
            surroundings.in(),
            output.dataStream(),
            this::note,
            arguments.dryRun())) {
      Engine engine =
          new Engine(Verbs.api(), new Host(workspace, output, arguments.settings(), this::secret));
      if (surroundings.ownsProcess()) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(engine, ended)));
      } else {
        workspace.onClose(engine::close);
      }
      JsValue result = engine.evaluate(code, name);
      if (printsResult) {
        engine.show(() -> output.result(result), code, name);
      }
      if (!declared.complete()) {
        requireDeclared(engine.variables().parameterNames());
      }
      return engine.isMarkedFailed() ? Rowsh.FAILED : Rowsh.DONE;
    } finally {
      ended.countDown();
    }
  }

  // On Ctrl-C or a polite kill, the JVM exits only after the load has been rolled back.
  private void stop(Engine engine, CountDownLatch ended) {
    if (ended.getCount() == 0) {
      return;
    }
    engine.interrupt();
    try {
      if (!ended.await(ROLLBACK_SECONDS, TimeUnit.SECONDS)) {
        note("stopped without waiting any longer; nothing unfinished was committed");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void requireDeclared(Set<String> names) {
    for (String name : arguments.settings().keySet()) {
      if (!names.contains(name)) {
        throw new WrongCall(
            "--set: the script has no parameter " + Names.quote(name), Names.suggest(name, names));
      }
    }
  }

  private void note(String message) {
    message.lines().map(Names::visible).forEach(surroundings.err()::println);
  }

  private String secret(String name) {
    String value = surroundings.environment().get(name);
    java.io.Console console = value == null && surroundings.ownsProcess() ? System.console() : null;
    char[] typed = console == null ? null : console.readPassword("%s: ", name);
    if (value == null && typed == null) {
      throw new RowshException(
          "the secret " + Names.quote(name) + " is not set",
          "set the environment variable " + name);
    }
    return value != null ? value : new String(typed);
  }
}
