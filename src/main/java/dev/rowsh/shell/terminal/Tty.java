package dev.rowsh.shell.terminal;

import dev.rowsh.shell.render.Appearance;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/**
 * Which of the process's streams are terminals. Asking loads native code, so ask only when it
 * matters.
 */
public final class Tty {
  private static final int USUAL_WIDTH = 80;

  private final Map<String, String> environment;
  private final Map<SystemStream, Boolean> terminals = new ConcurrentHashMap<>();

  public Tty(Map<String, String> environment) {
    this.environment = environment;
  }

  /**
   * Found on first use. The native provider is the quicker; the other needs no library to be
   * unpacked.
   */
  private static final class Provider {
    static final Optional<TerminalProvider> FOUND = load("jni").or(() -> load("exec"));

    private static Optional<TerminalProvider> load(String name) {
      try {
        TerminalProvider provider = TerminalProvider.load(name);
        provider.isSystemStream(SystemStream.Input);
        return Optional.of(provider);
      } catch (IOException | LinkageError e) {
        return Optional.empty();
      }
    }
  }

  public boolean isInteractive() {
    return isTerminal(SystemStream.Input);
  }

  public Appearance output() {
    return appearance(SystemStream.Output);
  }

  Appearance error() {
    return appearance(SystemStream.Error);
  }

  boolean isDumb() {
    return environment.getOrDefault("TERM", "").startsWith("dumb");
  }

  boolean allowsColour() {
    return !isDumb() && environment.getOrDefault("NO_COLOR", "").isEmpty();
  }

  private boolean isTerminal(SystemStream stream) {
    return terminals.computeIfAbsent(
        stream,
        key -> Provider.FOUND.map(provider -> provider.isSystemStream(stream)).orElse(false));
  }

  private Appearance appearance(SystemStream stream) {
    if (!isTerminal(stream)) {
      return Appearance.PLAIN;
    }
    int width = Provider.FOUND.orElseThrow().systemStreamWidth(stream);
    return new Appearance(width > 0 ? width : USUAL_WIDTH, allowsColour());
  }
}
