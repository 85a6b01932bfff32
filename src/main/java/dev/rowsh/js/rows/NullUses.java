package dev.rowsh.js.rows;

import static dev.rowsh.js.rows.CheckedCopy.STATE;
import static dev.rowsh.js.rows.NullOperands.ARITHMETIC;
import static dev.rowsh.js.rows.NullOperands.ORDER;
import static dev.rowsh.js.rows.NullOperands.isFromElsewhere;

import dev.rowsh.data.Problem;
import dev.rowsh.js.Engine;
import dev.rowsh.js.rows.RowBridge.Result;
import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.tree.JsNode.Kind;
import dev.rowsh.js.tree.JsNode.Mark;
import dev.rowsh.message.Excerpt;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.syntax.JsLexer;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * Puts the checks of {@code nulls.js} in a {@link CheckedCopy}. They see a null by its value,
 * wherever it came from, and follow the wrong result as the function runs. So each check depends
 * only on the expression that it is put around.
 */
final class NullUses {
  private static final String MARK = "\0NULL as ";
  private static final Set<String> PREDICATES =
      JsLexer.words("includes startsWith endsWith test isNaN isFinite isInteger");
  private static final Set<String> LOOKUPS =
      JsLexer.words("has get set add delete indexOf includes");
  private static final Set<String> ITERATIONS =
      JsLexer.words("map flatMap filter some every find forEach reduce");

  private final Result result;
  private final CheckedCopy root;
  private final Map<JsNode, JsNode> watched = new HashMap<>();
  private final IdentityHashMap<Object, Integer> places = new IdentityHashMap<>();

  NullUses(TypeInference types, Result result) {
    this.result = result;
    root = new CheckedCopy(types);
    if (CheckedCopy.isPossible(types.function())) {
      check(root);
    }
  }

  /** The copy, for a row in which one of these columns is NULL. */
  Value checked(Engine engine, Value rows, List<String> keys) {
    Value state =
        engine
            .module("nulls.js")
            .execute(
                MARK,
                keys.toArray(new String[0]),
                rows.getMember("describeThrown"),
                result == Result.CONDITION);
    return state.invokeMember("checking", root.build(rows, state), usesResult());
  }

  /** For each checked operand, the test that must be true for its null to count; or else itself. */
  Map<JsNode, JsNode> watched() {
    return watched;
  }

  /** What a check threw, as a failure; null for any other message. */
  static @Nullable Problem problem(String thrown) {
    if (!thrown.startsWith(MARK)) {
      return null;
    }
    List<String> parts = List.of(thrown.substring(MARK.length()).split("\0", -1));
    boolean isText = List.of("text", "ifText").contains(parts.get(0));
    List<String> names = parts.stream().skip(2).map(JsLiteral::quote).toList();
    String operand = parts.get(1);
    String message = String.join(", ", names) + (names.size() == 1 ? " is NULL" : " are NULL");
    if (parts.get(0).equals("NaN")) {
      return Problem.invalid(
          message + ", which would put NaN in the text",
          null,
          "test for null first, or use an expression, where NULL gives NULL");
    } else if (operand.isEmpty()) {
      message += ", which JavaScript would " + (isText ? "spell out in the text" : "take for 0");
      operand =
          JsLiteral.isIdentifier(parts.get(2))
              ? "row." + parts.get(2)
              : "row[" + names.get(0) + "]";
    } else {
      message +=
          (isText
                  ? ", and JavaScript would spell out %s as null"
                  : ", and JavaScript would take %s for 0")
              .formatted(operand);
      operand = operand.matches("[\\w$.\\[\\]]+") ? operand : "value";
    }
    return Problem.invalid(
        message,
        null,
        "test %s !== null first, give a default as in (%s ?? %s), or use an expression, where NULL gives NULL"
            .formatted(operand, operand, isText ? "''" : "0"));
  }

  private boolean usesResult() {
    return result != Result.CHANGES && result != Result.NOTHING;
  }

  private void check(CheckedCopy copy) {
    for (JsNode node : copy.function().nodes()) {
      if (!node.isTarget() && !node.is(Kind.FUNCTION) && !node.is(Kind.SPREAD)) {
        checkUse(copy, node);
        checkOperand(copy, node);
        checkResult(copy, node);
        checkValue(copy, node);
      }
      boolean isCalled =
          node.isFirstOf(Kind.CALL)
              ? node.parent().children().size() > 1
              : ITERATIONS.contains(node.parent().method());
      TypeInference helper = isCalled ? copy.types().helper(node) : null;
      if (helper != null && !helper.isInternal() && CheckedCopy.isPossible(helper.function())) {
        check(copy.addHelper(helper, node));
      }
    }
  }

