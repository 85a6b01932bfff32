package dev.rowsh.js.rows;

import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.tree.JsNode.Kind;
import dev.rowsh.js.tree.JsParser;
import dev.rowsh.message.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row function's syntax tree, and what it shows of how the function uses its row. */
final class RowFunction {
  /** What is done to a column. {@code +=} updates it. */
  enum Use {
    READ,
    ASSIGN,
    UPDATE,
    DELETE
  }

  /** A place that names a column: {@code row.Name}, {@code row['Name']} or {@code {Name} = row}. */
  record Access(String name, Use use, JsNode node) {}

  private static final Set<String> READERS =
      Set.of("keys", "values", "entries", "hasOwn", "stringify", "log", "warn", "error");

  private final @Nullable JsNode tree;
  private final List<JsNode> nodes;
  private final Set<JsNode> rowNodes = new HashSet<>();
  private final List<Access> accesses = new ArrayList<>();
  private final List<JsNode> hiddenWrites = new ArrayList<>();
  private boolean needsWholeRow;
  private boolean copiesRow;
  private boolean deletes;
  private boolean deletesUnnamed;

  /** {@code rowAt} is the position of the parameter that takes the row, or -1 if none does. */
  RowFunction(String source, int rowAt) {
    tree = JsParser.function(source);
    nodes = tree == null ? List.of() : tree.descendants();
    needsWholeRow = tree == null;
    for (JsNode node : nodes) {
      if (node.is(Kind.WITH) || node.is(Kind.NAME, "arguments", "eval")) {
        needsWholeRow = true;
        hiddenWrites.add(node);
      } else if (node.is(Kind.ARGUMENT, "" + rowAt, "...") && isOwn(node)) {
        needsWholeRow |= node.text().equals("...");
        if (!node.text().equals("...")) {
          follow(node);
        }
      }
    }
    for (JsNode node : nodes) {
      if (node.is(Kind.UNARY, "delete")) {
        deletes = true;
        deletesUnnamed |= columnName(node.last()) == null;
      }
    }
    accesses.sort(Comparator.comparingInt(access -> access.node().start()));
  }

  /** Records what is done with an expression whose value is the row. */
  private void follow(JsNode row) {
    if (!rowNodes.add(row)) {
      return;
    }
    JsNode parent = row.parent();
    if (row.isFirstOf(Kind.MEMBER)) {
      record(parent);
    } else if (parent.is(Kind.DECLARE) && parent.child(0).is(Kind.OBJECT)) {
      parent.child(0).children().forEach(this::record);
    } else if (parent.is(Kind.DECLARE)
        && parent.child(0).is(Kind.NAME)
        && parent.child(0).binding().writes().size() == 1) {
      parent.child(0).binding().mentions().stream()
          .filter(use -> !use.isTarget())
          .forEach(this::follow);
    } else if (row.is(Kind.ARGUMENT) && parent.is(Kind.CONDITIONAL)) {
      // A parameter with a default, which a row never needs.
      follow(parent);
    } else {
      needsWholeRow = true;
      switch (parent.kind()) {
        case SPREAD, RETURN, YIELD -> copiesRow = true;
        case FOR_EACH -> {}
        default -> {
          copiesRow |=
              parent.is(Kind.ARRAY) || parent.is(Kind.CONDITIONAL) || parent.is(Kind.DECLARE);
          if (!onlyReads(parent)) {
            hiddenWrites.add(parent);
          }
        }
      }
    }
  }

  static boolean onlyReads(JsNode use) {
    return use.is(Kind.BINARY, "in", "===", "!==", "==", "!=")
        || (!use.method().isEmpty()
            && use.child(0).child(0).isGlobal("console", "JSON", "Object")
            && READERS.contains(use.method()));
  }

  private void record(JsNode member) {
    JsNode parent = member.parent();
    Use use = Use.READ;
    if (parent.is(Kind.UNARY, "delete")) {
      use = Use.DELETE;
    } else if (member.is(Kind.MEMBER) && member.isTarget()) {
      use = parent.is(Kind.ASSIGN) && !parent.text().equals("=") ? Use.UPDATE : Use.ASSIGN;
    }
    String name = member.key();
    // A method, as in row.hasOwnProperty('Name'), can reach every column.
    if (name == null || member.isFirstOf(Kind.CALL)) {
      needsWholeRow = true;
      if (use != Use.READ) {
        hiddenWrites.add(parent);
      }
    } else {
      needsWholeRow |= use == Use.DELETE;
      accesses.add(new Access(name, use, member));
    }
  }

