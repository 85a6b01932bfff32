package dev.rowsh.syntax;

import dev.rowsh.syntax.JsToken.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * JavaScript that arrives a line at a time. Each line is lexed once, so asking after every line
 * whether a long statement goes on does not read the statement again.
 */
public final class JsLines {
  private final StringBuilder text = new StringBuilder();
  private final JsLexer lexer = new JsLexer();
  private final Deque<JsToken> brackets = new ArrayDeque<>();
  private @Nullable JsToken last;
  // The last tokens outside all brackets, such as "else if ( )".
  private String ending = "";
  private boolean broken;

  public void add(String line) {
    text.append(line).append('\n');
    for (JsToken token : lexer.addLine(line)) {
      if (token.kind() != Kind.COMMENT) {
        add(token);
      }
    }
  }

  private void add(JsToken token) {
    broken |= !token.closed() && token.kind() != Kind.TEMPLATE;
    if (token.closesBracket()) {
      broken |= brackets.isEmpty() || !token.closes(brackets.pop());
    }
    if (brackets.isEmpty()) {
      ending = ending.substring(Math.max(0, ending.length() - 16)) + " " + token.text();
    }
    if (token.opensBracket()) {
      brackets.push(token);
    }
    last = token;
  }

  /** Whether more must follow. Input that is broken for good is finished, so its error shows. */
  public boolean isUnfinished() {
    if (broken) {
      return false;
    }
    return lexer.isInsideToken()
        || !brackets.isEmpty()
        || (last != null && JsStatements.isOperator(last))
        || ending.endsWith(" else if ( )")
        || JsStatements.isUnfinished(new JsTokens(text.toString()));
  }
}
