package dev.rowsh.js;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.JsLexer;
import dev.rowsh.syntax.JsToken;
import dev.rowsh.syntax.JsToken.Kind;
import dev.rowsh.syntax.PasswordText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a path that was typed with single backslashes: JavaScript reads {@code 'out\sales.csv'}
 * as {@code outsales.csv}. Such a literal is no fault until its text turns up in a path.
 */
final class LostBackslashes {
  /** Group 1 follows a backslash that no one would write in a path as an escape. */
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:[\\\\'\"`/\\r\\n]|u\\p{XDigit}{4}|u\\{|x[89a-fA-F]\\p{XDigit}|(.))");

  // Patterns for regular expressions, as in 'sales\.csv' or '\d', match paths by design or chance.
  private static final Pattern LIKE_A_PATTERN =
      Pattern.compile("\\\\?.?.?|(?:[^\\\\]|\\\\\\.(?!\\.))*+");
  private static final Set<String> TAKE_PATTERNS =
      Set.of("RegExp", "replace", "replaceAll", "match", "matchAll", "search", "split");
  private static final Set<String> BEFORE_VALUE =
      Set.of("return", "yield", "of", "in", "else", "case", "await");

  private final Engine engine;
  private final Set<String> sources = new LinkedHashSet<>();
  private final List<JsToken> suspects = new ArrayList<>();

  LostBackslashes(Engine engine) {
    this.engine = engine;
  }

  /** Takes note of code that is about to run. */
  void read(String code) {
    if (sources.add(code) && code.contains("\\")) {
      literals(JsLexer.code(code)).stream().filter(LostBackslashes::lostOne).forEach(suspects::add);
    }
  }

  void check(Call call) {
    call.verb().taking(ArgumentKind.PATH, ArgumentKind.CONNECTION).stream()
        .flatMap(parameter -> call.given(parameter).asList().stream())
        .filter(Argument::isText)
        .forEach(path -> check(call.verb().name(), path.asText()));
  }

  void check(String verb, String path) {
    List<JsToken> found = suspects.stream().filter(text -> isPartOf(path, text)).toList();
    if (found.isEmpty()) {
      return;
    }
    List<String> inCall = literalsOfCall().stream().map(JsToken::text).toList();
    for (JsToken literal : found) {
      if (inCall.contains(literal.text())
          || !(LIKE_A_PATTERN.matcher(literal.inside()).matches() || isSpeltRight(path, literal))) {
        throw RowshException.misuse(
            verb
                + ": a backslash was lost from "
                + (isConnection(path)
                    ? "the connection string"
                    : literal.text() + ", so the path is " + JsLiteral.quote(path)),
            isConnection(path)
                ? "double each backslash, as in 'Server=host\\\\name'"
                : fix(literal));
      }
    }
  }

  /** For the likes of {@code 'C:\x.csv'} and {@code 'out\'}, which do not even parse. */
  static @Nullable String fixForSyntaxError(String message) {
    List<String> lines = message.lines().toList();
    if (lines.size() < 2 || !lines.get(0).matches("(?i).*(hex digit|escape|close quote).*")) {
      return null;
    }
    for (JsToken literal : literals(JsLexer.code(lines.get(1)))) {
      if (literal.closed() && lostOne(literal) && !isConnection(literal.text())) {
        return "if it is a path, " + fix(literal);
      }
    }
    return lines.get(1).contains("\\") ? "in a path, write / or \\\\ for each backslash" : null;
  }

  private static boolean isConnection(String text) {
    return text.matches("(?is).*(server|source|jdbc)\\s*[=:].*")
        || !PasswordText.find(text).isEmpty();
  }

  private static String fix(JsToken literal) {
    String doubled = withSeparator(literal, "\\\\\\\\");
    // A share starts with two backslashes, which make four.
    return literal.inside().startsWith("\\\\")
        ? "write " + doubled.charAt(0) + "\\\\" + doubled.substring(1)
        : "write " + withSeparator(literal, "/") + " or " + doubled;
  }

  private static String withSeparator(JsToken literal, String separator) {
    return literal.text().replaceAll("\\\\\\\\|\\\\(?!['\"`])", separator);
  }

  private static boolean lostOne(JsToken literal) {
    return ESCAPE.matcher(literal.inside()).results().anyMatch(escape -> escape.group(1) != null);
  }

  // The text of '\sales.csv' is also in out/sales.csv, which lacks nothing.
  private static boolean isPartOf(String path, JsToken literal) {
    int at = path.lastIndexOf(literal.literalText());
    return at >= 0
        && !(at > 0 && lostOnlyAtStart(literal) && "/\\".indexOf(path.charAt(at - 1)) >= 0);
  }

  private static boolean lostOnlyAtStart(JsToken literal) {
    return literal.inside().lastIndexOf('\\') == 0;
  }

  /** Whether a sound literal gives the same part of the path, as 'outsales.csv' would. */
  private boolean isSpeltRight(String path, JsToken suspect) {
    String part = suspect.literalText();
    return sources.stream()
        .flatMap(code -> literals(JsLexer.code(code)).stream())
        .filter(literal -> !lostOne(literal))
        .map(JsToken::literalText)
        .filter(text -> text.contains(part) && path.contains(text))
        .anyMatch(text -> text.equals(path) || !text.equals(part) || !lostOnlyAtStart(suspect));
  }

  /** The literals between the brackets of the call that is running. */
  private List<JsToken> literalsOfCall() {
    CallSite site = CallSite.current(engine);
    if (site == null) {
      return List.of();
    }
    List<JsToken> tokens = JsLexer.code(site.source().substring(0, site.end()));
    int first = tokens.size();
    int depth = 0;
    while (first > 0 && (first == tokens.size() || depth < 0)) {
      depth += tokens.get(--first).nesting();
    }
    return literals(tokens.subList(first, tokens.size()));
  }

  /** The strings and pieces of templates, but for patterns and tagged ones such as String.raw's. */
  private static List<JsToken> literals(List<JsToken> tokens) {
    List<JsToken> literals = new ArrayList<>();
    Deque<Boolean> openTemplates = new ArrayDeque<>();
    for (int i = 0; i < tokens.size(); i++) {
      JsToken token = tokens.get(i);
      boolean skipped =
          i > 1 && tokens.get(i - 1).is("(") && TAKE_PATTERNS.contains(tokens.get(i - 2).text());
      if (token.kind() == Kind.TEMPLATE) {
        skipped |=
            token.text().startsWith("}")
                ? Boolean.TRUE.equals(openTemplates.poll())
                : i > 0
                    && tokens.get(i - 1).kind() == Kind.WORD
                    && !BEFORE_VALUE.contains(tokens.get(i - 1).text());
        if (token.text().endsWith("${")) {
          openTemplates.push(skipped);
        }
      }
      if (!skipped && (token.kind() == Kind.STRING || token.kind() == Kind.TEMPLATE)) {
        literals.add(token);
      }
    }
    return literals;
  }
}
