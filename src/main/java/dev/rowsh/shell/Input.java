package dev.rowsh.shell;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One thing for the shell to do: a command, an SSIS expression, or JavaScript of one or more lines.
 *
 * @param line where it starts in the text that it was read from
 */
public record Input(String text, int line) {
  private static final Pattern COMMAND =
      Pattern.compile("\\s*(\\.[A-Za-z]+)(\\s+[^\\s(].*|\\s*)", Pattern.DOTALL);
  private static final Pattern METHOD = Pattern.compile("\\s*\\.[\\p{L}_$]");

  /** Whether it is a dot and a word with no brackets after it, and no indented {@code .length}. */
  public boolean isCommand() {
    Matcher command = COMMAND.matcher(text);
    return command.matches() && (command.start(1) == 0 || Command.find(command.group(1)) != null);
  }

  public boolean isExpression() {
    return text.stripLeading().startsWith("=");
  }

  /** Whether it calls a method on whatever came before it. */
  public boolean isChained() {
    return !isCommand() && METHOD.matcher(text).lookingAt();
  }

  public boolean isScript() {
    return !isCommand() && !isExpression();
  }
}
