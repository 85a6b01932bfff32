package dev.rowsh.js;

import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.tree.JsParser;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.List;

/** Finds the calls of {@code todo} in a script before any of it runs. */
public final class TodoMarks {
  private TodoMarks() {}

  static void requireNone(String code, String name) {
    JsNode script = code.contains("todo") ? JsParser.script(code) : null;
    List<String> marks = new ArrayList<>();
    for (JsNode todo : script == null ? List.<JsNode>of() : script.globals("todo")) {
      if (todo.isCalledWithText() && todo.binding().writes().isEmpty()) {
        long line = code.substring(0, todo.end()).lines().count();
        marks.add("line " + line + ": " + JsLiteral.visible(todo.parent().child(1).text()));
      }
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
