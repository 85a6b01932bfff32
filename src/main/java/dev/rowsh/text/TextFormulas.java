package dev.rowsh.text;

import dev.rowsh.message.Excerpt;
import dev.rowsh.message.RowshException;
import java.nio.CharBuffer;
import java.util.regex.Pattern;

/**
 * Values such as {@code ="0012"}, which keep Excel from dropping zeros. Inside a field's own quotes
 * they are valid CSV, and may be meant as written.
 */
final class TextFormulas {
  private static final Pattern FORMULA = Pattern.compile("=\"[^\"]*\"");
  private static final Pattern CODE = Pattern.compile("=\"\\w[^\"]+\"");

  private TextFormulas() {}

  static boolean isOne(char[] chars, int offset, int length) {
    return length > 2
        && chars[offset] == '='
        && FORMULA.matcher(CharBuffer.wrap(chars, offset, length)).matches();
  }

  static void refuse(FirstLines sample, TextDialect dialect) {
    if (dialect.rules().unwrapsFormulas() != null
        || !dialect.knowsSpellings()
        || !sample.text().contains("\"=\"\"")) {
      return;
    }
    for (Fields record : sample.records(dialect, Integer.MAX_VALUE)) {
      for (int field = 0; field < record.count; field++) {
        if (record.isQuoted(field) && CODE.matcher(record.text(field)).matches()) {
          throw new RowshException(
              sample.input().label()
                  + ": "
                  + Excerpt.quoted(record.text(field))
                  + " may be a value, or a formula that makes Excel keep it as text",
              "pass {unwrapFormulas: true} for the text between the quotes,"
                  + " or {unwrapFormulas: false} to keep such values as written");
        }
      }
    }
  }
}
