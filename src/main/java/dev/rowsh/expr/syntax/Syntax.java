package dev.rowsh.expr.syntax;

import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of a parsed expression, with the range of text that it came from. */
public sealed interface Syntax {
  int start();

  int end();

  /** The part inside any parentheses. */
  default Syntax bare() {
    Syntax part = this;
    while (part instanceof Group group) {
      part = group.inner();
    }
    return part;
  }

  /** A number, string or Boolean, as a vector of one row. */
  record Literal(int start, int end, Vector value) implements Syntax {}

  /** A column, with the source that {@code Source.Column} names. */
  record Name(int start, int end, @Nullable String source, String name) implements Syntax {}

  /** A variable, with its namespace if that was written. */
  record Variable(int start, int end, String name) implements Syntax {}

  /** An expression in parentheses. */
  record Group(int start, int end, Syntax inner) implements Syntax {}

  /** A type with its parameters, in a cast or a {@code NULL}. */
  record Type(int start, int end, TypeKind kind, List<Syntax> parameters) implements Syntax {}

  /** {@code NULL(type)}. */
  record Null(int start, int end, Type type) implements Syntax {}

  /** {@code (type)operand}. */
  record Cast(int start, int end, Type type, Syntax operand) implements Syntax {}

  /** A call of a function. */
  record Call(int start, int end, Token name, List<Syntax> arguments) implements Syntax {}

  /** An operator before its operand. */
  record Unary(int start, int end, String operator, Syntax operand) implements Syntax {}

  /** An operator between its operands. */
  record Infix(int start, int end, String operator, Syntax left, Syntax right) implements Syntax {}

  /** A chain of {@code ? :}, with one more value than it has conditions. */
  record Conditional(int start, int end, List<Syntax> conditions, List<Syntax> values)
      implements Syntax {}
}
