package dev.rowsh.syntax;

import dev.rowsh.syntax.JsToken.Kind;
import dev.rowsh.syntax.JsTokens.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * A top-level statement that declares names.
 *
 * @param span without its semicolon
 * @param keyword {@code const}, {@code let}, {@code var}, {@code function} or {@code class}
 * @param bindings the tokens that are the declared names
 * @param unset those of them that are given no value
 */
public record Declaration(Span span, String keyword, List<Integer> bindings, List<Integer> unset) {

  public static List<Declaration> in(JsTokens code) {
    List<Declaration> found = new ArrayList<>();
    for (Span statement : JsStatements.of(code)) {
      Span span = JsStatements.bare(code, statement);
      int keyword = span.first() + (code.is(span.first(), "async") ? 1 : 0);
      List<Integer> bindings = new ArrayList<>();
      List<Integer> unset = new ArrayList<>();
      if (code.is(keyword, "function", "class")) {
        bind(code, keyword + (code.is(keyword + 1, "*") ? 2 : 1), bindings, false);
      } else if (code.is(keyword, "const", "let", "var")) {
        for (Span item : code.items(new Span(keyword + 1, span.last()))) {
          bind(code, item.first(), bindings, true);
          if (item.first() == item.last()) {
            unset.add(item.first());
          }
        }
      }
      if (!bindings.isEmpty()) {
        found.add(new Declaration(span, code.text(keyword), bindings, unset));
      }
    }
    return found;
  }

  private static void bind(JsTokens code, int target, List<Integer> bindings, boolean patterns) {
    if (code.is(target, Kind.WORD)) {
      bindings.add(target);
    } else if (patterns && code.is(target, "[", "{")) {
      for (Span item : code.items(target)) {
        int mark = code.find(item, "...", ":", "=");
        bind(code, code.is(mark, "...", ":") ? mark + 1 : item.first(), bindings, true);
      }
    }
  }

  public List<String> names(JsTokens code) {
    return bindings.stream().map(code::text).toList();
  }

  /** Whether it declares one name, with no destructuring. */
  public boolean isSimple() {
    return bindings.equals(List.of(span.first() + 1));
  }

  /**
   * The same code with every top-level name a {@code var}, which can be declared again. Lines keep
   * their numbers.
   */
  public static String repeatable(JsTokens code) {
    Edits edits = new Edits(code);
    for (Declaration declaration : in(code)) {
      // A const with no value is left alone, so that it is a syntax error here as in a script.
      if (!declaration.keyword.equals("function")
          && (declaration.unset.isEmpty() || declaration.keyword.equals("let"))) {
        declaration.rewrite(code, declaration.keyword.equals("const") ? "var   " : "var ", edits);
      }
    }
    return edits.apply();
  }

  /**
   * Turns a variable or class declaration into one that begins with {@code prefix}, which may be
   * empty.
   */
  public void rewrite(JsTokens code, String prefix, Edits edits) {
    if (keyword.equals("class")) {
      edits.before(span.first(), prefix + code.text(bindings.get(0)) + " = ");
      edits.after(span.last(), code.is(span.last() + 1, ";") ? "" : ";");
    } else {
      int end = code.token(span.first()).end();
      edits.replace(
          code.token(span.first()).start(),
          end + (code.source().startsWith(" ", end) ? 1 : 0),
          prefix);
      unset.forEach(name -> edits.after(name, " = undefined"));
    }
  }
}
