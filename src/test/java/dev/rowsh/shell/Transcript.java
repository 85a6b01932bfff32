package dev.rowsh.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowsh.shell.render.Appearance;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Map;

/** A session that gives back what the prompt would print, results and notes in their order. */
public final class Transcript implements AutoCloseable {
  /** What some input printed, and whether all of it ran. */
  public record Reply(String text, boolean succeeded) {}

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final Session session;

  /** A session in a folder, printing as for a terminal of this width without colours. */
  public Transcript(Path directory, int width) {
    this(new Setup(directory, Map.of(), Map.of(), false, false), width);
  }

  public Transcript(Setup setup, int width) {
    PrintStream stream = new PrintStream(printed, true, UTF_8);
    session =
        new Session(
            setup,
            new StreamScreen(
                stream,
                stream,
                new Appearance(width, false),
                new InputReader(Reader.nullReader())));
  }

  /** Runs lines as if they were pasted at the prompt. */
  public Reply run(String lines) {
    printed.reset();
    boolean succeeded = session.submit(lines);
    return new Reply(printed.toString(UTF_8), succeeded);
  }

  public Session session() {
    return session;
  }

  @Override
  public void close() {
    session.close();
  }
}
