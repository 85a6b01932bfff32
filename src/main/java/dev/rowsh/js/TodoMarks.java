package dev.rowsh.js;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.JsLexer;
import dev.rowsh.syntax.JsToken;
import java.util.ArrayList;
import java.util.List;

/** Finds the calls of {@code todo} in a script before any of it runs. */
public final class TodoMarks {
  private TodoMarks() {}

  static void requireNone(String code, String name) {
    if (!code.contains("todo")) {
      return;
    }
    List<JsToken> tokens = JsLexer.code(code);
    List<String> marks = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      if (!tokens.get(i).is("todo") || (i > 0 && tokens.get(i - 1).is("."))) {
        continue;
      }
      if (i + 2 >= tokens.size()
          || !tokens.get(i + 1).is("(")
          || !tokens.get(i + 2).isLiteralText()) {
        // The script has something of its own by this name.
        return;
      }
      long line = code.substring(0, tokens.get(i).end()).lines().count();
      marks.add("line " + line + ": " + JsLiteral.visible(tokens.get(i + 2).literalText()));
    }
    if (!marks.isEmpty()) {
      throw unfinished(
          name + " is not finished, so none of it was run\n" + String.join("\n", marks));
    }
  }

  /** The refusal to go past a mark. */
  public static RowshException unfinished(String message) {
    return new RowshException(message, "write what each todo(...) stands for, or delete it");
  }
}
