package dev.rowsh.js.rows;

import dev.rowsh.js.CaughtErrors;
import dev.rowsh.js.tree.Closures;
import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.tree.JsNode.Kind;
import dev.rowsh.js.tree.JsNode.Mark;
import dev.rowsh.js.tree.JsParser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.SourceSection;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/** A copy of a function with checks put around some expressions. It shares the outer variables. */
final class CheckedCopy {
  /** In a check: the array that {@code stateOfChecks} in {@code rows.js} makes. */
  static final String STATE = "__rowsh";

  /** Where a helper is called. */
  record Caller(CheckedCopy copy, JsNode call) {}

  /** Text to put in. Of those at one place, the lower rank comes first. */
  private record Insertion(int at, int rank, String text) {}

  private final TypeInference types;
  private final @Nullable Caller caller;
  private final List<CheckedCopy> helpers = new ArrayList<>();
  private final List<Insertion> insertions = new ArrayList<>();

  CheckedCopy(TypeInference types, @Nullable Caller caller) {
    this.types = types;
    this.caller = caller;
  }

  TypeInference types() {
    return types;
  }

  RowFunction function() {
    return types.function();
  }

  @Nullable Caller caller() {
    return caller;
  }

  CheckedCopy addHelper(TypeInference helper, JsNode call) {
    CheckedCopy copy = new CheckedCopy(helper, new Caller(this, call));
    helpers.add(copy);
    return copy;
  }

  /** Whether a copy would mean the same. It lacks the original's properties, as in fee.base. */
  boolean isPossible() {
    return function().nodes().stream()
        .noneMatch(
            node ->
                node.is(Kind.WITH)
                    || (node.has(Mark.SELF) && !node.isFirstOf(Kind.CALL))
                    || node.is(Kind.NAME, "this", "super", "eval", "arguments"));
  }

  /** Whether a node is in a {@code try}, which would hide a check's failure. */
  boolean mayCatch(JsNode node) {
    for (JsNode above = node; above != function().tree(); above = above.parent()) {
      if (above.is(Kind.OTHER)) {
        return true;
      }
    }
    return caller != null && caller.copy.mayCatch(caller.call);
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
    insertions.add(0, new Insertion(node.end(), -depth, after));
  }

  private boolean hasChecks() {
    return !insertions.isEmpty() || helpers.stream().anyMatch(CheckedCopy::hasChecks);
  }

  /** Makes the function. {@code rows} is {@code rows.js}. Call it once. */
  Value build(Value rows, Value state) {
    List<Object> arguments = new ArrayList<>(List.of(outerVariables(rows), state));
    StringBuilder parameters = new StringBuilder(STATE + "Outer, " + STATE);
    for (CheckedCopy helper : helpers) {
      if (helper.hasChecks()) {
        String name = STATE + arguments.size();
        wrap(Objects.requireNonNull(helper.caller).call.child(0), "(", ", " + name + ")");
        parameters.append(", ").append(name);
        arguments.add(helper.build(rows, state));
      }
    }
    Value original = types.closure();
    // It has the original's file and lines, for errors and for the shell, which watches what runs.
    SourceSection place = original.getSourceLocation();
    String code =
        "%s(function (%s) { %s return (() => { %s return %s })() })"
            .formatted(
                "\n".repeat(place == null ? 0 : place.getStartLine() - 1),
                parameters,
                outerNames().isEmpty() ? "" : "with (" + STATE + "Outer)",
                Closures.isStrict(original) ? "'use strict';" : "",
                CaughtErrors.masking(source()));
    // The parser misplaces the end of a few expressions, such as a tagged template.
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
