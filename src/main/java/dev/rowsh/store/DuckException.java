package dev.rowsh.store;

import dev.rowsh.message.RowshException;
import org.jspecify.annotations.Nullable;

/** A failure of the embedded DuckDB, which does not yet say in which step it happened. */
public final class DuckException extends RowshException {
  private static final long serialVersionUID = 1;

  DuckException(String message, @Nullable String fix, @Nullable Throwable cause) {
    super(message, fix, cause);
  }
}
