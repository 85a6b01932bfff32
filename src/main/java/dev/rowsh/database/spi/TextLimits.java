package dev.rowsh.database.spi;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.message.Excerpt;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Plural;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Limits on text that several databases share, for {@link Dialect#fit}. */
public final class TextLimits {
  private static final Pattern LENGTH =
      Pattern.compile("(?i)[\\w ]*char[\\w ]*\\(\\s*(\\d{1,9})\\s*\\)");

  private TextLimits() {}

  /** The length in a type such as {@code varchar(100)}, or the largest int if it has none. */
  public static int declaredLength(String sqlType) {
    Matcher length = LENGTH.matcher(sqlType);
    return length.matches() ? Integer.parseInt(length.group(1)) : Integer.MAX_VALUE;
  }

  /**
   * Refuses half of a surrogate pair, which UTF-8 cannot hold, and text that is too long.
   *
   * @param most Unicode characters, where an SSIS type counts UTF-16 units
   * @param holdsZero whether the database can store the character U+0000
   */
  public static TextVector fit(
      TextVector texts, TableColumn column, int most, boolean holdsZero, Problems problems) {
    TextVector fitted = texts;
    char[] chars = texts.chars();
    boolean allPlain = holdsZero && texts.isKnownLatin1();
    for (int row = 0; row < texts.size(); row++) {
      if (texts.isNull(row)
          || (texts.length(row) <= most
              && (allPlain || isPlain(chars, texts.start(row), texts.end(row))))) {
        continue;
      }
      String text = texts.getString(row);
      int length = text.codePointCount(0, text.length());
      IntPredicate isBad =
          point -> Character.getType(point) == Character.SURROGATE || (point == 0 && !holdsZero);
      int bad = text.codePoints().filter(isBad).findFirst().orElse(-1);
      if (bad < 0 && length <= most) {
        continue;
      }
      if (fitted == texts) {
        fitted = texts.take(Batch.firstRows(texts.size()), texts.size());
      }
      if (bad >= 0) {
        String character = JsLiteral.quote(Character.toString(bad));
        String message = "the database cannot store the character " + character;
        problems.add(row, Problem.invalid(message, text, "remove it with clean()"));
        fitted.setNull(row);
      } else {
        problems.add(row, tooLong(text, length, most, column));
        fitted.setRange(row, texts.start(row), texts.start(row) + text.offsetByCodePoints(0, most));
      }
    }
    return fitted;
  }

  private static boolean isPlain(char[] chars, int start, int end) {
    for (int at = start; at < end; at++) {
      if (chars[at] == 0 || Character.isSurrogate(chars[at])) {
        return false;
      }
    }
    return true;
  }

  private static Problem tooLong(String text, int length, int most, TableColumn column) {
    return new Problem(
        Problem.Kind.TOO_LONG,
        Conversions.TRUNCATED,
        "%s does not fit %s: it has %s"
            .formatted(Excerpt.quoted(text), column.sqlType(), Plural.count(length, "character")),
        text,
        "use a length of at least " + length + ", or cut it with LEFT(x, " + most + ")");
  }
}
