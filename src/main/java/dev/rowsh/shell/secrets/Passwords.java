package dev.rowsh.shell.secrets;

import dev.rowsh.data.Names;
import dev.rowsh.data.PasswordText;
import dev.rowsh.data.PasswordText.Range;
import dev.rowsh.js.api.ArgumentKind;
import dev.rowsh.js.api.Call;
import dev.rowsh.js.api.Parameter;
import dev.rowsh.js.api.Verb;
import dev.rowsh.js.syntax.JsLexer;
import dev.rowsh.js.syntax.JsToken;
import dev.rowsh.js.syntax.JsToken.Kind;
import dev.rowsh.shell.syntax.Code;
import dev.rowsh.shell.syntax.Edits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The passwords that a session has met, and how to take them out of code and messages. */
public final class Passwords {
  private static final String MASK = "***";
  // Shorter ones, and plain words, also turn up by chance inside other text.
  private static final int DISTINCTIVE_LENGTH = 8;
  private static final int SHORTEST_MASKED = 3;
  private static final Pattern UNQUOTED =
      Pattern.compile("(?i)(;" + PasswordText.KEY + "=)[^;\\s]+");

  private final PasswordPlaces places;
  // Each password with the environment variable that stands for it. Other threads mask messages.
  private final Map<String, String> variables = new ConcurrentHashMap<>();
  private final Set<String> taken = new HashSet<>();

  public Passwords(List<Verb> verbs) {
    places = new PasswordPlaces(verbs);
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
    Code code = new Code(source);
    for (int i = 0; i < code.size(); i++) {
      if (code.is(i, "secret") && code.is(i + 1, "(")) {
        taken.add(code.name(i + 2));
      }
    }
    for (int i = 0; i < code.size(); i++) {
      boolean whole = places.holdsPassword(code, i);
      if (code.is(i, Kind.STRING) || code.is(i, Kind.TEMPLATE)) {
        JsToken token = code.token(i);
        learn(
            token.isLiteralText() ? token.literalText() : token.inside(),
            whole && (token.isLiteralText() || !token.closed()),
            PasswordPlaces.isForWorkbook(code, i));
      } else if (whole && code.isVariable(i)) {
        List<String> path = new ArrayList<>(List.of(code.text(i)));
        for (int key = i + 2; code.isMember(key); key += 2) {
          path.add(code.text(key));
        }
        Optional.ofNullable(texts.apply(path)).ifPresent(text -> add(text, false));
      }
    }
  }

  /** Notes the passwords that a verb is given, however they were put together. */
  public void learn(Call call) {
    for (List<Parameter> parameters : List.of(call.verb().parameters(), call.verb().options())) {
      for (Parameter parameter : parameters) {
        if (PasswordPlaces.isSensitive(parameter) && call.get(parameter.name()).isText()) {
          learn(
              call.get(parameter.name()).asText(),
              parameter.kind() == ArgumentKind.PASSWORD,
              !call.verb().name().equals("connect"));
        }
      }
    }
  }

  /** Notes what {@code secret(name)} gave. */
  public String learnSecret(String name, String password) {
    taken.add(name);
    if (!password.isEmpty()) {
      variables.putIfAbsent(password, name);
    }
    return password;
  }

  private void learn(String text, boolean whole, boolean workbook) {
    if (whole) {
      add(text, workbook);
    } else {
      PasswordText.find(text)
          .forEach(range -> add(text.substring(range.start(), range.end()), false));
    }
  }

  private String add(String password, boolean workbook) {
    return password.isEmpty()
        ? ""
        : variables.computeIfAbsent(
            password,
            key -> {
              String stem = workbook ? "WORKBOOK_PASSWORD" : "DB_PASSWORD";
              String name = stem;
              for (int number = 2; !taken.add(name); number++) {
                name = stem + "_" + number;
              }
              return name;
            });
  }

  /** A message with each password starred out. */
  public String mask(String text) {
    return replace(
        text,
        find(text, password -> password.length() >= SHORTEST_MASKED),
        UnaryOperator.identity(),
        password -> MASK,
        "");
  }

  /** As {@link #mask}, for a value, which may well hold a short password's letters by chance. */
  public String maskValue(String text) {
    return replace(
        text,
        find(text, password -> isDistinctive(password) || text.equals(Names.quote(password))),
        UnaryOperator.identity(),
        password -> MASK,
        "");
  }

  /** Whether a text may spell out a known password. */
  public boolean isIn(String text) {
    return text.contains("\\") || variables.keySet().stream().anyMatch(text::contains);
  }

