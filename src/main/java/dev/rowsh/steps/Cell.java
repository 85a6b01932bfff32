package dev.rowsh.steps;

/** Stands in an array of a function's results where there is no plain value. */
public enum Cell {
  /** The function left the column's value alone. */
  UNCHANGED,
  /** The function deleted the column from the row. */
  DELETED
}
