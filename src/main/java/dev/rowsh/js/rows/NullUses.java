package dev.rowsh.js.rows;

import static dev.rowsh.js.rows.CheckedCopy.STATE;

import dev.rowsh.data.Problem;
import dev.rowsh.js.rows.RowBridge.Result;
import dev.rowsh.js.rows.TypeInference.JsType;
import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.tree.JsNode.Kind;
import dev.rowsh.js.tree.JsNode.Mark;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.syntax.JsLexer;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * Finds where JavaScript would take a NULL column for 0 or for the text 'null', and adds a check of
 * each place to a {@link CheckedCopy}. A check fails the row only once the wrong value counts: a
 * test of it must be true, as SQL's would not be, and a variable that holds it must be read.
 */
final class NullUses {
  private static final String MARK = "\0NULL as ";
  private static final String[] ARITHMETIC = {"+", "-", "*", "/", "%", "**"};
  private static final String[] UPDATES = {"+=", "-=", "*=", "/=", "%=", "**=", "++", "--"};
  private static final String[] ORDER = {"<", "<=", ">", ">="};
  private static final Set<String> PREDICATES =
      JsLexer.words("includes startsWith endsWith test isNaN isFinite isInteger");
  private static final Set<String> SEARCHES =
      JsLexer.words("some every filter find findLast findIndex findLastIndex");

  /** These look up or total what they are given, and 'Ann|null' is as good a key as any. */
  private static final Set<String> HARMLESS =
      JsLexer.words("has get set add delete indexOf reduce sort toSorted");

  /** What was made from a NULL. A {@code DECISION} came of a test that has been checked. */
  private enum Made {
    NUMBER,
    TEXT,
    DECISION
  }

  private final Result result;
  private final CheckedCopy root;
  private final Set<String> columns = new LinkedHashSet<>();
  private final Map<JsNode, JsNode> watched = new HashMap<>();
  private final Map<JsNode, String> tests = new HashMap<>();
  private final IdentityHashMap<JsNode.Binding, String> variables = new IdentityHashMap<>();
  private boolean anyColumn;
  private int slots;

  NullUses(TypeInference types, Result result) {
    this.result = result;
    root = new CheckedCopy(types, null);
    search(root);
  }

  /** The copy, for a row in which a column that it {@link #watches} is NULL. */
  Value checked(Value rows) {
    Value state = rows.invokeMember("stateOfChecks", MARK);
    Value copy = root.build(rows, state);
    return variables.isEmpty() ? copy : rows.invokeMember("startingAfresh", copy, state);
  }

  /** Whether a NULL in the column with this key may fail a row. */
  boolean watches(String key) {
    return anyColumn
        || columns.stream().anyMatch(name -> name.strip().equalsIgnoreCase(key.strip()));
  }

  /** For each checked operand, the test that must be true for its NULL to count; or else itself. */
  Map<JsNode, JsNode> watched() {
    return watched;
  }

  /** What a check threw, as a failure; null for any other message. */
  static @Nullable Problem problem(String thrown) {
    if (!thrown.startsWith(MARK)) {
      return null;
    }
    String[] parts = thrown.substring(MARK.length()).split(" ", 2);
    boolean isText = parts[0].equals(Made.TEXT.name());
    String name = JsLiteral.quote(parts[1]);
    String cell = JsLiteral.isIdentifier(parts[1]) ? "row." + parts[1] : "row[" + name + "]";
    return Problem.invalid(
        name
            + " is NULL, which JavaScript would "
            + (isText ? "spell out in the text" : "take for 0"),
        null,
        "test %s !== null first, give a default as in (%s ?? %s), or use an expression, where NULL gives NULL"
            .formatted(cell, cell, isText ? "''" : "0"));
  }

