package dev.rowsh.js.rows;

import dev.rowsh.js.rows.TypeInference.JsType;
import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.tree.JsNode.Kind;
import dev.rowsh.message.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the code in a function and its helpers that may assign to a column without naming it. */
final class ColumnChanges {
  private static final String[] HARMLESS_GLOBALS =
      "console print JSON Math String Number Boolean Date Array Set Map Error parseInt parseFloat isNaN"
          .split(" ");

  private final TypeInference types;
  private final Map<String, List<JsNode>> changers = new HashMap<>();

  ColumnChanges(TypeInference types) {
    this.types = types;
  }

  /** The places that may change a column once other code has the row, as after {@code ok(row)}. */
  List<JsNode> of(String column) {
    // While the answer is worked out, any place may.
    List<JsNode> found = changers.putIfAbsent(column, types.function().nodes());
    if (found == null) {
      found = types.function().nodes().stream().filter(node -> mayChange(node, column)).toList();
      changers.put(column, found);
    }
    return found;
  }

  private boolean mayChange(JsNode node, String column) {
    if (node.is(Kind.MEMBER) && (node.isTarget() || node.parent().is(Kind.UNARY, "delete"))) {
      JsNode object = node.child(0);
      // The row is new, so an object that was captured before, as in byId[row.Id] = row, is
      // another.
      boolean isOther =
          object.is(Kind.NAME)
              && types.ask(object, "typeAt") != null
              && object.binding().writes().isEmpty()
              && types.typeOf(object) != JsType.NULL;
      List<String> keys = types.keys().texts(node.last());
      return !isOther
          && (types.caller() != null || types.function().columnName(node) == null)
          && (keys.isEmpty()
              || keys.stream().anyMatch(key -> Names.find(List.of(column), key) == 0));
    } else if (node.is(Kind.CALL) || node.is(Kind.NEW)) {
      JsNode callee = node.child(0);
      JsNode owner = callee.is(Kind.MEMBER) ? callee.child(0) : callee;
      return !owner.isGlobal(HARMLESS_GLOBALS)
          && !RowFunction.onlyReads(node)
          && types.helper(callee) == null
          && types.typeOf(owner) == JsType.UNKNOWN
          && !node.children().stream()
              .skip(1)
              .allMatch(
                  given ->
                      given.is(Kind.FUNCTION)
                          || types.typeOf(given).isScalar()
                          || types.function().isRow(given.object()));
    }
    TypeInference helper = node.isGlobal(HARMLESS_GLOBALS) ? null : types.helper(node);
    return node.is(Kind.WITH)
        || node.is(Kind.NAME, "eval")
        || (helper != null && !helper.changes().of(column).isEmpty());
  }
}
