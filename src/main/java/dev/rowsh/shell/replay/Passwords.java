package dev.rowsh.shell.replay;

import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Call;
import dev.rowsh.js.Parameter;
import dev.rowsh.js.Verb;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.runtime.PasswordMask;
import dev.rowsh.syntax.Edits;
import dev.rowsh.syntax.JsLexer;
import dev.rowsh.syntax.JsToken;
import dev.rowsh.syntax.JsToken.Kind;
import dev.rowsh.syntax.JsTokens;
import dev.rowsh.syntax.PasswordText;
import dev.rowsh.syntax.PasswordText.Range;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The passwords that a session has met, and how to take them out of code and messages. */
public final class Passwords implements PasswordMask {
  private static final String MASK = PasswordText.MASK;
  // Shorter ones, and plain words, also turn up by chance inside other text.
  private static final int DISTINCTIVE_LENGTH = 8;
  private static final int SHORTEST_MASKED = 3;
  private static final int SHORTEST_MIXED = 6;
  private static final int SHORTEST_NUMBER = 4;
  private static final int SHORTEST_EXCERPT = 12;
  private static final Pattern IN_PROSE =
      Pattern.compile("(?i)(\\b" + PasswordText.KEY + "[\"']?\\s*[:=]\\s*)[^\\s;*]+");
  private static final Pattern UNQUOTED =
      Pattern.compile("(?i)(;" + PasswordText.KEY + "=)[^;\\s]+");

  private final PasswordPlaces places;
  // Each password with the environment variable that stands for it. Other threads mask messages.
  private final Map<String, String> variables = new ConcurrentHashMap<>();
  // Those that secret() gave, of which there is no doubt.
  private final Set<String> certain = ConcurrentHashMap.newKeySet();
  private final Map<String, List<String>> spellings = new ConcurrentHashMap<>();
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
    JsTokens code = new JsTokens(source);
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
      certain.add(password);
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

  @Override
  public String mask(String text) {
    return starOut(text, find(text, password -> password.length() >= SHORTEST_MASKED));
  }

  @Override
  public String maskValue(String text) {
    if (variables.keySet().stream().allMatch(password -> occurrences(text, password).isEmpty())) {
      return text;
    }
    // Data may well hold a short password's letters by chance.
    List<Range> found =
        findKnown(
            text,
            password ->
                isDistinctive(password)
                    || (certain.contains(password)
                        && (password.length() >= SHORTEST_MASKED || text.equals(password))));
    PasswordText.find(text).stream()
        .filter(range -> variables.containsKey(text.substring(range.start(), range.end())))
        .forEach(found::add);
    return starOut(text, PasswordText.merge(found));
  }

  /** As {@link #maskValue}, for a JavaScript value as the prompt shows it. */
  public String maskInspected(String text) {
    return starOut(
        text,
        find(
            text,
            password ->
                isDistinctive(password)
                    || (certain.contains(password) && password.length() >= SHORTEST_MASKED)
                    || text.equals(JsLiteral.quote(password))));
  }

  private static String starOut(String text, List<Range> found) {
    return String.join(MASK, PasswordText.around(text, found));
  }

  /** Whether a text may spell out a known password. */
  public boolean isIn(String text) {
    return text.contains("\\") || variables.keySet().stream().anyMatch(text::contains);
  }

  /** Code that does the same, with a call of {@code secret} in place of each password. */
  public String redact(String source) {
    return replaceNumbers(redactTexts(source), digits -> "Number(" + call(digits) + ")");
  }

  private String replaceNumbers(String source, UnaryOperator<String> replacement) {
    JsTokens code = new JsTokens(source);
    Edits edits = new Edits(code);
    for (int i = 0; i < code.size(); i++) {
      if (code.is(i, Kind.NUMBER)
          && code.text(i).length() >= SHORTEST_NUMBER
          && places.holdsPassword(code, i)) {
        edits.replace(new JsTokens.Span(i, i), replacement.apply(code.text(i)));
      }
    }
    return edits.apply();
  }