  private void search(CheckedCopy copy) {
    if (!copy.isPossible()) {
      return;
    }
    for (JsNode node : copy.function().nodes()) {
      JsNode cell = cellOf(copy.types(), node);
      if (cell != null) {
        watch(copy, node, cell);
      }
      TypeInference helper = copy.types().helperGivenColumns(node);
      if (helper != null) {
        search(copy.addHelper(helper, node));
      }
    }
  }

  /** The {@code row.Name} or {@code {Name}} whose value a node has, perhaps through variables. */
  private static @Nullable JsNode cellOf(TypeInference types, JsNode node) {
    if (types.function().isRow(node.object())) {
      return node;
    } else if (node.is(Kind.ARGUMENT)) {
      JsNode given = types.givenFor(node);
      TypeInference caller = types.caller();
      return given == null || caller == null ? null : cellOf(caller, given);
    } else if (!node.is(Kind.NAME) || node.binding().isFree() || node.isTarget()) {
      return null;
    }
    List<JsNode> writes = node.binding().writes();
    JsNode value = writes.isEmpty() ? null : writes.get(0).assignedValue();
    return value == null || (value.is(Kind.NAME) && value.start() >= node.start())
        ? null
        : cellOf(types, value);
  }

  private void watch(CheckedCopy copy, JsNode node, JsNode cell) {
    JsNode operand = operand(node);
    JsNode use = operand.parent();
    Made made = made(copy.types(), operand);
    // After row.Name?.trim(), a number would be NaN, which fails anyway.
    if (made == null
        || (operand.has(Mark.CHAINED) && made != Made.TEXT)
        || isExcused(copy, node, cell)) {
      return;
    }
    String key = cell.key();
    if (key == null && (cell != node || !cell.last().is(Kind.NAME))) {
      return;
    }
    String cause = "'" + made + " ' + " + (key == null ? cell.last().text() : JsLiteral.quote(key));
    String report = report(copy, use.is(Kind.ASSIGN) ? operand : use, made, cause);
    if (report == null) {
      return;
    } else if (node.isTarget()) {
      copy.wrap(use, "(%s === null && %s, ".formatted(node.source(), report), ")");
    } else {
      copy.wrap(
          node,
          "(" + STATE + ".v = ",
          ", %1$s.v === null && %2$s, %1$s.v)".formatted(STATE, report));
    }
    watched.put(
        node,
        tests.keySet().stream()
            .filter(test -> report.startsWith("(" + tests.get(test) + " ="))
            .findFirst()
            .orElse(node));
    anyColumn |= key == null;
    if (key != null) {
      columns.add(key);
    }
  }

  /** The largest expression that is NULL if the node is, such as {@code row.A ?? node}. */
  private static JsNode operand(JsNode node) {
    JsNode parent = node.parent();
    boolean passes =
        parent.is(Kind.CONDITIONAL)
            ? parent.child(0) != node
            : parent.is(Kind.BINARY, "??", "||")
                ? parent.last() == node
                : parent.has(Mark.CHAINED) && parent.child(0) == node;
    return passes ? operand(parent) : node;
  }

  private static @Nullable Made made(TypeInference types, JsNode operand) {
    JsNode use = operand.parent();
    if (use.is(Kind.BINARY, "+") || use.is(Kind.ASSIGN, "+=")) {
      JsNode other = use.child(0) == operand ? use.last() : use.child(0);
      return types.typeOf(other) == JsType.TEXT ? Made.TEXT : Made.NUMBER;
    } else if (use.is(Kind.TEMPLATE)) {
      return Made.TEXT;
    } else if (use.is(Kind.BINARY, ARITHMETIC)
        || use.is(Kind.BINARY, ORDER)
        || use.is(Kind.ASSIGN, UPDATES)) {
      return Made.NUMBER;
    } else if (use.parent().is(Kind.BINARY, TypeChecks.EQUALITY)) {
      // As in +row.Start !== +row.End, which is how dates are compared.
      return null;
    } else if (!use.is(Kind.CALL) || use.child(0) == operand) {
      return use.is(Kind.UNARY, "+", "-") ? Made.NUMBER : null;
    }
    JsNode callee = use.child(0);
    // Math.max(row.N, 0) is SQL's GREATEST.
    boolean isMath =
        !use.method().isEmpty() && callee.child(0).isGlobal("Math") && !use.method().equals("max");
    return isMath || callee.isGlobal("Number")
        ? Made.NUMBER
        : callee.isGlobal("String") ? Made.TEXT : null;
  }

