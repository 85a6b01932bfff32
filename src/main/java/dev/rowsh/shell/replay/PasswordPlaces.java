package dev.rowsh.shell.replay;

import dev.rowsh.js.Api;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Owner;
import dev.rowsh.js.Parameter;
import dev.rowsh.js.Trait;
import dev.rowsh.js.Verb;
import dev.rowsh.message.Names;
import dev.rowsh.syntax.JsStatements;
import dev.rowsh.syntax.JsToken.Kind;
import dev.rowsh.syntax.JsTokens;
import dev.rowsh.syntax.JsTokens.Span;
import dev.rowsh.syntax.PasswordNames;
import dev.rowsh.syntax.PasswordText;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Tells where code puts a password from where it only mentions a column of that name. */
final class PasswordPlaces {
  private final Map<String, List<Verb>> verbs;
  private final JsTokens code;
  // For each token, the first one of the item, value or statement that it is in.
  private final int[] valueStarts;

  PasswordPlaces(Api api, JsTokens code) {
    this.code = code;
    verbs = api.verbs().stream().collect(Collectors.groupingBy(Verb::name));
    BitSet statements = new BitSet();
    JsStatements.of(code).forEach(statement -> statements.set(statement.first()));
    valueStarts = new int[code.size()];
    int[] latestInBracket = new int[code.size() + 1];
    for (int i = 0; i < code.size(); i++) {
      int parent = code.parent(i);
      boolean afterMark = code.is(i - 1, ",", ";", "=", "??=", "||=") || code.isKey(i - 2);
      if (statements.get(i) || parent == i - 1 || (afterMark && code.parent(i - 1) == parent)) {
        latestInBracket[parent + 1] = i;
      }
      valueStarts[i] = latestInBracket[parent + 1];
    }
  }

  /** Whether a password given to this verb is a file's, and not a database's. */
  static boolean opensFile(Verb verb) {
    return verb.takes(ArgumentKind.PASSWORD) && !verb.takes(ArgumentKind.CONNECTION);
  }

  boolean isForWorkbook(int index) {
    return calls(code.enclosingCall(index), PasswordPlaces::opensFile);
  }

  /** Whether the value that starts at a token is given to something called a password. */
  boolean holdsPassword(int index) {
    // String.raw`...` is the usual way to type backslashes.
    int at = Math.max(0, code.is(index - 1, "raw") ? index - 3 : index);
    if (code.is(at - 1, Kind.TEMPLATE) && code.text(at - 1).endsWith("${")) {
      return PasswordText.awaitsPassword(code.token(at - 1).inside());
    }
    if (code.is(at - 1, "+") && at >= 2 && code.token(at - 2).isLiteralText()) {
      return PasswordText.awaitsPassword(code.name(at - 2)) && !code.name(at).matches("[;&{\"'].*");
    }
    // Each result of a ? b : c or a ?? b goes where the whole does.
    boolean result =
        code.is(at - 1, "?", ":", "??", "||") && !code.is(at + 1, "?", "==", "===", "!=", "!==");
    int start = result ? valueStarts[at] : at;
    String name = nameOf(start);
    String value = code.name(index);
    return followsUrlAndUser(at)
        || (((PasswordNames.holds(name, value) && !isLabel(name, start))
                || isMisspeltOption(name, start)
                || isInCollection(start, name, value))
            && !isAboutColumns(start));
  }

  /** The variable, key or parameter that takes the value which starts at a token, or "". */
  private String nameOf(int at) {
    if (code.isKey(at - 2)) {
      return code.name(at - 2);
    }
    if (code.is(at - 1, "=", "??=", "||=")) {
      boolean indexed = code.is(at - 2, "]") && code.is(at - 4, "[");
      return code.is(at - (indexed ? 5 : 4), "row") ? "" : code.name(at - (indexed ? 3 : 2));
    }
    if (code.is(at - 1, ",")
        && code.is(at - 3, "(")
        && (declaresParameter(at - 3) || code.is(at - 4, "set", "put", "setProperty"))) {
      return code.name(at - 2);
    }
    int array = code.parent(at);
    // An entry, as in new Map([['password', ...]]).
    if (array == at - 3
        && code.is(array, "[")
        && code.is(at - 1, ",")
        && code.is(code.parent(array) - 2, "Map", "fromEntries")) {
      return code.name(at - 2);
    }
    if (code.is(array, "[") && code.is(array - 1, "=") && isPattern(code.partner(array - 2))) {
      List<Span> names = code.items(code.partner(array - 2));
      int item = code.items(array).stream().map(Span::first).toList().indexOf(at);
      return item >= 0 && item < names.size() ? code.text(names.get(item).first()) : "";
    }
    return "";
  }