  /** The checks that depend on what is done with a value. */
  private void checkUse(CheckedCopy copy, JsNode node) {
    JsNode use = node.parent();
    if (isKey(node)) {
      around(copy, node, "key");
    } else if (isMessage(copy.types(), use) && use.child(0) != node) {
      around(copy, node, "leave", "true");
    } else if (leaves(copy, node)) {
      around(copy, node, "leave", String.valueOf(isLastKey(copy, use)));
    }
    if (NullOperands.isAddend(copy.function(), node)) {
      around(copy, node, "addend");
    }
    boolean isDefaulted = use.is(Kind.BINARY, "||") && use.child(0) == node;
    boolean decides = node.isFirstOf(Kind.IF) || node.isFirstOf(Kind.CONDITIONAL);
    if (isDefaulted) {
      // In row.N < 5 || row.N === null, the second test is not reached.
      JsNode whole = use;
      while (whole.parent().is(Kind.BINARY, "||")) {
        whole = whole.parent();
      }
      around(copy, node, "test");
      for (String column : askedBy(copy, whole, node.end())) {
        copy.wrap(
            node,
            "(" + STATE + ".v = (",
            "), %1$s.any && %1$s.asks(%2$s), %1$s.v)".formatted(STATE, column));
      }
    } else if (decides || use.is(Kind.UNARY, "!")) {
      if (use.is(Kind.IF) || (decides && use.parent().is(Kind.RETURN))) {
        askedBy(copy, node, 0).forEach(column -> before(copy, node, "asks(" + column + ")"));
      }
      if (use.is(Kind.IF) && onlyStores(copy, use)) {
        around(copy, node, "store", place(use));
      }
      around(copy, node, "test");
    }
  }

  private void checkOperand(CheckedCopy copy, JsNode node) {
    String as = NullOperands.takenFor(copy.types(), node);
    if (as != null) {
      String check = node.parent().is(Kind.SPREAD) ? "%1$s.operands" : "%1$s.v ?? %1$s.operand";
      copy.wrap(
          node,
          "(" + STATE + ".v = (",
          ("), " + check + "(%2$s, %1$s.v))").formatted(STATE, watch(copy, node, as)));
    }
  }

  /** The checks of what an assignment stores, and of what + and its like make of a null. */
  private void checkResult(CheckedCopy copy, JsNode node) {
    String stored =
        node.is(Kind.DECLARE) || node.is(Kind.ASSIGN) || node.is(Kind.UNARY, "delete")
            ? placeOf(copy, node.child(0))
            : null;
    if (stored != null && !node.last().is(Kind.FUNCTION) && !node.last().is(Kind.OTHER)) {
      checkStore(copy, node, stored);
    } else if (node.is(Kind.ASSIGN, "++", "--") && isFromElsewhere(node.child(0))) {
      before(copy, node, "leave(" + STATE + ".open())");
    }
    boolean isTotal =
        !node.children().isEmpty() && NullOperands.isAddend(copy.function(), node.last());
    if ((isTotal || NullOperands.makesText(node)) && !isInChain(node)) {
      around(copy, node, "joined");
    }
    // The left of += cannot be wrapped, so it is read once more, before the assignment.
    boolean isUpdate = node.is(Kind.ASSIGN) && isPlain(node.child(0));
    String left = isUpdate ? NullOperands.takenFor(copy.types(), node.child(0)) : null;
    if (left != null) {
      JsNode target = node.child(0);
      copy.wrap(
          node,
          "(%s.operand(%s, %s), ".formatted(STATE, watch(copy, target, left), target.source()),
          ")");
    }
  }

  /**
   * Has a variable or column hold the slips behind its value, and behind the tests that led here.
   */
  private void checkStore(CheckedCopy copy, JsNode store, String place) {
    JsNode value = store.is(Kind.DECLARE) ? store.last() : store;
    if (store.is(Kind.ASSIGN) && !isUnused(copy, store)) {
      read(copy, value, place);
    }
    around(copy, value, "store", place);
    if (store.is(Kind.ASSIGN) && !store.is(Kind.ASSIGN, "=", "||=")) {
      read(copy, value, place);
    }
    for (JsNode test = store.enclosing(Kind.IF); test != null; test = test.enclosing(Kind.IF)) {
      read(copy, value, place(test));
    }
  }

  /** The checks that depend on what sort of expression it is. */
  private void checkValue(CheckedCopy copy, JsNode node) {
    String place = placeOf(copy, node);
    if (isInChain(node) || node.isFirstOf(Kind.CALL) || node.parent().is(Kind.UNARY, "delete")) {
      if (node.isFirstOf(Kind.CALL) && "max".equals(node.key()) && node.child(0).isGlobal("Math")) {
        JsNode use = node.parent().parent();
        boolean isRunning = use.is(Kind.ASSIGN) && !copy.function().isRow(use.child(0).object());
        copy.wrap(node, "(%s.greatest(%s, ".formatted(STATE, isRunning), "))");
      }
    } else if (place != null
        && (node.is(Kind.NAME) ? !copy.function().isRow(node) : !usesResult())) {
      read(copy, node, place);
    } else if (node.is(Kind.BINARY, TypeChecks.EQUALITY)) {
      around(copy, node, "equality");
    } else if (node.is(Kind.BINARY, "&&")) {
      around(copy, node, "both");
    } else if (node.is(Kind.BINARY, ORDER) || PREDICATES.contains(node.method())) {
      around(copy, node, "test");
    } else if (node.is(Kind.CALL) && copy.types().helper(node.child(0)) != null) {
      around(copy, node, "call");
    }
  }

