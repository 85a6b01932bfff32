package dev.rowsh.shell;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a session starts from.
 *
 * @param settings the texts that override parameters, by name
 * @param debug whether errors come with their Java stack traces
 */
public record Setup(
    Path directory,
    Map<String, String> environment,
    Map<String, String> settings,
    boolean dryRun,
    boolean debug) {

  /** A secret from the environment, or else what {@code ask} gives for a question. */
  public String secret(String name, Function<String, @Nullable String> ask) {
    String value =
        environment.containsKey(name)
            ? environment.get(name)
            : ask.apply(JsLiteral.visible(name) + ": ");
    if (value == null) {
      throw new RowshException(
          "the secret " + JsLiteral.quote(name) + " is not set",
          "set the environment variable " + name);
    }
    return value;
  }

  Path home() {
    String home = environment.getOrDefault("ROWSH_HOME", "");
    return home.isEmpty()
        ? Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".rowsh")
        : directory.resolve(home);
  }
}