  private String redactTexts(String source) {
    JsTokens code = new JsTokens(source);
    Edits edits = new Edits(code);
    for (JsToken comment : JsLexer.tokens(source)) {
      if (comment.kind() == Kind.COMMENT) {
        edits.replace(comment.start(), comment.end(), maskProse(comment.text()));
      }
    }
    for (int i = 0; i < code.size(); i++) {
      if (code.is(i, Kind.STRING) || code.is(i, Kind.TEMPLATE)) {
        edits.replace(new JsTokens.Span(i, i), redactLiteral(code, i));
      }
    }
    return edits.apply();
  }

  /** As {@link #redact}, for anything that was typed: it need not be JavaScript at all. */
  public String redactTyped(String text) {
    JsTokens code = new JsTokens(replaceNumbers(redactTexts(text), digits -> MASK));
    Edits edits = new Edits(code);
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
    return mask(IN_PROSE.matcher(comment).replaceAll("$1" + MASK));
  }

  private String redactLiteral(JsTokens code, int index) {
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
    String joined = replace(token.literalText(), found, JsLiteral::quote, this::call, " + ");
    if (code.isKey(index)) {
      return "[" + joined + "]";
    }
    return code.is(index + 1, ".", "?.", "[") || code.is(index - 1, "typeof", "!")
        ? "(" + joined + ")"
        : joined;
  }

  private String call(String password) {
    return "secret(" + JsLiteral.quote(add(password, false)) + ")";
  }

  private static boolean isDistinctive(String password) {
    return password.length() >= DISTINCTIVE_LENGTH
        && !password.chars().allMatch(Character::isLowerCase);
  }

  private List<Range> find(String text, Predicate<String> sought) {
    List<Range> found = new ArrayList<>(PasswordText.find(text));
    found.addAll(findKnown(text, sought));
    return PasswordText.merge(found);
  }

  private List<Range> findKnown(String text, Predicate<String> sought) {
    List<Range> found = new ArrayList<>();
    for (String password : variables.keySet()) {
      if (sought.test(password)) {
        // hunter2 is no part of another word, as postgres is of postgresql.
        boolean anywhere =
            isDistinctive(password)
                || (password.length() >= SHORTEST_MIXED
                    && !password.chars().allMatch(Character::isLetter)
                    && !password.chars().allMatch(Character::isDigit));
        occurrences(text, password).stream()
            .filter(at -> anywhere || !(inWord(text, at.start() - 1) || inWord(text, at.end())))
            .forEach(found::add);
      }
    }
    return found;
  }

  private static boolean inWord(String text, int at) {
    return at >= 0 && at < text.length() && Character.isLetterOrDigit(text.charAt(at));
  }

  /** Where a password is: as it is, escaped as in code or JSON, or cut short by a message. */
  private List<Range> occurrences(String text, String password) {
    List<Range> found = new ArrayList<>();
    for (String form : spellings.computeIfAbsent(password, Passwords::spellingsOf)) {
      String head = form.substring(0, Math.min(form.length(), SHORTEST_EXCERPT));
      for (int at = text.indexOf(head); at >= 0; at = text.indexOf(head, at + 1)) {
        int end = at + head.length();
        while (end - at < form.length()
            && end < text.length()
            && text.charAt(end) == form.charAt(end - at)) {
          end++;
        }
        if (end - at == form.length() || text.startsWith("..", end) || text.startsWith("…", end)) {
          found.add(new Range(at, end));
        }
      }
    }
    return found;
  }

  private static List<String> spellingsOf(String password) {
    String quoted = JsLiteral.quote(password);
    return Stream.of(
            password,
            quoted.substring(1, quoted.length() - 1),
            password.replace("\\", "\\\\").replace("\"", "\\\""))
        .distinct()
        .toList();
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
