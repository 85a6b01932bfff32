package dev.rowsh.js.rows;

import dev.rowsh.syntax.JsLexer;
import dev.rowsh.syntax.JsToken;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds an assignment to a function's first parameter, which its caller never sees. */
public final class ParameterAssignment {
  private static final Set<String> DECLARES = Set.of("let", "const", "var");

  private ParameterAssignment() {}

  /**
   * The parameter if it is given a new object, or a destructured name that is set and left; or
   * null.
   */
  public static @Nullable String find(String functionSource) {
    List<JsToken> tokens = JsLexer.code(functionSource);
    int first = RowUse.firstParameter(tokens);
    if (first < 0) {
      return null;
    }
    int end = first;
    List<String> names = new ArrayList<>();
    int depth = 0;
    do {
      JsToken token = tokens.get(end++);
      depth += token.nesting();
      if (token.kind() == JsToken.Kind.WORD
          && !RowUse.is(tokens, end, ":")
          && !RowUse.is(tokens, end - 2, "=")) {
        names.add(token.text());
      }
    } while (depth > 0 && end < tokens.size());
    List<JsToken> rest = tokens.subList(end - 1, tokens.size());
    boolean isWholeRow = end == first + 1;
    for (String name : names) {
      int at = lastAssignment(name, rest);
      if (at >= 0
          && (isWholeRow ? RowUse.is(rest, at + 2, "{") : !isUsedAfter(at, rest, functionSource))) {
        return name;
      }
    }
    return null;
  }

  // Where another variable may have the name, the assignment may be to that one.
  private static int lastAssignment(String name, List<JsToken> tokens) {
    int assigned = -1;
    for (int at = 1; at + 1 < tokens.size(); at++) {
      if (!tokens.get(at).is(name) || tokens.get(at - 1).is(".")) {
        continue;
      }
      if (DECLARES.contains(tokens.get(at - 1).text()) || isInnerParameter(tokens, at)) {
        return -1;
      }
      assigned = tokens.get(at + 1).isAssignment() ? at : assigned;
    }
    return assigned;
  }

  private static boolean isUsedAfter(int assignment, List<JsToken> tokens, String source) {
    JsToken name = tokens.get(assignment);
    return tokens.subList(assignment + 1, tokens.size()).stream()
        .anyMatch(
            token ->
                token.is(name.text())
                    && source.substring(name.end(), token.start()).matches("(?s).*[;\\n].*"));
  }

  private static boolean isInnerParameter(List<JsToken> tokens, int at) {
    int open = at;
    for (int depth = 0; depth <= 0 && open >= 0; open--) {
      depth += tokens.get(open).nesting();
    }
    return tokens.get(at + 1).is("=>")
        || RowUse.is(tokens, RowUse.afterBracket(tokens, at), "=>")
        || (RowUse.is(tokens, open + 1, "(")
            && (RowUse.is(tokens, open, "function") || RowUse.is(tokens, open - 1, "function")));
  }
}
