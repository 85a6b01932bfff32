package dev.rowsh.js.rows;

import dev.rowsh.syntax.JsLexer;
import dev.rowsh.syntax.JsToken;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Spots row functions whose source shows that they cannot do what their writer meant. */
public final class RowFunctionLint {
  private static final Pattern MAY_ACT =
      Pattern.compile(
          "&&|\\|\\||\\?\\??|=>|function|set\\w*|fill|sort|reverse|forEach|map|some|every|reduce");

  private static final Set<String> WAYS_OUT = Set.of("return", "yield", "throw", "native");

  private static final Set<String> STATEMENTS = Set.of("if", "for", "while", "switch", "catch");

  private RowFunctionLint() {}

  /** Whether a function's body is in braces, and can only run to its end. */
  public static boolean lacksReturn(String functionSource) {
    List<JsToken> tokens = JsLexer.code(functionSource);
    if (tokens.stream().anyMatch(token -> !token.closed() || WAYS_OUT.contains(token.text()))) {
      return false;
    }
    List<JsToken> body = arrowBody(tokens);
    return body.isEmpty() ? !tokens.isEmpty() : body.get(0).is("{");
  }

  /** Whether it only computes from its row, as {@code row => row.Name.trim()} does. */
  public static boolean onlyComputes(String functionSource) {
    List<JsToken> tokens = JsLexer.code(functionSource);
    List<JsToken> body = arrowBody(tokens);
    int parameter = RowUse.firstParameter(tokens);
    return parameter >= 0
        && RowUse.is(body, 0, tokens.get(parameter).text())
        && body.size() > 1
        && body.stream()
            .noneMatch(token -> token.isAssignment() || MAY_ACT.matcher(token.text()).matches())
        && callsOnlyMethods(body);
  }

  private static boolean callsOnlyMethods(List<JsToken> body) {
    int depth = 0;
    for (int at = 0; at < body.size(); at++) {
      JsToken token = body.get(at);
      if ((token.is(",") && depth == 0) || (token.is("(") && !RowUse.is(body, at - 2, "."))) {
        return false;
      }
      depth += token.nesting();
    }
    return true;
  }

  /** Whether it has {@code return false}, and no inner function which that may belong to. */
  public static boolean returnsFalse(String functionSource) {
    List<JsToken> tokens = JsLexer.code(functionSource);
    return IntStream.range(0, tokens.size()).filter(at -> startsFunction(tokens, at)).count() == 1
        && IntStream.range(0, tokens.size())
            .anyMatch(at -> tokens.get(at).is("return") && RowUse.is(tokens, at + 1, "false"));
  }

  // An arrow, or a parameter list before a brace.
  private static boolean startsFunction(List<JsToken> tokens, int at) {
    if (!tokens.get(at).is("(") || (at > 0 && STATEMENTS.contains(tokens.get(at - 1).text()))) {
      return tokens.get(at).is("=>");
    }
    return RowUse.is(tokens, RowUse.afterBracket(tokens, at + 1), "{");
  }

  /** Whether all that it gives is quoted text or an {@code ssis} template. */
  public static boolean givesExpression(String functionSource) {
    List<JsToken> body = arrowBody(JsLexer.code(functionSource));
    return !body.isEmpty()
        && (body.size() == 1
            ? body.get(0).isLiteralText()
            : body.get(0).is("ssis")
                && body.get(1).kind() == JsToken.Kind.TEMPLATE
                && body.get(body.size() - 1).kind() == JsToken.Kind.TEMPLATE);
  }

  private static List<JsToken> arrowBody(List<JsToken> tokens) {
    int depth = 0;
    for (int at = 0; at < tokens.size(); at++) {
      if (depth == 0 && tokens.get(at).is("=>")) {
        return tokens.subList(at + 1, tokens.size());
      }
      depth += tokens.get(at).nesting();
    }
    return List.of();
  }
}
