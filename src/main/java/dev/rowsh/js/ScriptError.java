package dev.rowsh.js;

import dev.rowsh.data.RowshException;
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

  public @Nullable Place place() {
    return place;
  }
}
