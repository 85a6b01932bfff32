package dev.rowsh.js.rows;

import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.tree.JsNode.Kind;
import dev.rowsh.syntax.JsLexer;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Tells the operands and arguments that JavaScript would turn from null into 0 or 'null'. */
final class NullOperands {
  static final String[] ARITHMETIC = {"+", "-", "*", "/", "%", "**"};
  static final String[] ORDER = {"<", "<=", ">", ">="};
  private static final String[] UPDATES = {"-=", "*=", "/=", "%=", "**=", "++", "--"};
  private static final Set<String> TEXT_METHODS =
      JsLexer.words("concat replace replaceAll padStart padEnd");
  private static final Pattern DATE_METHODS =
      Pattern.compile("UTC|setTime|set(UTC)?(FullYear|Month|Date|Hours|Minutes|(Millis|S)econds)");

  private NullOperands() {}

  /** What a null here is taken for, as {@code nulls.js} names it; null if it does no harm. */
  static @Nullable String takenFor(TypeInference types, JsNode node) {
    JsNode use = node.parent();
    if (!mayBeNull(node) || isFromElsewhere(node) || isAccumulator(node)) {
      return null;
    } else if (use.is(Kind.BINARY, "+") || use.is(Kind.ASSIGN, "+=") || use.is(Kind.TEMPLATE)) {
      return "either";
    } else if (use.is(Kind.BINARY, ORDER)) {
      return picksOperand(use) ? null : "number";
    } else if (use.is(Kind.BINARY, ARITHMETIC) || use.is(Kind.ASSIGN, UPDATES)) {
      return "number";
    } else if (use.is(Kind.UNARY, "+", "-")) {
      // +row.Start !== +row.End is how dates are compared.
      return use.parent().is(Kind.BINARY, TypeChecks.EQUALITY) ? null : "number";
    }
    JsNode argument = use.is(Kind.SPREAD) ? use : node;
    return argument.parent().is(Kind.CALL) && !argument.isFirstOf(Kind.CALL)
        ? asArgument(types, argument, argument.parent())
        : null;
  }

  private static @Nullable String asArgument(TypeInference types, JsNode argument, JsNode call) {
    JsNode callee = call.child(0);
    String method = call.method();
    if (types.helper(callee) != null) {
      return null;
    } else if (makesText(call)) {
      return method.startsWith("replace") && argument != call.last() ? null : "ifText";
    } else if (method.equals("test")) {
      return isBuiltIn(types, callee.child(0), "RegExp") ? "text" : null;
    } else if (!method.isEmpty() && callee.child(0).isGlobal("Math")) {
      return method.equals("max") ? "ifGreatest" : "number";
    }
    return callee.isGlobal("Number")
            || (DATE_METHODS.matcher(method).matches() && isBuiltIn(types, callee.child(0), "Date"))
            || (method.equals("format") && isBuiltIn(types, callee.child(0), "Intl"))
        ? "number"
        : null;
  }

  /** Whether it may spell out its operands. */
  static boolean makesText(JsNode node) {
    return node.is(Kind.BINARY, "+")
        || node.is(Kind.ASSIGN, "+=")
        || node.is(Kind.TEMPLATE)
        || TEXT_METHODS.contains(node.method())
        || (node.is(Kind.CALL)
            && node.child(0).isGlobal("String", "encodeURI", "encodeURIComponent", "escape"));
  }

  /** False for an outer object of the user's own class, whose method may allow for null. */
  private static boolean isBuiltIn(TypeInference types, JsNode object, String type) {
    Value known = types.ask(object, "valueAt");
    return known == null
        || known.canInstantiate()
        || types.tagOf(known).startsWith("[object " + type);
  }

  private static boolean mayBeNull(JsNode node) {
    return node.is(Kind.NAME)
        || node.is(Kind.MEMBER)
        || (node.is(Kind.CALL) && !node.method().equals("test"))
        || node.is(Kind.CONDITIONAL)
        || node.is(Kind.ASSIGN, "=", "&&=", "||=", "??=")
        || node.is(Kind.BINARY, "&&", "||", "??", ",")
        || (node.is(Kind.ARRAY) && node.parent().is(Kind.SPREAD));
  }

  /** Whether it is an outer variable, or a part of one. */
  static boolean isFromElsewhere(JsNode node) {
    return node.is(Kind.MEMBER)
        ? isFromElsewhere(node.child(0))
        : node.is(Kind.NAME) && node.binding().isFree();
  }

  // As in a > b ? a : b, which gives one of the two or NULL.
  private static boolean picksOperand(JsNode test) {
    return test.isFirstOf(Kind.CONDITIONAL)
        && test.parent().children().stream()
            .skip(1)
            .allMatch(
                result ->
                    test.children().stream()
                        .anyMatch(side -> side.source().equals(result.source())));
  }

  /** Whether it is a variable that starts as null, in a statement that gives it its next value. */
  static boolean isAccumulator(JsNode name) {
    List<JsNode> writes = name.is(Kind.NAME) ? name.binding().writes() : List.of();
    if (writes.isEmpty()) {
      return false;
    }
    JsNode reduce = reduceOf(name);
    JsNode first = reduce != null ? reduce.last() : writes.get(0).assignedValue();
    JsNode statement = name.enclosing(Kind.ASSIGN, Kind.IF);
    return first != null
        && first.is(Kind.LITERAL, "null")
        && (reduce != null
            || (statement != null && statement.descendants().stream().anyMatch(writes::contains)));
  }

  /** The call of {@code reduce} whose result so far a name has; otherwise null. */
  private static @Nullable JsNode reduceOf(JsNode name) {
    List<JsNode> writes = name.is(Kind.NAME) ? name.binding().writes() : List.of();
    JsNode declaration = writes.isEmpty() ? name : writes.get(0).parent();
    JsNode call = declaration.parent().parent();
    return declaration.is(Kind.DECLARE)
            && declaration.last().is(Kind.ARGUMENT, "0")
            && call.method().equals("reduce")
        ? call
        : null;
  }

  /** Whether it is added to a total: {@code sum += node}, {@code sum = sum + node} and the like. */
  static boolean isAddend(RowFunction function, JsNode node) {
    JsNode sum = node.parent();
    if (sum.is(Kind.ASSIGN, "+=", "-=")) {
      return sum.last() == node && !function.isRow(sum.child(0).object());
    } else if (sum.is(Kind.BINARY, "+") && isAddend(function, sum)) {
      return true;
    } else if (!sum.is(Kind.BINARY, "+") && !(sum.is(Kind.BINARY, "-") && sum.last() == node)) {
      return false;
    }
    JsNode whole = sum;
    while (whole.parent().is(Kind.BINARY, "+", "-")) {
      whole = whole.parent();
    }
    JsNode store = whole.parent();
    return (sum.last() == node ? sum.child(0) : sum.last())
        .descendants().stream()
            .anyMatch(
                part ->
                    store.is(Kind.ASSIGN, "=")
                        ? part.source().equals(store.child(0).source())
                            && !function.isRow(part.object())
                        : store.method().equals("set")
                            ? part.method().equals("get")
                            : reduceOf(part) != null);
  }
}
