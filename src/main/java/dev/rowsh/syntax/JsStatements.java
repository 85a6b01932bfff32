package dev.rowsh.syntax;

import dev.rowsh.syntax.JsToken.Kind;
import dev.rowsh.syntax.JsTokens.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds where top-level statements end, with or without semicolons. */
public final class JsStatements {
  private static final Set<String> NEED_MORE =
      JsLexer.words(
          """
          const let var new typeof void delete else do try catch finally in instanceof function
          class extends throw if for while switch
          """);
  private static final Set<String> END_IN_BLOCK =
      Set.of("function", "async", "class", "if", "for", "while", "try", "switch", "{");
  private static final Set<String> NOT_EXPRESSIONS =
      Set.of("const", "let", "var", "do", "throw", "with", "debugger", ";");
  private static final Set<String> LAST_MARKS = Set.of(")", "]", "}", "++", "--", ";");

  private JsStatements() {}

  public static List<Span> of(JsTokens code) {
    List<Span> statements = new ArrayList<>();
    int first = 0;
    for (int i = 0; i < code.size(); i++) {
      if (i == code.size() - 1
          || (code.parent(i + 1) < 0 && code.parent(i) < 0 && endsAt(code, first, i))) {
        statements.add(new Span(first, i));
        first = i + 1;
      }
    }
    return statements;
  }

  public static boolean isExpression(JsTokens code, Span statement) {
    String first = code.text(statement.first());
    return !END_IN_BLOCK.contains(first)
        && !NOT_EXPRESSIONS.contains(first)
        && !code.is(statement.first() + 1, ":");
  }

  /** The statement without its semicolon. */
  public static Span bare(JsTokens code, Span statement) {
    return code.is(statement.last(), ";")
        ? new Span(statement.first(), statement.last() - 1)
        : statement;
  }

  /** Whether the last statement of code that closes all its brackets needs more. */
  static boolean isUnfinished(JsTokens code) {
    List<Span> statements = of(code);
    return !statements.isEmpty() && !canEnd(code, statements.get(statements.size() - 1));
  }

  /** Whether it is punctuation that no statement ends in. */
  static boolean isOperator(JsToken token) {
    return token.kind() == Kind.PUNCTUATION && !LAST_MARKS.contains(token.text());
  }

  private static boolean endsAt(JsTokens code, int first, int last) {
    int next = last + 1;
    if (code.is(next, "else", "catch", "finally") || code.partner(next) == last) {
      return false;
    }
    if (code.is(last, ";")) {
      return !code.is(first, "do") || code.find(new Span(first, last), "while") >= 0;
    }
    if (code.is(last, "}") && END_IN_BLOCK.contains(code.text(first)) && !code.is(next, ";")) {
      return true;
    }
    boolean continues =
        code.is(next, Kind.TEMPLATE)
            || code.is(next, "in", "instanceof")
            || (code.is(next, Kind.PUNCTUATION) && !code.is(next, "{", "++", "--", "!", "~"));
    return code.startsLine(next) && !continues && canEnd(code, new Span(first, last));
  }

  private static boolean canEnd(JsTokens code, Span span) {
    int last = span.last();
    if (code.is(last, ";")) {
      return true;
    }
    if (isOperator(code.token(last))
        || (NEED_MORE.contains(code.text(last)) && !code.isMember(last))
        || (isHeader(code, last) && !code.is(span.first(), "do"))) {
      return false;
    }
    if (code.find(span, "?") >= 0 && code.find(span, ":") < 0) {
      return false;
    }
    return switch (code.text(span.first())) {
      case "try" -> code.is(last, "}") && code.find(span, "catch", "finally") >= 0;
      case "do" -> code.is(last, ")") && code.find(span, "while") >= 0;
      case "class", "function" -> code.is(last, "}");
      default -> true;
    };
  }

  /**
   * Whether a token closes the brackets of an {@code if}, a loop or a function, whose body is due.
   */
  private static boolean isHeader(JsTokens code, int last) {
    int word = code.partner(last) - 1;
    return code.is(last, ")")
        && !code.isMember(word)
        && (code.is(word, "if", "for", "while", "switch", "catch", "function")
            || code.is(word - 1, "function"));
  }
}
