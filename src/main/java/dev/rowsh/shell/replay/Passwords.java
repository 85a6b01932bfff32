package dev.rowsh.shell.replay;

import dev.rowsh.js.Api;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Call;
import dev.rowsh.js.JsValue;
import dev.rowsh.js.Parameter;
import dev.rowsh.js.Trait;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.runtime.PasswordMask;
import dev.rowsh.syntax.JsToken;
import dev.rowsh.syntax.JsTokens;
import dev.rowsh.syntax.PasswordNames;
import dev.rowsh.syntax.PasswordText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Collects the passwords in a run's code and calls, and names a secret for each. */
public final class Passwords {
  private final Api api;
  private final PasswordMask mask;
  // The verb that saved code calls for a password.
  private final String secretVerb;
  // Each password with the environment variable that stands for it.
  private final Map<String, String> variables = new ConcurrentHashMap<>();
  private final Set<String> takenNames = ConcurrentHashMap.newKeySet();
  private final Map<String, String> fetched = new HashMap<>();

  public Passwords(Api api, PasswordMask mask) {
    this.api = api;
    this.mask = mask;
    secretVerb = api.names(verb -> verb.is(Trait.READS_SECRET)).iterator().next();
  }

  /** It knows every password that has been learnt here. */
  public PasswordMask mask() {
    return mask;
  }

  /** Grows with each new password, after which older text may need redacting again. */
  public int count() {
    return variables.size();
  }

  /**
   * Notes the passwords that code spells out, or names by a variable; {@code texts} gives the text
   * at a path such as {@code config.key}.
   */
  public void learn(String source, Function<List<String>, @Nullable String> texts) {
    JsTokens code = new JsTokens(source);
    takenNames.addAll(secretsIn(code));
    PasswordPlaces places = new PasswordPlaces(api, code);
    for (int i = 0; i < code.size(); i++) {
      if (code.isText(i)) {
        JsToken token = code.token(i);
        learn(
            token.isLiteralText() ? token.literalText() : token.inside(),
            (token.isLiteralText() || !token.closed()) && places.holdsPassword(i),
            places.isForWorkbook(i));
      } else if (code.isVariable(i) && places.holdsPassword(i)) {
        List<String> path = new ArrayList<>(List.of(code.text(i)));
        for (int key = i + 2; code.isMember(key); key += 2) {
          path.add(code.text(key));
        }
        Optional.ofNullable(texts.apply(path)).ifPresent(text -> learn(text, true, false));
      }
    }
  }

  /** Notes the passwords that a verb is given, however they were put together. */
  public void learn(Call call) {
    for (Parameter parameter : call.verb().taking(ArgumentKind.PASSWORD, ArgumentKind.CONNECTION)) {
      JsValue given = call.given(parameter);
      if (given.isText()) {
        boolean whole = parameter.kind() == ArgumentKind.PASSWORD;
        learn(given.asText(), whole, PasswordPlaces.opensFile(call.verb()));
      }
    }
  }

  /** Notes the passwords among the values of {@code --set}. */
  public void learn(Map<String, String> settings) {
    settings.forEach((name, value) -> learn(value, PasswordNames.holds(name, value), false));
  }

  private void learn(String text, boolean whole, boolean workbook) {
    if (!whole) {
      PasswordText.find(text).forEach(range -> variableFor(range.of(text), false));
    } else if (!text.isEmpty()) {
      variableFor(text, workbook);
    }
  }

  /** What {@code secret(name)} gives. It is fetched only the first time. */
  public String secret(String name, UnaryOperator<String> fetch) {
    String password = fetched.computeIfAbsent(name, fetch);
    takenNames.add(name);
    if (!password.isEmpty()) {
      variables.putIfAbsent(password, name);
      mask.add(password, true);
    }
    return password;
  }

  /** Makes {@link #secret} fetch again. The old values stay masked. */
  public void forgetSecrets() {
    fetched.clear();
  }

  private String variableFor(String password, boolean workbook) {
    mask.add(password, false);
    return variables.computeIfAbsent(
        password,
        key -> {
          String stem = workbook ? "WORKBOOK_PASSWORD" : "DB_PASSWORD";
          String name = stem;
          for (int number = 2; !takenNames.add(name); number++) {
            name = stem + "_" + number;
          }
          return name;
        });
  }

  boolean contains(String text) {
    return variables.containsKey(text);
  }

  /** Whether a text may spell out a known password. */
  public boolean isIn(String text) {
    return text.contains("\\") || variables.keySet().stream().anyMatch(text::contains);
  }

  /** The code that reads a password. */
  String call(String password) {
    return secretVerb + "(" + JsLiteral.quote(variableFor(password, false)) + ")";
  }

  /** Whether a call of {@code secret} starts at a token. */
  boolean isCall(JsTokens code, int at) {
    return code.is(at, secretVerb) && code.is(at + 1, "(");
  }

  /** The first token of each call of {@code secret} with one token between its brackets. */
  List<Integer> calls(JsTokens code) {
    return code.where(i -> isCall(code, i) && code.is(i + 3, ")"));
  }

  /** The name in each of those. */
  List<String> secretsIn(JsTokens code) {
    return calls(code).stream().map(i -> code.name(i + 2)).toList();
  }

  /** Code that does the same, with a call of {@code secret} in place of each password. */
  public String redact(String source) {
    return redaction(source).apply(digits -> "Number(" + call(digits) + ")");
  }

  /** As {@link #redact}, for anything that was typed: it need not be JavaScript at all. */
  public String redactTyped(String text) {
    return Redaction.starOutUnquoted(
        new JsTokens(redaction(text).apply(digits -> PasswordText.MASK)));
  }

  private Redaction redaction(String source) {
    JsTokens code = new JsTokens(source);
    return new Redaction(this, code, new PasswordPlaces(api, code));
  }
}
