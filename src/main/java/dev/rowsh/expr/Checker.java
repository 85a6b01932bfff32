package dev.rowsh.expr;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.data.convert.ThousandsCheck;
import dev.rowsh.data.convert.TypeNames;
import dev.rowsh.expr.eval.Choice;
import dev.rowsh.expr.eval.Constant;
import dev.rowsh.expr.eval.Converted;
import dev.rowsh.expr.eval.Node;
import dev.rowsh.expr.functions.Builtin;
import dev.rowsh.expr.syntax.Mistake;
import dev.rowsh.expr.syntax.Parser;
import dev.rowsh.expr.syntax.Syntax;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns syntax into typed nodes, and folds the parts that no row can change. */
final class Checker {
  private static final Set<String> ONLY_FOR_NUMBERS = Set.of("-", "*", "/", "%", "&", "|", "^");

  private final String text;
  private final References references;
  private final @Nullable Locale locale;
  private final AmbiguousNumbers.Sources sources;
  private final Set<Node> valuelessResults = Collections.newSetFromMap(new IdentityHashMap<>());
  private int depth;
  private int operations;

  Checker(
      String text,
      References references,
      @Nullable Locale locale,
      AmbiguousNumbers.Sources sources) {
    this.text = text;
    this.references = references;
    this.locale = locale;
    this.sources = sources;
  }

  /** The whole expression. Only an outermost cast or NULL gives DT_STR. */
  Node root(Syntax syntax) {
    boolean keepsType =
        syntax.bare() instanceof Syntax.Cast || syntax.bare() instanceof Syntax.Null;
    if (keepsType) {
      return check(syntax).asResult();
    }
    Operand whole = operand(syntax);
    return madeOf(List.of(whole), whole.node().asResult());
  }

  /** How many operators, functions and casts have been checked that each row must compute. */
  int operations() {
    return operations;
  }

  /** Inside an expression, text is Unicode. */
  private Operand operand(Syntax syntax) {
    Node node = check(syntax);
    boolean narrow = node.type().kind() == TypeKind.STR;
    return new Operand(
        narrow ? Converted.implied(node, DataType.wstr(node.type().length())) : node,
        syntax,
        text,
        isValueless(node));
  }

  /** Whether a checked node is text only because its columns have no values. */
  boolean isValueless(Node node) {
    return references.isValueless(node) || valuelessResults.contains(node);
  }

  /** What is made of such columns alone, as by {@code Net + Tax}, has no type either. */
  private Node madeOf(List<Operand> operands, Node result) {
    if (result.type().isText() && operands.stream().allMatch(Operand::valueless)) {
      valuelessResults.add(result);
    }
    return result;
  }

  /** Gives those that have no type the type of the first that has. */
  private static List<Operand> alike(List<Operand> operands) {
    return operands.stream()
        .filter(operand -> !operand.valueless())
        .findFirst()
        .map(typed -> operands.stream().map(operand -> operand.orAs(typed.type())).toList())
        .orElse(operands);
  }

  private Operand operatorOperand(Syntax syntax) {
    if (syntax.bare() instanceof Syntax.Null literal && literal.type().kind() == TypeKind.STR) {
      throw new Mistake(
          syntax,
          "a NULL of DT_STR cannot be an operand, since text inside an expression is DT_WSTR",
          "write NULL(DT_WSTR,%s), and cast the whole expression to DT_STR"
              .formatted(type(literal.type()).length()));
    }
    return operand(syntax);
  }

  private Node check(Syntax syntax) {
    if (++depth > Parser.MAX_DEPTH) {
      throw Parser.tooDeep(syntax.start(), syntax.end());
    }
    try {
      Node node = Constant.fold(build(syntax.bare()));
      operations += node.isConstant() || syntax.bare() instanceof Syntax.Name ? 0 : 1;
      return node;
    } catch (RowshException e) {
      throw new Mistake(syntax, e.getMessage(), e.fix());
    } finally {
      depth--;
    }
  }