  /**
   * Whether the wrong value may yet be put right: a later {@code if} or {@code ||} asks about the
   * column, or a helper is given both, as in {@code unlessNull(row.N, row.N * 2)}.
   */
  private static boolean isExcused(CheckedCopy copy, JsNode node, JsNode cell) {
    for (JsNode other : copy.function().nodes()) {
      JsNode same = other == node ? null : cellOf(copy.types(), other);
      if (same == null || same.key() == null || !same.key().equalsIgnoreCase(cell.key())) {
        continue;
      }
      JsNode test = other;
      if (test.parent().is(Kind.BINARY, TypeChecks.EQUALITY)
          && test.parent().children().stream().anyMatch(side -> side.is(Kind.LITERAL, "null"))) {
        test = test.parent();
      }
      while (test.parent().is(Kind.UNARY, "!") || test.parent().is(Kind.BINARY, "&&", "||")) {
        test = test.parent();
        if (test.is(Kind.BINARY, "||")
            && test.start() <= node.start()
            && node.end() <= other.start()) {
          return true;
        }
      }
      JsNode call = test.parent();
      if ((call.is(Kind.CALL) && call.child(0).is(Kind.NAME))
          ? test.end() <= node.start() && node.end() <= call.end()
          : test.isFirstOf(Kind.IF) && test.start() > node.start()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Follows a wrong value to where it goes.
   *
   * @param cause JavaScript for what to throw
   * @return JavaScript to run when the value is made; null if the value may do no harm
   */
  private @Nullable String report(CheckedCopy copy, JsNode value, Made made, String cause) {
    JsNode parent = value.parent();
    String fail = STATE + ".fail(" + cause + ")";
    if (copy.mayCatch(value)) {
      return null;
    } else if (made == Made.DECISION ? parent.is(Kind.BINARY, "&&") : isTest(copy, value)) {
      return made == Made.TEXT ? null : reportIfTrue(copy, value, cause);
    } else if (made == Made.NUMBER && parent.is(Kind.BINARY, "||") && parent.child(0) == value) {
      // As in +row.Qty || 0.
      return null;
    }
    return switch (parent.kind()) {
      case THROW -> null;
      // Text that is not kept is a message, as in print(`${row.Name} has no town`).
      case STATEMENT -> made == Made.TEXT ? null : fail;
      case DECLARE, ASSIGN -> reportStored(copy, parent, made, cause, fail);
      case MEMBER -> parent.last() == value ? null : report(copy, parent, made, cause);
      case CALL ->
          HARMLESS.contains(parent.method())
              ? null
              : parent.method().equals("push") && isLocal(parent.child(0))
                  ? fail
                  : report(copy, parent, made, cause);
      case RETURN -> {
        JsNode function = value.enclosing(Kind.FUNCTION);
        CheckedCopy.Caller caller = copy.caller();
        if (function != null && !copy.function().isOwn(value)) {
          yield report(copy, function, made, cause);
        } else if (caller != null) {
          yield report(caller.copy(), caller.call(), made, cause);
        }
        yield made == Made.TEXT && (result == Result.CHANGES || result == Result.NOTHING)
            ? null
            : fail;
      }
      case BINARY, UNARY, CONDITIONAL, TEMPLATE, NEW, ARRAY, OBJECT, PROPERTY, SPREAD ->
          report(copy, parent, made, cause);
      default -> fail;
    };
  }

  /** Whether a value is true or false, or only its truth is used. */
  private boolean isTest(CheckedCopy copy, JsNode value) {
    JsNode parent = value.parent();
    JsNode function = value.enclosing(Kind.FUNCTION);
    if (parent.is(Kind.RETURN) && function != null) {
      if (copy.function().isOwn(value)
          ? copy == root && result == Result.CONDITION
          : SEARCHES.contains(function.parent().method())) {
        return true;
      }
    }
    return value.is(Kind.BINARY, ORDER)
        || value.is(Kind.BINARY, TypeChecks.EQUALITY)
        || (PREDICATES.contains(value.method()) && !value.isFirstOf(Kind.MEMBER))
        || (value.is(Kind.CALL) && value.child(0).isGlobal("isNaN", "isFinite", "Boolean"))
        || value.isFirstOf(Kind.IF)
        || value.isFirstOf(Kind.CONDITIONAL)
        || parent.is(Kind.UNARY, "!")
        || (parent.is(Kind.BINARY, "&&") && parent.child(0) == value);
  }

  // All of a && b is the test, since row.N < 9 && row.N > 0 is false for NULL, as in SQL.
  private @Nullable String reportIfTrue(CheckedCopy copy, JsNode part, String cause) {
    JsNode test = part;
    while (test.parent().is(Kind.BINARY, "&&")) {
      test = test.parent();
    }
    String slot = tests.get(test);
    if (slot == null) {
      slot = newSlot();
      String onward = report(copy, test, Made.DECISION, slot);
      if (onward == null) {
        return null;
      }
      tests.put(test, slot);
      copy.wrap(
          test,
          "(%s = 0, %s.v = ".formatted(slot, STATE),
          ", %1$s.v && %2$s && %3$s, %1$s.v)".formatted(STATE, slot, onward));
    }
    return "(" + slot + " = " + cause + ")";
  }

  private @Nullable String reportStored(
      CheckedCopy copy, JsNode store, Made made, String cause, String fail) {
    JsNode target = store.child(0);
    if (copy.function().isRow(target.object()) || target.is(Kind.ARRAY) || target.is(Kind.OBJECT)) {
      return fail;
    } else if (!isLocal(target) || (made == Made.NUMBER && store.is(Kind.ASSIGN, "+=", "-="))) {
      // A total, as in sum += row.Qty, passes over NULLs as SUM does.
      return null;
    } else if (!target.is(Kind.NAME)) {
      return fail;
    }
    String pending = variables.get(target.binding());
    if (pending == null) {
      pending = newSlot();
      variables.put(target.binding(), pending);
      follow(copy, target.binding(), made, pending);
    }
    return "(" + pending + " = " + cause + ")";
  }

  /** Has a variable remember whether its value is wrong, and report that when it is read. */
  private void follow(CheckedCopy copy, JsNode.Binding variable, Made made, String pending) {
    String slot = newSlot();
    for (JsNode name : variable.mentions()) {
      JsNode store = name.parent();
      if (!name.isTarget()) {
        String report = report(copy, name, made == Made.DECISION ? Made.NUMBER : made, slot);
        if (report != null) {
          copy.wrap(name, "(%s && %s, ".formatted(slot, report), ")");
        }
      } else if ((store.is(Kind.DECLARE) || store.is(Kind.ASSIGN)) && store.last() != name) {
        String keep = store.is(Kind.DECLARE) || store.is(Kind.ASSIGN, "=") ? "=" : "||=";
        copy.wrap(
            store.last(),
            "(%s = 0, %s.v = ".formatted(pending, STATE),
            ", %s %s %s, %s.v)".formatted(slot, keep, pending, STATE));
      }
    }
  }

  /** Whether it is the function's own variable, or a part of one. */
  private static boolean isLocal(JsNode node) {
    return node.is(Kind.MEMBER)
        ? isLocal(node.child(0))
        : node.is(Kind.NAME) && !node.binding().isFree();
  }

  private String newSlot() {
    return STATE + "[" + slots++ + "]";
  }
}