  /** Null if the function has no source, as a built-in or bound one has not. */
  @Nullable JsNode tree() {
    return tree;
  }

  List<JsNode> nodes() {
    return nodes;
  }

  /** Whether a node belongs to the function itself, and not to one inside it. */
  boolean isOwn(JsNode node) {
    return node.enclosing(Kind.FUNCTION) == tree;
  }

  /** The expressions that it returns. */
  List<JsNode> results() {
    return tree == null ? List.of() : results(tree);
  }

  static List<JsNode> results(JsNode function) {
    return function.descendants().stream()
        .filter(node -> node.is(Kind.RETURN) && node.enclosing(Kind.FUNCTION) == function)
        .flatMap(node -> node.children().stream())
        .toList();
  }

  /** Whether it may return a column's value as it is, as {@code row => row.Code ?? 0} does. */
  boolean passesOn(String column) {
    return results().stream().anyMatch(result -> mayBe(result, column));
  }

  private boolean mayBe(JsNode value, String column) {
    if (value.is(Kind.CONDITIONAL) || value.is(Kind.BINARY, "??", "||")) {
      return mayBe(value.child(value.children().size() - 2), column) || mayBe(value.last(), column);
    }
    List<JsNode> writes = value.is(Kind.NAME) ? value.binding().writes() : List.of();
    JsNode source = writes.size() == 1 ? writes.get(0).assignedValue() : value;
    String name = source == null ? null : columnName(source);
    return name != null && Names.find(List.of(column), name) == 0;
  }

  /** Whether it can run to its end, and has no {@code return} of a value and no {@code yield}. */
  static boolean returnsNothing(@Nullable JsNode function) {
    return function != null
        && results(function).isEmpty()
        && !alwaysThrows(function)
        && function.descendants().stream().noneMatch(node -> node.is(Kind.YIELD));
  }

  private static boolean alwaysThrows(JsNode node) {
    return switch (node.kind()) {
      case THROW -> true;
      case FUNCTION, BLOCK -> node.children().stream().anyMatch(RowFunction::alwaysThrows);
      case IF ->
          node.children().size() == 3 && alwaysThrows(node.child(1)) && alwaysThrows(node.last());
      default -> false;
    };
  }

  /** Whether one node may have run by the time that another does. */
  boolean mayPrecede(JsNode first, JsNode second) {
    return first.end() <= second.start()
        || (mayRepeat(first) && mayRepeat(second))
        || !isOwn(first)
        || !isOwn(second);
  }

  private static boolean mayRepeat(JsNode node) {
    return node.enclosing(Kind.LOOP, Kind.FOR_EACH) != null;
  }

  /** The column that a node names, as it is spelt there, or null. */
  @Nullable String columnName(JsNode node) {
    return isRow(node.object()) ? node.key() : null;
  }

  boolean isRow(@Nullable JsNode node) {
    return rowNodes.contains(node);
  }

  /** In the order of the source. */
  List<Access> accesses() {
    return accesses;
  }

  /** The places that may change a column without naming it, such as {@code tidy(row)}. */
  List<JsNode> hiddenWrites() {
    return hiddenWrites;
  }

  /** The names that are used in one of these ways, in order of first mention. */
  Set<String> names(Use... uses) {
    Set<String> names = new LinkedHashSet<>();
    for (Access access : accesses) {
      if (List.of(uses).contains(access.use())) {
        names.add(access.name());
      }
    }
    return names;
  }

  /** The names that it assigns and cannot also delete. */
  Set<String> keptAssignments() {
    List<String> deleted = List.copyOf(names(Use.DELETE));
    Set<String> assigned = names(Use.ASSIGN);
    assigned.removeIf(name -> deletesUnnamed || Names.find(deleted, name) >= 0);
    return assigned;
  }

  /**
   * The deleted names that are a misspelling if the row has only a similar one; null if it deletes
   * nothing. A name that it also sets, or Line2 beside Line1, may well be absent.
   */
  @Nullable Set<String> checkedDeletes() {
    if (!deletes) {
      return null;
    }
    Set<String> names = names(Use.DELETE);
    names.removeAll(names(Use.READ, Use.ASSIGN, Use.UPDATE));
    names.removeIf(name -> name.chars().anyMatch(Character::isDigit));
    return names;
  }

  /** Whether it may reach columns that it does not name, as {@code row[name]} does. */
  boolean needsWholeRow() {
    return needsWholeRow;
  }

  /** Whether it may return or spread the row itself. */
  boolean copiesRow() {
    return copiesRow;
  }
}
