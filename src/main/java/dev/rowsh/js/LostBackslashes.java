package dev.rowsh.js;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.JsToken;
import dev.rowsh.syntax.JsToken.Kind;
import dev.rowsh.syntax.JsTokens;
import dev.rowsh.syntax.JsTokens.Span;
import dev.rowsh.syntax.PasswordText;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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

  /** Elsewhere a backslash is part of a file's name, so doubling it would name another file. */
  private static final boolean BACKSLASH_SEPARATES = File.separatorChar == '\\';

  /** A string, or one piece of a template; {@code whole} is the template with all that is in it. */
  private record Literal(JsToken piece, JsTokens code, Span whole) {
    /** The whole as it was typed, with a change to the text of each piece. */
    String written(UnaryOperator<String> change) {
      StringBuilder text = new StringBuilder();
      for (int i = whole.first(); i <= whole.last(); i++) {
        boolean isPiece = i == whole.first() || code.is(i, Kind.TEMPLATE);
        text.append(i > whole.first() && code.token(i).start() > code.token(i - 1).end() ? " " : "")
            .append(isPiece ? change.apply(code.text(i)) : code.text(i));
      }
      return text.toString();
    }

    /** Its text as JavaScript reads it, in lower case, since a script may change a path's case. */
    String value() {
      return piece.literalText().toLowerCase(Locale.ROOT);
    }
  }

  private final Engine engine;
  private final Set<String> sources = new LinkedHashSet<>();
  private final List<Literal> suspects = new ArrayList<>();

  LostBackslashes(Engine engine) {
    this.engine = engine;
  }

  /** Takes note of code that is about to run. */
  void read(String code) {
    if (sources.add(code) && code.contains("\\")) {
      literals(code).stream().filter(LostBackslashes::lostOne).forEach(suspects::add);
    }
  }

  void check(Call call) {
    call.verb().taking(ArgumentKind.PATH, ArgumentKind.CONNECTION).stream()
        .flatMap(parameter -> call.given(parameter).asList().stream())
        .filter(JsValue::isText)
        .forEach(path -> check(call.verb().name(), path.asText()));
  }

  void check(String verb, String path) {
    String folded = path.toLowerCase(Locale.ROOT);
    List<Literal> found = suspects.stream().filter(text -> isPartOf(folded, text)).toList();
    if (found.isEmpty()) {
      return;
    }
    List<String> inCall = literalsOfCall().stream().map(text -> text.piece().text()).toList();
    for (Literal literal : found) {
      if (inCall.contains(literal.piece().text())
          || !(LIKE_A_PATTERN.matcher(literal.piece().inside()).matches()
              || isSpeltRight(folded, literal))) {
        String lost = verb + ": a backslash was lost from ";
        throw isConnection(path)
            ? RowshException.misuse(
                lost + "the connection string",
                "double each backslash, as in 'Server=host\\\\name'")
            : RowshException.misuse(
                lost + literal.written(text -> text) + ", so the path " + describe(path),
                fix(literal));
      }
    }
  }

  // Quoted, a path with a line break would look just as it was typed: 'out\new.csv'.
  private static String describe(String path) {
    if (path.chars().noneMatch(Character::isISOControl)) {
      return "is " + JsLiteral.quote(path);
    }
    return "holds "
        + (path.contains("\n")
            ? "a line break"
            : path.contains("\t") ? "a tab" : "a control character");
  }

  /** For the likes of {@code 'C:\x.csv'} and {@code 'out\'}, which do not even parse. */
  static @Nullable String fixForSyntaxError(String message) {
    List<String> lines = message.lines().toList();
    if (lines.size() < 2 || !lines.get(0).matches("(?i).*(hex digit|escape|close quote).*")) {
      return null;
    }
    for (Literal literal : literals(lines.get(1))) {
      if (literal.piece().closed() && lostOne(literal) && !isConnection(literal.piece().text())) {
        return "if it is a path, " + fix(literal);
      }
    }
    String separators = BACKSLASH_SEPARATES ? "/ or \\\\" : "/";
    return lines.get(1).contains("\\")
        ? "in a path, write " + separators + " for each backslash"
        : null;
  }

  private static boolean isConnection(String text) {
    return text.matches("(?is).*(server|source|jdbc)\\s*[=:].*")
        || !PasswordText.find(text).isEmpty();
  }

  private static String fix(Literal literal) {
    String doubled = withSeparator(literal, "\\\\\\\\");
    // A share starts with two backslashes, which make four.
    return literal.piece().inside().startsWith("\\\\")
        ? "write " + doubled.charAt(0) + "\\\\" + doubled.substring(1)
        : "write " + withSeparator(literal, "/") + (BACKSLASH_SEPARATES ? " or " + doubled : "");
  }

  private static String withSeparator(Literal literal, String separator) {
    return literal.written(text -> text.replaceAll("\\\\\\\\|\\\\(?!['\"`])", separator));
  }

  private static boolean lostOne(Literal literal) {
    return ESCAPE
        .matcher(literal.piece().inside())
        .results()
        .anyMatch(escape -> escape.group(1) != null);
  }

  // The text of '\sales.csv' is also in out/sales.csv, which lacks nothing.
  private static boolean isPartOf(String path, Literal literal) {
    int at = path.lastIndexOf(literal.value());
    return at >= 0
        && !(at > 0 && lostOnlyAtStart(literal) && "/\\".indexOf(path.charAt(at - 1)) >= 0);
  }

  private static boolean lostOnlyAtStart(Literal literal) {
    return literal.piece().inside().lastIndexOf('\\') == 0;
  }

  /** Whether a sound literal gives the same part of the path, as 'outsales.csv' would. */
  private boolean isSpeltRight(String path, Literal suspect) {
    String part = suspect.value();
    return sources.stream()
        .flatMap(code -> literals(code).stream())
        .filter(literal -> !lostOne(literal))
        .map(Literal::value)
        .filter(text -> text.contains(part) && path.contains(text))
        .anyMatch(text -> text.equals(path) || !text.equals(part) || !lostOnlyAtStart(suspect));
  }

  /** The literals between the brackets of the call that is running. */
  private List<Literal> literalsOfCall() {
    CallSite site = CallSite.current(engine);
    if (site == null) {
      return List.of();
    }
    JsTokens code = new JsTokens(site.source().substring(0, site.end()));
    int opener = code.partner(code.size() - 1);
    return opener < 0 ? List.of() : literals(code.text(new Span(opener, code.size() - 1)));
  }

  /** The strings and pieces of templates, but for patterns and tagged ones such as String.raw's. */
  private static List<Literal> literals(String source) {
    JsTokens code = new JsTokens(source);
    List<Literal> literals = new ArrayList<>();
    for (int i = 0; i < code.size(); i++) {
      boolean isPattern = code.is(i - 1, "(") && TAKE_PATTERNS.contains(code.text(i - 2));
      boolean isTagged = code.is(i - 1, Kind.WORD) && !BEFORE_VALUE.contains(code.text(i - 1));
      if (!isPattern && (code.is(i, Kind.STRING) || (code.text(i).startsWith("`") && !isTagged))) {
        List<Integer> pieces =
            IntStream.iterate(i, at -> at >= 0, at -> code.partner(at) > at ? code.partner(at) : -1)
                .boxed()
                .toList();
        Span whole = new Span(i, pieces.get(pieces.size() - 1));
        pieces.forEach(piece -> literals.add(new Literal(code.token(piece), code, whole)));
      }
    }
    return literals;
  }
}
