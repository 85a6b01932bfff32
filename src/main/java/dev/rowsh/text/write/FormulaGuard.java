package dev.rowsh.text.write;

import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.files.write.EditedText;
import dev.rowsh.flow.load.LoadOptions.Formulas;
import java.nio.CharBuffer;
import java.util.regex.Pattern;

/** Finds text that a spreadsheet would run on opening the file, and fails or escapes it. */
final class FormulaGuard implements Conversion {
  /**
   * What makes text after a sign or {@code @} do more than a phone number or a bullet point would.
   */
  private static final Pattern CALL_OR_LINK =
      Pattern.compile(
          """
          [\\p{L}_]\\d{0,3}\\(                                  # SUM(
          | \\p{L}\\d{0,3}\\s++\\([^()"]*?(["(]|[A-Za-z]\\$?\\d) # HYPERLINK ("..., but not: pens (blue)
          | \\|[^|!]*+!\\S                                      # cmd|' /c calc'!A0
          | [!\\#]\\$?[A-Za-z]{1,3}\\$?\\d | '[!\\#]\\S          # [book]Sheet1!A1, 'file:///x'#$A1
          """,
          Pattern.COMMENTS);

  private static final String FIX =
      "pass {formulas: 'escape'} to into to put an apostrophe before such text,"
          + " or {formulas: 'keep'} to write it as it is";

  private final Formulas choice;

  FormulaGuard(Formulas choice) {
    this.choice = choice;
  }

  @Override
  public Vector apply(Vector input, Problems problems) {
    TextVector text = (TextVector) input;
    if (choice == Formulas.KEEP) {
      return text;
    }
    EditedText edits = new EditedText(text);
    for (int row = 0; row < text.size(); row++) {
      if (!text.isNull(row) && wouldRun(text.chars(), text.start(row), text.end(row))) {
        String value = text.getString(row);
        if (choice == Formulas.ESCAPE) {
          edits.set(row, "'" + value);
        } else {
          problems.add(
              row,
              Problem.invalid(
                  "a spreadsheet would run " + EditedText.excerpt(value) + " as a formula",
                  value,
                  FIX));
          edits.set(row, null);
        }
      }
    }
    return edits.result();
  }

  private static boolean wouldRun(char[] chars, int start, int end) {
    int first = start;
    while (first < end && chars[first] <= ' ') {
      first++;
    }
    if (end - first < 2) {
      return false;
    }
    // East Asian spreadsheets also take the full-width forms.
    return switch (chars[first]) {
      case '=', '＝' -> true;
      case '+', '-', '@', '＋', '－', '＠' -> hasCallOrLink(chars, first + 1, end);
      default -> false;
    };
  }

  private static boolean hasCallOrLink(char[] chars, int start, int end) {
    for (int i = start; i < end; i++) {
      if (chars[i] == '(' || chars[i] == '!' || chars[i] == '#') {
        return CALL_OR_LINK.matcher(CharBuffer.wrap(chars, start, end - start)).find();
      }
    }
    return false;
  }
}
