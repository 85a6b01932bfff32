package dev.rowsh.js;

import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.tree.JsParser;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.Comparator;
import java.util.List;

/** Finds the calls of {@code todo} in a script before any of it runs. */
public final class TodoMarks {
  private TodoMarks() {}

  static void requireNone(String code, String name) {
    JsNode script = code.contains("todo") ? JsParser.script(code) : null;
    if (script == null) {
      return;
    }
    List<String> marks =
        script.descendants().stream()
            .filter(
                node ->
                    node.isGlobal("todo")
                        && node.isCalledWithText()
                        && node.binding().writes().isEmpty())
            .sorted(Comparator.comparingInt(JsNode::start))
            .map(
                node ->
                    "line "
                        + code.substring(0, node.end()).lines().count()
                        + ": "
                        + JsLiteral.visible(node.parent().child(1).text()))
            .toList();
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
