package dev.rowsh.cli;

import dev.rowsh.message.RowshException;
import org.jspecify.annotations.Nullable;

/** A mistake on the command line, which exits with status 2. */
final class WrongCall extends RowshException {
  private static final long serialVersionUID = 1;

  WrongCall(String message, @Nullable String fix) {
    super(message, fix);
  }
}
