package dev.rowsh.js.tree;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A node of a syntax tree from {@link JsParser}. */
public final class JsNode {
  /** What a node is, with its children in order. */
  public enum Kind {
    /** A declaration for each parameter, then the statements. {@code r => x} has a return. */
    FUNCTION,
    /** What a function was called with. Its text is the position, or {@code ...} for the rest. */
    ARGUMENT,
    NAME,
    /** Quoted text, or the name of a property. */
    STRING,
    /** A number, a regular expression, true, false or null. */
    LITERAL,
    TEMPLATE,
    ARRAY,
    OBJECT,
    /** The key and the value; or a spread. */
    PROPERTY,
    SPREAD,
    /** The object and the key, of both {@code a.b} and {@code a['b']}. */
    MEMBER,
    /** The function and its arguments. Its text is {@code ?.} if the call is optional. */
    CALL,
    NEW,
    UNARY,
    BINARY,
    /** The test and the two results. */
    CONDITIONAL,
    /** The name or pattern, and its first value. */
    DECLARE,
    /** The target and the value, which {@code ++} and {@code --} lack. */
    ASSIGN,
    /** An expression whose value is not used. */
    STATEMENT,
    RETURN,
    YIELD,
    THROW,
    BLOCK,
    IF,
    /** The value, and a case for each label. */
    SWITCH,
    /** The label, which {@code default} lacks, and the statements. */
    CASE,
    LOOP,
    /**
     * The target, the collection and the body, of {@code for...in}, or with the text "of" {@code
     * for...of}.
     */
    FOR_EACH,
    WITH,
    OTHER
  }

  /** What a node's kind and text leave unsaid. */
  public enum Mark {
    /** A member or call that has {@code ?.} before it. */
    OPTIONAL,
    /** A member or call that is skipped if its own or an earlier {@code ?.} finds nothing. */
    CHAINED,
    /** A name that can be assigned. */
    VARIABLE,
    /** A function's own name, inside that function. */
    SELF,
    /** A name after a declaration that gives no value, such as {@code let x}, which has no node. */
    DECLARED_BARE,
    /** A {@code break} without a label. */
    BREAK,
    /** A loop that declares its variable with {@code let} or {@code const}. */
    DECLARES,
    /** The {@code default} of a switch. */
    DEFAULT,
    /** A BigInt, an array with holes, or a function that is async or a generator. */
    UNUSUAL
  }

  /**
   * What a name refers to.
   *
   * @param isFree whether it is declared outside the parsed code
   * @param mentions every place that reads or writes it
   */
  public record Binding(boolean isFree, List<JsNode> mentions) {
    public List<JsNode> writes() {
      return mentions.stream().filter(JsNode::isTarget).toList();
    }
  }

  private final Kind kind;
  private final String text;
  private final String code;
  private final @Nullable JsNode parent;
  final List<JsNode> children = new ArrayList<>();
  final Set<Mark> marks = EnumSet.noneOf(Mark.class);
  @Nullable Binding binding;
  int start;
  int end;

  JsNode(Kind kind, String text, String code, @Nullable JsNode parent) {
    this.kind = kind;
    this.text = text;
    this.code = code;
    this.parent = parent;
  }

  public Kind kind() {
    return kind;
  }

  /** A name, an operator, or the value of a literal. */
  public String text() {
    return text;
  }

  public boolean is(Kind wanted) {
    return kind == wanted;
  }

  public boolean is(Kind wanted, String... texts) {
    return kind == wanted && List.of(texts).contains(text);
  }

  public boolean has(Mark mark) {
    return marks.contains(mark);
  }

  /** Whether it is one of these names, and the parsed code does not declare it. */
  public boolean isGlobal(String... names) {
    return is(Kind.NAME, names) && binding().isFree();
  }

  public Binding binding() {
    return Objects.requireNonNull(binding);
  }

  /** The root is its own parent. */
  public JsNode parent() {
    return parent == null ? this : parent;
  }

