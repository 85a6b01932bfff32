package dev.rowsh.js.rows;

import dev.rowsh.js.CaughtErrors;
import dev.rowsh.js.tree.Closures;
import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.tree.JsNode.Kind;
import dev.rowsh.js.tree.JsNode.Mark;
import dev.rowsh.js.tree.JsParser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.SourceSection;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;

/** A copy of a function with checks put around some expressions. It shares the outer variables. */
final class CheckedCopy {
  /** In a check: the object that {@code nulls.js} makes. */
  static final String STATE = "__rowsh";

  /** Text to put in. Of those at one place, the lower rank comes first. */
  private record Insertion(int at, int rank, String text) {}

  private final TypeInference types;
  private final Map<JsNode, CheckedCopy> helpers = new LinkedHashMap<>();
  private final List<Insertion> insertions = new ArrayList<>();

  CheckedCopy(TypeInference types) {
    this.types = types;
  }

  TypeInference types() {
    return types;
  }

  RowFunction function() {
    return types.function();
  }

  /** A copy of the helper, to use where a node names it. */
  CheckedCopy addHelper(TypeInference helper, JsNode name) {
    CheckedCopy copy = new CheckedCopy(helper);
    helpers.put(name, copy);
    return copy;
  }

  /** Whether a copy would mean the same. It lacks the original's properties, as in fee.base. */
  static boolean isPossible(RowFunction function) {
    return function.nodes().stream()
        .noneMatch(
            node ->
                node.is(Kind.WITH)
                    || (node.has(Mark.SELF) && !node.isFirstOf(Kind.CALL))
                    || node.is(Kind.NAME, "this", "super", "eval", "arguments"));
  }

  /** Puts an expression between two texts, inside any that were put around it before. */
  void wrap(JsNode node, String before, String after) {
    // A parameter's value has no place in the source.
    if (node.is(Kind.ARGUMENT)
        || node.children().stream().anyMatch(part -> part.is(Kind.ARGUMENT))) {
      return;
    }
    JsNode parent = node.parent();
    JsNode statement = node.enclosing(Kind.STATEMENT);
    int depth = 0;
    for (JsNode above = node; above != above.parent(); above = above.parent()) {
      depth++;
    }
    // Without a semicolon before it, a statement that starts with a bracket would be a call.
    if (statement != null && statement.last().start() == node.start()) {
      insertions.add(new Insertion(node.start(), 0, "0, "));
    }
    if (parent.is(Kind.PROPERTY)
        && node.is(Kind.NAME)
        && parent.child(0).start() == node.start()
        && insertions.stream().noneMatch(earlier -> earlier.at == node.start())) {
      insertions.add(new Insertion(node.start(), 0, node.text() + ": "));
    }
    insertions.add(new Insertion(node.start(), depth, before));
    // The parser ends a tagged template before its last backtick.
    boolean isShort = node.code().startsWith("`", node.end()) && !node.isFirstOf(Kind.CALL);
    insertions.add(0, new Insertion(node.end() + (isShort ? 1 : 0), -depth, after));
  }

  /** Makes the function. {@code rows} is {@code rows.js}. Call it once. */
  Value build(Value rows, Value state) {
    List<Object> arguments =
        new ArrayList<>(List.of(outerVariables(rows), state, state.getMember("caught")));
    StringBuilder parameters =
        new StringBuilder(STATE + "Outer, " + STATE + ", " + CaughtErrors.MASK);
    helpers.forEach(
        (mention, helper) -> {
          String name = STATE + arguments.size();
          wrap(mention, "(" + name + "(", "))");
          parameters.append(", ").append(name);
          arguments.add(
              state.invokeMember("inPlaceOf", helper.types.closure(), helper.build(rows, state)));
        });
    Value original = types.closure();
    // It has the original's file and lines, for errors and for the shell, which watches what runs.
    SourceSection place = original.getSourceLocation();
    String code =
        "%1$s(function (%2$s) { %3$s return ((%2$s) => { %4$s return %5$s })(%2$s) })"
            .formatted(
                "\n".repeat(place == null ? 0 : place.getStartLine() - 1),
                parameters,
                outerNames().isEmpty() ? "" : "with (" + STATE + "Outer)",
                Closures.isStrict(original) ? "'use strict';" : "",
                CaughtErrors.masking(source()));
    // In case the parser misplaced an expression, the row runs without checks.
    if (JsParser.script(code) == null) {
      return original;
    }
    String file = place == null ? "function" : place.getSource().getName();
    return original
        .getContext()
        .eval(Source.newBuilder("js", code, file).cached(false).buildLiteral())
        .execute(arguments.toArray());
  }

  private String source() {
    JsNode tree = Objects.requireNonNull(function().tree());
    StringBuilder text = new StringBuilder();
    int done = 0;
    insertions.sort(Comparator.comparingInt(Insertion::at).thenComparingInt(Insertion::rank));
    for (Insertion insertion : insertions) {
      text.append(tree.code(), done, insertion.at).append(insertion.text);
      done = insertion.at;
    }
    text.append(tree.code().substring(done));
    // A method was parsed inside an object.
    return tree.parent().is(Kind.PROPERTY) ? "Object.values" + text + "[0]" : text.toString();
  }

  private List<String> outerNames() {
    return function().nodes().stream()
        .filter(node -> node.is(Kind.NAME) && node.binding().isFree())
        .map(JsNode::text)
        .distinct()
        .filter(name -> Closures.isCaptured(types.closure(), name))
        .toList();
  }

  private Value outerVariables(Value rows) {
    ProxyExecutable read = given -> Closures.read(types.closure(), given[0].asString());
    ProxyExecutable write =
        given -> {
          Closures.write(types.closure(), given[0].asString(), given[1]);
          return null;
        };
    return rows.invokeMember("scopeOf", outerNames().toArray(new String[0]), read, write);
  }
}
