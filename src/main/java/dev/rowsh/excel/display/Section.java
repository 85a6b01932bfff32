package dev.rowsh.excel.display;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One of the parts of a format code, which semicolons separate.
 *
 * @param locale what follows the hyphen in {@code [$€-407]}; empty if there is none
 * @param isKnown false if it has a code such as {@code [DBNum1]}, for other numerals
 */
record Section(List<Token> tokens, @Nullable Condition condition, String locale, boolean isKnown) {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?is)\"(?<quoted>[^\"]*)\"?|\\\\(?<escaped>.)|(?<padding>[_*].)"
              + "|(?<date>am/pm|a/p|y+|m+|d+|h+|s+|\\[(h+|m+|s+)])|\\[(?<bracket>[^\\]]*)]"
              + "|(?<code>general|e[+-]|[0#?.,%/@;])|(?<era>e+|g+|b+)|.");
  private static final Pattern CONDITION =
      Pattern.compile("(?i)(<=|>=|<>|[<>=]) *([+-]?(\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d+)?) *");
  private static final Pattern COLOUR =
      Pattern.compile("(?i)black|blue|cyan|green|magenta|red|white|yellow|color ?\\d+");

  enum Kind {
    LITERAL,
    /** A space as wide as a character, or a character that fills the cell. */
    PADDING,
    CODE,
    DATE,
    /** A year or era of another calendar. */
    ERA
  }

  record Token(Kind kind, String text) {
    boolean is(String code) {
      return kind == Kind.CODE && text.equalsIgnoreCase(code);
    }

    boolean isDigit() {
      return is("0") || is("#") || is("?");
    }
  }

  record Condition(String operator, double limit) {
    boolean accepts(double value) {
      return operator.contains(value < limit ? "<" : value > limit ? ">" : "=");
    }
  }

  static List<Section> parse(String code) {
    List<Section> sections = new ArrayList<>();
    List<Token> tokens = new ArrayList<>();
    Condition condition = null;
    String locale = "";
    boolean known = true;
    for (Matcher matcher = TOKEN.matcher(code); matcher.find(); ) {
      String bracket = matcher.group("bracket");
      if (matcher.group().equals(";")) {
        sections.add(new Section(List.copyOf(tokens), condition, locale, known));
        tokens.clear();
        condition = null;
        locale = "";
      } else if (bracket == null) {
        tokens.add(token(matcher));
      } else if (bracket.startsWith("$")) {
        String[] parts = bracket.substring(1).split("-", 2);
        tokens.add(new Token(Kind.LITERAL, parts[0]));
        locale = parts.length > 1 ? parts[1].toLowerCase(Locale.ROOT) : locale;
      } else {
        Matcher test = CONDITION.matcher(bracket);
        if (test.matches()) {
          condition = new Condition(test.group(1), Double.parseDouble(test.group(2)));
        } else {
          known &= COLOUR.matcher(bracket).matches();
        }
      }
    }
    sections.add(new Section(List.copyOf(tokens), condition, locale, known));
    return sections;
  }

  private static Token token(Matcher matcher) {
    String text = matcher.group();
    if (matcher.group("padding") != null) {
      return new Token(Kind.PADDING, text.startsWith("_") ? " " : "");
    }
    String literal = matcher.group(text.startsWith("\"") ? "quoted" : "escaped");
    if (literal != null) {
      return new Token(Kind.LITERAL, literal);
    }
    if (matcher.group("date") != null) {
      return new Token(Kind.DATE, text);
    }
    if (matcher.group("code") != null) {
      return new Token(Kind.CODE, text);
    }
    return new Token(matcher.group("era") != null ? Kind.ERA : Kind.LITERAL, text);
  }

  boolean has(String code) {
    return tokens.stream().anyMatch(token -> token.is(code));
  }

  boolean has(Kind kind) {
    return tokens.stream().anyMatch(token -> token.kind() == kind);
  }
}
