package dev.rowsh.js.syntax;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a row function names, when its source shows that it can reach no others.
 *
 * @param read the names it uses in any way but a plain assignment
 * @param named every name, in order of first mention
 */
public record RowUse(Set<String> read, Set<String> named) {
  private static final Set<String> HIDDEN_ACCESS =
      Set.of("arguments", "eval", "\\", "delete", "native");

  /** Null if the row may be used whole: passed on, spread, indexed by a variable, and so on. */
  public static @Nullable RowUse of(String functionSource) {
    List<JsToken> tokens = JsLexer.code(functionSource);
    int parameter = parameterIndex(tokens);
    if (parameter < 0
        || tokens.stream()
            .anyMatch(token -> !token.closed() || HIDDEN_ACCESS.contains(token.text()))) {
      return null;
    }
    RowUse use = new RowUse(new HashSet<>(), new LinkedHashSet<>());
    if (tokens.get(parameter).is(")")) {
      return use;
    }
    String row = tokens.get(parameter).text();
    for (int i = parameter + 1; i < tokens.size(); i++) {
      if (!tokens.get(i).is(row) || tokens.get(i - 1).is(".")) {
        continue;
      }
      String name;
      if (is(tokens, i + 1, ".") && i + 2 < tokens.size()) {
        i += 2;
        name = tokens.get(i).text();
      } else if (is(tokens, i + 1, "[")
          && is(tokens, i + 3, "]")
          && tokens.get(i + 2).isLiteralText()
          && !tokens.get(i + 2).text().contains("\\")) {
        name = tokens.get(i + 2).literalText();
        i += 3;
      } else {
        return null;
      }
      use.named.add(name);
      if (!is(tokens, i + 1, "=")) {
        use.read.add(name);
      }
    }
    return use;
  }

  /** Where the first parameter is, or the closing bracket if there is none; -1 for other forms. */
  private static int parameterIndex(List<JsToken> tokens) {
    if (is(tokens, 1, "=>")) {
      return 0;
    }
    int open = is(tokens, 0, "function") ? (is(tokens, 1, "(") ? 1 : 2) : 0;
    if (!is(tokens, open, "(")) {
      return -1;
    }
    boolean plain =
        (is(tokens, open + 2, ")") || is(tokens, open + 2, ","))
            && tokens.get(open + 1).kind() == JsToken.Kind.WORD;
    return plain || is(tokens, open + 1, ")") ? open + 1 : -1;
  }

  private static boolean is(List<JsToken> tokens, int index, String text) {
    return index < tokens.size() && tokens.get(index).is(text);
  }
}