  /** Notes an operand for the vector path, and gives the arguments that describe it to a check. */
  private String watch(CheckedCopy copy, JsNode operand, String as) {
    JsNode test = operand.parent();
    while (test.is(Kind.BINARY, ARITHMETIC)
        && test.parent().is(Kind.BINARY)
        && !test.parent().is(Kind.BINARY, "||")) {
      test = test.parent();
    }
    boolean isTest =
        test.is(Kind.BINARY, ORDER)
            || test.method().equals("test")
            || (test.parent().is(Kind.BINARY, "||")
                && test.parent().child(0) == test
                && (test.is(Kind.UNARY) || test.is(Kind.BINARY, ARITHMETIC)));
    watched.put(operand, isTest ? test : operand);
    String column = columnOf(copy.types(), operand);
    if (column == null && copy.function().isRow(operand.object()) && operand.last().is(Kind.NAME)) {
      column = operand.last().text();
    }
    return "'%s', %s, %s".formatted(as, column, JsLiteral.quote(Excerpt.of(operand.source())));
  }

  /** The quoted name of the column that a node plainly stands for; otherwise null. */
  private static @Nullable String columnOf(TypeInference types, JsNode node) {
    String name = types.function().columnName(node);
    TypeInference caller = types.caller();
    if (name != null) {
      return JsLiteral.quote(name);
    } else if (node.is(Kind.ARGUMENT)) {
      JsNode given = types.givenFor(node);
      return given == null || caller == null ? null : columnOf(caller, given);
    } else if (node.has(Mark.CHAINED)) {
      return columnOf(types, node.child(0));
    }
    List<JsNode> writes = node.is(Kind.NAME) ? node.binding().writes() : List.of();
    JsNode value = writes.isEmpty() ? null : writes.get(0).assignedValue();
    return value == null || (value.end() > node.start() && !value.is(Kind.ARGUMENT))
        ? null
        : columnOf(types, value);
  }

  /** The columns of which a test asks, from some place on, whether they are NULL. */
  private static List<String> askedBy(CheckedCopy copy, JsNode test, int from) {
    return test.descendants().stream()
        .filter(node -> node.start() >= from)
        .filter(
            node -> {
              JsNode use = node.parent();
              return use.is(Kind.BINARY, TypeChecks.EQUALITY)
                  ? use.children().stream().anyMatch(side -> side.is(Kind.LITERAL, "null"))
                  : use.is(Kind.UNARY, "!")
                      || (use.is(Kind.CALL) && copy.types().helper(use.child(0)) != null)
                      || (from == 0 && (node == test || use.is(Kind.BINARY, "&&", "||")));
            })
        .map(node -> columnOf(copy.types(), node))
        .filter(column -> column != null)
        .distinct()
        .toList();
  }

  /** Whether a value is only looked up, sorted by or thrown: 'Ann|null' is as good a key as any. */
  private static boolean isKey(JsNode node) {
    JsNode use = node.parent();
    JsNode function = node.enclosing(Kind.FUNCTION);
    return !node.is(Kind.STRING)
        && (use.is(Kind.THROW)
            || (use.is(Kind.MEMBER) && use.last() == node)
            || (LOOKUPS.contains(use.method()) && use.children().indexOf(node) == 1)
            || (use.is(Kind.RETURN)
                && function != null
                && List.of("sort", "toSorted").contains(function.parent().method())));
  }

  /**
   * Whether it is {@code last = key}, in a function that compares {@code last} with the next key.
   */
  private static boolean isLastKey(CheckedCopy copy, JsNode store) {
    return store.is(Kind.ASSIGN, "=")
        && copy.function().nodes().stream()
            .anyMatch(
                node ->
                    node.parent().is(Kind.BINARY, TypeChecks.EQUALITY)
                        && node.source().equals(store.child(0).source()));
  }

