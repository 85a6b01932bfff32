package dev.rowsh.shell;

import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.JsLexer;
import dev.rowsh.syntax.JsToken;
import dev.rowsh.syntax.JsTokens;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Groups piped or pasted lines into inputs, keeping a chain of {@code .step(...)} lines in one. */
public final class InputReader {
  private static final Pattern CONTINUATION =
      Pattern.compile("\\s*([?:,*&|]|[-+]\\s|(else|catch|finally)\\b)");

  private final BufferedReader lines;
  private final Deque<String> ahead = new ArrayDeque<>();
  private int linesTaken;

  public InputReader(Reader text) {
    lines = new BufferedReader(text);
  }

  public static List<Input> split(String text) {
    InputReader reader = new InputReader(new StringReader(text));
    List<Input> inputs = new ArrayList<>();
    for (Input input = reader.next(); input != null; input = reader.next()) {
      inputs.add(input);
    }
    return inputs;
  }

  /** The next input, or null at the end. */
  public @Nullable Input next() {
    while (hasLine() && ahead.getFirst().isBlank()) {
      take();
    }
    if (ahead.isEmpty()) {
      return null;
    }
    PendingInput input = new PendingInput(take());
    int line = linesTaken;
    while ((input.isScript() && isContinued()) || (input.isUnfinished() && hasLine())) {
      input.add(take());
    }
    return new Input(input.text(), line);
  }

  /** Whether the next line of code goes on with the statement above it. */
  private boolean isContinued() {
    // Waiting for a line here would stall a program that wants each answer before it writes more.
    while (ahead.isEmpty() || isComment(ahead.getLast())) {
      if (!readAhead(false)) {
        return false;
      }
    }
    String line = ahead.getLast();
    // What follows a comment of several lines is known only once that has been taken.
    return new Input(line, 0).isChained()
        || CONTINUATION.matcher(line).lookingAt()
        || new JsTokens(line).size() == 0;
  }

  private static boolean isComment(String line) {
    return JsLexer.tokens(line).stream()
        .allMatch(token -> token.kind() == JsToken.Kind.COMMENT && token.closed());
  }

  private String take() {
    linesTaken++;
    return ahead.removeFirst();
  }

  private boolean hasLine() {
    return !ahead.isEmpty() || readAhead(true);
  }

  private boolean readAhead(boolean wait) {
    try {
      String line = wait || lines.ready() ? lines.readLine() : null;
      return line != null && ahead.add(line);
    } catch (IOException e) {
      throw new RowshException(
          "cannot read the input: " + e.getMessage(), "it must be UTF-8 text", e);
    }
  }
}
