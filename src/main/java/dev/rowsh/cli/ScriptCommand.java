package dev.rowsh.cli;

import dev.rowsh.js.DeclaredParameters;
import dev.rowsh.js.Engine;
import dev.rowsh.js.Host;
import dev.rowsh.js.JsValue;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.runtime.PasswordMask;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.shell.ScriptFiles;
import dev.rowsh.shell.render.Appearance;
import dev.rowsh.shell.replay.Passwords;
import dev.rowsh.shell.terminal.Streams;
import dev.rowsh.shell.terminal.TerminalScreen;
import dev.rowsh.verbs.Verbs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** {@code rowsh run} and {@code rowsh -e}. */
record ScriptCommand(
    Surroundings surroundings, Streams streams, Arguments arguments, PasswordMask mask) {
  private static final int ROLLBACK_SECONDS = 30;

  int runFile() {
    return run(readScript(), arguments.subject(), false);
  }

  int evaluate() {
    return run(arguments.subject(), "-e", true);
  }

  String describeParameters() {
    String code = readScript();
    Passwords passwords = new Passwords(Verbs.api(), mask);
    passwords.learn(code, path -> null);
    Map<String, String> defaults = DeclaredParameters.of(passwords.redact(code)).defaults();
    StringBuilder text = new StringBuilder("Usage: rowsh run " + arguments.subject());
    text.append(" [--set NAME=VALUE]... [--dry-run]\n\n");
    text.append(defaults.isEmpty() ? "It declares no parameters by name.\n" : "Parameters:\n");
    int width = defaults.keySet().stream().mapToInt(String::length).max().orElse(0);
    defaults.forEach(
        (name, fallback) -> {
          String value =
              fallback.isEmpty()
                  ? "required"
                  : "default " + fallback.replaceFirst("^\\(\\) => ", "");
          text.append("  " + name + " ".repeat(width - name.length() + 2) + value + "\n");
        });
    return text.toString();
  }

  private String readScript() {
    String name = arguments.subject();
    Path file = surroundings.directory().resolve(name);
    if (!Files.exists(file)) {
      throw new WrongCall("there is no script " + JsLiteral.quote(name), null);
    }
    return ScriptFiles.read(file, name);
  }

  private int run(String code, String name, boolean printsResult) {
    DeclaredParameters declared =
        arguments.settings().isEmpty()
            ? new DeclaredParameters(Map.of(), true)
            : DeclaredParameters.of(code);
    if (declared.complete()) {
      arguments.requireDeclared(declared.defaults().keySet());
    }
    Passwords passwords = new Passwords(Verbs.api(), mask);
    mask.beforeFirstUse(
        () -> {
          passwords.learn(code, path -> null);
          passwords.learn(arguments.settings());
        });
    CountDownLatch ended = new CountDownLatch(1);
    ResultPrinter output = new ResultPrinter(streams, arguments.format(), mask);
    try (Workspace workspace =
        new Workspace(
            surroundings.directory(),
            surroundings.in(),
            output.dataStream(),
            this::note,
            arguments.dryRun())) {
      mask.install(workspace);
      streams.showProgress(() -> workspace);
      Host host =
          new Host(
              workspace, output, arguments.settings(), key -> passwords.secret(key, this::secret));
      Engine engine = new Engine(Verbs.api(), host);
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
        arguments.requireDeclared(engine.variables().parameterNames());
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

  private void note(String message) {
    streams.err().print(Appearance.inert(mask.mask(message)) + "\n");
  }

  private String secret(String name) {
    return arguments.setup(surroundings).secret(name, this::askSecret);
  }

  private @Nullable String askSecret(String question) {
    if (!streams.isInteractive()) {
      return null;
    }
    try (TerminalScreen screen = new TerminalScreen(streams)) {
      return screen.askSecret(question);
    }
  }
}
