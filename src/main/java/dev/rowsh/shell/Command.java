package dev.rowsh.shell;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lines that start with a dot and are for the shell itself. */
public enum Command {
  HELP("[NAME]", "Explains a verb or an SSIS function, with examples"),
  VIEW("[FLOW]", "Scrolls through all of a flow, by default the last"),
  VARS("", "Lists the names and variables that are set"),
  HISTORY("[TEXT]", "Lists what was typed, or the entries that hold some text"),
  UNDO("", "Forgets the last statement and restores what it set"),
  EDIT("[FILE]", "Opens the last input, or a file, in an editor, then runs it"),
  SAVE("FILE", "Writes the session as a script for rowsh run"),
  LOAD("FILE", "Runs a script as part of the session"),
  RESET("", "Forgets every statement and closes every database"),
  EXIT("", "Leaves, as Ctrl-D does");

  private final String argument;
  private final String summary;

  Command(String argument, String summary) {
    this.argument = argument;
    this.summary = summary;
  }

  public static @Nullable Command find(String word) {
    return word.equals(".quit")
        ? EXIT
        : Stream.of(values())
            .filter(command -> command.word().equals(word))
            .findFirst()
            .orElse(null);
  }

  public static List<String> words() {
    return Stream.of(values()).map(Command::word).toList();
  }

  /** As it is typed, with its dot. */
  public String word() {
    return "." + name().toLowerCase(Locale.ROOT);
  }

  /** As the help shows it: empty for none, and in brackets if it is optional. */
  public String argument() {
    return argument;
  }

  public String summary() {
    return summary;
  }
}
