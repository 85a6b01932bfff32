package dev.rowsh.expr.syntax;

import dev.rowsh.message.JsLiteral;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Explains a token that does not belong, above all the spellings of SQL, Excel and JavaScript. */
final class SyntaxHints {
  private static final String CONDITIONAL = "write condition ? value : otherwise";
  private static final Map<String, String> SYMBOLS =
      Map.ofEntries(
          Map.entry("===", "use == to compare"),
          Map.entry("!==", "use != for not equal"),
          Map.entry("<>", "use != for not equal"),
          Map.entry("!>", "use <="),
          Map.entry("!<", "use >="),
          Map.entry("=<", "use <="),
          Map.entry("< =", "use <=, with no space"),
          Map.entry("> =", "use >=, with no space"),
          Map.entry(
              "=>", "use >= to compare; for JavaScript, pass the function itself and not a string"),
          Map.entry("??", "use REPLACENULL(value, otherwise)"),
          Map.entry("**", "use POWER(x, y)"),
          Map.entry("::", "put a variable with a namespace in brackets: @[User::Name]"));
  private static final Map<String, String> WORDS =
      Map.ofEntries(
          Map.entry("AND", "use && for AND"),
          Map.entry("OR", "use || for OR"),
          Map.entry("NOT", "use ! for NOT, as in !(a == b)"),
          Map.entry("IS", "use ISNULL(x), or !ISNULL(x) for IS NOT NULL"),
          Map.entry("IN", "compare with each value: x == 1 || x == 2"),
          Map.entry("BETWEEN", "write x >= low && x <= high"),
          Map.entry("LIKE", "use FINDSTRING(x, \"part\", 1) > 0, or LEFT(x, 2) == \"ab\""),
          Map.entry("MOD", "use % for the remainder"),
          Map.entry("AS", "write a cast before its value: (DT_I4)x"),
          Map.entry("CASE", CONDITIONAL),
          Map.entry("WHEN", CONDITIONAL),
          Map.entry("IF", CONDITIONAL),
          Map.entry("THEN", CONDITIONAL));

  private SyntaxHints() {}

  /** Whether other languages put this word between values, as they do AND. */
  static boolean isOperatorWord(String word) {
    return WORDS.containsKey(word.toUpperCase(Locale.ROOT));
  }

  /** The mistake of finding {@code token} after {@code previous}, and not what was expected. */
  static Mistake unexpected(String text, @Nullable Token previous, Token token, String expected) {
    if (token.kind() == Token.Kind.INVALID) {
      return invalid(token);
    }
    List<Token> suspects = previous == null ? List.of(token) : List.of(previous, token);
    for (Token suspect : suspects) {
      String written = text.substring(suspect.start(), suspect.end());
      String fix = WORDS.get(written.toUpperCase(Locale.ROOT));
      if (fix != null) {
        return new Mistake(suspect, written + " is not part of SSIS expressions", fix);
      }
      for (Map.Entry<String, String> habit : SYMBOLS.entrySet()) {
        int end = suspect.start() + habit.getKey().length();
        if (end > token.start() && text.startsWith(habit.getKey(), suspect.start())) {
          return new Mistake(
              suspect.start(), end, habit.getKey() + " is not an operator", habit.getValue());
        }
      }
    }
    if (token.is("=")) {
      return new Mistake(
          token, "= is not an operator", previous == null ? "leave it out" : "use == to compare");
    }
    if (token.kind() == Token.Kind.END) {
      return previous == null
          ? new Mistake(
              token, "the expression is empty", "for empty text, write \"\" inside the rule")
          : new Mistake(token, "expected " + expected + ", but the expression ends", null);
    }
    String fix = null;
    if (previous != null && previous.kind() == Token.Kind.TYPE) {
      fix = "write a cast in parentheses before its value: (DT_I4)x";
    } else if (token.is(".") || (previous != null && previous.is("."))) {
      fix =
          "values have no methods: write UPPER(x), or pass a JavaScript function in place of the string";
    } else if (previous != null
        && previous.kind() == Token.Kind.STRING
        && previous.end() == token.start()) {
      fix = "write a quote inside a string as \\\"";
    }
    return new Mistake(token, "expected " + expected + " here", fix);
  }

  private static Mistake invalid(Token token) {
    String text = token.value();
    return switch (text.charAt(0)) {
      case '"' -> badString(token);
      case '\'' -> {
        String inside =
            text.substring(
                1, text.length() > 1 && text.endsWith("'") ? text.length() - 1 : text.length());
        String quoted = JsLiteral.visible(inside.replace("\\", "\\\\").replace("\"", "\\\""));
        yield new Mistake(
            token, "single quotes do not make a string", "use double quotes: \"" + quoted + "\"");
      }
      case '\u201c', '\u201d', '\u2018', '\u2019' ->
          new Mistake(token, "curly quotes do not make a string", "use straight double quotes: \"");
      case '[' -> new Mistake(token, "this name has no closing ]", null);
      case '@' -> new Mistake(token, "this is not a variable", "write @Name or @[User::Name]");
      case '{', '}' ->
          new Mistake(
              token,
              "braces are not part of SSIS expressions",
              "write a GUID as a cast of text: (DT_GUID)\"{...}\"");
      case ';' ->
          new Mistake(
              token,
              "; is not part of SSIS expressions",
              "separate arguments with commas, and end with nothing");
      default ->
          new Mistake(token, JsLiteral.quote(text) + " is not part of SSIS expressions", null);
    };
  }

  private static Mistake badString(Token token) {
    int escape = Lexer.badEscape(token.value());
    if (escape < 0) {
      return token.value().indexOf('\0') >= 0
          ? new Mistake(token, "a string cannot hold the character U+0000", null)
          : new Mistake(
              token,
              "this string has no closing quote",
              "end it with \"; inside it, write \\\" for a quote and \\\\ for a backslash");
    }
    int start = token.start() + escape;
    return new Mistake(
        start,
        Math.min(start + 2, token.end()),
        "this is not an escape that a string can hold",
        "write \\\\ for a backslash, inside ssis`...` so that JavaScript leaves it alone");
  }
}
