package dev.rowsh.flow;

/** What becomes of a row that has an error or a truncation. */
public enum Disposition {
  /** It travels on the error output, and fails the run unless something takes it. The default. */
  REDIRECT,
  /** It fails the run at once. */
  FAIL,
  /** It goes on, with NULL or the shortened value. */
  IGNORE
}
