package dev.rowsh.js;

import dev.rowsh.message.RowshException;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A failure, with the place in the script that led to it. */
public final class ScriptError extends RowshException {
  private static final long serialVersionUID = 1;

  /**
   * A line of a script.
   *
   * @param line counted from 1
   */
  public record Place(String file, int line) {
    @Override
    public String toString() {
      return file + ":" + line;
    }
  }

  private final transient @Nullable Place place;

  ScriptError(RowshException failure, @Nullable Place place) {
    super(failure.kind(), failure.getMessage(), failure.fix(), failure);
    this.place = place;
  }

  @Override
  public RowshException within(String step) {
    return new ScriptError(super.within(step), place);
  }

  /**
   * The same failure, where its message quotes a line that was rewritten from one that was typed.
   */
  public ScriptError asTyped(String typed, String rewritten) {
    Iterator<String> typedLines = typed.lines().iterator();
    String message = Objects.requireNonNull(getMessage());
    for (String line : rewritten.lines().toList()) {
      String original = typedLines.hasNext() ? typedLines.next() : line;
      message = message.replace("\n" + line + "\n", "\n" + original + "\n");
    }
    return new ScriptError(new RowshException(kind(), message, fix(), getCause()), place);
  }

  public @Nullable Place place() {
    return place;
  }
}
