package dev.rowsh.js;

import dev.rowsh.syntax.JsLexer;
import dev.rowsh.syntax.JsToken;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The {@code param} calls that a script's source shows.
 *
 * @param defaults each name, with the source of its default value
 * @param complete false if the script may declare more, by a computed name or in a loaded file
 */
public record DeclaredParameters(Map<String, String> defaults, boolean complete) {

  public static DeclaredParameters of(String source) {
    List<JsToken> tokens = JsLexer.code(source);
    Map<String, String> defaults = new LinkedHashMap<>();
    boolean complete = true;
    for (int i = 0; i + 3 < tokens.size(); i++) {
      if (!tokens.get(i + 1).is("(") || (i > 0 && tokens.get(i - 1).is("."))) {
        continue;
      }
      boolean literal =
          tokens.get(i + 2).isLiteralText()
              && (tokens.get(i + 3).is(",") || tokens.get(i + 3).is(")"));
      if (tokens.get(i).is("param") && literal) {
        defaults.putIfAbsent(
            tokens.get(i + 2).literalText(),
            tokens.get(i + 3).is(",") ? argumentAt(source, tokens, i + 4) : "");
      } else if (tokens.get(i).is("param") || tokens.get(i).is("load")) {
        complete = false;
      }
    }
    return new DeclaredParameters(defaults, complete);
  }

  private static String argumentAt(String source, List<JsToken> tokens, int first) {
    int depth = 0;
    for (int i = first; i < tokens.size(); i++) {
      JsToken token = tokens.get(i);
      if (depth == 0 && (token.is(",") || token.is(")"))) {
        return source.substring(tokens.get(first).start(), token.start()).strip();
      }
      depth += token.nesting();
    }
    return "";
  }
}
