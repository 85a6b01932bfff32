package dev.rowsh.expr;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.expr.eval.Constant;
import dev.rowsh.expr.eval.Converted;
import dev.rowsh.expr.eval.Node;
import dev.rowsh.expr.syntax.Mistake;
import dev.rowsh.expr.syntax.Syntax;
import dev.rowsh.message.JsLiteral;

/**
 * A checked part of an expression with the way it was written, from which errors suggest fixes.
 *
 * @param valueless whether it is text only because its columns have no values
 */
record Operand(Node node, Syntax syntax, String expression, boolean valueless) {
  private static final int MOST_QUOTED = 60;

  DataType type() {
    return node.type();
  }

  /** This operand, which takes the type that its place needs if it has none of its own. */
  Operand orAs(DataType wanted) {
    if (!valueless || wanted.isText()) {
      return this;
    }
    return new Operand(Converted.assumed(written(), node, wanted), syntax, expression, false);
  }

  boolean is(TypeKind.Family family) {
    return type().family() == family;
  }

  /** The text as written, or {@code x} in place of one too long to repeat. */
  String written() {
    String text = expression.substring(syntax.start(), syntax.end());
    return text.length() > MOST_QUOTED
        ? "x"
        : JsLiteral.visible(text.replaceAll("\\s*\\n\\s*", " "));
  }

  /** The text in a form that an operator takes whole. */
  String enclosed() {
    boolean compound = syntax instanceof Syntax.Infix || syntax instanceof Syntax.Conditional;
    return compound ? "(" + written() + ")" : written();
  }

  /** The text with a cast to a type that is like another, and that holds this operand's values. */
  String castLike(DataType other) {
    if (other.kind() == TypeKind.GUID
        && !(Constant.valueOf(node) instanceof String text && text.startsWith("{"))) {
      return Constant.valueOf(node) instanceof String bare && bare.length() <= MOST_QUOTED
          ? "(DT_GUID)\"{" + JsLiteral.visible(bare) + "}\""
          : "(DT_GUID)(\"{\" + " + enclosed() + " + \"}\")";
    }
    // A cast spells a timestamp with nine digits after the point.
    int length = ValueText.longest(type()) + (type().scale() == 3 && type().isTemporal() ? 6 : 0);
    return "(" + (other.isText() ? DataType.wstr(length) : other) + ")" + enclosed();
  }

  /** The type in words, such as {@code text (DT_WSTR,5)}. */
  String described() {
    String noun =
        switch (type().family()) {
          case BOOLEAN -> "a Boolean";
          case INTEGER -> "an integer";
          case FLOAT -> "a float";
          case DECIMAL -> "a decimal";
          case TEXT -> "text";
          case BINARY -> "bytes";
          case GUID -> "a GUID";
          case DATE -> "a date";
          case TIME -> "a time";
        };
    return noun + " (" + type() + ")";
  }

  /** Checks that this is a Boolean, which {@code user} needs. */
  Node condition(String user) {
    if (valueless || is(TypeKind.Family.BOOLEAN)) {
      return orAs(DataType.BOOL).node();
    }
    String fix = null;
    if (type().isText()) {
      fix =
          "%scompare it with something: %s != \"\""
              .formatted(user.equals("||") ? "join text with +, or " : "", enclosed());
    } else if (type().isNumber()) {
      fix = "compare it with something: " + enclosed() + " != 0";
    }
    throw new Mistake(syntax, user + " needs a Boolean, but this is " + described(), fix);
  }
}
