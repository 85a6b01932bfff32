package dev.rowsh.shell.replay;

import dev.rowsh.js.Globals;
import dev.rowsh.js.Trait;
import dev.rowsh.js.Verb;
import dev.rowsh.syntax.JsLexer;
import dev.rowsh.syntax.JsStatements;
import dev.rowsh.syntax.JsToken.Kind;
import dev.rowsh.syntax.JsTokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Decides from its text whether code could only have looked. When in doubt, it could do more. */
public final class ReadOnlyCheck {
  private static final Set<String> ACTIONS =
      Set.of("=>", "function", "class", "delete", "...", "import", "await", "yield");
  // Standard functions that leave their receiver and arguments as they were.
  private static final Set<String> HARMLESS =
      JsLexer.words(
          """
          typeof String Number Boolean BigInt Date parseInt parseFloat isNaN stringify parse keys
          values entries isArray at slice concat join includes indexOf has get map filter find
          some every reduce split trim substring replace replaceAll repeat padStart padEnd
          startsWith endsWith toUpperCase toLowerCase toString toFixed toISOString abs min max
          round floor ceil pow sqrt
          """);

  private ReadOnlyCheck() {}

  /** {@code verbsRun} holds the verbs that the code called, once for each call. */
  public static boolean onlyLooks(JsTokens code, List<Verb> verbsRun, Globals globals) {
    return code.size() > 0
        && verbsRun.stream().noneMatch(verb -> verb.is(Trait.ALWAYS_SAVED))
        && JsStatements.of(code).stream()
            .allMatch(statement -> JsStatements.isExpression(code, statement))
        && isInert(code, 0, verbsRun, globals);
  }

  /** Whether code only names a value, as {@code const f = csv('a.csv')} does. It may call param. */
  public static boolean onlyDeclares(JsTokens code, List<Verb> verbsRun, Globals globals) {
    return code.is(0, "const", "let", "var")
        && code.is(2, "=")
        && JsStatements.of(code).size() == 1
        && verbsRun.stream()
            .allMatch(verb -> !verb.is(Trait.ALWAYS_SAVED) || verb.is(Trait.DECLARES_PARAMETER))
        && isInert(code, 3, verbsRun, globals);
  }

  /** Whether code is like {@code list.push({a: 1})} or {@code map['a'] = 1}, and goes no deeper. */
  public static boolean onlyAddsLiteral(JsTokens code) {
    int after = code.is(1, ".") ? 3 : code.is(1, "[") && code.is(3, "]") ? 4 : -1;
    return code.isVariable(0)
        && (code.is(after, "=") || (code.is(after, "(") && code.is(2, "push", "add", "set")))
        && isLiteral(code, after + 1)
        && !code.isVariable(2)
        && JsStatements.of(code).size() == 1;
  }

  /** Whether code is like {@code const a = [1, 2]}. */
  public static boolean onlyNamesLiteral(JsTokens code) {
    return code.is(0, "const", "let", "var") && code.is(2, "=") && isLiteral(code, 3);
  }

  private static boolean isLiteral(JsTokens code, int from) {
    return IntStream.range(from, code.size())
        .filter(i -> code.isVariable(i) || code.isMember(i) || code.is(i, "("))
        .allMatch(i -> code.is(i, "true", "false", "null"));
  }

  /** Whether code may leave a function behind: its own, a method, or one that it evaluates. */
  public static boolean mayDefineFunction(JsTokens code) {
    return code.contains(
            "=>", "class", "load", "eval", "Function", "constructor", "globalThis", "this")
        || code.any(i -> code.is(i, ")") && code.is(i + 1, "{"));
  }

  private static boolean isInert(JsTokens code, int from, List<Verb> verbsRun, Globals globals) {
    List<String> unmatched = new ArrayList<>(verbsRun.stream().map(Verb::name).toList());
    for (int i = from; i < code.size(); i++) {
      if (code.isAssignment(i)
          || (ACTIONS.contains(code.text(i)) && !code.isMember(i))
          || (code.isVariable(i) && globals.isIterator(code.text(i)))) {
        return false;
      }
      boolean called = code.is(i + 1, "(") && (code.is(i, Kind.WORD) || code.is(i, ")", "]", "?."));
      // An array's sort changes it and a flow's does not, so each call must match a verb that ran.
      if (called && !unmatched.remove(code.text(i)) && !HARMLESS.contains(code.text(i))) {
        return false;
      }
    }
    return true;
  }
}
