package dev.rowsh.runtime;

import dev.rowsh.message.RowshException;

/** Unwinds a run that the user interrupted. */
public final class CancelledException extends RowshException {
  private static final long serialVersionUID = 1;

  public CancelledException() {
    super("interrupted");
  }

  @Override
  public RowshException within(String place) {
    return this;
  }
}