  // The left side of const [user, pass] = [...], as against that of list[0] = [...].
  private boolean isPattern(int opener) {
    return code.is(opener, "[")
        && (valueStarts[opener] == opener || code.is(opener - 1, "const", "let", "var"));
  }

  // As in {pass: 'Bestanden', fail: 'Durchgefallen'}.
  private boolean isLabel(String name, int at) {
    return name.equalsIgnoreCase("pass")
        && code.is(code.parent(at), "{")
        && code.items(code.parent(at)).stream()
            .anyMatch(item -> code.name(item.first()).equalsIgnoreCase("fail"));
  }

  /** Whether a value is a password by the name of an array or an object around it. */
  private boolean isInCollection(int at, String key, String value) {
    if (code.isKey(at) || code.is(at, Kind.WORD)) {
      return false;
    }
    for (int inner = at; startsItem(inner); inner = code.parent(inner)) {
      int opener = code.parent(inner);
      String name = nameOf(opener);
      boolean login =
          code.is(opener, "[") && code.partner(opener) == opener + 4 && PasswordNames.isLogin(name);
      if (login ? at == opener + 3 : PasswordNames.holdsItem(name, key, value)) {
        return true;
      }
    }
    return false;
  }

  private boolean startsItem(int at) {
    return code.is(code.parent(at), "[", "{") && valueStarts[at] == at && !code.is(at - 1, "=");
  }

  private boolean isMisspeltOption(String name, int at) {
    Predicate<Verb> meant =
        verb ->
            verb.owner() == Owner.GLOBAL
                && Names.nearest(
                        name,
                        verb.taking(ArgumentKind.PASSWORD).stream().map(Parameter::name).toList())
                    != null;
    return !name.isEmpty() && calls(code.parent(code.parent(at)), meant);
  }

  // As in connect(url, user, password). That call fails, but its line still goes into the history.
  private boolean followsUrlAndUser(int at) {
    int opener = code.parent(at);
    return calls(opener, verb -> verb.takes(ArgumentKind.CONNECTION))
        && code.items(opener).size() > 2
        && code.items(opener).get(2).first() == at;
  }

  /** Whether a literal is a value kept for later, rather than a name or a verb's setting. */
  boolean isStored(int index) {
    int call = code.enclosingCall(index);
    return !code.isKey(index)
        && (!calls(call, verb -> true) || (declaresParameter(call) && code.is(index - 1, ",")));
  }

  /**
   * Whether the keys here name columns: among a step's arguments, or in an option such as types.
   */
  private boolean isAboutColumns(int index) {
    int object = code.parent(index);
    return (code.isKey(object - 2) && isColumnOption(code.name(object - 2)))
        || calls(
            code.enclosingCall(index),
            verb -> verb.readsFlow() || (verb.is(Trait.SOURCE) && !verb.takes(ArgumentKind.PATH)));
  }

  private boolean isColumnOption(String key) {
    return verbs.values().stream()
        .flatMap(List::stream)
        .flatMap(verb -> verb.taking(ArgumentKind.values()).stream())
        .filter(option -> option.kind().takesObject() || option.kind() == ArgumentKind.COLUMNS)
        .anyMatch(option -> option.name().equals(key));
  }

  private boolean declaresParameter(int opener) {
    return calls(opener, verb -> verb.is(Trait.DECLARES_PARAMETER));
  }

  private boolean calls(int opener, Predicate<Verb> test) {
    return code.is(opener, "(")
        && verbs.getOrDefault(code.text(opener - 1), List.of()).stream().anyMatch(test);
  }
}