  /** Whether it calls {@code print} or its like, or a helper that only prints or throws. */
  private static boolean isMessage(TypeInference types, JsNode call) {
    if (!call.is(Kind.CALL)) {
      return false;
    }
    JsNode callee = call.child(0);
    if (callee.isGlobal("print", "note", "assert", "todo", "Error")
        || (callee.is(Kind.MEMBER) && callee.child(0).isGlobal("console"))) {
      return true;
    }
    TypeInference helper = types.helper(callee);
    if (helper == null || helper.isInternal()) {
      return false;
    }
    List<JsNode> effects =
        helper.function().nodes().stream()
            .filter(node -> node.is(Kind.STATEMENT) || node.is(Kind.RETURN) || node.is(Kind.THROW))
            .filter(node -> !node.children().isEmpty())
            .filter(node -> !node.last().is(Kind.DECLARE) && !node.last().is(Kind.ASSIGN, "++"))
            .toList();
    return !effects.isEmpty()
        && effects.stream().allMatch(node -> node.is(Kind.THROW) || isMessage(helper, node.last()));
  }

  /**
   * Whether a value goes to an outer variable, or to an outer function that is called for effect.
   */
  private boolean leaves(CheckedCopy copy, JsNode node) {
    JsNode use = node.parent();
    if ((!use.is(Kind.ASSIGN) && !use.is(Kind.CALL)) || use.child(0) == node) {
      return false;
    }
    JsNode owner = use.child(0);
    while (owner.is(Kind.MEMBER) || owner.is(Kind.CALL)) {
      owner = owner.child(0);
    }
    return isFromElsewhere(owner)
        && (use.is(Kind.ASSIGN)
            // A pattern's exec has one argument, and a database's has values after its SQL.
            || (use.method().equals("exec") && use.children().size() > 2)
            || (isUnused(copy, use) && use.children().stream().noneMatch(copy.function()::isRow)));
  }

  private boolean isUnused(CheckedCopy copy, JsNode value) {
    JsNode use = value.parent();
    JsNode function = value.enclosing(Kind.FUNCTION);
    if (use.is(Kind.RETURN) && function != null) {
      return function == root.function().tree()
          ? !usesResult()
          : function.parent().method().equals("forEach");
    }
    return use.is(Kind.STATEMENT)
        || ((use.is(Kind.BINARY, "&&", "||", ",") || use.is(Kind.CONDITIONAL))
            && use.child(0) != value
            && isUnused(copy, use));
  }

  /** Whether all that an {@code if} decides is the value of some variables or columns. */
  private boolean onlyStores(CheckedCopy copy, JsNode statement) {
    return switch (statement.kind()) {
      case IF -> statement.children().stream().skip(1).allMatch(part -> onlyStores(copy, part));
      case BLOCK, STATEMENT ->
          statement.children().stream().allMatch(part -> onlyStores(copy, part));
      case ASSIGN, DECLARE -> placeOf(copy, statement.child(0)) != null;
      default -> false;
    };
  }

  /** Where the checks keep the slips of a variable of the function's own, or of a named column. */
  private @Nullable String placeOf(CheckedCopy copy, JsNode node) {
    String column = node.is(Kind.MEMBER) ? copy.function().columnName(node) : null;
    if (column != null) {
      return JsLiteral.quote(column.toLowerCase(Locale.ROOT));
    }
    // The parser makes up variables of its own, as for the value of a switch.
    boolean isOwn =
        node.is(Kind.NAME) && !node.binding().isFree() && node.source().contains(node.text());
    return isOwn
            && node.binding().writes().stream()
                .anyMatch(write -> !write.parent().last().is(Kind.ARGUMENT))
        ? place(node.binding())
        : null;
  }

  private String place(Object owner) {
    return String.valueOf(places.computeIfAbsent(owner, unused -> places.size()));
  }

  /** Whether reading it twice is harmless. */
  private static boolean isPlain(JsNode node) {
    return node.descendants().stream()
        .allMatch(
            part ->
                part.is(Kind.NAME)
                    || part.is(Kind.MEMBER)
                    || part.is(Kind.STRING)
                    || part.is(Kind.LITERAL));
  }

  /** Whether brackets around it would end a chain, as in {@code (a?.b).c}. */
  private static boolean isInChain(JsNode node) {
    return node.has(Mark.CHAINED)
        && node.parent().has(Mark.CHAINED)
        && node.parent().child(0) == node;
  }

  private static void read(CheckedCopy copy, JsNode node, String place) {
    before(copy, node, "read(" + place + ")");
  }

  // A call costs more than most expressions, so none is made until the row has had a slip.
  private static void before(CheckedCopy copy, JsNode node, String call) {
    copy.wrap(node, "(%1$s.any && %1$s.%2$s, ".formatted(STATE, call), ")");
  }

  private static void around(CheckedCopy copy, JsNode node, String check, String... more) {
    copy.wrap(
        node,
        "(%1$s.any && %1$s.open(), %1$s.v = (".formatted(STATE),
        "), %1$s.any ? %1$s.%2$s(%1$s.v, %3$s) : %1$s.v)"
            .formatted(STATE, check, String.join(", ", more)));
  }
}
