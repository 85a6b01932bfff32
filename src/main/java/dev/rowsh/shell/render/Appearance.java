package dev.rowsh.shell.render;

import dev.rowsh.message.JsLiteral;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.WordUtils;

/**
 * What an output stream can show.
 *
 * @param width in terminal columns, or {@link TablePrinter#UNLIMITED} if it is no terminal
 */
public record Appearance(int width, boolean colour) {
  public static final Appearance PLAIN = new Appearance(TablePrinter.UNLIMITED, false);

  public boolean isTerminal() {
    return width != TablePrinter.UNLIMITED;
  }

  public TablePrinter tables() {
    return new TablePrinter(width, colour);
  }

  /**
   * What a script prints: as it is for a program, and with no control character for a terminal to
   * obey.
   */
  public String printed(String text) {
    return isTerminal() ? inert(text) : text;
  }

  /** Prose broken between words where a terminal would break it inside one. */
  public String wrapped(String text) {
    UnaryOperator<String> wrap =
        line -> line.length() <= width ? line : WordUtils.wrap(line, width - 2, "\n  ", false);
    return isTerminal() ? String.join("\n", text.lines().map(wrap).toList()) : text;
  }

  /** The text with its line breaks and tabs, and every other control character as an escape. */
  public static String inert(String text) {
    return Pattern.compile("[^\n\t]+")
        .matcher(text.replace("\r\n", "\n"))
        .replaceAll(run -> Matcher.quoteReplacement(JsLiteral.visible(run.group())));
  }
}
