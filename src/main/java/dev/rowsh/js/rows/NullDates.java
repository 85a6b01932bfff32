package dev.rowsh.js.rows;

import dev.rowsh.js.rows.RowFunction.Use;
import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.tree.JsNode.Kind;
import java.util.function.Predicate;

/**
 * Decides whether {@code rows.js} watches for {@code new Date(null)}, which slows each new Date.
 */
record NullDates(RowFunction function) {
  /** {@code isOpaque} tells the calls that run code which the tree does not show. */
  boolean needGuard(Predicate<JsNode> isOpaque) {
    boolean needed = function.tree() == null;
    for (JsNode node : function.nodes()) {
      if (node.is(Kind.NEW) && node.child(0).isGlobal("Date")) {
        if (isTestedLater(node)) {
          return false;
        }
        for (JsNode argument : node.children().subList(1, node.children().size())) {
          needed |= mayBeNull(argument);
        }
      } else if (node.is(Kind.CALL) || node.is(Kind.NEW)) {
        needed |= isOpaque.test(node);
      }
    }
    return needed;
  }

  /** Whether it may copy a Date, whose offset and last digits only the guard passes on. */
  boolean mayCopy(Predicate<JsNode> isOpaque) {
    return function.tree() == null
        || function.nodes().stream()
            .anyMatch(node -> node.is(Kind.NEW) || (node.is(Kind.CALL) && isOpaque.test(node)));
  }

  // As in: const day = new Date(row.Day); return row.Day ? day : null.
  private boolean isTestedLater(JsNode made) {
    String column = function.columnName(made.last());
    if (column == null || !made.parent().is(Kind.DECLARE) || !mayBeNull(made.last())) {
      return false;
    }
    return made.parent().child(0).is(Kind.NAME)
        && made.parent().child(0).binding().mentions().stream()
            .allMatch(use -> use.isTarget() || isGuarded(use, column));
  }

  private boolean mayBeNull(JsNode value) {
    return switch (value.kind()) {
      case STRING, TEMPLATE, UNARY -> false;
      case LITERAL -> value.text().equals("null");
      case CONDITIONAL -> mayBeNull(value.child(1)) || mayBeNull(value.last());
      case BINARY ->
          value.is(Kind.BINARY, "&&")
              || (value.is(Kind.BINARY, "||", "??", ",") && mayBeNull(value.last()));
      default -> {
        String column = function.columnName(value);
        yield column == null
            || function.names(Use.ASSIGN).contains(column)
            || !isGuarded(value, column);
      }
    };
  }

  /** Whether a node is reached only when a column is not NULL. */
  private boolean isGuarded(JsNode node, String column) {
    for (JsNode part = node; part.parent() != part; part = part.parent()) {
      JsNode above = part.parent();
      JsNode test = above.child(0);
      boolean branches =
          above.is(Kind.CONDITIONAL) || above.is(Kind.IF) || above.is(Kind.BINARY, "&&", "||");
      if (branches
          && part != test
          && rulesOutNull(test, part == above.child(1) && !above.is(Kind.BINARY, "||"), column)) {
        return true;
      }
      // An early exit, as in: if (!row.Day) return.
      for (JsNode before : above.children().subList(0, above.children().indexOf(part))) {
        if (before.is(Kind.IF)
            && exits(before.child(1))
            && rulesOutNull(before.child(0), false, column)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean exits(JsNode block) {
    return block.children().stream()
        .anyMatch(statement -> statement.is(Kind.RETURN) || statement.is(Kind.THROW));
  }

  /** Whether a test can have this outcome only for a column that is not NULL. */
  private boolean rulesOutNull(JsNode test, boolean outcome, String column) {
    if (test.is(Kind.UNARY, "!")) {
      return rulesOutNull(test.last(), !outcome, column);
    } else if (test.is(Kind.BINARY, outcome ? "&&" : "||")) {
      return rulesOutNull(test.child(0), outcome, column)
          || rulesOutNull(test.last(), outcome, column);
    } else if (outcome ? test.is(Kind.BINARY, "!=", "!==") : test.is(Kind.BINARY, "==", "===")) {
      return test.last().is(Kind.LITERAL, "null")
          && column.equals(function.columnName(test.child(0)));
    }
    return outcome && column.equals(function.columnName(test));
  }
}
