package dev.rowsh.js.rows;

import dev.rowsh.syntax.JsLexer;
import dev.rowsh.syntax.JsToken;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What a row function's source shows of how it uses its row.
 *
 * @param read the names it uses in any way but a plain assignment
 * @param onlyRead those of them that no use could change
 * @param named every name, in order of first mention
 * @param assigned the names it assigns, unless it may delete them or give the row's name to another
 * @param isWhole whether it may reach other columns: the row is passed on, indexed by a variable...
 * @param copiesRow whether it returns or spreads the row itself
 */
public record RowUse(
    Set<String> read,
    Set<String> onlyRead,
    Set<String> named,
    Set<String> assigned,
    boolean isWhole,
    boolean copiesRow) {
  public static final RowUse UNKNOWN =
      new RowUse(Set.of(), Set.of(), Set.of(), Set.of(), true, false);

  private static final Set<String> HIDDEN_ACCESS =
      Set.of("arguments", "eval", "\\", "delete", "native");
  private static final Set<String> BEFORE_COPY =
      Set.of("...", "[", "?", ":", "=>", "return", "yield");
  private static final Set<String> AFTER_BINDING = Set.of("=", "=>", "of", "{");
  private static final Set<String> AFTER_READ =
      Set.of(
          ".", "?.", "[", "?", "??", "&&", "||", "==", "===", "!=", "!==", "<", "<=", ">", ">=",
          "+", "-", "*", "/");

  public static RowUse of(String functionSource) {
    List<JsToken> tokens = JsLexer.code(functionSource);
    int parameter = parameterIndex(tokens);
    if (parameter < 0
        || tokens.stream()
            .anyMatch(token -> !token.closed() || HIDDEN_ACCESS.contains(token.text()))) {
      return UNKNOWN;
    }
    if (tokens.get(parameter).is(")")) {
      return new RowUse(Set.of(), Set.of(), Set.of(), Set.of(), false, false);
    }
    Set<String> read = new HashSet<>();
    Set<String> mayChange = new HashSet<>();
    Set<String> named = new LinkedHashSet<>();
    Set<String> assigned = new LinkedHashSet<>();
    boolean isWhole = false;
    boolean copiesRow = false;
    boolean isRebound = false;
    String row = tokens.get(parameter).text();
    for (int i = parameter + 1; i < tokens.size(); i++) {
      if (!tokens.get(i).is(row) || tokens.get(i - 1).is(".")) {
        continue;
      }
      boolean isStepped = is(tokens, i - 1, "++") || is(tokens, i - 1, "--");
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
        isWhole = true;
        isRebound |= mayBind(tokens, i);
        copiesRow |= BEFORE_COPY.contains(tokens.get(i - 1).text()) && !is(tokens, i + 1, "[");
        continue;
      }
      named.add(name);
      if (isStepped || i + 1 == tokens.size() || !AFTER_READ.contains(tokens.get(i + 1).text())) {
        mayChange.add(name);
      }
      (is(tokens, i + 1, "=") ? assigned : read).add(name);
    }
    Set<String> onlyRead = new HashSet<>(read);
    onlyRead.removeAll(mayChange);
    return new RowUse(read, onlyRead, named, isRebound ? Set.of() : assigned, isWhole, copiesRow);
  }

  /** Whether the name at this place may be a new variable, or a parameter of an inner function. */
  private static boolean mayBind(List<JsToken> tokens, int place) {
    if (place + 1 < tokens.size() && AFTER_BINDING.contains(tokens.get(place + 1).text())) {
      return true;
    }
    int end = afterBracket(tokens, place);
    return end < tokens.size() && AFTER_BINDING.contains(tokens.get(end).text());
  }

  /** The place after the end of the brackets that are open at this one. */
  static int afterBracket(List<JsToken> tokens, int place) {
    int end = place;
    for (int depth = 0; depth >= 0 && end < tokens.size(); end++) {
      depth += tokens.get(end).nesting();
    }
    return end;
  }

  /** Where the first parameter is, or the closing bracket if there is none; -1 for other forms. */
  private static int parameterIndex(List<JsToken> tokens) {
    int first = firstParameter(tokens);
    if (first <= 0) {
      return first;
    }
    boolean plain =
        (is(tokens, first + 1, ")") || is(tokens, first + 1, ","))
            && tokens.get(first).kind() == JsToken.Kind.WORD;
    return plain || is(tokens, first, ")") ? first : -1;
  }

  /** Where the parameters of an arrow or {@code function} start; -1 for other forms. */
  static int firstParameter(List<JsToken> tokens) {
    if (is(tokens, 1, "=>")) {
      return 0;
    }
    int open = is(tokens, 0, "function") ? (is(tokens, 1, "(") ? 1 : 2) : 0;
    return is(tokens, open, "(") ? open + 1 : -1;
  }

  static boolean is(List<JsToken> tokens, int index, String text) {
    return index >= 0 && index < tokens.size() && tokens.get(index).is(text);
  }
}
