package dev.rowsh.shell.replay;

import dev.rowsh.syntax.Declaration;
import dev.rowsh.syntax.Edits;
import dev.rowsh.syntax.JsToken.Kind;
import dev.rowsh.syntax.JsTokens;
import dev.rowsh.syntax.JsTokens.Span;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes statements that ran one by one valid as one script, where a name can be declared only once,
 * a {@code const} cannot be assigned or used early, and a function exists from the first line.
 */
final class Declarations {
  private final Set<String> assigned;
  private final Set<String> repeated = new HashSet<>();
  // Names that only a var can declare with the meaning they had at the prompt.
  private final Set<String> needVar = new HashSet<>();
  private final Set<String> declared = new HashSet<>();
  private final Set<String> mentioned = new HashSet<>();

  private Declarations(Set<String> assigned) {
    this.assigned = new HashSet<>(assigned);
  }

  /** {@code assigned} holds the names that were seen to change without being declared again. */
  static List<String> reconcile(List<String> sources, Set<String> assigned) {
    List<JsTokens> codes = sources.stream().map(JsTokens::new).toList();
    Declarations declarations = new Declarations(assigned);
    declarations.survey(codes);
    return codes.stream().map(declarations::rewrite).toList();
  }

  private void survey(List<JsTokens> codes) {
    Set<String> seen = new HashSet<>();
    Set<String> used = new HashSet<>();
    // Functions and destructured names, whose second declaration cannot become an assignment.
    Set<String> notAssignable = new HashSet<>();
    for (JsTokens code : codes) {
      Set<Integer> bindings = new HashSet<>();
      Map<Integer, Declaration> byEnd = new HashMap<>();
      for (Declaration declaration : Declaration.in(code)) {
        bindings.addAll(declaration.bindings());
        byEnd.put(declaration.span().last(), declaration);
        if (!declaration.isSimple() || declaration.keyword().equals("function")) {
          notAssignable.addAll(declaration.names(code));
        }
      }
      boolean inVar = false;
      for (int i = 0; i < code.size(); i++) {
        inVar |= code.is(i, "var");
        if (code.isVariable(i) && inVar && code.is(i - 1, "var", ",", "[", "{", ":")) {
          needVar.add(code.text(i));
        }
        inVar &= !code.is(i, ";");
        if (code.isVariable(i) && !bindings.contains(i)) {
          used.add(code.text(i));
          if (code.isAssignment(i + 1)
              || (code.is(i - 1, "++", "--") && !code.is(i + 1, ".", "["))
              || (code.is(i - 2, "for") && code.is(i + 1, "of", "in"))) {
            assigned.add(code.text(i));
          }
        }
        for (String name : byEnd.containsKey(i) ? byEnd.get(i).names(code) : List.<String>of()) {
          if (!seen.add(name)) {
            repeated.add(name);
          } else if (used.contains(name)) {
            needVar.add(name);
          }
        }
      }
    }
    notAssignable.stream().filter(repeated::contains).forEach(needVar::add);
  }

  private String rewrite(JsTokens code) {
    Edits edits = new Edits(code);
    StringBuilder hoisted = new StringBuilder();
    for (Declaration declaration : Declaration.in(code)) {
      List<String> names = declaration.names(code);
      if (declaration.keyword().equals("function")) {
        if (mentioned.contains(names.get(0))) {
          hoisted.append(asValue(code, declaration)).append(";\n");
          edits.replace(
              declaration.span(),
              code.is(declaration.span().last() + 1, Kind.PUNCTUATION) ? ";" : "");
        }
      } else if (!declaration.keyword().equals("var")) {
        redeclare(code, declaration, edits);
      }
      declared.addAll(names);
    }
    mentioned.addAll(code.variables());
    return (hoisted + edits.apply()).strip();
  }

  private void redeclare(JsTokens code, Declaration declaration, Edits edits) {
    List<String> names = declaration.names(code);
    if (names.stream().anyMatch(needVar::contains)) {
      declaration.rewrite(code, "var ", edits);
    } else if (declared.containsAll(names)) {
      declaration.rewrite(code, "", edits);
    } else if (!declaration.keyword().equals("let")
        && names.stream().anyMatch(name -> repeated.contains(name) || assigned.contains(name))) {
      declaration.rewrite(code, "let ", edits);
    }
  }

  private static String asValue(JsTokens code, Declaration function) {
    int name = function.bindings().get(0);
    Span span = function.span();
    String before = code.text(new Span(span.first(), name - 1));
    String after = code.text(new Span(name + 1, span.last()));
    return "var " + code.text(name) + " = " + before + " " + after;
  }
}