  private Node build(Syntax syntax) {
    if (syntax instanceof Syntax.Literal literal) {
      return new Constant(literal.value());
    }
    if (syntax instanceof Syntax.Name name) {
      return references.column(name);
    }
    if (syntax instanceof Syntax.Variable variable) {
      return references.variable(variable);
    }
    if (syntax instanceof Syntax.Null literal) {
      return new Constant(Vector.allocate(type(literal.type()), 1));
    }
    if (syntax instanceof Syntax.Cast cast) {
      DataType type = type(cast.type());
      // A column enters as Unicode, so only a cast of a cast can mix two code pages.
      boolean isColumn = cast.operand().bare() instanceof Syntax.Name;
      Node value = isColumn ? operand(cast.operand()).node() : check(cast.operand());
      if (value.type().isText() && type.isNumber() && !value.isConstant()) {
        value = new Converted(value.type(), value, ThousandsCheck.forCast(sources, type, locale));
      }
      return Converted.cast(value, type, locale);
    }
    if (syntax instanceof Syntax.Unary unary) {
      DataType wanted = unary.operator().equals("!") ? DataType.BOOL : DataType.I4;
      return Operators.unary(unary.operator(), operand(unary.operand()).orAs(wanted));
    }
    if (syntax instanceof Syntax.Infix infix) {
      List<Operand> sides =
          alike(List.of(operatorOperand(infix.left()), operatorOperand(infix.right())));
      if (ONLY_FOR_NUMBERS.contains(infix.operator())) {
        sides = sides.stream().map(side -> side.orAs(DataType.I4)).toList();
      }
      return madeOf(sides, Operators.infix(infix, sides.get(0), sides.get(1), locale));
    }
    return syntax instanceof Syntax.Call call
        ? call(call)
        : conditional((Syntax.Conditional) syntax);
  }

  private Node call(Syntax.Call call) {
    Builtin function = Calls.function(call);
    List<Operand> arguments = new ArrayList<>();
    for (Builtin.Parameter parameter : function.parameters()) {
      Syntax argument = call.arguments().get(arguments.size());
      if (parameter.accepts() == Builtin.Accepts.DATE_PART) {
        Calls.refuseUnquotedPart(argument);
      }
      arguments.add(Calls.argument(function, parameter, operand(argument)));
    }
    if (function.parameters().stream().anyMatch(one -> one.accepts() != Builtin.Accepts.ANY)) {
      return bind(function, arguments);
    }
    // As in REPLACENULL(Qty, 0), where only the other argument can tell the type.
    return madeOf(arguments, bind(function, alike(arguments)));
  }

  private Node bind(Builtin function, List<Operand> arguments) {
    return function.binder().bind(arguments.stream().map(Operand::node).toList(), locale);
  }

  private Node conditional(Syntax.Conditional chain) {
    List<Node> conditions = new ArrayList<>();
    List<Operand> values = new ArrayList<>();
    for (Syntax value : chain.values()) {
      if (conditions.size() < chain.conditions().size()) {
        conditions.add(operand(chain.conditions().get(conditions.size())).condition("? :"));
      }
      values.add(operatorOperand(value));
    }
    List<Operand> branches = alike(values);
    DataType type = Operators.branchType(branches);
    return madeOf(
        branches,
        new Choice(
            type,
            conditions,
            branches.stream().map(value -> Converted.implied(value.node(), type)).toList()));
  }

  private DataType type(Syntax.Type type) {
    List<Integer> parameters = new ArrayList<>();
    for (Syntax parameter : type.parameters()) {
      Node node = check(parameter);
      if (node.type().family() != TypeKind.Family.INTEGER
          || !(Constant.valueOf(node) instanceof Long value)) {
        throw new Mistake(
            parameter,
            "a type's parameter must be an integer that is the same for every row",
            null);
      }
      parameters.add((int) Math.max(-1, Math.min(value, Integer.MAX_VALUE)));
    }
    try {
      return TypeNames.of(type.kind(), parameters);
    } catch (RowshException e) {
      throw new Mistake(type, e.getMessage(), e.fix());
    }
  }
}
