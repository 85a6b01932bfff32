package dev.rowsh.shell.render;

import java.util.List;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** The shell's colours, all from the terminal's own palette so that they suit light and dark. */
public final class Palette {
  public static final AttributedStyle PLAIN = AttributedStyle.DEFAULT;
  public static final AttributedStyle HEADING = PLAIN.bold();
  public static final AttributedStyle QUIET = PLAIN.faint();
  public static final AttributedStyle TOUCHED = PLAIN.foreground(AttributedStyle.CYAN);
  public static final AttributedStyle ODD = PLAIN.foreground(AttributedStyle.YELLOW);
  public static final AttributedStyle FAILED = PLAIN.foreground(AttributedStyle.RED);

  private Palette() {}

  /** The lines, each with its line end, and with escape sequences only if {@code colour}. */
  public static String join(List<AttributedString> lines, boolean colour) {
    StringBuilder text = new StringBuilder();
    lines.forEach(line -> text.append(colour ? line.toAnsi() : line.toString()).append('\n'));
    return text.toString();
  }

  /** Text after a label in its own style. */
  public static AttributedString labelled(String label, AttributedStyle style, CharSequence text) {
    return new AttributedStringBuilder().append(label, style).append(text).toAttributedString();
  }
}
