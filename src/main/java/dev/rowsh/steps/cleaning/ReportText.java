package dev.rowsh.steps.cleaning;

import dev.rowsh.message.JsLiteral;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How reports write values and counts. */
public final class ReportText {
  private static final int LONGEST = 40;

  private ReportText() {}

  /** A value in a cell: bare, unless it could be mistaken for NULL or for other text. */
  public static String shown(@Nullable String text) {
    if (text == null) {
      return "NULL";
    }
    boolean plain =
        !text.isEmpty()
            && !text.equals("NULL")
            && !text.startsWith("'")
            && CleanText.of(text).equals(text)
            && JsLiteral.visible(text).equals(text);
    return plain ? text : JsLiteral.quote(text);
  }

  /** A value in a sentence. */
  public static String quoted(String text) {
    return JsLiteral.quote(cut(text, LONGEST));
  }

  public static String cut(String text, int longest) {
    return text.codePointCount(0, text.length()) <= longest
        ? text
        : text.substring(0, text.offsetByCodePoints(0, longest - 1)) + "…";
  }

  /** A value and, if it is on more than one row, on how many. */
  public static String counted(String shown, long rows) {
    return rows == 1 ? shown : String.format(Locale.ROOT, "%s ×%,d", shown, rows);
  }

  /** As many of the items as fit a width, but at least one; an ellipsis stands for the rest. */
  public static String fitted(List<String> items, boolean more, int width) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < items.size(); i++) {
      int room = width - (i + 1 < items.size() || more ? ", …".length() : 0);
      if (i > 0 && line.length() + 2 + items.get(i).length() > room) {
        return line + ", …";
      }
      line.append(i > 0 ? ", " : "").append(items.get(i));
    }
    return line + (more ? ", …" : "");
  }
}
