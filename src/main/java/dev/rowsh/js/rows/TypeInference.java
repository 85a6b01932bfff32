package dev.rowsh.js.rows;

import dev.rowsh.data.Schema;
import dev.rowsh.js.rows.RowFunction.Access;
import dev.rowsh.js.rows.RowFunction.Use;
import dev.rowsh.js.tree.Closures;
import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.tree.JsNode.Kind;
import dev.rowsh.syntax.JsLexer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.graalvm.polyglot.SourceSection;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * Works out the JavaScript type of a row function's expressions, from the columns' types and the
 * values of the variables that it captured. Whatever is in doubt is {@link JsType#UNKNOWN}.
 */
final class TypeInference {
  /** Any of them may also be null. {@code rows.js} uses the same names. */
  enum JsType {
    NULL,
    TEXT,
    NUMBER,
    BOOLEAN,
    DATE,
    /** An array, a Set or a Map. */
    COLLECTION,
    UNKNOWN;

    /** Whether it is a type that a column's values have. */
    boolean isScalar() {
      return this != NULL && this != COLLECTION && this != UNKNOWN;
    }
  }

  /** A type, and the indexes of the columns that the value may come from. */
  record Inferred(JsType type, Set<Integer> columns) {
    static Inferred of(JsType type) {
      return new Inferred(type, Set.of());
    }

    Inferred as(JsType other) {
      return new Inferred(other, columns);
    }

    /** A value that may be this one or the other. */
    Inferred or(Inferred other) {
      Set<Integer> both = new HashSet<>(columns);
      both.addAll(other.columns);
      boolean agree = type == other.type || other.type == JsType.NULL;
      return new Inferred(agree ? type : type == JsType.NULL ? other.type : JsType.UNKNOWN, both);
    }
  }

  private static final Inferred UNKNOWN = Inferred.of(JsType.UNKNOWN);
  static final Set<String> TEXT_METHODS =
      JsLexer.words(
          """
          trim trimStart trimEnd toUpperCase toLowerCase slice substring substr replace replaceAll
          padStart padEnd concat toString toFixed toISOString toJSON toDateString
          toLocaleDateString
          """);
  private static final Set<String> ITEM_CALLBACKS =
      Set.of("some", "every", "find", "findIndex", "filter", "map", "forEach");
  private static final int DEEPEST_HELPER = 3;

  private final RowFunction function;
  private final Schema schema;
  private final Value closure;
  private final Value rows;
  private final Map<JsNode, Inferred> known = new HashMap<>();
  private final Map<JsNode, Optional<TypeInference>> helpers = new HashMap<>();
  private final ComputedKeys keys = new ComputedKeys(this);
  private final ColumnChanges changes = new ColumnChanges(this);
  private @Nullable Caller caller;

  /** Where a helper is named, in the function that uses it. */
  private record Caller(TypeInference types, JsNode name, int depth) {}

  /** {@code closure} is the function itself, and {@code rows} is {@code rows.js}. */
  TypeInference(RowFunction function, Schema schema, Value closure, Value rows) {
    this.function = function;
    this.schema = schema;
    this.closure = closure;
    this.rows = rows;
  }

  RowFunction function() {
    return function;
  }

  Value closure() {
    return closure;
  }

  /** Whether the function is one of rowsh's own, such as {@code print}. */
  boolean isInternal() {
    SourceSection place = closure.getSourceLocation();
    return place == null || place.getSource().isInternal();
  }

  /** A value's tag, such as {@code [object Date]}. */
  String tagOf(Value value) {
    return rows.invokeMember("tagOf", value).asString();
  }

  /** Null for the step's own function. */
  @Nullable TypeInference caller() {
    return caller == null ? null : caller.types();
  }

  ComputedKeys keys() {
    return keys;
  }

  ColumnChanges changes() {
    return changes;
  }

  Inferred of(JsNode node) {
    // What depends on itself, as x does in x = x.next, finds UNKNOWN here.
    Inferred inferred = known.putIfAbsent(node, UNKNOWN);
    if (inferred == null) {
      inferred = infer(node);
      known.put(node, inferred);
    }
    return inferred;
  }

  JsType typeOf(JsNode node) {
    return of(node).type();
  }

  private Inferred infer(JsNode node) {
    return switch (node.kind()) {
      case STRING, TEMPLATE -> Inferred.of(JsType.TEXT);
      case ARRAY -> Inferred.of(JsType.COLLECTION);
      case LITERAL ->
          Inferred.of(
              node.text().equals("null")
                  ? JsType.NULL
                  : Character.isDigit(node.text().charAt(0)) ? JsType.NUMBER : JsType.UNKNOWN);
      case NAME -> variable(node);
      case ARGUMENT -> argument(node);
      case MEMBER, PROPERTY -> member(node);
      case CALL -> call(node);
      case NEW ->
          node.child(0).isGlobal("Date")
              ? node.children().size() == 2
                  ? of(node.last()).as(JsType.DATE)
                  : Inferred.of(JsType.DATE)
              : UNKNOWN;
      case CONDITIONAL -> of(node.child(1)).or(of(node.last()));
      case UNARY -> node.is(Kind.UNARY, "+", "-") ? Inferred.of(JsType.NUMBER) : UNKNOWN;
      case BINARY ->
          switch (node.text()) {
            // In (row.Info || {}).title, the empty object only stands in for NULL.
            case "||", "??" ->
                node.last().is(Kind.OBJECT) && node.last().children().isEmpty()
                    ? of(node.child(0))
                    : of(node.child(0)).or(of(node.last()));
            case "&&" -> typeOf(node.child(0)) == JsType.UNKNOWN ? UNKNOWN : of(node.last());
            case "+" ->
                typeOf(node.child(0)) == JsType.TEXT || typeOf(node.last()) == JsType.TEXT
                    ? of(node.child(0)).or(of(node.last())).as(JsType.TEXT)
                    : UNKNOWN;
            default -> UNKNOWN;
          };
      default -> UNKNOWN;
    };
  }

  private Inferred variable(JsNode name) {
    boolean isFree = name.binding().isFree();
    List<JsNode> writes = name.binding().writes();
    Inferred inferred =
        isFree ? captured(name, "typeAt") : writes.isEmpty() ? UNKNOWN : Inferred.of(JsType.NULL);
    for (JsNode write : writes) {
      // A captured variable keeps what an earlier row gave it.
      if (isFree || write == writes.get(0) || function.mayPrecede(write.parent(), name)) {
        Inferred value = written(write);
        inferred = inferred.or(isFree ? Inferred.of(value.type()) : value);
      }
    }
    return inferred;
  }

  private Inferred written(JsNode target) {
    JsNode value = target.assignedValue();
    if (target.isFirstOf(Kind.FOR_EACH) && target.parent().text().equals("of")) {
      return itemOf(target.parent().child(1));
    }
    return value == null ? UNKNOWN : of(value);
  }

  private Inferred argument(JsNode argument) {
    JsNode given = givenFor(argument);
    if (caller != null && given != null) {
      return caller.types().of(given);
    }
    JsNode items = itemsGivenTo(argument);
    return items == null ? UNKNOWN : itemOf(items);
  }

  /** What the caller passes for one of a helper's parameters; otherwise null. */
  @Nullable JsNode givenFor(JsNode argument) {
    if (caller == null || !function.isOwn(argument) || argument.text().equals("...")) {
      return null;
    }
    List<JsNode> given = argumentsOf(caller.name());
    int position = Integer.parseInt(argument.text());
    return position < given.size() ? given.get(position) : null;
  }

  private static List<JsNode> argumentsOf(JsNode callee) {
    return callee.isFirstOf(Kind.CALL)
        ? callee.parent().children().stream()
            .skip(1)
            .takeWhile(node -> !node.is(Kind.SPREAD))
            .toList()
        : List.of();
  }

  // The day in days.some(day => ...) is an item of days.
  static @Nullable JsNode itemsGivenTo(JsNode argument) {
    JsNode callback = argument.enclosing(Kind.FUNCTION);
    return callback != null
            && argument.text().equals("0")
            && ITEM_CALLBACKS.contains(callback.parent().method())
        ? callback.parent().child(0).child(0)
        : null;
  }

  private Inferred itemOf(JsNode array) {
    return array.is(Kind.ARRAY)
        ? array.children().stream().map(this::of).reduce(Inferred.of(JsType.NULL), Inferred::or)
        : captured(array, "itemTypeAt");
  }

  private Inferred member(JsNode node) {
    if (!function.isRow(node.object())) {
      return captured(node, "typeAt");
    }
    return columns(node).stream().reduce(Inferred::or).orElse(UNKNOWN);
  }

  /** The columns that a member may be, in the order of the names that its key takes. */
  List<Inferred> columns(JsNode member) {
    return function.isRow(member.object())
        ? keys.texts(member.is(Kind.MEMBER) ? member.last() : member.child(0)).stream()
            .map(name -> column(name, member))
            .toList()
        : List.of();
  }

  /** What a column holds when a node is reached. */
  private Inferred column(String name, JsNode node) {
    int index = schema.find(name);
    Inferred inferred =
        caller != null
            ? caller.types().column(name, caller.name().parent())
            : index < 0 ? Inferred.of(JsType.NULL) : new Inferred(columnType(index), Set.of(index));
    if (function.hiddenWrites().stream().anyMatch(write -> function.mayPrecede(write, node))
        && changes.of(name).stream().anyMatch(write -> function.mayPrecede(write, node))) {
      inferred = inferred.or(UNKNOWN);
    }
    for (Access access : function.accesses()) {
      if (access.use() != Use.READ
          && (index < 0
              ? access.name().equalsIgnoreCase(name)
              : schema.find(access.name()) == index)
          && function.mayPrecede(access.node().parent(), node)) {
        inferred = inferred.or(written(access.node()));
      }
    }
    return inferred;
  }

  private JsType columnType(int index) {
    return switch (schema.type(index).family()) {
      case TEXT, TIME, GUID -> JsType.TEXT;
      case INTEGER, FLOAT, DECIMAL -> JsType.NUMBER;
      case BOOLEAN -> JsType.BOOLEAN;
      case DATE -> JsType.DATE;
      case BINARY -> JsType.UNKNOWN;
    };
  }

  private Inferred call(JsNode call) {
    JsNode callee = call.child(0);
    if (callee.isGlobal("String")) {
      return Inferred.of(JsType.TEXT);
    } else if (callee.isGlobal("param") && call.children().size() > 2) {
      return of(call.child(2));
    } else if (!TEXT_METHODS.contains(call.method()) && !call.method().equals("getTime")) {
      return UNKNOWN;
    }
    Inferred receiver = of(callee.child(0));
    return receiver.type().isScalar()
        ? receiver.as(call.method().equals("getTime") ? JsType.NUMBER : JsType.TEXT)
        : UNKNOWN;
  }

  /** The types in the captured function that a node names; null if it has no source to read. */
  @Nullable TypeInference helper(JsNode name) {
    return helpers.computeIfAbsent(name, key -> Optional.ofNullable(readHelper(key))).orElse(null);
  }

  private @Nullable TypeInference readHelper(JsNode name) {
    int depth = caller == null ? 1 : caller.depth() + 1;
    Value value = depth > DEEPEST_HELPER ? null : ask(name, "valueAt");
    if (value == null || !value.canExecute()) {
      return null;
    }
    int rowAt = argumentsOf(name).stream().map(function::isRow).toList().indexOf(true);
    RowFunction called = new RowFunction(rows.invokeMember("sourceOf", value).asString(), rowAt);
    TypeInference helper = new TypeInference(called, schema, value, rows);
    helper.caller = new Caller(this, name, depth);
    return called.tree() == null ? null : helper;
  }

  /** The helper that a call passes the row or a column to; otherwise null. */
  @Nullable TypeInference helperGivenColumns(JsNode call) {
    return call.is(Kind.CALL)
            && argumentsOf(call.child(0)).stream()
                .anyMatch(given -> function.isRow(given) || !of(given).columns().isEmpty())
        ? helper(call.child(0))
        : null;
  }

  private Inferred captured(JsNode node, String question) {
    Value type = ask(node, question);
    return type == null ? UNKNOWN : Inferred.of(JsType.valueOf(type.asString()));
  }

  /** Whether it, or a function that calls it, assigns to a captured variable or a part of one. */
  private boolean assignsTo(String name) {
    for (JsNode whole : function.nodes()) {
      if (whole.isGlobal(name)) {
        while (whole.isFirstOf(Kind.MEMBER)) {
          whole = whole.parent();
        }
        if (whole.isTarget()) {
          return true;
        }
      }
    }
    return caller != null && caller.types().assignsTo(name);
  }

  /**
   * Asks {@code rows.js} about a captured variable, or a path from one such as {@code vars.Day}.
   * Null if the node is neither, or its value may change.
   */
  @Nullable Value ask(JsNode node, String question) {
    List<String> path = new ArrayList<>();
    @Nullable JsNode root = node;
    for (; root != null && root.key() != null; root = root.object()) {
      path.add(0, root.key());
    }
    if (root == null || !root.is(Kind.NAME) || !root.binding().isFree()) {
      return null;
    }
    // After state.last = row.Day, the object no longer holds what it holds now. A function's own
    // assignments to a plain variable are followed by variable().
    boolean isFollowed = root == node && question.equals("typeAt");
    boolean mayChange =
        isFollowed
            ? caller != null && caller.types().assignsTo(root.text())
            : assignsTo(root.text());
    Value value = mayChange ? null : Closures.read(closure, root.text());
    return value == null ? null : rows.invokeMember(question, value, path.toArray(new String[0]));
  }
}
