package dev.rowsh.cli;

import dev.rowsh.js.Api;
import dev.rowsh.js.Call;
import dev.rowsh.js.CallListener;
import dev.rowsh.js.DeclaredParameters;
import dev.rowsh.js.Engine;
import dev.rowsh.js.Host;
import dev.rowsh.js.JsValue;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.runtime.Journal;
import dev.rowsh.runtime.PasswordMask;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.shell.ScriptFiles;
import dev.rowsh.shell.render.Appearance;
import dev.rowsh.shell.render.ErrorText;
import dev.rowsh.shell.replay.Passwords;
import dev.rowsh.shell.terminal.Streams;
import dev.rowsh.shell.terminal.TerminalScreen;
import dev.rowsh.verbs.Verbs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code rowsh run} and {@code rowsh -e}. */
final class ScriptCommand {
  private final Surroundings surroundings;
  private final Streams streams;
  private final Arguments arguments;
  private final PasswordMask mask;
  private final StopSignals signals = new StopSignals();
  private @Nullable RunLog log;
  private @Nullable RuntimeException failure;

  ScriptCommand(
      Surroundings surroundings, Streams streams, Arguments arguments, PasswordMask mask) {
    this.surroundings = surroundings;
    this.streams = streams;
    this.arguments = arguments;
    this.mask = mask;
  }

  /** Even a missing script or a wrong parameter gets its lines in the log. */
  int run() {
    if (arguments.log() != null) {
      log = new RunLog(surroundings.directory(), arguments.log(), mask, this::show);
      log.start(name(), arguments.dryRun());
    }
    int status;
    try {
      String code = printsResult() ? arguments.subject() : readScript();
      status = run(code, arguments.withParameterFile(surroundings.directory()));
    } catch (RuntimeException e) {
      status = report(e);
    }
    endLog(status);
    return status;
  }

  private boolean printsResult() {
    return arguments.command() == Arguments.Command.EVALUATE;
  }

  private String name() {
    return printsResult() ? "-e" : arguments.subject();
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

  private int run(String code, Arguments given) {
    DeclaredParameters declared =
        given.settings().isEmpty()
            ? new DeclaredParameters(Map.of(), true)
            : DeclaredParameters.of(code);
    if (declared.complete()) {
      given.requireDeclared(declared.defaults().keySet());
    }
    if (surroundings.ownsProcess()) {
      signals.listen(this::giveUp);
    }
    Api api = Verbs.api();
    Passwords passwords = new Passwords(api, mask);
    passwords.learn(code, path -> null);
    passwords.learn(given.settings());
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
      Path folder = workspace.resolve(printsResult() ? "" : name() + "/..");
      UnaryOperator<String> secrets = key -> passwords.secret(key, this::secret);
      Engine engine =
          new Engine(api, new Host(workspace, output, given.settings(), secrets, folder));
      watch(engine, passwords);
      Runnable script =
          () -> {
            JsValue result = engine.evaluate(code, name());
            if (printsResult()) {
              engine.show(() -> output.result(result), code, name());
            }
            // A catch may have swallowed the interrupt.
            workspace.cancellation().check();
            if (!declared.complete()) {
              given.requireDeclared(engine.variables().parameterNames());
            }
            output.requirePrinted();
          };
      int status = signals.afterScript(statusOf(script, engine));
      return engine.ending().finish(status, failure, this::report);
    }
  }

  private int statusOf(Runnable script, Engine engine) {
    try {
      int asked = Objects.requireNonNullElse(engine.ending().untilExit(script), Rowsh.DONE);
      return asked == Rowsh.DONE && engine.isMarkedFailed() ? Rowsh.FAILED : asked;
    } catch (RuntimeException e) {
      return report(e);
    }
  }

  private void watch(Engine engine, Passwords passwords) {
    if (surroundings.ownsProcess()) {
      signals.stopWith(engine::interrupt);
    } else {
      engine.workspace().onClose(engine::close);
    }
    if (log != null) {
      Journal.of(engine.workspace()).setListener(log);
    }
    engine.setListener(
        new CallListener() {
          @Override
          public void calling(Call call) {
            passwords.learn(call);
          }

          @Override
          public void returned(Call call, @Nullable Object result) {
            if (log != null) {
              log.returned(call, result);
            }
          }
        });
  }

  private void giveUp(int status) {
    note("stopped without waiting any longer; nothing unfinished was committed");
    endLog(status);
    System.exit(status);
  }

  /** Shows a failure, and returns its status. The first one is the run's. */
  private int report(RuntimeException e) {
    surroundings.out().flush();
    streams.err().print(mask.mask(ErrorText.of(e, arguments.debug())));
    if (failure == null) {
      failure = e;
    } else if (log != null) {
      log.note("onEnd failed: " + e.getMessage());
    }
    return Rowsh.statusOf(e);
  }

  private void endLog(int status) {
    if (log != null) {
      log.end(status, failure);
    }
  }

  private void note(String message) {
    show(message);
    if (log != null) {
      log.note(message);
    }
  }

  private void show(String message) {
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
