package dev.rowsh.shell;

import dev.rowsh.data.DataType;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.Masked;
import dev.rowsh.js.Display;
import dev.rowsh.js.Engine;
import dev.rowsh.js.JsValue;
import dev.rowsh.js.ScriptError;
import dev.rowsh.runtime.PasswordMask;
import dev.rowsh.shell.render.Appearance;
import dev.rowsh.shell.render.Cells;
import dev.rowsh.shell.render.ErrorText;
import dev.rowsh.shell.render.Palette;
import java.util.ArrayList;
import java.util.List;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Writes a session's results, notes and errors. It masks passwords, and shows control characters in
 * data as escapes.
 */
final class Printer implements Display {
  private final Screen screen;
  private final PasswordMask passwords;
  private final List<String> heldNotes = new ArrayList<>();
  private boolean holding;

  Printer(Screen screen, PasswordMask passwords) {
    this.screen = screen;
    this.passwords = passwords;
  }

  @Override
  public void table(Flow flow, int rows) {
    write(screen.appearance().tables().render(Masked.forDisplay(flow, passwords), rows));
  }

  void table(Flow flow) {
    write(screen.appearance().tables().render(Masked.forDisplay(flow, passwords)));
  }

  @Override
  public void line(String text) {
    write(screen.appearance().printed(passwords.maskValue(text)) + "\n");
  }

  /** One value and its type. */
  void value(@Nullable String text, DataType type) {
    AttributedStringBuilder line = new AttributedStringBuilder();
    line.append(Cells.value(text == null ? null : passwords.maskValue(text), Palette.PLAIN));
    lines(List.of(line.append("  " + type, Palette.QUIET).toAttributedString()));
  }

  void lines(List<AttributedString> lines) {
    write(Palette.join(lines, screen.appearance().colour()));
  }

  void result(Engine engine, @Nullable JsValue value) {
    if (value == null) {
      return;
    }
    Flow table = value.table();
    if (table != null) {
      table(table);
    } else {
      // Text of several lines, such as a CREATE TABLE, is for reading and copying.
      boolean block = value.isText() && value.asText().strip().contains("\n");
      String text = block ? value.asText() : engine.run(value::inspect);
      write(Appearance.inert(passwords.maskInspected(text)) + "\n");
    }
  }

  synchronized void note(String message) {
    if (holding) {
      heldNotes.add(message);
    } else {
      writeError(screen.appearance().wrapped(Appearance.inert(passwords.mask(message))) + "\n");
    }
  }

  /**
   * Keeps notes back while a line is being typed. A file says its notes only once, so none is
   * dropped.
   */
  synchronized void holdNotes() {
    holding = true;
  }

  synchronized void releaseNotes() {
    holding = false;
    heldNotes.forEach(this::note);
    heldNotes.clear();
  }

  void error(RuntimeException failure, ScriptError.@Nullable Place place, boolean debug) {
    String text = passwords.mask(ErrorText.of(failure, place, debug));
    int firstLine = text.indexOf('\n');
    AttributedString heading = new AttributedString(text.substring(0, firstLine), Palette.FAILED);
    writeError(
        Palette.join(List.of(heading), screen.appearance().colour())
            + text.substring(firstLine + 1));
  }

  private void writeError(String text) {
    screen.err().print(text);
    screen.err().flush();
  }

  private void write(String text) {
    screen.out().print(text);
    screen.out().flush();
  }
}
