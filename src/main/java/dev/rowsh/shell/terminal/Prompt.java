package dev.rowsh.shell.terminal;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.shell.Session;
import dev.rowsh.shell.render.Appearance;
import dev.rowsh.shell.render.Palette;
import dev.rowsh.shell.render.SyntaxColours;
import java.io.PrintStream;
import java.util.Objects;
import java.util.stream.Stream;
import org.jline.keymap.KeyMap;
import org.jline.reader.Binding;
import org.jline.reader.Buffer;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.Reference;
import org.jline.reader.UserInterruptException;
import org.jline.reader.Widget;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jline.utils.Signals;

/** Reads lines from the terminal and gives them to a session, until the user leaves. */
public final class Prompt {
  private final Session session;
  private final TerminalScreen screen;
  private final Terminal terminal;
  private final LineReader reader;

  public Prompt(Session session, TerminalScreen screen) {
    this.session = session;
    this.screen = screen;
    terminal = screen.terminal();
    TabCompletion completion = new TabCompletion(session);
    reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .appName("rowsh")
            .parser(completion)
            .completer(completion)
            .completionMatcher(completion)
            .highlighter(new Colours())
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "  ...> ")
            .variable(LineReader.HISTORY_SIZE, Integer.MAX_VALUE)
            .variable(LineReader.LIST_MAX, 200)
            // Otherwise ! and \ in code would be taken for history references and escapes.
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.HISTORY_IGNORE_SPACE, false)
            .option(LineReader.Option.CASE_INSENSITIVE_SEARCH, true)
            .option(LineReader.Option.INSERT_TAB, false)
            .build();
    if (!screen.allowsColour()) {
      Stream.of(
              LineReader.COMPLETION_STYLE_STARTING,
              LineReader.COMPLETION_STYLE_DESCRIPTION,
              LineReader.COMPLETION_STYLE_GROUP)
          .forEach(style -> reader.setVariable(style, "default"));
      reader.setVariable(LineReader.BLINK_MATCHING_PAREN, 0);
    }
    KeyMap<Binding> keys = Objects.requireNonNull(reader.getKeyMaps().get(LineReader.MAIN));
    reader.getWidgets().put("enter", this::enter);
    keys.bind(new Reference("enter"), "\r", "\n");
    keys.bind((Widget) this::newLine, KeyMap.alt('\r'));
    session.keepHistory().forEach(reader.getHistory()::add);
  }

  /** {@code opening} is run first, as if it had been typed. */
  public void run(String opening) {
    terminal.handle(Terminal.Signal.INT, signal -> session.interrupt());
    if (screen.isDumb()) {
      // JLine takes no signals for a dumb terminal, so Ctrl-C would end the process.
      Signals.register("INT", () -> terminal.raise(Terminal.Signal.INT));
    }
    PrintStream err = screen.err();
    err.print("Type JavaScript, or = and an SSIS expression. Tab completes; .help tells more.\n");
    opening.lines().limit(1).forEach(line -> err.print("rowsh> " + JsLiteral.visible(line) + "\n"));
    session.submit(opening);
    String prompt =
        screen.allowsColour()
            ? new AttributedString("rowsh> ", Palette.HEADING).toAnsi()
            : "rowsh> ";
    while (!session.hasEnded()) {
      try {
        session.submit(screen.readLine(reader, prompt));
      } catch (UserInterruptException e) {
        // Ctrl-C drops the line being typed.
      } catch (EndOfFileException e) {
        return;
      }
    }
  }

  private boolean enter() {
    Buffer buffer = reader.getBuffer();
    if (buffer.cursor() == buffer.length() && !new UnmarkedPaste(terminal).readInto(buffer)) {
      return true;
    }
    return Objects.requireNonNull(reader.getBuiltinWidgets().get(LineReader.ACCEPT_LINE)).apply();
  }

  private boolean newLine() {
    reader.getBuffer().write('\n');
    return true;
  }

  private final class Colours extends DefaultHighlighter {
    private final SyntaxColours syntax = new SyntaxColours(session.engine().api().verbs());

    @Override
    public AttributedString highlight(LineReader from, String buffer) {
      // JLine's own marks the match of a search, and makes control characters visible.
      boolean plain =
          !screen.allowsColour()
              || from.getSearchTerm() != null
              || !Appearance.inert(buffer).equals(buffer);
      return plain ? super.highlight(from, buffer) : syntax.of(buffer);
    }
  }
}