  public List<JsNode> children() {
    return children;
  }

  public JsNode child(int index) {
    return children.get(index);
  }

  public JsNode last() {
    return children.get(children.size() - 1);
  }

  /** Whether it is the first child of a node of this kind, as the function of a call is. */
  public boolean isFirstOf(Kind wanted) {
    return parent != null && parent.kind == wanted && parent.child(0) == this;
  }

  /** Whether some of its children may not run. {@code try} is of the kind OTHER. */
  public boolean isBranch() {
    return switch (kind) {
      case IF, CONDITIONAL, SWITCH, LOOP, FOR_EACH, OTHER -> true;
      default -> is(Kind.BINARY, "&&", "||", "??");
    };
  }

  /** Whether it is called, with quoted text as the first argument. */
  public boolean isCalledWithText() {
    return isFirstOf(Kind.CALL)
        && parent().children.size() > 1
        && parent().child(1).is(Kind.STRING);
  }

  /** The nearest node above it of one of these kinds, or null. */
  public @Nullable JsNode enclosing(Kind... kinds) {
    JsNode above = parent;
    while (above != null && !List.of(kinds).contains(above.kind)) {
      above = above.parent;
    }
    return above;
  }

  /** This node and all below it, parents first. */
  public List<JsNode> descendants() {
    List<JsNode> found = new ArrayList<>();
    Deque<JsNode> waiting = new ArrayDeque<>(List.of(this));
    while (!waiting.isEmpty()) {
      JsNode node = waiting.pop();
      found.add(node);
      for (int i = node.children.size() - 1; i >= 0; i--) {
        waiting.push(node.child(i));
      }
    }
    return found;
  }

  /** Each mention of these globals below it, in the order of the source. */
  public List<JsNode> globals(String... names) {
    return descendants().stream()
        .filter(node -> node.isGlobal(names))
        .sorted(Comparator.comparingInt(JsNode::start))
        .toList();
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** All the code that was parsed, in which {@link #start} and {@link #end} count. */
  public String code() {
    return code;
  }

  public String source() {
    return code.substring(start, end);
  }

  /** Whether it is given a value: by a declaration, an assignment, a loop or a pattern. */
  public boolean isTarget() {
    return parent != null
        && switch (parent.kind) {
          case DECLARE, ASSIGN, FOR_EACH -> parent.child(0) == this;
          case PROPERTY -> parent.last() == this && parent.isTarget();
          case OBJECT, ARRAY, SPREAD -> parent.isTarget();
          default -> false;
        };
  }

  /**
   * The value that this target is given, or null if no one node has it, as with {@code +=}. For
   * {@code a} in {@code const {a} = b}, it is the pattern's property, which reads {@code b.a}.
   */
  public @Nullable JsNode assignedValue() {
    JsNode above = parent();
    if (above.is(Kind.DECLARE) || above.is(Kind.ASSIGN, "=")) {
      // An assignment inside a pattern only gives a default.
      return above.isTarget() ? above.assignedValue() : above.last();
    }
    return above.is(Kind.PROPERTY) ? above : null;
  }

  /** The object whose property this member or part of a pattern stands for; otherwise null. */
  public @Nullable JsNode object() {
    return is(Kind.MEMBER)
        ? child(0)
        : is(Kind.PROPERTY) && isTarget() ? parent().assignedValue() : null;
  }

  /** The name of a member or property, or null if it is computed. */
  public @Nullable String key() {
    JsNode key = is(Kind.MEMBER) ? last() : is(Kind.PROPERTY) ? child(0) : null;
    return key != null && key.is(Kind.STRING) ? key.text : null;
  }

  /** The name of the method that this calls; empty for any other node. */
  public String method() {
    return is(Kind.CALL) ? Objects.requireNonNullElse(child(0).key(), "") : "";
  }

  @Override
  public String toString() {
    return kind + (text.isEmpty() ? "" : ":" + text) + (children.isEmpty() ? "" : children);
  }
}
