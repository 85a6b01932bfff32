package dev.rowsh.shell;

import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.JsLexer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Groups piped or pasted lines into inputs, keeping a chain of {@code .step(...)} lines in one. */
public final class InputReader {
  private static final Pattern CONTINUATION =
      Pattern.compile("\\s*([?:,*&|]|[-+]\\s|(else|catch|finally)\\b)");

  private final BufferedReader lines;
  private final List<String> ahead = new ArrayList<>();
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
    while (has(0, true) && ahead.get(0).isBlank()) {
      take();
    }
    if (ahead.isEmpty()) {
      return null;
    }
    Input input = new Input(take(), linesTaken);
    while (input.isUnfinished() ? has(0, true) : input.isScript() && isContinued()) {
      input = new Input(input.text() + "\n" + take(), input.line());
    }
    return input;
  }

  private boolean isContinued() {
    // Waiting for a line here would stall a program that wants each answer before it writes more.
    for (int i = 0; has(i, false); i++) {
      String line = ahead.get(i);
      if (!JsLexer.code(line).isEmpty()) {
        return new Input(line, 0).isChained() || CONTINUATION.matcher(line).lookingAt();
      }
    }
    return false;
  }

  private String take() {
    linesTaken++;
    return ahead.remove(0);
  }

  private boolean has(int index, boolean wait) {
    try {
      if (index == ahead.size() && (wait || lines.ready())) {
        Optional.ofNullable(lines.readLine()).ifPresent(ahead::add);
      }
      return index < ahead.size();
    } catch (IOException e) {
      throw new RowshException(
          "cannot read the input: " + e.getMessage(), "it must be UTF-8 text", e);
    }
  }
}
