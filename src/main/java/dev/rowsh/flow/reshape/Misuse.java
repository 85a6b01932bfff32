package dev.rowsh.flow.reshape;

import dev.rowsh.data.RowshException;
import org.jspecify.annotations.Nullable;

/** Mistakes in a step's arguments, which are found when the step is added. */
public final class Misuse {
  private Misuse() {}

  public static RowshException of(String message, @Nullable String fix) {
    return new RowshException(RowshException.Kind.COMPILE, message, fix, null);
  }
}
