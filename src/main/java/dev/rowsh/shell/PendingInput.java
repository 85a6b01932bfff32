package dev.rowsh.shell;

import dev.rowsh.syntax.JsLines;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** An input whose lines are still arriving. The first says what sort of input it is. */
public final class PendingInput {
  private static final Pattern SSIS_TEXT_OR_NAME =
      Pattern.compile("\"(?:\\\\.|[^\"\\\\])*+\"|\\[[^]]*]");

  private final StringJoiner text = new StringJoiner("\n");
  private final JsLines script = new JsLines();
  private final boolean isScript;
  private final boolean isExpression;
  private int openBrackets;
  private boolean openQuote;

  public PendingInput(String start) {
    Input input = new Input(start, 0);
    isScript = input.isScript();
    isExpression = input.isExpression();
    add(start);
  }

  public void add(String line) {
    text.add(line);
    if (isScript) {
      script.add(line);
    } else if (isExpression) {
      String bare = SSIS_TEXT_OR_NAME.matcher(line).replaceAll("x");
      openQuote |= bare.contains("\"");
      openBrackets += bare.replace(")", "").length() - bare.replace("(", "").length();
    }
  }

  /** Whether more lines must follow. */
  public boolean isUnfinished() {
    return isScript ? script.isUnfinished() : openBrackets > 0 && !openQuote;
  }

  boolean isScript() {
    return isScript;
  }

  String text() {
    return text.toString();
  }
}
