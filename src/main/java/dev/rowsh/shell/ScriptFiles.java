package dev.rowsh.shell;

import dev.rowsh.files.FileDestination;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.AtomicFile;
import dev.rowsh.runtime.Scratch;
import dev.rowsh.shell.replay.SavedScript;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;

/** The commands that write, read and edit scripts. */
public record ScriptFiles(Session session, Screen screen, Printer printer) {
  private static final String FORCE = "--force ";

  /** A script's text; {@code name} is its name in errors. */
  public static String read(Path file, String name) {
    try {
      return Files.readString(file);
    } catch (NoSuchFileException e) {
      throw new RowshException("there is no script " + JsLiteral.quote(name), null, e);
    } catch (CharacterCodingException e) {
      throw new RowshException(name + " is not UTF-8 text", "save the script as UTF-8", e);
    } catch (IOException e) {
      throw new RowshException("cannot read " + name + ": " + e.getMessage(), null, e);
    }
  }

  void save(String argument) {
    boolean force = argument.startsWith(FORCE);
    String name = unquote(force ? argument.substring(FORCE.length()).strip() : argument);
    Path file = session.workspace().resolve(name);
    if (!force && Files.isRegularFile(file) && !confirm(name)) {
      printer.note("not saved");
      return;
    }
    SavedScript script = session.evaluator().script(session.passwords());
    try {
      AtomicFile.write(file, script.text());
    } catch (IOException e) {
      throw FileDestination.failure(name, e);
    }
    printer.note("saved " + Plural.count(script.statements(), "statement") + " to " + name);
    script.notes().forEach(printer::note);
  }

  private boolean confirm(String name) {
    String question = JsLiteral.visible(name) + " exists. Overwrite it? [y/N] ";
    String answer = Objects.requireNonNullElse(screen.ask(question), "?").strip();
    if (!answer.matches("(?i)|y|yes|n|no")) {
      throw new RowshException(
          name + " exists, and was not overwritten", "answer y, or use .save " + FORCE + name);
    }
    return answer.matches("(?i)y|yes");
  }

  void load(String argument) {
    String name = unquote(argument);
    // The script may end up in the middle of another, where these two could not stand.
    String code =
        read(session.workspace().resolve(name), name)
            .replaceFirst("^\uFEFF", "")
            .replaceFirst("^#!", "//")
            .replace("\r\n", "\n");
    session.evaluate(code.stripTrailing(), name);
  }

  void edit(String argument) {
    if (!argument.isEmpty()) {
      Path file = session.workspace().resolve(unquote(argument));
      byte[] before = contents(file);
      if (!screen.edit(file)) {
        printer.note("the editor failed, so nothing was run");
      } else if (Arrays.equals(before, contents(file))) {
        printer.note("no change, so nothing was run; .load " + argument + " runs it");
      } else {
        load(argument);
      }
      return;
    }
    try {
      Path draft = Scratch.newFile(".js");
      String edited;
      try {
        Files.writeString(draft, session.lastCode() + "\n");
        edited = screen.edit(draft) ? read(draft, "the edited text") : "";
      } finally {
        Files.deleteIfExists(draft);
      }
      // Leaving the editor without a change must not repeat a load.
      if (edited.isBlank() || edited.strip().equals(session.lastCode().strip())) {
        printer.note("no change, so nothing was run");
      } else {
        printer.line(edited.strip());
        session.submit(edited);
      }
    } catch (IOException e) {
      throw new RowshException("cannot make a file to edit: " + e.getMessage(), null, e);
    }
  }

  private static byte[] contents(Path file) {
    try {
      return Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
    } catch (IOException e) {
      throw new RowshException("cannot read " + file + ": " + e.getMessage(), null, e);
    }
  }

  private static String unquote(String name) {
    return name.matches("'.*'|\".*\"") ? name.substring(1, name.length() - 1) : name;
  }
}
