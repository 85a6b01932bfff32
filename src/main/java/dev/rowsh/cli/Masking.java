package dev.rowsh.cli;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.runtime.PasswordMask;
import dev.rowsh.shell.replay.Passwords;
import dev.rowsh.verbs.Verbs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a script's passwords out of its messages and output. It looks for them only once there is
 * some.
 */
final class Masking implements PasswordMask {
  private final Map<String, String> secrets = new HashMap<>();
  private final List<String> unread = new ArrayList<>();
  private @Nullable Passwords passwords;

  synchronized void learn(String code, Map<String, String> settings) {
    unread.add(code);
    settings.forEach(
        (name, value) ->
            unread.add("param(" + JsLiteral.quote(name) + ", " + JsLiteral.quote(value) + ")"));
  }

  /** The secret of a name, which is fetched only the first time. */
  String secret(String name, UnaryOperator<String> fetch) {
    return secrets.computeIfAbsent(name, key -> passwords().learnSecret(key, fetch.apply(key)));
  }

  @Override
  public String maskValue(String text) {
    return passwords().maskValue(text);
  }

  @Override
  public String mask(String message) {
    return passwords().mask(message);
  }

  String redact(String code) {
    learn(code, Map.of());
    return passwords().redact(code);
  }

  private synchronized Passwords passwords() {
    if (passwords == null) {
      passwords = new Passwords(Verbs.api().verbs());
    }
    for (String code : unread) {
      passwords.learn(code, path -> null);
    }
    unread.clear();
    return passwords;
  }
}