  /** Code that does the same, with a call of {@code secret} in place of each password. */
  public String redact(String source) {
    Code code = new Code(source);
    Edits edits = new Edits(code);
    for (JsToken comment : JsLexer.tokens(source)) {
      if (comment.kind() == Kind.COMMENT) {
        edits.replace(comment.start(), comment.end(), maskProse(comment.text()));
      }
    }
    for (int i = 0; i < code.size(); i++) {
      if (code.is(i, Kind.STRING) || code.is(i, Kind.TEMPLATE)) {
        edits.replace(new Code.Span(i, i), redactLiteral(code, i));
      }
    }
    return edits.apply();
  }

  /** As {@link #redact}, for anything that was typed: it need not be JavaScript at all. */
  public String redactTyped(String text) {
    Code code = new Code(redact(text));
    Edits edits = new Edits(code);
    for (int i = 0; i < code.size(); i++) {
      if (code.is(i, Kind.NUMBER)
          && code.text(i).length() > SHORTEST_MASKED
          && places.holdsPassword(code, i)) {
        edits.replace(new Code.Span(i, i), MASK);
      }
    }
    Matcher unquoted = UNQUOTED.matcher(code.source());
    while (unquoted.find()) {
      // Inside a literal the semicolon is no token, and the password has gone already.
      if (IntStream.range(0, code.size())
          .anyMatch(i -> code.token(i).start() == unquoted.start())) {
        edits.replace(unquoted.end(1), unquoted.end(), MASK);
      }
    }
    return edits.apply();
  }

  private String maskProse(String comment) {
    return mask(
        comment.replaceAll("(?i)(\\b(?:password|pwd)[\"']?\\s*[:=]\\s*)[^\\s;*]+", "$1" + MASK));
  }

  private String redactLiteral(Code code, int index) {
    JsToken token = code.token(index);
    boolean whole = places.holdsPassword(code, index);
    if (!token.closed()) {
      return token.text().charAt(0) + (whole ? MASK : mask(token.text().substring(1)));
    }
    if (token.isLiteralText()
        && !token.literalText().isEmpty()
        && (whole
            || (variables.containsKey(token.literalText()) && places.isStored(code, index)))) {
      boolean tagged = code.is(index, Kind.TEMPLATE) && code.is(index - 1, Kind.WORD);
      return tagged ? "`${" + call(token.literalText()) + "}`" : call(token.literalText());
    }
    if (code.is(index, Kind.TEMPLATE)) {
      String text = token.inside();
      String end = token.text().substring(1 + text.length());
      return token.text().charAt(0)
          + replace(
              text,
              find(text, Passwords::isDistinctive),
              UnaryOperator.identity(),
              password -> "${" + call(password) + "}",
              "")
          + end;
    }
    List<Range> found = find(token.literalText(), Passwords::isDistinctive);
    if (found.isEmpty()) {
      return token.text();
    }
    String joined = replace(token.literalText(), found, Names::quote, this::call, " + ");
    if (code.isKey(index)) {
      return "[" + joined + "]";
    }
    return code.is(index + 1, ".", "?.", "[") || code.is(index - 1, "typeof", "!")
        ? "(" + joined + ")"
        : joined;
  }

  private String call(String password) {
    return "secret(" + Names.quote(add(password, false)) + ")";
  }

  private static boolean isDistinctive(String password) {
    return password.length() >= DISTINCTIVE_LENGTH
        && !password.chars().allMatch(Character::isLowerCase);
  }

  private List<Range> find(String text, Predicate<String> sought) {
    List<Range> found = new ArrayList<>(PasswordText.find(text));
    for (String password : variables.keySet()) {
      if (sought.test(password)) {
        // A message may quote the code, where the password has its escapes.
        String quoted = Names.quote(password);
        String exact =
            "(?:"
                + Pattern.quote(password)
                + "|"
                + Pattern.quote(quoted.substring(1, quoted.length() - 1))
                + ")";
        Pattern.compile(
                isDistinctive(password)
                    ? exact
                    : "(?<![\\p{L}\\p{N}])" + exact + "(?![\\p{L}\\p{N}])")
            .matcher(text)
            .results()
            .forEach(match -> found.add(new Range(match.start(), match.end())));
      }
    }
    return PasswordText.merge(found);
  }

  private static String replace(
      String text,
      List<Range> found,
      UnaryOperator<String> plain,
      UnaryOperator<String> secret,
      String joint) {
    StringJoiner pieces = new StringJoiner(joint);
    int copied = 0;
    for (Range range : found) {
      if (range.start() > copied) {
        pieces.add(plain.apply(text.substring(copied, range.start())));
      }
      pieces.add(secret.apply(text.substring(range.start(), range.end())));
      copied = range.end();
    }
    return (copied < text.length() ? pieces.add(plain.apply(text.substring(copied))) : pieces)
        .toString();
  }
}
