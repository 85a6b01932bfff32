package dev.rowsh.shell.render;

import dev.rowsh.expr.syntax.Lexer;
import dev.rowsh.expr.syntax.Token;
import dev.rowsh.js.Verb;
import dev.rowsh.shell.Input;
import dev.rowsh.shell.complete.Slot;
import dev.rowsh.syntax.JsLexer;
import dev.rowsh.syntax.JsToken;
import dev.rowsh.syntax.JsTokens;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Colours what is being typed: JavaScript, and SSIS wherever it is a rule. */
public final class SyntaxColours {
  // Colouring is redone at every key, which a very long paste would make slow.
  private static final int LONGEST = 20_000;
  private static final AttributedStyle KEYWORD = Palette.PLAIN.foreground(AttributedStyle.MAGENTA);
  private static final AttributedStyle TEXT = Palette.PLAIN.foreground(AttributedStyle.GREEN);
  private static final AttributedStyle NUMBER = Palette.PLAIN.foreground(AttributedStyle.YELLOW);
  private static final AttributedStyle FUNCTION =
      Palette.PLAIN.foreground(AttributedStyle.BLUE).bold();
  private static final Set<String> KEYWORDS =
      JsLexer.words(
          """
          async await break case catch class const continue default delete do else extends false
          finally for function if in instanceof let new null of return switch this throw true try
          typeof undefined var void while yield
          """);

  private final List<Verb> verbs;
  private final Set<String> verbNames;

  public SyntaxColours(List<Verb> verbs) {
    this.verbs = verbs;
    verbNames = verbs.stream().map(Verb::name).collect(Collectors.toSet());
  }

  public AttributedString of(String text) {
    AttributedStyle[] styles = new AttributedStyle[text.length()];
    Arrays.fill(styles, Palette.PLAIN);
    Input input = new Input(text, 0);
    if (text.length() > LONGEST) {
      return new AttributedString(text);
    } else if (input.isExpression()) {
      ssis(text, text.indexOf('=') + 1, text.length(), styles);
    } else if (input.isCommand()) {
      int end = text.indexOf('.') + text.strip().replaceFirst("(?s)\\s.*", "").length();
      Arrays.fill(styles, 0, end, KEYWORD);
    } else {
      javaScript(new JsTokens(text), styles);
    }
    AttributedStringBuilder coloured = new AttributedStringBuilder();
    for (int i = 0; i < styles.length; i++) {
      coloured.style(styles[i]).append(text.charAt(i));
    }
    return coloured.toAttributedString();
  }

  private void javaScript(JsTokens code, AttributedStyle[] styles) {
    code.comments()
        .forEach(token -> Arrays.fill(styles, token.start(), token.end(), Palette.QUIET));
    for (int i = 0; i < code.size(); i++) {
      JsToken token = code.token(i);
      Arrays.fill(styles, token.start(), token.end(), style(code, i));
      if (code.isText(i) && Slot.isRule(code, i, verbs)) {
        ssis(code.source(), token.start() + 1, token.start() + 1 + token.inside().length(), styles);
      }
    }
  }

  private AttributedStyle style(JsTokens code, int index) {
    return switch (code.token(index).kind()) {
      case STRING, TEMPLATE, REGEX -> TEXT;
      case NUMBER -> NUMBER;
      case WORD ->
          code.isVariable(index) && KEYWORDS.contains(code.text(index))
              ? KEYWORD
              : code.is(index + 1, "(") && verbNames.contains(code.text(index))
                  ? FUNCTION
                  : Palette.PLAIN;
      default -> Palette.PLAIN;
    };
  }

  private static void ssis(String text, int start, int end, AttributedStyle[] styles) {
    String rule = text.substring(start, end);
    // Inside double quotes, the rule's own quotes are escaped.
    for (Token token :
        Lexer.tokenize(text.charAt(start - 1) == '"' ? rule.replace("\\\"", " \"") : rule)) {
      AttributedStyle style =
          switch (token.kind()) {
            case NUMBER -> NUMBER;
            case STRING, INVALID -> TEXT;
            case KEYWORD, TYPE -> KEYWORD;
            case FUNCTION -> FUNCTION;
            case COLUMN, LINEAGE, VARIABLE -> Palette.TOUCHED;
            case SYMBOL, END -> Palette.PLAIN;
          };
      Arrays.fill(styles, start + token.start(), start + token.end(), style);
    }
  }
}
