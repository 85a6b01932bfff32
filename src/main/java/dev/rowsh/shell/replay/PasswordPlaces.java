package dev.rowsh.shell.replay;

import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Owner;
import dev.rowsh.js.Parameter;
import dev.rowsh.js.Verb;
import dev.rowsh.message.Names;
import dev.rowsh.syntax.JsStatements;
import dev.rowsh.syntax.JsToken.Kind;
import dev.rowsh.syntax.JsTokens;
import dev.rowsh.syntax.PasswordText;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells where code puts a password from where it only mentions a column of that name. */
final class PasswordPlaces {
  private static final Pattern AWAITS_PASSWORD =
      Pattern.compile("(?is)(.*[;?&]\\s*|)" + PasswordText.KEY + " *=[{\"']?");

  private final Set<String> verbs = new HashSet<>();
  private final Set<String> dataVerbs = new HashSet<>();

  PasswordPlaces(List<Verb> all) {
    for (Verb verb : all) {
      verbs.add(verb.name());
      if (verb.owner() == Owner.STEP || verb.owner() == Owner.FLOW || verb.name().equals("rows")) {
        dataVerbs.add(verb.name());
      }
    }
  }

  static boolean isSensitive(Parameter parameter) {
    return parameter.kind() == ArgumentKind.PASSWORD || parameter.kind() == ArgumentKind.CONNECTION;
  }

  static boolean isForWorkbook(JsTokens code, int index) {
    return code.is(code.enclosingCall(index) - 1, "excel", "workbook");
  }

  /** Whether the value that starts at a token is given to something called a password. */
  boolean holdsPassword(JsTokens code, int index) {
    // String.raw`...` is the usual way to type backslashes.
    int at = code.is(index - 1, "raw") ? index - 3 : index;
    if (code.is(at - 1, Kind.TEMPLATE) && code.text(at - 1).endsWith("${")) {
      return AWAITS_PASSWORD
          .matcher(code.text(at - 1).substring(1, code.text(at - 1).length() - 2))
          .matches();
    }
    if (code.is(at - 1, "+") && at >= 2 && code.token(at - 2).isLiteralText()) {
      return AWAITS_PASSWORD.matcher(code.name(at - 2)).matches()
          && !code.name(at).matches("[;&{\"'].*");
    }
    return isThirdArgumentOfConnect(code, at)
        || isNamed(code, at)
        || isNamed(code, startOfChoice(code, at));
  }

  private boolean isNamed(JsTokens code, int at) {
    boolean named =
        code.isKey(at - 2)
            || (code.is(at - 1, "=", "??=", "||=") && !code.is(at - 4, "row"))
            || (code.is(at - 1, ",") && code.is(at - 4, "param"));
    return named
        && (PasswordText.isName(code.name(at - 2)) || isMisspeltOption(code, at))
        && !isAboutColumns(code, at);
  }

  private static boolean isMisspeltOption(JsTokens code, int at) {
    int call = code.enclosingCall(at);
    return code.is(call - 1, "connect", "excel", "workbook")
        && code.parent(code.parent(at)) == call
        && Names.nearest(code.name(at - 2), List.of("password")) != null;
  }

  // As JDBC takes it. The call fails, but the line is still history.
  private static boolean isThirdArgumentOfConnect(JsTokens code, int at) {
    int open = code.parent(at);
    return code.is(open - 1, "connect")
        && code.items(open).size() > 2
        && code.items(open).get(2).first() == at;
  }

  /**
   * For one result of {@code a ? b : c} or {@code a ?? b}, where that starts; else the same place.
   */
  private static int startOfChoice(JsTokens code, int at) {
    int start = at;
    if (code.is(at - 1, "?", ":", "??", "||") && !code.is(at + 1, "?", "==", "===", "!=", "!==")) {
      int earliest = code.parent(at) >= 0 ? code.parent(at) + 1 : startOfStatement(code, at);
      while (start > earliest
          && (code.parent(start - 1) != code.parent(at)
              || !(code.is(start - 1, ",", ";", "=") || code.isKey(start - 2)))) {
        start--;
      }
    }
    return start;
  }

  private static int startOfStatement(JsTokens code, int at) {
    return JsStatements.of(code).stream()
        .mapToInt(JsTokens.Span::first)
        .filter(first -> first <= at)
        .max()
        .orElse(0);
  }

  /**
   * Whether a literal is a value kept for later, rather than a name or other setting given to a
   * verb.
   */
  boolean isStored(JsTokens code, int index) {
    String callee = code.text(code.enclosingCall(index) - 1);
    return !code.isKey(index)
        && (!verbs.contains(callee) || (callee.equals("param") && code.is(index - 1, ",")));
  }

  private boolean isAboutColumns(JsTokens code, int index) {
    int object = code.parent(index);
    return (code.is(object - 1, ":") && code.is(object - 2, "types", "map", "columns"))
        || dataVerbs.contains(code.text(code.enclosingCall(index) - 1));
  }
}
