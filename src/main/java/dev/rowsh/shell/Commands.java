package dev.rowsh.shell;

import dev.rowsh.data.Names;
import dev.rowsh.data.RowshException;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.Report;
import dev.rowsh.js.JsValue;
import dev.rowsh.shell.render.Appearance;
import dev.rowsh.shell.render.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jline.utils.AttributedString;

/** The lines that start with a dot and are for the shell itself. */
final class Commands {
  /** {@code argument} is as the help shows it: empty for none, in brackets if it is optional. */
  record Command(String name, String argument, String summary, Consumer<String> action) {}

  private static final int HISTORY_SHOWN = 50;

  private final Session session;
  private final Screen screen;
  private final Printer printer;
  private final List<Command> all;
  private boolean ended;

  Commands(Session session, Screen screen, Printer printer) {
    this.session = session;
    this.screen = screen;
    this.printer = printer;
    ScriptFiles files = new ScriptFiles(session, screen, printer);
    all =
        List.of(
            new Command(
                ".help",
                "[NAME]",
                "Explains a verb or an SSIS function, with examples",
                this::help),
            new Command(
                ".view",
                "[FLOW]",
                "Scrolls through all of a flow, by default the last",
                this::view),
            new Command(
                ".vars",
                "",
                "Lists the names and variables that are set",
                none -> printer.table(VariableList.of(session))),
            new Command(
                ".history",
                "[TEXT]",
                "Lists what was typed, or the entries that hold some text",
                this::history),
            new Command(
                ".undo",
                "",
                "Forgets the last statement and restores what it set",
                none -> printer.note(session.evaluator().undo())),
            new Command(
                ".edit",
                "[FILE]",
                "Opens the last input, or a file, in an editor, then runs it",
                files::edit),
            new Command(
                ".save", "FILE", "Writes the session as a script for rowsh run", files::save),
            new Command(".load", "FILE", "Runs a script as part of the session", files::load),
            new Command(
                ".reset",
                "",
                "Forgets every statement and closes every database",
                none -> session.reset()),
            new Command(".exit", "", "Leaves, as Ctrl-D does", none -> ended = true));
  }

  boolean hasEnded() {
    return ended;
  }

  List<String> names() {
    return all.stream().map(Command::name).toList();
  }

  void run(String line) {
    String typed = line.replaceFirst("(?s)\\s.*", "");
    String name = typed.equals(".quit") ? ".exit" : typed;
    String argument = line.substring(typed.length()).strip();
    Command command =
        all.stream()
            .filter(known -> known.name().equals(name))
            .findFirst()
            .orElseThrow(() -> unknown(name));
    if (argument.isEmpty() ? command.argument().equals("FILE") : command.argument().isEmpty()) {
      throw new RowshException(
          name + (argument.isEmpty() ? " needs a file name" : " takes nothing after it"));
    }
    command.action().accept(argument);
  }

  private RowshException unknown(String name) {
    boolean verb =
        session.engine().api().verbs().stream().anyMatch(known -> name.equals("." + known.name()));
    return verb
        ? new RowshException(
            "there is no command " + Names.quote(name),
            "a verb is called with brackets: " + name + "()")
        : Names.unknown("command", name, names());
  }

  private void help(String topic) {
    Help help = new Help(session.engine().api().verbs(), screen.appearance().width());
    printer.lines(topic.isEmpty() ? help.overview(all) : help.about(topic, all));
  }

  private void view(String code) {
    JsValue value =
        code.isEmpty() ? session.evaluator().globals().get("_") : session.evaluate(code, null);
    Flow shown = value == null ? null : value.table();
    Flow flow =
        code.isEmpty() && !(shown instanceof Report && session.evaluator().subject().equals("_"))
            ? session.evaluator().lastFlow()
            : shown;
    if (flow == null) {
      throw new RowshException(
          "there is no flow to view", "make one first, as in csv('orders.csv')");
    }
    screen.view(flow, session.workspace().cancellation());
  }

  private void history(String sought) {
    List<String> entries = session.history().entries();
    List<Integer> found =
        IntStream.range(0, entries.size() - 1)
            .filter(
                i ->
                    entries
                        .get(i)
                        .toLowerCase(Locale.ROOT)
                        .contains(sought.toLowerCase(Locale.ROOT)))
            .boxed()
            .toList();
    List<AttributedString> lines = new ArrayList<>();
    for (int index : found.subList(Math.max(0, found.size() - HISTORY_SHOWN), found.size())) {
      String label = String.format(Locale.ROOT, "%4d  ", index + 1);
      for (String line : Appearance.inert(entries.get(index)).lines().toList()) {
        lines.add(
            AttributedString.join(
                AttributedString.EMPTY,
                new AttributedString(label, Styles.QUIET),
                new AttributedString(line)));
        label = " ".repeat(label.length());
      }
    }
    printer.lines(lines);
  }
}
