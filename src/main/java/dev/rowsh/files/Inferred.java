package dev.rowsh.files;

/** A source that works out how to read its file, and can state the outcome as options. */
public interface Inferred {
  /** What a saved script adds to the call that made this; nothing if the file was never read. */
  PinnedOptions pinnedOptions();
}
