package dev.rowsh.shell.complete;

import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Owner;
import dev.rowsh.js.Parameter;
import dev.rowsh.js.Verb;
import dev.rowsh.syntax.JsToken.Kind;
import dev.rowsh.syntax.JsTokens;
import dev.rowsh.syntax.JsTokens.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a verb expects at the place of a token among its arguments.
 *
 * @param opener the call's opening bracket
 * @param parameter the argument or option that the token is part of; null for the key of an option
 * @param path the keys of the objects around it within that parameter, outermost first
 * @param isKey whether it stands where an object's key does
 */
public record Slot(
    Verb verb, int opener, @Nullable Parameter parameter, List<String> path, boolean isKey) {

  /** Null unless only brackets of arrays and objects lie between the token and a verb's call. */
  public static @Nullable Slot at(JsTokens code, int token, List<Verb> verbs) {
    List<String> path = new ArrayList<>();
    boolean isKey = code.is(code.parent(token), "{") && code.is(token - 1, "{", ",");
    int inner = token;
    while (code.is(code.parent(inner), "{", "[") && startsValue(code, inner)) {
      int opener = code.parent(inner);
      if (code.is(opener, "{") && !(isKey && inner == token)) {
        path.add(0, code.name(itemStart(code, inner)));
      }
      inner = opener;
    }
    int opener = code.parent(inner);
    if (!code.is(opener, "(") || !startsValue(code, inner)) {
      return null;
    }
    int argument = code.items(new Span(opener + 1, itemStart(code, inner) - 1)).size();
    boolean object = inner != token && code.is(inner, "{");
    boolean isGlobal = !code.isMember(opener - 1);
    // Verbs of one name, such as a workbook's and a database's table, differ only in their options.
    return verbs.stream()
        .filter(
            verb -> code.is(opener - 1, verb.name()) && isGlobal == (verb.owner() == Owner.GLOBAL))
        .max(Comparator.comparingInt(verb -> verb.options().size()))
        .map(verb -> within(verb, opener, argument, object, path, isKey))
        .orElse(null);
  }

  private static @Nullable Slot within(
      Verb verb, int opener, int argument, boolean object, List<String> path, boolean isKey) {
    List<Parameter> parameters = verb.parameters();
    Parameter parameter =
        parameters.isEmpty() ? null : parameters.get(Math.min(argument, parameters.size() - 1));
    if (parameter != null
        && argument >= parameters.size()
        && (object || parameter.presence() != Parameter.Presence.REPEATED)) {
      parameter = null;
    }
    if (!object
        || (parameter != null
            && (parameter.presence() == Parameter.Presence.REQUIRED
                || parameter.kind().takesObject()))) {
      return parameter == null ? null : new Slot(verb, opener, parameter, path, isKey);
    }
    if (path.isEmpty()) {
      return new Slot(verb, opener, null, path, isKey);
    }
    return verb.options().stream()
        .filter(option -> option.name().equals(path.get(0)))
        .findFirst()
        .map(option -> new Slot(verb, opener, option, path.subList(1, path.size()), isKey))
        .orElse(null);
  }

  /**
   * Whether a token begins an item or its value, or is joined on with {@code +}, outside any
   * function.
   */
  private static boolean startsValue(JsTokens code, int token) {
    return code.is(token - 1, "(", "[", "{", ",", ":", "+")
        && code.find(new Span(itemStart(code, token), token - 1), "=>", "function") < 0;
  }

  private static int itemStart(JsTokens code, int token) {
    int opener = code.parent(token);
    int start = token;
    while (start - 1 > opener && !(code.is(start - 1, ",") && code.parent(start - 1) == opener)) {
      start--;
    }
    return start;
  }

  public ArgumentKind kind() {
    return parameter == null ? ArgumentKind.ANY : parameter.kind();
  }

  /** Whether a string or a piece of a template is an SSIS expression. */
  public static boolean isRule(JsTokens code, int token, List<Verb> verbs) {
    int first = token;
    while (code.is(first, Kind.TEMPLATE)
        && code.text(first).startsWith("}")
        && code.partner(first) >= 0
        && code.partner(first) < first) {
      first = code.partner(first);
    }
    if (code.is(first - 1, "ssis")) {
      return true;
    }
    Slot slot = at(code, first, verbs);
    return slot != null
        && !slot.isKey
        && Set.of(ArgumentKind.RULE, ArgumentKind.RULES, ArgumentKind.EXPRESSION)
            .contains(slot.kind());
  }
}
